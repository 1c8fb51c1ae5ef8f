import pytest
from google.protobuf import any_pb2

import bluff
from kifu.v1 import seating_pb2
from kifu_catalog import games
from kifu_domain.engine.seating import Join, Joined, Resign
from kifu_domain.kit import Reason, Refusal
from kifu_domain.kit.common import Player
from kifu_domain.kit.secrecy import split
from kifu_replays.codec import Codec
from kifu_replays.codec.steps import StepCodec
from tests.support.recording import playout

CODEC = Codec.of(bluff.RULES)


def packed(name, value=b""):
    return any_pb2.Any(type_url=name and f"type.googleapis.com/{name}", value=value)


@pytest.mark.parametrize("game", games.names())
def test_every_datum_that_travels_has_a_message_that_fits(game):
    assert Codec.of(games.find(game)).check() is None


@pytest.mark.parametrize("game", games.names())
def test_every_part_of_a_played_game_reads_back(game):
    rules = games.find(game)
    codec, play = StepCodec.of(rules), playout(game, rules.seat_counts[0])
    for step in [*play.opening, *play.steps()]:
        command = codec.command(step.action, step.prompt_id)
        for part in split(step, len(play.bots)):
            assert codec.decode(codec.encode(part, command, bytes(16)))[0] == part


def test_a_shared_datum_is_its_generated_message():
    fact, message = Joined(2, Player("آنا 🎲", bytes(32))), seating_pb2.Joined()
    assert CODEC.pack(fact).Unpack(message)
    assert (message.seat, message.player.name) == (2, "آنا 🎲")
    assert CODEC.unpack(CODEC.pack(fact)) == fact


def test_a_game_with_no_proto_file_gets_messages_from_its_classes():
    assert CODEC.pack(bluff.Bid(7)) == packed("kifu.games.bluff.Bid", b"\x08\x07")
    assert CODEC.unpack(packed("kifu.v1.Resign")) == Resign()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (packed(""), "names no type"),
        (packed("kifu.v1.Nothing"), '"kifu.v1.Nothing" is not a message of Bluff'),
        (packed("kifu.v1.\x1b[2J"), r"\\x1b"),
        (packed("kifu.games.bluff.Showdown"), "is not a message of Bluff"),
        (packed("kifu.games.bluff.Bid", b"\x08"), "not a valid message"),
        (packed("kifu.games.bluff.Bid", b"\x10\x01"), "a field that this release does not know"),
        (packed("kifu.v1.Join", b"\x0a\x01\xff"), "not a valid message"),
        (CODEC.pack(Join("Ann", bring=bluff.Bid(1))), "bring cannot hold a Bid"),
    ],
)
def test_what_a_client_can_get_wrong_is_refused_with_its_cause(message, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        CODEC.unpack(message)
    assert caught.value.reason is Reason.INVALID


def test_an_action_nested_without_end_is_refused():
    message = packed("kifu.v1.Resign")
    for _ in range(1000):
        message = packed("kifu.v1.Join", seating_pb2.Join(bring=message).SerializeToString())
    with pytest.raises(Refusal, match="not a valid message"):
        CODEC.decoded[message.SerializeToString()]
