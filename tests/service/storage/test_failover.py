"""A store that loses confirmed steps: by a failover to a replica that lags, or by a restore."""

import sqlite3
from contextlib import closing, contextmanager

from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu_replays.verify import verify
from kifu_service.storage import open_database
from kifu_service.storage.projections import Projections
from tests.service.operating import (
    JSON_LOG,
    METRICS,
    assert_proven,
    is_healthy,
    log_of,
    metrics_of,
    sql,
    stored_steps,
)
from tests.service.server.api.helpers import refused
from tests.support.command import kifu
from tests.support.postgres import Postgres, require
from tests.support.serving import (
    ServerProcess,
    client_of,
    eventually,
    play_on,
    running,
    seated,
    stub_of,
)


def told_of_the_loss():
    return refused("DATA_LOSS", "STEPS_LOST", "The store has lost steps")


def forget_steps(database, game_id, first):
    where = "originator_id = ? AND originator_version >= ?"
    sql(database, f"DELETE FROM kifu_events WHERE {where}", game_id, first)


def assert_undamaged(database):
    assert kifu("store", "check", "--db", database, "--json").json["damaged"] == {}


def test_a_failover_to_a_replica_that_lacks_steps(tmp_path):
    require()
    with (
        Postgres("--wal-segsize=1", fsync="off") as primary,
        Postgres(replica_of=primary, fsync="off") as replica,
    ):
        url = f"{primary.url()},{replica.folder}&target_session_attrs=read-write"
        with (
            ServerProcess(url, tmp_path / "log", *METRICS, *JSON_LOG) as server,
            client_of(server, patience=60) as client,
        ):
            _, players = seated(client, "rising-sun", options={"rounds": "1"})
            _, (bystander, _) = seated(client, "rising-sun")
            red, blue = players
            kept = red.say("On both.").step
            eventually(lambda: stored_steps(replica.url(), red.game_id) == kept + 1)
            replica.run("SELECT pg_promote()")
            lost = [red.say("Only on the primary."), blue.say("This too.")]
            gone = client.create_table("rising-sun").table.game_id
            assert gone in [table.game_id for table in client.tables()]
            watching = blue.watch(kept)
            assert [next(watching).step for _ in range(3)] == [kept, kept + 1, kept + 2]
            primary.stop(crash=True)

            with told_of_the_loss():
                next(watching)
            for player in players:
                with told_of_the_loss():
                    player.say("Am I heard?")
            assert red.say("Again.").step == kept + 1
            assert next(turn for turn in red.turns()).step == kept + 1
            assert bystander.say("Nothing happened here.")
            with refused("NOT_FOUND", "UNKNOWN_GAME"):
                client.spectate(gone).view()
            new = client.create_table("rising-sun").table.game_id
            listed = [table.game_id for table in client.tables()]
            assert listed == [new, bystander.game_id, red.game_id]
            play_on(players)
            receipts = [each for seat in players for each in seat.receipts if each not in lost]
            assert_proven(red.export(), receipts)
            assert not verify(red.export(), receipts=lost).ok
            assert metrics_of(server)["kifu_losses_total"] == 2
            eventually(lambda: is_healthy(server))
        assert_undamaged(replica.url())
    losses = {line["game"] for line in log_of(server) if line["event"] == "steps lost"}
    assert losses == {red.game_id, gone}


@contextmanager
def deaf_server(database, monkeypatch):
    """A server that hears of no change to the store, so that only its commit can find one."""
    monkeypatch.setattr("kifu_service.server.live.actor.GameActor.mark_stale", lambda actor: None)
    with running(database) as server, client_of(server) as client:
        yield server, client


def test_a_step_is_not_stored_over_a_gap(database, monkeypatch):
    with deaf_server(database, monkeypatch) as (_, client):
        _, (red, _) = seated(client, guest=True)
        last = red.say("Soon lost.").step
        forget_steps(database, red.game_id, last)
        with told_of_the_loss():
            red.say("On top of nothing.")
        assert stored_steps(database, red.game_id) == last == red.say("Again.").step
    assert_undamaged(database)


def test_a_step_is_not_stored_on_another_step_of_the_same_number(database, monkeypatch):
    place = "originator_id = ? AND originator_version = ?"
    with deaf_server(database, monkeypatch) as (server, client), stub_of(server) as stub:
        _, (red, blue) = seated(client, guest=True)
        step = red.say("One history.").step
        ((one,),) = sql(database, f"SELECT state FROM kifu_events WHERE {place}", red.game_id, step)
        forget_steps(database, red.game_id, step)
        for player in (red, blue):
            with told_of_the_loss():
                player.say("Refused.")
        other = red.say("Another history.")
        sql(database, f"UPDATE kifu_events SET state = ? WHERE {place}", one, red.game_id, step)
        with told_of_the_loss():
            red.say("On the other history.")
        assert stored_steps(database, red.game_id) == step + 1
        assert red.say("On the first.").step == step + 1
        resumed = api.WatchRequest(game_id=red.game_id, from_step=step + 1, after_head=other.head)
        with told_of_the_loss():
            next(stub.Watch(resumed))
    assert_undamaged(database)


def test_players_who_return_to_a_restored_backup_are_told(tmp_path):
    live, backup = tmp_path / "games.db", tmp_path / "backup.db"
    with running(live) as server:
        client = client_of(server, patience=60)
        _, (red, _) = seated(client)
        assert kifu("store", "backup", backup, "--db", live).code == 0
        lost = red.say("After the backup.").step
        watching = red.watch(lost)
        next(watching)
    with running(backup, listen=server.local.target), client:
        with told_of_the_loss():
            next(watching)
        with refused("UNAUTHENTICATED", "BAD_SIGNATURE", "the store has lost steps"):
            red.say("Signed on a lost step.")
        assert red.say("Signed on what is stored.").step == lost


def test_projections_forget_what_the_store_lost(database):
    with running(database) as server, client_of(server) as client:
        kept, lost = (seated(client, guest=True)[1][0] for _ in range(2))
        lost.act(deals_pb2.Dispute(text="Unfair.", step=1))
        assert len(list(client.tables())) == 2 and list(client.disputes())
    forget_steps(database, lost.game_id, 0)
    with running(database) as server, client_of(server) as client:
        assert [table.game_id for table in client.tables()] == [kept.game_id]
        assert not list(client.disputes())


def test_events_read_before_a_restore_are_not_projected_after_it(tmp_path, monkeypatch):
    """The restored store has other events under the same ids."""
    ids = {}
    for name in ("live", "restored"):
        with running(tmp_path / f"{name}.db") as server, client_of(server) as client:
            ids[name] = client.create_table("bluff").table.game_id
        with open_database(str(tmp_path / f"{name}.db")) as database:
            for model in Projections(database).all:
                model.clear()
    with open_database(str(tmp_path / "live.db")) as database:
        read = database.recorder.select_notifications

        def read_and_be_restored(*span):
            monkeypatch.undo()
            events = read(*span)
            with (
                closing(sqlite3.connect(tmp_path / "restored.db")) as source,
                closing(sqlite3.connect(tmp_path / "live.db")) as target,
            ):
                source.backup(target)
            return events

        monkeypatch.setattr(database.recorder, "select_notifications", read_and_be_restored)
        projections = Projections(database)
        projections.catch_up()
        (listed,) = projections.lobby.page(api.ListTablesRequest()).tables
    assert listed.game_id == ids["restored"]
