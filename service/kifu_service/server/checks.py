"""The jobs that check what a caller sent, in a worker: packs, forks and deck lists."""

from kifu.v1 import service_pb2 as api
from kifu_service.server.commands import create_table, seats
from kifu_service.server.workers import WorkerContext


def check_table(_: WorkerContext, request: api.CreateTableRequest, host_token: str) -> None:
    create_table.check_request(request, host_token)


def read_list(context: WorkerContext, game_id: str, text: str) -> api.ReadBringResponse:
    table = context.app.repository.get(game_id, version=0).table
    return seats.bring_of(table.rules, table.content, text)
