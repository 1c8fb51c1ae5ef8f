"""What someone with no key can do to a record."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

import pytest

from kifu.v1 import record_pb2
from kifu_domain.kit import ALL_SEEING, SPECTATOR
from kifu_replays.codec.wire import nested
from kifu_replays.record import Record, RecordError, redact
from kifu_replays.record.file import MAGIC
from kifu_replays.verify import verify
from tests.support.signed import SignedGame

GAME = SignedGame().start().play()
RECORD = GAME.record()
END = len(RECORD.steps)


def with_steps(steps):
    return replace(RECORD, steps=steps).encode()


def test_d_23_an_untouched_record_passes_every_check_that_needs_nothing_else():
    report = verify(RECORD.encode())
    assert (report.ok, report.first_bad_step) == (True, None)
    assert report.checked == ["chain", "seal", "signatures", "seed", "rules"]
    assert report.skipped == ["keys", "receipts"]


@pytest.mark.parametrize("viewer", [ALL_SEEING, 0])
def test_d_19_any_changed_byte_fails_at_the_step_that_holds_it(viewer):
    record = SignedGame(names=("guest 1", "guest 2")).start().play(1).record(viewer)
    data, first = record.encode(), len(MAGIC) + 2 + len(record.game_id)
    ends = list(accumulate((len(nested(2, step)) for step in record.steps), initial=first))[1:]
    for at in range(len(MAGIC), len(data)):
        changed = data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
        assert verify(changed).first_bad_step == bisect_right(ends, at), at


def test_a_changed_first_line_makes_it_no_record():
    data = RECORD.encode()
    for at in range(len(MAGIC)):
        with pytest.raises(RecordError):
            verify(data[:at] + bytes([data[at] ^ 2]) + data[at + 1 :])


@pytest.mark.parametrize("at", range(END))
def test_d_19_a_dropped_added_or_swapped_step_is_named(at):
    steps = list(RECORD.steps)
    assert verify(with_steps(steps[:at] + steps[at + 1 :])).first_bad_step == at
    assert verify(with_steps(steps[: at + 1] + steps[at:])).first_bad_step == at + 1
    if at:
        steps[at - 1], steps[at] = steps[at], steps[at - 1]
        assert verify(with_steps(steps)).first_bad_step == at - 1


def test_d_20_a_cut_tail_fails_with_the_seal_or_without():
    for kept in range(END):
        assert verify(with_steps(RECORD.steps[:kept])).first_bad_step == kept
    data = RECORD.encode()
    assert "its tail was cut" in verify(with_steps(RECORD.steps[:5])).failure.detail
    unsealed = data[: -len(nested(3, RECORD.seal))]
    assert verify(unsealed).failure.detail == f"The record stops after {END} steps, with no seal."
    for length in range(len(MAGIC), len(data), 97):
        assert not verify(data[:length]).ok


def test_d_20_real_steps_added_to_an_older_export_fail():
    game = SignedGame().start().play(2)
    older = game.record()
    longer = replace(older, steps=game.play(2).record().steps)
    assert verify(longer).first_bad_step == len(older.steps)


def test_d_20_the_seal_of_another_history_fails():
    other = SignedGame(seed=2).start().play().record()
    assert "another history" in verify(replace(RECORD, seal=other.seal)).failure.detail


@pytest.mark.parametrize("extra", [b"\x00", b"\x20\x01", nested(3, RECORD.seal), nested(1, b"x")])
def test_bytes_outside_the_proofs_fail(extra):
    assert verify(RECORD.encode() + extra).first_bad_step == END
    assert verify(replace(RECORD, seal=RECORD.seal + extra)).first_bad_step == END


def test_a_field_slipped_into_a_step_fails():
    steps = list(RECORD.steps)
    steps[4] = nested(9, b"a note") + steps[4]
    assert verify(with_steps(steps)).first_bad_step == 4


def test_d_20_redacting_a_sealed_record_further_fails():
    steps = list(RECORD.steps)
    steps[7] = redact(steps[7], SPECTATOR)
    assert verify(with_steps(steps)).first_bad_step == 7
    step = record_pb2.Step.FromString(RECORD.steps[7])
    step.parts[2].digest = GAME.links[7].digests[2]
    steps[7] = step.SerializeToString()
    assert verify(with_steps(steps)).first_bad_step == 7


def test_a_failed_record_claims_no_check_of_the_steps_after_the_fault():
    report = verify(Record("another", RECORD.steps, RECORD.seal))
    assert (report.first_bad_step, report.checked) == (0, [])
