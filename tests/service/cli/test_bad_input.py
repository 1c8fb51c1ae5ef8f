"""Arguments that are not UTF-8, and damaged keys: each gets a sentence, and no traceback."""

import json
import os
import sqlite3
from contextlib import closing

import pytest

from kifu import KifuError
from kifu.home import Home, Ticket
from tests.support import serving
from tests.support.command import kifu
from tests.support.recording import record_of

BAD = os.fsdecode(b"caf\xe9")
GAME_ID = "a" * 16


@pytest.mark.parametrize(
    "arguments",
    [
        ("new", BAD),
        ("new", "l5r", "-o", f"max_turns={BAD}"),
        ("new", "l5r", "--bot", BAD),
        ("join", "invitation", "--name", BAD),
        ("seat", "say", GAME_ID, BAD),
        ("watch", BAD),
        ("rules", BAD),
        ("serve", "--advertise", BAD),
        ("store", "check", "--db", f"postgresql://{BAD}"),
    ],
    ids=lambda arguments: " ".join(each for each in arguments if each.isascii()),
)
def test_an_argument_that_is_not_utf8_is_refused(arguments):
    ran = kifu(*arguments)
    assert ran.code == 2 and "is not UTF-8 text" in ran.err


def test_so_is_a_variable_of_the_environment():
    ran = serving.kifu("join", "invitation", check=False, env=os.environ | {"KIFU_NAME": BAD})
    assert ran.returncode == 2 and "--name is not UTF-8 text" in ran.stderr


def test_a_file_can_have_any_name(tmp_path):
    record_of("bluff", 2, 1).write(tmp_path / BAD)
    assert kifu("audit", tmp_path / BAD).code == 0
    assert kifu("pack", "export", "lacrimosa", tmp_path / f"new {BAD}").code == 0


@pytest.mark.parametrize(
    "damage",
    [
        "private = substr(private, 1, 31)",
        "private = zeroblob(32)",
        "private = 'text'",
        "public = zeroblob(32)",
        "endorsement = zeroblob(64)",
    ],
)
def test_a_damaged_key_of_a_server_is_named(tmp_path, damage):
    path = tmp_path / "games.db"
    with serving.running(path):
        pass
    assert kifu("key", "rotate", "--db", path).code == 0
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"UPDATE kifu_keys SET {damage} WHERE number = 1")
    served = serving.kifu("serve", "--listen", "127.0.0.1:0", "--db", path, check=False)
    rotated = kifu("key", "rotate", "--db", path)
    for code, said in ((served.returncode, served.stderr), (rotated.code, rotated.err)):
        assert code == 2 and f"The signing key in {path} is damaged" in said


@pytest.mark.parametrize("key", ["", "zz" * 32, "ab" * 31, 7, None, []])
def test_a_damaged_key_of_a_player_is_named(tmp_path, key):
    home = Home(tmp_path)
    home.player_key("Ann")
    (path,) = tmp_path.glob("players/*.json")
    path.write_text(json.dumps({"name": "Ann", "key": key}))
    for read in (home.players, lambda: home.player_key("Ann")):
        with pytest.raises(KifuError, match=f"{path} is damaged: its key"):
            read()


@pytest.mark.parametrize("damage", [{"key": "ab"}, {"share": "no"}, {"seat": "0"}, {"token": 1}])
def test_a_damaged_ticket_is_named(tmp_path, damage):
    home = Home(tmp_path)
    home.keep(Ticket("localhost", GAME_ID, 0, "token"))
    assert home.tickets(GAME_ID)
    (path,) = tmp_path.glob("seats/*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    with pytest.raises(KifuError, match=f"is damaged: its {next(iter(damage))}"):
        home.tickets(GAME_ID)


def test_a_pinned_key_that_is_no_key_is_refused():
    ran = kifu("games", "--server", "kifu://127.0.0.1:1?key=system")
    assert ran.code == 2 and "64 hex digits" in ran.err


def test_a_limit_of_thousands_of_digits_is_refused():
    ran = kifu("serve", "--limit", f"steps={'0' * 10}1{'0' * 5000}")
    assert ran.code == 2 and "whole number" in ran.err
