"""Nothing confirmed is lost and nothing is applied twice, whichever process dies."""

import asyncio
import os
import random
import signal

import pytest

from kifu import Unavailable
from kifu.v1 import deals_pb2
from tests.service.operating import JSON_LOG, METRICS, is_healthy, log_of, metrics_of
from tests.service.traffic import traffic_on
from tests.support.serving import ServerProcess, client_of, eventually, seated

KILLS = int(os.environ.get("KIFU_TEST_KILLS", "2"))


def restart(server, how):
    code = server.stop(how)
    server.start()
    return code


@pytest.mark.timeout(180 + 30 * KILLS)
def test_kill_9_under_load_loses_no_receipt_and_repeats_no_command(database, tmp_path):
    async def kill_again_and_again(server):
        chance = random.Random(9)
        async with traffic_on(server, tables=32 if KILLS > 10 else 6) as traffic:
            for _ in range(KILLS):
                await traffic.progress(chance.randrange(20, 30 * len(traffic.tables) // 2))
                killed = await asyncio.to_thread(restart, server, signal.SIGKILL)
                assert killed == -signal.SIGKILL
        receipts = sum(len(seat.receipts) for game in traffic.played for seat in game.players)
        print(f"{KILLS} kills, {len(traffic.played)} games, {receipts} receipts")

    with ServerProcess(database, tmp_path / "log", *JSON_LOG) as server:
        asyncio.run(kill_again_and_again(server))
    assert not [line for line in log_of(server) if line["level"] == "error"]


def test_sigterm_drains_under_load(database, tmp_path):
    async def drain(server):
        async with traffic_on(server, tables=4) as traffic:
            await traffic.progress(30)
            assert await asyncio.to_thread(restart, server, signal.SIGTERM) == 0

    with ServerProcess(database, tmp_path / "log", *JSON_LOG) as server:
        asyncio.run(drain(server))
    events = [line["event"] for line in log_of(server)]
    assert events[events.index("stopped") + 1] == "serving" and "fault" not in events


def test_postgresql_restarted_in_mid_game(postgres, tmp_path):
    def outage(server, client):
        with client_of(server) as patient:  # it may meet a connection from before the restart
            red = client.seat(seated(patient, "rising-sun")[1][0].ticket)
        red.view()
        postgres.stop(crash=True)
        try:
            with pytest.raises(Unavailable, match="Send the same request again") as failure:
                red.act(deals_pb2.Say(text="Anyone there?"), key="once")
            assert (failure.value.code, failure.value.reason) == (
                "UNAVAILABLE",
                "STORE_UNAVAILABLE",
            )
            eventually(lambda: not is_healthy(server))
            assert metrics_of(server)["kifu_store_up"] == 0
        finally:
            postgres.start()
        eventually(lambda: is_healthy(server))
        with client_of(server) as patient:
            red = patient.seat(red.ticket)
            before = red.view().step
            assert red.act(deals_pb2.Say(text="Anyone there?"), key="once").step == before + 1

    def quick_restart():
        postgres.stop()
        postgres.start()

    async def restart_under_load(server):
        async with traffic_on(server, tables=4) as traffic:
            await traffic.progress(20)
            await asyncio.to_thread(quick_restart)
            await traffic.progress(20)
            with client_of(server, patience=0) as client:
                await asyncio.to_thread(outage, server, client)

    with ServerProcess(postgres.new_database(), tmp_path / "log", *METRICS, *JSON_LOG) as server:
        asyncio.run(restart_under_load(server))
    events = [line["event"] for line in log_of(server)]
    assert events.index("store is down") < events.index("store is back") and "fault" not in events
