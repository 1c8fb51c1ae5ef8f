import pytest
from google.protobuf.message import DecodeError
from hypothesis import given, settings
from hypothesis import strategies as st

import bluff
from kifu.v1 import record_pb2
from kifu_domain.kit.common import Player, Result
from kifu_domain.kit.datum import Opaque
from kifu_domain.kit.step import GONE, Splice
from kifu_replays.codec import Codec
from kifu_replays.codec.steps import ShallowPart
from kifu_replays.codec.values import Values
from kifu_replays.codec.wire import Memo, nested

VALUES = Codec.of(bluff.RULES).values
NUMBERS = st.integers(-(2**63), 2**63 - 1)
LEAVES = st.none() | st.booleans() | NUMBERS | st.text(max_size=200) | st.binary(max_size=200)
DATUMS = st.builds(bluff.Bid, NUMBERS) | st.builds(Player, st.text(), st.binary())
ANY = st.recursive(LEAVES | DATUMS, lambda inner: st.lists(inner, max_size=4).map(tuple))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(ANY)
def test_a_value_is_what_protobuf_would_write_and_reads_back_with_its_types(value):
    message = record_pb2.Value.FromString(VALUES.encode(value))
    assert repr(VALUES.read(message)) == repr(value)
    assert repr(VALUES.decoded[message.SerializeToString()]) == repr(value)


def test_shared_datums_are_marked_so_that_a_game_can_use_their_names():
    names = [
        record_pb2.Value.FromString(VALUES.encode(datum)).datum.name
        for datum in (Result((0,), (1, 2), "points", "BL-3"), bluff.Bid(3))
    ]
    assert names == ["$Result", "Bid"]


@pytest.mark.parametrize("stored", [Opaque("Gone", (("at", 1),)), Opaque("Bid", (("suit", "a"),))])
def test_a_datum_of_another_release_survives_whole(stored):
    assert VALUES.decoded[VALUES.encode(stored)] == stored


@pytest.mark.parametrize("value", [7, None, GONE, Splice(1, 2, (3, "x")), Splice(0, 0, ())])
@pytest.mark.parametrize("key", [None, 0, (1, "a")])
def test_a_change_reads_back(key, value):
    (encoded,) = ShallowPart.FromString(VALUES.encoded_changes[bluff.POINTS, key, value]).changes
    assert VALUES.decoded_changes[encoded] == ("points", key, value)


def test_what_a_table_cannot_hold_is_refused():
    with pytest.raises(TypeError, match=r"cannot hold 0\.5"):
        VALUES.encode(0.5)


def test_a_value_nested_without_end_is_refused():
    encoded = b""
    for _ in range(500):
        encoded = nested(5, nested(1, encoded))
    with pytest.raises(DecodeError):
        VALUES.decoded[encoded]


def test_a_memo_stays_within_its_room():
    memo = Memo(str, lambda *_: 68, room=1000)
    assert [memo[number] for number in range(500)] == [str(number) for number in range(500)]
    assert len(memo) <= 11


def test_a_cleared_memo_has_all_its_room_again():
    memo = Memo(str, lambda *_: 68, room=1000)
    for _ in range(2):
        memo.clear()
        assert [memo[number] for number in range(9)] == list(memo.values())


def test_an_added_field_is_stored_only_when_it_is_not_its_default(monkeypatch):
    monkeypatch.setattr(Player, "_added_fields", ("key",))
    values = Values(bluff.RULES)
    for player, is_stored in ((Player("Ann"), False), (Player("Ann", b"1"), True)):
        encoded = values.encode(player)
        assert (b"key" in encoded, values.decoded[encoded]) == (is_stored, player)
        assert b"share_commitment" in encoded
