"""From the store that the first release left to today's format, on both databases."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from kifu import Home
from kifu_service.storage import StoreError, migrations, open_database
from tests.service.operating import connect, is_postgres, sql
from tests.service.storage.test_upkeep import everything_in
from tests.support.command import kifu
from tests.support.serving import client_of, running

KEPT = Path(__file__).parents[2] / "records"
SEEN = json.loads((KEPT / "seen-1.json").read_text())
EVENTS = "SELECT originator_id, originator_version, topic, state FROM kifu_events ORDER BY 1, 2"
# How a server of format 1 commits on PostgreSQL.
OLD_COMMIT = """BEGIN; LOCK TABLE kifu_events IN EXCLUSIVE MODE;
    INSERT INTO kifu_events (originator_id, originator_version) VALUES ('old', {}); COMMIT"""


@pytest.fixture
def old_store(database, tmp_path):
    """The kept store. On PostgreSQL, its rows are in the tables that the release made there."""
    kept = str(shutil.copy(KEPT / "store-1.db", tmp_path / "games.db"))
    if not is_postgres(database):
        return kept
    with connect(database) as connection:
        connection.execute((KEPT / "store-1-postgres.sql").read_text())
        query = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        for (table,) in connection.execute(query).fetchall():
            source = {
                "kifu_events": "SELECT *, rowid FROM kifu_events",
                "kifu_tracking": "SELECT * FROM tracking",
            }.get(table, f"SELECT * FROM {table}")
            with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in sql(kept, source):
                    copy.write_row(row)
        connection.execute(
            "SELECT setval('kifu_events_notification_id_seq', MAX(notification_id))"
            " FROM kifu_events"
        )
    return database


def format_of(database):
    return int(sql(database, "SELECT value FROM kifu_settings WHERE name = 'format'")[0][0])


def test_serving_upgrades_the_store_and_its_games_go_on(old_store, tmp_path):
    home = Home(shutil.copytree(KEPT / "home-1", tmp_path / "home"))
    before = sql(old_store, EVENTS)
    with running(old_store) as server, client_of(server, home=home) as client:
        assert format_of(old_store) == migrations.FORMAT > 1
        assert server.address.key == SEEN["server_key"]
        assert {SEEN["finished"], *SEEN["store"]} < {table.game_id for table in client.tables()}
        for game_id in SEEN["store"]:
            seat = client.seat(home.tickets(game_id)[-1])
            assert seat.view().step < seat.say("After the upgrade.").step
    assert set(before) < set(sql(old_store, EVENTS))


def test_reading_changes_nothing_and_a_backup_keeps_the_format(old_store, tmp_path):
    before, backup = everything_in(old_store), str(tmp_path / "backup.db")
    assert kifu("store", "check", "--db", old_store, "--json").json["games"] == 6
    assert kifu("store", "backup", backup, "--db", old_store).code == 0
    assert SEEN["server_key"] in kifu("key", "server", "--db", old_store).out
    assert everything_in(old_store) == before
    assert format_of(backup) == 1 and sql(backup, EVENTS) == sql(old_store, EVENTS)


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_a_running_server_of_format_1_writes_nothing_after_the_upgrade(old_store):
    with connect(old_store) as old:
        old.execute(OLD_COMMIT.format(0))
        open_database(old_store, serving=True).close()
        for statement in (
            OLD_COMMIT.format(1),
            "UPDATE kifu_tracking SET notification_id = 1",
            "UPDATE kifu_results SET wins = 0",
        ):
            with pytest.raises(psycopg.Error, match=r"upgraded to format .*needs a newer kifu"):
                old.execute(statement)
            old.rollback()


def add_step(monkeypatch, step):
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, step])
    monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)


def test_a_step_that_fails_leaves_the_store_as_it_was(old_store, monkeypatch):
    def fail_half_way(database, change):
        change.run("CREATE TABLE kifu_later (number BIGINT)")
        change.run("SELECT * FROM no_such_table")

    before = everything_in(old_store)
    add_step(monkeypatch, fail_half_way)
    with pytest.raises(StoreError, match="no_such_table"):
        open_database(old_store, serving=True)
    assert everything_in(old_store).items() >= before.items() and format_of(old_store) == 1
    with pytest.raises(Exception, match="kifu_later"):
        sql(old_store, "SELECT * FROM kifu_later")


def test_of_several_that_upgrade_at_once_one_takes_the_steps(old_store, monkeypatch):
    def count_runs(database, change):
        change.run("CREATE TABLE IF NOT EXISTS kifu_later (number BIGINT)")
        change.run("INSERT INTO kifu_later VALUES (1)")

    def upgrade(database):
        with database:
            migrations.migrate(database, migrations.FORMAT)

    add_step(monkeypatch, count_runs)
    with ThreadPoolExecutor() as pool:
        list(pool.map(upgrade, [open_database(old_store) for _ in range(4)]))
    assert sql(old_store, "SELECT * FROM kifu_later") == [(1,)]
    assert format_of(old_store) == migrations.FORMAT
