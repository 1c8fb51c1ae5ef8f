"""Several servers on one database."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor

from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from tests.service.operating import METRICS, commits_held, metrics_of, stored_steps
from tests.service.server.api.helpers import act, command, first_move, refused
from tests.service.traffic import traffic_on
from tests.support.serving import (
    ServerProcess,
    client_of,
    eventually,
    kifu,
    running,
    seated,
    stub_of,
)


def test_two_servers_racing_give_one_history_to_the_watchers_of_each(postgres, tmp_path):
    async def race(one, other):
        async with traffic_on(one, other, tables=3) as traffic:
            while not sum(metrics_of(each)["kifu_conflicts_total"] for each in (one, other)) > 5:
                await traffic.progress(20)
            other.stop(signal.SIGKILL)
            await asyncio.to_thread(other.start)

    database = postgres.new_database()
    with ThreadPoolExecutor() as pool:  # they race to set the database up, too
        one, other = pool.map(lambda log: ServerProcess(database, tmp_path / log, *METRICS), "ab")
    with one, other:
        assert one.address.split("?")[1] == other.address.split("?")[1]  # one signing key
        asyncio.run(race(one, other))


def test_one_command_sent_to_two_servers_at_once_is_applied_once(postgres):
    database = postgres.new_database()
    with (
        running(database, metrics="127.0.0.1:0") as one,
        running(database, metrics="127.0.0.1:0") as other,
        client_of(one) as client,
        stub_of(one) as first,
        stub_of(other) as second,
        ThreadPoolExecutor() as pool,
    ):
        _, (red, _) = seated(client, guest=True)
        move = first_move(red)
        with commits_held(database):
            calls = [pool.submit(act, stub, red, move) for stub in (first, second)]
            eventually(lambda: len(postgres.run("SELECT 1 FROM pg_locks WHERE NOT granted")) == 2)
        assert calls[0].result() == calls[1].result()
        assert stored_steps(database, red.game_id) == 4
        assert sum(metrics_of(each)["kifu_conflicts_total"] for each in (one, other)) == 1
        for stub in (first, second):
            with refused("ALREADY_EXISTS", "KEY_REUSED"):
                act(stub, red, command(deals_pb2.Say(text="Another command.")))


def test_a_server_that_has_heard_nothing_catches_up_before_it_answers(postgres, monkeypatch):
    monkeypatch.setattr("kifu_service.server.live.actor.GameActor.mark_stale", lambda room: None)
    database = postgres.new_database()
    with (
        running(database) as one,
        running(database) as other,
        client_of(one) as here,
        client_of(other) as there,
    ):
        _, (red, blue) = seated(here, guest=True)
        far_red = there.seat(red.ticket)
        far_red.act(far_red.view().prompt.choices[0])
        last = blue.act(blue.view().prompt.choices[0]).step
        assert far_red.act(red.view().prompt.choices[0]).step == last + 1  # a prompt new to it
        red.replace_token()
        with refused("UNAUTHENTICATED", "BAD_TOKEN"):
            far_red.say("With the old token.")


def test_news_that_comes_while_a_server_catches_up_reaches_its_watchers(postgres, monkeypatch):
    database = postgres.new_database()
    with (
        running(database) as one,
        running(database) as other,
        client_of(one) as client,
        stub_of(other) as stub,
    ):
        _, (red, blue) = seated(client, guest=True)
        start, read = red.view().step + 1, other.registry.app.read_after
        stream = stub.Watch(api.WatchRequest(game_id=red.game_id, from_step=start), timeout=10)
        assert next(stream).caught_up

        def read_and_be_overtaken(game):
            events, game_id = read(game), game.id
            if game_id == red.game_id and events and red.view().step == start:
                blue.say("Second.")
                eventually(lambda: other.registry.actors[game_id]._is_stale)
            return events

        monkeypatch.setattr(other.registry.app, "read_after", read_and_be_overtaken)
        red.say("First.")
        steps = (update.step for batch in stream for update in batch.updates)
        assert (next(steps), next(steps)) == (start, start + 1)


def test_a_second_server_on_one_sqlite_file_is_refused(tmp_path):
    (tmp_path / "link.db").symlink_to(tmp_path / "games.db")
    with running(tmp_path / "games.db") as server, client_of(server) as client:
        _, (red, _) = seated(client)
        done = kifu("serve", "--db", tmp_path / "link.db", "--listen", "127.0.0.1:0", check=False)
        assert done.returncode == 2 and "Several servers need PostgreSQL" in done.stderr
        assert red.say("Still here.").step == red.view().step
