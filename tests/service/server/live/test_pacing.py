"""Games that have work leave room for the calls that wait to come in."""

import asyncio
from collections import Counter

from kifu.v1.service_pb2 import ListGamesRequest
from kifu_catalog import games
from kifu_service import loop
from kifu_service.bench.grpc_connection import GrpcConnection
from kifu_service.bench.load import Load
from kifu_service.bench.process import ServerProcess
from kifu_service.bench.scripts import prepare
from kifu_service.bench.seats import RecordSeat
from kifu_service.server.live.pacing import FEW_GAMES, Pacer
from tests.service.bench.database import stored_moves
from tests.support.asynchronous import async_test


async def admitted(pacer, count, *, calls, cancelled=()):
    """The pass of the loop in which each game is admitted, if so many passes take in a call."""
    passes, now = {}, 0

    async def go_on(game):
        async with pacer:
            passes[game] = now
            await asyncio.sleep(0)

    tasks = [asyncio.create_task(go_on(game)) for game in range(count)]
    while not all(task.done() for task in tasks):
        await asyncio.sleep(0)
        now += 1
        if now <= calls:
            pacer.note_call()
        for game in cancelled:
            tasks[game].cancel()
    return passes


@async_test
async def test_many_games_go_on_in_order_and_one_at_a_time_while_calls_come_in():
    passes = await admitted(Pacer(), FEW_GAMES + 200, calls=1000)
    assert list(passes) == list(range(FEW_GAMES + 200))
    assert list(Counter(passes.values()).values()) == [FEW_GAMES] + [1] * 200


@async_test
async def test_more_games_go_on_together_once_calls_have_stopped():
    passes = await admitted(Pacer(), 1000, calls=50)
    assert list(passes) == list(range(1000))
    assert max(list(Counter(passes.values()).values())[1:]) > 10


@async_test
async def test_a_game_that_stops_waiting_holds_up_no_other_then_or_later():
    pacer = Pacer()
    first = await admitted(pacer, FEW_GAMES + 3, calls=100, cancelled=[FEW_GAMES + 1])
    later = await admitted(pacer, FEW_GAMES, calls=100)
    assert list(first)[FEW_GAMES:] == [FEW_GAMES, FEW_GAMES + 2]
    assert set(later.values()) == {0}


def test_tables_that_move_at_full_speed_do_not_keep_new_calls_out(tmp_path):
    tables, calls, database = 160, 100, tmp_path / "games.db"
    scripts = prepare(games.default_game(), 1)

    async def moves_made_meanwhile(server):
        load = Load([server], scripts, seat=RecordSeat, signed=False)
        caller = await GrpcConnection.to(server.address)
        async with load.running(tables):
            while stored_moves(database) < 4 * tables:
                await asyncio.sleep(0.05)
            await caller.call("ListGames", ListGamesRequest())
            before = stored_moves(database)
            await asyncio.gather(
                *(caller.call("ListGames", ListGamesRequest()) for _ in range(calls))
            )
            caller.close()
            return stored_moves(database) - before

    with ServerProcess(str(database)) as server:
        assert loop.run(moves_made_meanwhile(server)) < 15 * calls  # about 5 for each is usual
