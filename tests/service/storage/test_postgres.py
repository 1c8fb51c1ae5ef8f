"""PostgreSQL as operators set it up, maintain it, and sometimes break it."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from kifu import Unavailable
from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu_service.server.limits import Limits
from kifu_service.storage import StoreError, open_database
from kifu_service.storage.projections import lobby
from tests.service.operating import commits_held, connect, is_healthy, is_postgres, sql
from tests.service.server.api.helpers import refused
from tests.support.command import kifu
from tests.support.programs import needs
from tests.support.proxies import pgbouncer
from tests.support.serving import ServerProcess, client_of, eventually, running, seated, stub_of


def assert_serves(url):
    """A game is stored, listed, and loaded again."""
    with running(url) as server, client_of(server) as client:
        _, (red, _) = seated(client, guest=True)
        red.act(deals_pb2.Dispute(text="それは不公平だ。", step=1))
        assert [table.game_id for table in client.tables()] == [red.game_id]
        assert [each.game_id for each in client.disputes()] == [red.game_id]
    checked = kifu("store", "check", "--db", url, "--json").json
    assert checked == {"ok": True, "games": 1, "damaged": {}}
    return server


def set_default(url, setting):
    ((name,),) = sql(url, "SELECT current_database()")
    sql(url, f"ALTER DATABASE {name} SET {setting}")


def test_a_database_in_sql_ascii(postgres):
    assert_serves(postgres.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0"))


def test_a_schema_with_an_odd_name_before_another_kifu(postgres):
    url = postgres.new_database()
    first = assert_serves(url)
    sql(url, 'CREATE SCHEMA "My games"')
    set_default(url, 'search_path = "My games", public')
    assert assert_serves(url).address.key != first.address.key
    query = "SELECT COUNT(DISTINCT originator_id) FROM {}.kifu_events"
    assert sql(url, query.format("public")) == sql(url, query.format('"My games"')) == [(1,)]
    set_default(url, "search_path = missing")
    with pytest.raises(StoreError, match="search_path names no schema"):
        open_database(url)


def test_a_sessions_defaults_and_a_reload_do_not_reach_commits(postgres):
    url = postgres.new_database()
    set_default(url, "default_transaction_isolation = serializable")
    with running(url) as server, client_of(server) as client:
        _, (red, _) = seated(client, guest=True)
        sql(url, "CREATE TABLE seen (sync TEXT, isolation TEXT)")
        postgres.run(
            f"""CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO seen SELECT
                current_setting('synchronous_commit'), current_setting('transaction_isolation');
            RETURN NULL; END $$;
            CREATE TRIGGER note AFTER INSERT ON kifu_events EXECUTE FUNCTION note();
            CREATE TRIGGER note AFTER INSERT ON {lobby.TABLES} EXECUTE FUNCTION note()""",
            url,
        )
        try:
            for configured, used in (("off", "on"), ("remote_apply", "remote_apply")):
                postgres.run(f"ALTER SYSTEM SET synchronous_commit = {configured}")
                postgres.run("SELECT pg_reload_conf()")
                eventually(lambda: sql(url, "SHOW synchronous_commit") == [(configured,)])  # noqa: B023
                list(client.tables())
                sql(url, "TRUNCATE seen")
                red.say("Stored.")
                list(client.tables())
                assert sql(url, "SELECT * FROM seen") == [(used, "read committed")] * 2
        finally:
            postgres.run("ALTER SYSTEM RESET synchronous_commit")
            postgres.run("SELECT pg_reload_conf()")


@pytest.mark.parametrize("round_robin", [0, 1])
def test_a_pooler_in_transaction_mode_is_refused_and_keeps_no_lock(postgres, round_robin):
    needs("pgbouncer")
    url = postgres.new_database()
    with pgbouncer(postgres, pool_mode="transaction", server_round_robin=round_robin) as through:
        with connect(through(url)) as one, connect(through(url)) as other:
            for statement in ("BEGIN", "COMMIT"):  # so that it has two sessions to lend
                one.execute(statement), other.execute(statement)
        done = kifu("serve", "--listen", "127.0.0.1:0", "--db", through(url))
        assert done.code == 2 and "transaction mode. Use session mode" in done.err
        assert not postgres.run("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")
    assert not sql(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'")


def test_a_pooler_in_session_mode(postgres):
    needs("pgbouncer")
    with pgbouncer(postgres, pool_mode="session") as through:
        assert_serves(through(postgres.new_database()))


def test_commits_go_on_while_a_vacuum_runs(postgres):
    url = postgres.new_database()
    vacuuming = "SELECT pid FROM pg_stat_progress_vacuum"
    with running(url) as server, client_of(server, patience=0) as client, connect(url) as slow:
        _, (red, _) = seated(client, "rising-sun", guest=True)
        sql(
            url,
            "INSERT INTO kifu_events SELECT 'old', step, 'kifu.Moved', repeat('x', 1500)::bytea"
            " FROM generate_series(1, 2000) step",
        )
        slow.execute("SET vacuum_cost_delay = 100; SET vacuum_cost_limit = 1")
        with ThreadPoolExecutor() as pool:
            pool.submit(slow.execute, "VACUUM kifu_events")
            try:
                began = eventually(lambda: sql(url, vacuuming))
                for _ in range(5):
                    red.say("Not held up.")
                assert sql(url, vacuuming) == began
            finally:
                slow.cancel()


def test_event_ids_are_given_only_in_a_commits_turn(postgres):
    url, last_id = postgres.new_database(), "SELECT last_value FROM pg_sequences"
    with running(url) as server, client_of(server) as client, ThreadPoolExecutor() as pool:
        _, (red, _) = seated(client, guest=True)
        before, database = sql(url, last_id), server.registry.database
        with database.transaction() as other_commit:
            database._wait_for_commits(other_commit)
            said = pool.submit(red.say, "In my turn.")
            eventually(lambda: sql(url, "SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert sql(url, last_id) == before
        assert said.result() and sql(url, last_id) > before


def assert_down_until_mended(server, red, mend):
    with refused("UNAVAILABLE", "STORE_UNAVAILABLE"):
        red.say("Is anyone there?")
    eventually(lambda: not is_healthy(server))
    for _ in range(12):  # through more than two probes
        time.sleep(0.1)
        assert not is_healthy(server)
    mend()
    eventually(lambda: is_healthy(server))
    assert red.say("Back again.")


def test_health_is_down_while_only_the_events_refuse_writes(database):
    if is_postgres(database):
        harm = "ALTER TABLE kifu_events ADD CONSTRAINT closed CHECK (false) NOT VALID"
        cure = "ALTER TABLE kifu_events DROP CONSTRAINT closed"
    else:
        harm = "CREATE TRIGGER closed INSERT ON kifu_events BEGIN SELECT RAISE(ABORT, 'no'); END"
        cure = "DROP TRIGGER closed"
    with running(database) as server, client_of(server, patience=0) as client:
        _, (red, _) = seated(client, guest=True)
        sql(database, harm)
        assert_down_until_mended(server, red, lambda: sql(database, cure))


def test_health_is_down_while_the_events_are_locked(postgres):
    url = postgres.new_database()
    with (
        running(url, limits=Limits(store_seconds=1)) as server,
        client_of(server, patience=0) as client,
    ):
        _, (red, _) = seated(client, guest=True)
        held = commits_held(url)
        held.__enter__()
        assert_down_until_mended(server, red, lambda: held.__exit__(None, None, None))


def test_a_frozen_database_refuses_calls_and_does_not_hold_up_sigterm(postgres, tmp_path):
    line = deals_pb2.Say(text="Anyone there?")
    with (
        ServerProcess(
            postgres.new_database(), tmp_path / "log", "--limit", "store_seconds=1"
        ) as server,
        client_of(server, patience=30) as client,
        client_of(server, patience=0) as hasty,
        stub_of(server) as stub,
    ):
        _, (red, _) = seated(client, "rising-sun", guest=True)
        before = red.view().step
        with postgres.frozen():
            listing = stub.ListTables.future(api.ListTablesRequest(), timeout=20)
            with pytest.raises(Unavailable, match="database is not available"):
                hasty.seat(red.ticket).act(line, key="once")
            with refused("UNAVAILABLE", "STORE_UNAVAILABLE"):
                listing.result()
            eventually(lambda: not is_healthy(server))
        assert red.act(line, key="once").step == before + 1 == red.view().step
        with postgres.frozen():
            viewing = stub.GetView.future(api.GetViewRequest(game_id=red.game_id), timeout=20)
            time.sleep(0.2)
            assert server.stop(signal.SIGTERM) == 0
            assert viewing.exception().code().name == "UNAVAILABLE"


@pytest.mark.parametrize(
    "location",
    [
        "postgresql://kifu:hun/ter2@/games?host=FOLDER",
        "postgresql://kifu:hun@ter2@/games?host=FOLDER",
        "postgresql://kifu:hun@ter2/x@/games?host=FOLDER",
        "postgresql://kifu:12/hunter2@/games?host=FOLDER",
        "postgresql://kifu:hun%ter2@/games?host=FOLDER",
        "postgresql://kifu:hun%ffter2@/games?host=FOLDER",
        "postgresql://kifu:hun%2Fter2%40@/games?host=FOLDER",
        "postgresql://kifu@/games?host=FOLDER&password=hun/@ter2",
        "postgresql://kifu@/games?host=FOLDER&password=hun&ter2",
        "postgresql://?password=hun@ter2&host=FOLDER",
        "postgresql:/kifu:hunter2@/games",
        "host=FOLDER password=hunter2",
    ],
)
def test_no_part_of_a_password_is_shown(tmp_path, location):
    done = kifu("store", "check", "--db", location.replace("FOLDER", str(tmp_path)))
    said = done.err.replace(str(tmp_path), "")
    assert done.code == 2 and said.count("\n") == 1 and "hun" not in said and "ter2" not in said
