"""Watch, Play, ExportRecord, health and reflection."""

import queue
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf import descriptor_pool
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from kifu.client.channels import open_channel
from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu_replays.record import Record
from kifu_replays.verify import verify
from tests.service.server.api.helpers import command, first_move, refused
from tests.support.serving import bearer, play_on, seated


class Stream:
    def __init__(self, stub, seat, **watch):
        self.sent = queue.Queue()
        self.sent.put(api.PlayRequest(watch=api.WatchRequest(game_id=seat.game_id, **watch)))
        self.call = stub.Play(iter(self.sent.get, None), metadata=bearer(seat.token), timeout=60)
        self.steps, self.replies = [], []

    def send(self, *commands):
        for each in commands:
            self.sent.put(api.PlayRequest(command=each))
        wanted = len(self.replies) + len(commands)
        while len(self.replies) < wanted:
            batch = next(self.call)
            self.steps += [update.step for update in batch.updates]
            self.replies += batch.replies
            assert all(reply.receipt.step <= self.steps[-1] for reply in batch.replies)
        return self.replies[-len(commands) :]


def test_watchers_from_any_step_get_each_step_once_and_in_order(client):
    made, players = seated(client, "rising-sun", 3)
    play_on(players, 60)
    watcher, now = client.spectate(made.table.game_id), players[0].view().step
    starts = [0, 1, 7, now - 1, now, now + 1]
    with ThreadPoolExecutor(len(starts)) as pool:
        seen = pool.map(lambda start: [update.step for update in watcher.watch(start)], starts)
        play_on(players)
        last = watcher.view().step
        assert list(seen) == [list(range(start, last + 1)) for start in starts]


def test_a_stream_in_record_form_is_the_viewers_export(client):
    _, players = seated(client, "rising-sun", 2, options={"rounds": "1"})
    play_on(players)
    steps = [step for batch in players[1].follow(record=True) for step in batch.steps]
    assert [step.SerializeToString() for step in steps] == Record.decode(players[1].export(1)).steps


def test_play_answers_each_command_in_order_and_outlives_a_refusal(client, stub):
    _, (red, blue) = seated(client, guest=True)
    stream, move = Stream(stub, red), first_move(red, "move")
    replies = stream.send(
        command(deals_pb2.Say(), key="bad"), move, move, first_move(red, "late", 1)
    )
    assert [reply.idempotency_key for reply in replies] == ["bad", "move", "move", "late"]
    assert [reply.refusal.reason for reply in replies] == ["INVALID", "", "", "NOT_ASKED"]
    assert replies[3].refusal.code == "FAILED_PRECONDITION"
    assert replies[1].receipt == replies[2].receipt
    stream.sent.put(None)
    play_on([red, blue])
    stream.steps += [update.step for batch in stream.call for update in batch.updates]
    assert stream.steps == list(range(red.view().step + 1))


def test_play_takes_more_commands_at_once_than_it_holds(client, stub):
    _, (red, _) = seated(client, guest=True)
    stream = Stream(stub, red)
    replies = stream.send(*(command(deals_pb2.Say(text="hi"), key=str(n)) for n in range(300)))
    assert [reply.receipt.step for reply in replies] == list(range(3, 303))
    stream.call.cancel()


def test_a_spectators_play_stream_cannot_act(client, stub):
    made, (red, _) = seated(client, guest=True)
    spectator = client.spectate(made.table.game_id)
    spectator.token = ""
    stream = Stream(stub, spectator)
    assert stream.send(first_move(red))[0].refusal.reason == "BAD_TOKEN"
    stream.call.cancel()


def test_a_replaced_token_ends_its_streams_before_they_tell_more(client):
    _, (red, _) = seated(client, guest=True)
    thief = client.seat(red.ticket).watch()
    assert [next(thief).step for _ in range(3)] == [0, 1, 2]
    red.replace_token()
    with refused("UNAUTHENTICATED", "BAD_TOKEN", "replaced"):
        next(thief)


def test_a_long_record_is_exported_in_pieces(client, stub):
    _, (red, _) = seated(client, guest=True)
    stream = Stream(stub, red)
    stream.send(*(command(deals_pb2.Say(text="x" * 500), key=str(n)) for n in range(400)))
    stream.call.cancel()
    pieces = list(stub.ExportRecord(api.ExportRecordRequest(game_id=red.game_id)))
    assert len(pieces) > 1 and verify(b"".join(piece.data for piece in pieces)).ok


def test_health_and_reflection(server):
    with open_channel(grpc, server.local) as channel:
        for name in ("", "kifu.v1.KifuService"):
            answer = health_pb2_grpc.HealthStub(channel).Check(
                health_pb2.HealthCheckRequest(service=name)
            )
            assert answer.status == answer.SERVING
        reflected = ProtoReflectionDescriptorDatabase(channel)
        assert "kifu.v1.KifuService" in reflected.get_services()
        pool = descriptor_pool.DescriptorPool(reflected)
        assert pool.FindMessageTypeByName("kifu.v1.RisingSun").nested_types
