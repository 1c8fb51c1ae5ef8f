import pytest

from kifu.v1 import record_pb2
from kifu_domain.kit import SPECTATOR
from kifu_replays.record import Link, redact
from tests.support.recording import record_of
from tests.support.signed import SignedGame

RECORD = SignedGame().start().play().record()
STEPS = [record_pb2.Step.FromString(step) for step in RECORD.steps]
BID = 6  # Ann's first, which is sealed


def salts(record):
    slots = [slot for step in record.steps for slot in record_pb2.Step.FromString(step).parts[1:]]
    return [record_pb2.Part.FromString(slot.part).salt for slot in slots]


def test_d_19_salts_are_all_different_and_do_not_come_from_the_seed():
    both = salts(record_of("bluff", 2, seed=1)) + salts(record_of("bluff", 2, seed=1))
    assert {len(salt) for salt in both} == {16}
    assert len(set(both)) == len(both)


@pytest.mark.parametrize("viewer", [SPECTATOR, 1])
def test_d_19_redaction_keeps_the_head_and_leaves_digests_of_one_number_and_size(viewer):
    for whole, encoded in zip(STEPS, RECORD.steps, strict=True):
        step = record_pb2.Step.FromString(redact(encoded, viewer))
        assert (step.header, step.head) == (whole.header, whole.head)
        assert [len(slot.digest) for slot in step.parts] == [
            0,
            32,
            0 if viewer == 1 else 32,
            32,
            32,
        ]
        assert Link.decode(step.SerializeToString()).digests == Link.decode(encoded).digests


def test_d_19_a_secret_moves_signature_lies_in_its_secret_parts():
    parts = [record_pb2.Part.FromString(slot.part) for slot in STEPS[BID].parts]
    assert [part.HasField("command") for part in parts] == [False, True, False, False, True]
    signature = parts[1].command.signature.value
    assert len(signature) == 64
    assert signature not in redact(RECORD.steps[BID], 1)
