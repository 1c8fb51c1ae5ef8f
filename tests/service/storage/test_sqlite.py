"""SQLite's files, and the versions and systems that it runs on."""

import os
import sqlite3
import subprocess
import sys

import pytest

from kifu_service.storage import StoreError, open_database
from tests.service.operating import sql
from tests.support.command import kifu
from tests.support.programs import needs
from tests.support.serving import KIFU, client_of, play_on, running, seated

PRINT_FILES = (
    "import sys\nfor name in sys.argv[1:]: sys.stdout.buffer.write(open(name, 'rb').read())"
)


def test_a_backup_in_a_read_only_folder_is_checked_and_copied(tmp_path):
    shelf, as_user = tmp_path / "shelf", []
    if os.geteuid() == 0:  # whom permissions do not stop
        needs("setpriv")
        as_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    shelf.mkdir()
    with running(tmp_path / "games.db") as server, client_of(server) as client:
        seated(client, "rising-sun")
    assert kifu("store", "backup", shelf / "backup.db", "--db", tmp_path / "games.db").code == 0
    shelf.chmod(0o500)
    assert subprocess.run([*as_user, "touch", shelf / "new"], capture_output=True).returncode
    for command, words in (["check"], "1 game: none"), (["copy", tmp_path / "new.db"], "Copied"):
        command = [*as_user, *KIFU, "store", *command, "--db", shelf / "backup.db"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert words in done.stdout, done.stderr
    shelf.chmod(0o700)


def test_no_statement_needs_returning_and_each_connection_syncs_fully(tmp_path, monkeypatch):
    connect, statements = sqlite3.connect, []

    def traced(*arguments, **keywords):
        connection = connect(*arguments, **keywords)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    with running(tmp_path / "games.db") as server, client_of(server) as client:
        play_on(seated(client)[1])
        assert list(client.standings())
        with server.registry.database.transaction(commit=True) as own:
            assert own.rows("PRAGMA fullfsync")[0][0] == 1
    assert statements and not [each for each in statements if "RETURNING" in each]


def test_a_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(StoreError, match=r"needs 3\.24 or later"):
        open_database(str(tmp_path / "games.db"))
    assert not list(tmp_path.iterdir())


def test_a_rotated_key_is_in_none_of_the_files_of_a_running_server(tmp_path):
    database = str(tmp_path / "games.db")

    def is_in_a_file(key):
        """Another process reads them, since closing a file would drop this one's locks on it."""
        files = tmp_path.glob("games.db*")
        return key in subprocess.check_output([sys.executable, "-c", PRINT_FILES, *files])

    with running(database) as server, client_of(server) as client:
        seated(client)
        ((old,),) = sql(database, "SELECT private FROM kifu_keys")
        assert is_in_a_file(old)
        assert kifu("key", "rotate", "--db", database).code == 0
        assert not is_in_a_file(old)
