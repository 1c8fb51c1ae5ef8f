"""Backups, moving, the store's format, damage, and the signing key."""

import shutil
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from eventsourcing.persistence import OperationalError

from kifu import Client, KifuError, proofs
from kifu.v1 import deals_pb2
from kifu.v1.store_pb2 import StoredStep
from kifu_replays.verify import TrustedKeys, verify
from kifu_service.storage import copying, open_database
from kifu_service.storage.migrations import FORMAT
from tests.service.operating import assert_proven, is_healthy, is_postgres, receipts_of, sql
from tests.service.server.api.helpers import refused
from tests.support.command import kifu
from tests.support.serving import client_of, eventually, play_on, running, seated

ONE_STEP = "originator_id = ? AND originator_version = ?"


def test_a_backup_of_a_live_store_holds_all_that_was_confirmed_before_it(database, tmp_path):
    backup, stop = tmp_path / "backup" / "games.db", threading.Event()
    backup.parent.mkdir()
    with running(database) as server, client_of(server) as client, ThreadPoolExecutor() as pool:
        _, players = seated(client)
        _, (talker, _) = seated(client)
        play_on(players, 3)

        def talk():
            while not stop.is_set():
                talker.say("Still talking.")

        talking = pool.submit(talk)
        eventually(lambda: len(talker.receipts) > 10)
        confirmed = list(talker.receipts)
        copied = kifu("store", "backup", backup, "--db", database)
        stop.set()
        talking.result()
        assert copied.code == 0 and copied.out.startswith("Copied ")
    assert list(backup.parent.iterdir()) == [backup]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with running(backup) as restored, client_of(restored) as client:
        assert restored.address.key == server.address.key
        returned = client.seat(talker.ticket)
        assert returned.view().step >= confirmed[-1].step
        assert verify(returned.export(), receipts=talker.receipts).ok
        back = [client.seat(player.ticket) for player in players]
        play_on(back)
        assert_proven(back[0].export(), receipts_of(players + back))


def test_moving_from_sqlite_to_postgresql_keeps_games_tokens_and_pins(postgres, tmp_path):
    source, target = tmp_path / "games.db", postgres.new_database()
    with running(source, tls=True) as old, client_of(old) as client:
        play_on(seated(client)[1])
        _, players = seated(client)
        said = players[0].act(deals_pb2.Say(text="Before the move."), key="once")
        invitation = client.create_table("bluff").invitations[0]
        lobby, standings = list(client.tables()), list(client.standings())
    assert kifu("store", "copy", target, "--db", source).code == 0
    again = kifu("store", "copy", target, "--db", source)
    assert again.code == 2 and "already in use" in again.err
    with running(target, tls=True) as new, client_of(new) as client:
        assert new.address.query == old.address.query
        assert (list(client.tables()), list(client.standings())) == (lobby, standings)
        assert client.join(invitation, "Late").number == 0
        back = [client.seat(player.ticket) for player in players]
        assert back[0].act(deals_pb2.Say(text="Before the move."), key="once") == said
        play_on(back)
        assert_proven(back[0].export(), receipts_of(players + back))


def test_a_copy_that_was_cut_short_is_not_served(database, tmp_path, monkeypatch):
    with running(tmp_path / "source.db") as server, client_of(server) as client:
        seated(client)

    def fail(*_):
        raise OperationalError("disk I/O error")

    monkeypatch.setattr(copying.Projections, "rebuild", fail)
    assert kifu("store", "copy", database, "--db", tmp_path / "source.db").code == 1
    with pytest.raises(KifuError, match="a copy that was not finished"), running(database):
        pass


def everything_in(database):
    if not is_postgres(database):
        return {path.name: path.read_bytes() for path in Path(database).parent.glob("games.db*")}
    tables = sql(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return {name: sql(database, f"SELECT xmin, * FROM {name}") for (name,) in tables}


def test_a_newer_format_is_refused_untouched_by_every_command(database, tmp_path):
    with running(database) as server, client_of(server) as client:
        seated(client)
    sql(database, "UPDATE kifu_settings SET value = ? WHERE name = 'format'", b"%d" % (FORMAT + 1))
    sql(database, f"DROP TABLE {'kifu_' * is_postgres(database)}tracking")
    before = everything_in(database)
    for command in (
        ("serve", "--listen", "127.0.0.1:0"),
        ("store", "rebuild"),
        ("store", "check"),
        ("store", "backup", tmp_path / "backup.db"),
        ("key", "rotate"),
    ):
        done = kifu(*command, "--db", database)
        assert done.code == 2 and f"store format {FORMAT + 1}" in done.err
    assert everything_in(database) == before and not (tmp_path / "backup.db").exists()


def test_a_newer_format_in_the_log_of_a_crashed_server_is_left_there(tmp_path):
    with (
        open_database(str(tmp_path / "live.db")),
        closing(sqlite3.connect(tmp_path / "live.db")) as c,
    ):
        c.executescript("UPDATE kifu_settings SET value = '99' WHERE name = 'format'")
        for ending in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{ending}", tmp_path / f"games.db{ending}")
    before = everything_in(str(tmp_path / "games.db"))
    assert "store format 99" in kifu("store", "check", "--db", tmp_path / "games.db").err
    assert everything_in(str(tmp_path / "games.db")).items() >= before.items()


def test_damaged_games_are_reported_and_stop_no_other(database):
    with running(database) as server, client_of(server) as client:
        tables = [seated(client)[1] for _ in range(7)]
        for players in tables[:3]:
            play_on(players)
    sound, damaged = tables.pop(), {}

    def damage(players, step, change):
        place = players[0].game_id, step
        ((state,),) = sql(database, f"SELECT state FROM kifu_events WHERE {ONE_STEP}", *place)
        if change is None:
            sql(database, f"DELETE FROM kifu_events WHERE {ONE_STEP}", *place)
        else:
            assert change(state) != state
            sql(
                database,
                f"UPDATE kifu_events SET state = ? WHERE {ONE_STEP}",
                change(state),
                *place,
            )
        damaged[players[0].game_id] = f"Step {step} "

    damage(tables[0], 6, lambda state: state[: len(state) // 2])
    damage(tables[1], 7, None)
    damage(tables[2], 1, lambda state: state.replace(b"Player 0", b"Player 9"))
    damage(tables[3], 0, lambda state: b"\xff" * 9)
    damage(tables[4], 2, lambda state: b"")
    damage(tables[5], 0, with_another_secret)
    checked = kifu("store", "check", "--db", database, "--json")
    assert checked.code == 1 and checked.json["games"] == 7
    assert {game: text[:7] for game, text in checked.json["damaged"].items()} == damaged
    assert kifu("store", "rebuild", "--db", database).code == 0
    with running(database) as server, client_of(server) as client:
        for game_id, step in damaged.items():
            with refused("DATA_LOSS", "DAMAGED_GAME", step):
                client.spectate(game_id).view()
            with refused("DATA_LOSS", "DAMAGED_GAME", step):
                next(client.spectate(game_id).watch())
        players = [client.seat(player.ticket) for player in sound]
        play_on(players)
        assert_proven(players[0].export(), receipts_of(players))
        assert next(client.tables()) == players[0].view().table and is_healthy(server)
        assert proofs.public_key(bytes.fromhex(sound[0].ticket.key)) in {
            row.key for row in client.standings()
        }


def with_another_secret(state):
    stored = StoredStep.FromString(state)
    stored.custody.secret = bytes(32)
    return stored.SerializeToString()


def test_a_rotated_key_is_taken_up_and_old_records_and_pins_still_hold(database, tmp_path):
    with running(database) as server, client_of(server) as client:
        _, finished = seated(client)
        play_on(finished)
        (tmp_path / "old.kifu").write_bytes(finished[0].export())
        _, players = seated(client)
        old, new = (
            k["key"] for k in kifu("key", "rotate", "--db", database, "--json").json["keys"]
        )
        assert old == server.address.key != new
        eventually(lambda: client.server().keys[-1].key.hex() == new)
        play_on(players)  # this client pins the old key, which endorses the new
        assert {receipt.key.hex() for receipt in players[0].receipts} == {old, new}
        assert_proven(players[0].export(), receipts_of(players))
        assert not verify(players[0].export(), keys=[TrustedKeys.read(old)]).ok
        (tmp_path / "new.kifu").write_bytes(players[0].export())
        (tmp_path / "keys").write_text(kifu("key", "server", "--server", server.local).out)
        for record in ("old.kifu", "new.kifu"):
            assert kifu("verify", tmp_path / record, "--key", tmp_path / "keys").code == 0
        invitation = client.create_table("bluff").invitations[0]
        assert new in invitation
        with Client(invitation, home=None) as invited:
            assert invited.join(invitation, "Ann").receipts
    assert [
        bool(key) for (key,) in sql(database, "SELECT private FROM kifu_keys ORDER BY number")
    ] == [False, True]
