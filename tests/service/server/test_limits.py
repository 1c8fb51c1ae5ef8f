"""Each stated limit, at a small value."""

import itertools
from contextlib import ExitStack
from dataclasses import asdict

import grpc
import pytest

from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.service_pb2_grpc import KifuServiceStub
from kifu.v1.view_pb2 import PHASE_FINISHED
from kifu_service.server.limits import Limits
from tests.service.operating import assert_proven, metrics_of, receipts_of, table_in_guide
from tests.service.server.api.helpers import act, command, refused
from tests.support.serving import bearer, client_of, eventually, play_on, running, seated, stub_of

FULL = "RESOURCE_EXHAUSTED"


@pytest.fixture
def limited(tmp_path):
    """Starts a server with some limits, and gives it with a client and a stub."""
    with ExitStack() as stack:

        def start(**limits):
            settings = {"limits": Limits(**limits), "metrics": "127.0.0.1:0"}
            server = stack.enter_context(running(tmp_path / "games.db", **settings))
            client = stack.enter_context(client_of(server, patience=60))
            return server, client, stack.enter_context(stub_of(server))

        yield start


def watch(stub, seat, token="", from_step=0):
    request = api.WatchRequest(game_id=seat.game_id, from_step=from_step)
    call = stub.Watch(request, metadata=bearer(token))
    next(call)
    return call


def test_the_guide_and_the_server_state_the_same_limits(client):
    stated = {row["Name"]: int(row["Default"].replace(",", "")) for row in table_in_guide("Name")}
    assert stated == asdict(Limits()) == client.server().limits


def test_the_size_of_a_message_and_of_a_command(limited):
    _, client, stub = limited(message_bytes=2000, command_bytes=300)
    _, (red, _) = seated(client, guest=True)
    assert red.say("x" * 200)
    with refused(FULL, "LIMIT", "at most 300 bytes"):
        red.say("x" * 300)
    with pytest.raises(grpc.RpcError, match="larger than max") as error:
        stub.CreateTable(api.CreateTableRequest(game="bluff", content=bytes(2000)))
    assert error.value.code().name == FULL


def test_the_rate_of_calls(limited):
    _, client, stub = limited(calls_per_second=2)
    with refused(FULL, "TOO_FAST", "2 calls a second"):
        for _ in range(1000):
            stub.GetServer(api.GetServerRequest())
    assert client.server().version  # the client waits, and sends it again


def test_the_rate_of_commands_is_a_seats_own_on_either_call(limited):
    _, client, stub = limited(commands_per_second=2)
    _, (red, blue) = seated(client, guest=True)
    lines = [command(deals_pb2.Say(text="Hi."), key=str(number)) for number in range(50)]
    with refused(FULL, "TOO_FAST", "2 commands a second"):
        for line in lines:
            act(stub, red, line)
    first = api.PlayRequest(watch=api.WatchRequest(game_id=red.game_id))
    sent = iter([first, *(api.PlayRequest(command=line) for line in lines)])
    batches = stub.Play(sent, metadata=bearer(blue.token))
    replies = itertools.islice((each for batch in batches for each in batch.replies), len(lines))
    reasons = [reply.refusal.reason for reply in replies]
    assert reasons[:3] == [""] * 3 and set(reasons) == {"", "TOO_FAST"}


@pytest.mark.parametrize(
    ("limit", "whose"),
    [
        ("streams", "on this server"),
        ("streams_per_address", "from one address"),
        ("streams_per_seat", "for a seat"),
    ],
)
def test_the_number_of_streams(limited, limit, whose):
    server, client, stub = limited(**{limit: 2})
    _, (red, blue) = seated(client, guest=True)
    streams = [watch(stub, red, red.token) for _ in range(2)]
    with refused(FULL, "LIMIT", f"2 open streams {whose}"):
        watch(stub, red, red.token)
    assert red.say("Calls go on.")
    streams.pop().cancel()
    eventually(lambda: len(server.registry.actors[red.game_id].subscriptions) == 1)
    streams.append(watch(stub, red, red.token))
    assert limit != "streams_per_seat" or watch(stub, blue, blue.token)


def test_a_game_at_its_last_step_can_still_be_ended(limited):
    _, client, _ = limited(steps=12)
    _, players = seated(client, "rising-sun", 3, guest=True, bots=["smart"])
    with refused(FULL, "LIMIT", "at most 12 steps"):
        play_on(players)
    for player in players:
        player.resign()
    assert list(players[0].watch()) and players[0].view().table.phase == PHASE_FINISHED


@pytest.mark.parametrize(("limits", "most"), [({"talk": 20}, 20), ({"steps": 60}, 10)])
def test_a_flood_of_talk_cannot_stop_a_game_from_being_finished(limited, limits, most):
    server, client, _ = limited(**limits)
    _, players = seated(client)
    for player in players:
        with refused(FULL, "LIMIT", f"at most {most} steps that are not moves"):
            for _ in range(100):
                player.say("Again!")
        assert len(player.receipts) == most
    server.registry.actors.clear()  # the count is not lost with the game's place in memory
    with refused(FULL, "LIMIT"):
        players[0].propose("blue bids low")
    players[0].replace_token()
    play_on(players)
    assert_proven(players[0].export(), receipts_of(players))


def test_a_bots_moves_are_not_talk_after_a_reload(limited):
    server, client, _ = limited(talk=4)
    _, (red, blue) = seated(client, "rising-sun", guest=True)
    red.act(seating_pb2.HandToBot(seat=0, bot="smart"))
    play_on([blue])
    server.registry.actors.clear()
    assert red.say("Well played.")


def test_a_stalled_watcher_is_cut_off_holds_up_nobody_and_resumes(limited):
    server, client, _ = limited(stall_seconds=1, streams_per_seat=1)
    _, (red, blue) = seated(client, guest=True)
    small_window = [("grpc.http2.bdp_probe", 0), ("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(server.local.target, small_window) as channel:
        stub = KifuServiceStub(channel)
        stalled, seen = watch(stub, red, red.token, 3), []
        for _ in range(150):
            last = blue.say("漢" * 500).step
        eventually(lambda: metrics_of(server)["kifu_refusals_total STALLED"])
        eventually(lambda: metrics_of(server)["kifu_streams"] == 0)
        with refused(FULL, "STALLED", "Resume"):
            for batch in stalled:
                seen += [update.step for update in batch.updates]
        assert seen[-1] < last
    seen += [update.step for update in itertools.islice(red.watch(seen[-1] + 1), last - seen[-1])]
    assert seen == list(range(3, last + 1))


def test_idle_games_leave_memory_and_come_back_as_they_were(limited):
    server, client, stub = limited(idle_seconds=1)
    (_, idle), (_, watched) = seated(client), seated(client)
    stream, view = watch(stub, watched[0]), idle[0].view()
    eventually(lambda: list(server.registry.actors) == [watched[0].game_id])
    stream.cancel()
    eventually(lambda: metrics_of(server)["kifu_games_in_memory"] == 0)
    assert idle[0].view() == view
    play_on(idle)
    assert_proven(idle[0].export(), receipts_of(idle))


def test_past_the_games_in_memory_the_longest_idle_leave(limited):
    server, client, _ = limited(games_in_memory=2)
    made = [client.create_table("bluff").table.game_id for _ in range(5)]
    eventually(lambda: list(server.registry.actors) == made[-2:])
