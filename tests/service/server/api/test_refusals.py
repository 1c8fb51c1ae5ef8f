"""Bad input gets a status, a reason and a sentence, and stores nothing."""

import grpc
import pytest
from google.protobuf.any_pb2 import Any

from kifu.client.channels import open_channel
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Change, Command, Parent, Value
from kifu.v1.rising_sun_pb2 import RisingSun
from kifu_service.server.api.service import SERVICE
from tests.service.server.api.helpers import act, command, first_move, nothing_stored, refused
from tests.support.serving import bearer, client_of, play_on, seated


@pytest.fixture(scope="module")
def guests(server):
    with client_of(server) as client:
        yield seated(client, "rising-sun", 2, guest=True)[1]


@pytest.fixture(autouse=True)
def unchanged(server, guests):
    before = [guest.view() for guest in guests]
    yield
    assert [guest.view() for guest in guests] == before


def test_a_token_acts_in_its_own_game_alone(server, client, stub, guests):
    _, others = seated(client, "rising-sun", 2, guest=True)
    move = first_move(guests[0])
    for token in ("wrong", "", others[0].token):
        with nothing_stored(server), refused("UNAUTHENTICATED", "BAD_TOKEN"):
            act(stub, guests[0], move, token)


def test_a_wrong_token_is_not_taken_for_a_spectator(stub, guests):
    request = api.GetViewRequest(game_id=guests[0].game_id)
    for metadata in (bearer("wrong"), [("authorization", guests[0].token)]):
        with refused("UNAUTHENTICATED", "BAD_TOKEN"):
            stub.GetView(request, metadata=metadata)


@pytest.mark.parametrize(
    "game_id", ["a" * 16, "nope", "'; DROP TABLE kifu_events --", "\x00\x1b[2J", "x" * 9999]
)
def test_an_unknown_game(server, stub, game_id):
    with refused("NOT_FOUND", "UNKNOWN_GAME", "There is no game"):
        stub.GetView(api.GetViewRequest(game_id=game_id))
    assert game_id not in server.registry.actors


def test_a_move_out_of_turn(server, client, stub):
    _, (red, _) = seated(client, guest=True)
    move = first_move(red, "again", at=1)
    play_on([red], 1)
    with nothing_stored(server), refused("FAILED_PRECONDITION", "NOT_ASKED", "waits for Blue"):
        act(stub, red, move)


def test_an_illegal_move_cites_its_clause(stub, guests):
    prompt = guests[0].view().prompt
    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE", clause="RS-12"):
        act(stub, guests[0], command(deals_pb2.PayNothing(), prompt.id))


def test_a_move_of_another_game(client, stub, guests):
    _, (bluffer, _) = seated(client, guest=True)
    with refused("INVALID_ARGUMENT", "INVALID", "is not a message of Rising Sun"):
        act(stub, guests[0], first_move(bluffer))


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        (Command(), "empty"),
        (command(deals_pb2.Say(text="hi"), key=""), "idempotency_key"),
        (command(deals_pb2.Say(text="hi"), key="k" * 65), "idempotency_key"),
        (command(deals_pb2.Say(text="hi"), prompt_id=2), "takes no prompt_id"),
        (command(deals_pb2.Say(text="hi", to=[2**31 - 1])), "seat"),
        (command(deals_pb2.PayNothing()), "needs the prompt_id"),
        (command(seating_pb2.Joined()), "not a move or an action"),
        (command(seating_pb2.Join(name="Again")), "Join call"),
        (command(seating_pb2.HandToBot(bot="os:system")), "This server runs"),
        (command(RisingSun()), "not a message of"),
        (command(Any(type_url="type.googleapis.com/kifu.v1.Say", value=b"\xff")), "not a valid"),
    ],
)
def test_a_malformed_command(stub, guests, sent, words):
    with refused("INVALID_ARGUMENT", "INVALID", words):
        act(stub, guests[0], sent)


def test_an_oversized_command(stub, guests):
    with refused("RESOURCE_EXHAUSTED", "LIMIT", "32,768 bytes"):
        act(stub, guests[0], command(deals_pb2.Say(text="x" * 40_000)))


def test_a_seat_cannot_act_for_another_or_as_the_arbiter(stub, guests):
    for action in (
        seating_pb2.HandToBot(seat=1, bot="random"),
        seating_pb2.Abort(),
        seating_pb2.WithholdShare(),
    ):
        with refused("PERMISSION_DENIED", "FORBIDDEN"):
            act(stub, guests[0], command(action))


def test_numbers_out_of_range(guests):
    with refused("OUT_OF_RANGE", "NO_SUCH_STEP"):
        guests[0].view(2**32 - 1)
    with refused("OUT_OF_RANGE", "NO_SUCH_STEP"):
        next(guests[0].watch(99))
    with refused("INVALID_ARGUMENT", "INVALID", "no seat 7"):
        guests[0].view(viewer=7)
    with refused("INVALID_ARGUMENT", "INVALID"):
        guests[0].audit(verdict="shattered")


FORK = api.CreateTableRequest.Fork
PARENT = Parent(game_id="a" * 16, step=9, head=bytes(32))


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"game": "rising-son"}, "Did you mean rising-sun"),
        ({"seats": 2**32 - 1}, "2 to 5 seats"),
        ({"options": {"rounds": "21"}}, "1 to 20"),
        ({"options": {"round": "2"}}, "Did you mean rounds"),
        ({"bots": ["smart"] * 3}, "3 bots for 2 seats"),
        ({"bots": ["pathlib:Path"]}, "This server runs"),
        ({"bots": ["smart"], "bot_seats": [2]}, "bot_seats"),
        ({"host_token": "short"}, "22 to 128"),
        ({"content": b"\xff\xff"}, "not an encoded pack"),
        ({"content": Value(number=3).SerializeToString()}, "not a pack for Rising Sun"),
        ({"fork": FORK()}, "parent"),
        ({"fork": FORK(parent=PARENT)}, "not a position"),
        ({"fork": FORK(parent=PARENT, position=[Change(variable="$players")])}, "cannot set"),
    ],
)
def test_a_table_that_cannot_be(server, stub, asked, words):
    with nothing_stored(server), refused("INVALID_ARGUMENT", "INVALID", words):
        stub.CreateTable(api.CreateTableRequest(**{"game": "rising-sun"} | asked))


NEED_NOTHING = {
    "GetServer",
    "ListGames",
    "ListTables",
    "ListDisputes",
    "ListStandings",
    "ListLeagues",
}


@pytest.mark.parametrize("method", list(SERVICE.methods), ids=lambda method: method.name)
@pytest.mark.parametrize("sent", [b"", b"\xff\xff\xff"], ids=["empty", "garbage"])
def test_every_call_survives_an_empty_or_garbled_message(server, method, sent):
    with open_channel(grpc, server.local) as channel, nothing_stored(server):
        replies = channel.stream_stream(f"/{SERVICE.full_name}/{method.name}")(iter([sent]))
        if not sent and method.name in NEED_NOTHING:
            assert len(list(replies)) == 1
        else:
            with refused("INVALID_ARGUMENT", "INVALID"):
                list(replies)
