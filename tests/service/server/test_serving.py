"""`kifu serve`: its settings, what stops it from starting, its health, metrics and log."""

import os
import re
import socket
import sqlite3
import threading
from contextlib import closing

import pytest
import typer

from kifu.addresses import Invitation
from kifu.v1 import deals_pb2
from kifu_service.cli import serve
from kifu_service.server.limits import Limits
from tests.service.operating import (
    JSON_LOG,
    is_healthy,
    log_of,
    metrics_of,
    stored_steps,
    table_in_guide,
)
from tests.service.server.api.helpers import refused
from tests.support import command
from tests.support.serving import ServerProcess, client_of, eventually, play_on, running, seated

OPERATOR = "the-operators-own-token"


def refusal_to_serve(database, *flags):
    """Its one sentence."""
    done = command.kifu("serve", "--db", database, "--listen", "127.0.0.1:0", *flags)
    assert done.code == 2 and not done.out and done.err.count("\n") == 1, done
    return done.err


def test_the_guide_has_every_flag_with_its_variable():
    options = typer.main.get_command(serve.app).params
    stated = {row["Flag"].split()[0]: row["Variable"] for row in table_in_guide("Flag")}
    assert stated == {option.opts[0]: option.envvar for option in options}


@pytest.mark.parametrize("flag", ["--listen", "--metrics"])
def test_a_busy_port_is_not_shared(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as busy:
        address = f"127.0.0.1:{busy.getsockname()[1]}"
        said = refusal_to_serve(tmp_path / "games.db", flag, address)
    assert said == f"Cannot listen on {address}: Address already in use.\n"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--limit", "stream=5"), "There is no limit"),
        (("--limit", "streams=0"), "whole number above 0"),
        (("--limit", "streams"), "NAME=VALUE"),
        (("--listen", "127.0.0.1:99999"), "HOST:PORT"),
        (("--tls-cert", "chain.pem"), "go together"),
        (("--tls-cert", "no-chain.pem", "--tls-key", "no-key.pem"), "No such file"),
        (("--operator-token", "two words"), "no spaces"),
    ],
)
def test_a_bad_setting(tmp_path, flags, words):
    assert words in refusal_to_serve(tmp_path / "games.db", *flags)


def test_a_file_that_cannot_be_the_database(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for location, words in {
        tmp_path / "missing" / "games.db": "No such file or directory",
        tmp_path / "notes.txt" / "games.db": "Not a directory",
        tmp_path: "Is a directory",
        tmp_path / "notes.txt": "file is not a database",
        tmp_path / "other.db": "another program's database",
        "mysql://games": "postgresql://",
    }.items():
        assert words in refusal_to_serve(location)
    assert "No such file" in command.kifu("store", "check", "--db", tmp_path / "games.db").err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_file_that_cannot_be_written(tmp_path):
    with running(tmp_path / "games.db"):
        pass
    with (tmp_path / "games.db").open("r+b") as file:  # permissions would not stop root
        file.seek(18)
        file.write(b"\x03")  # SQLite's header: this version may read it, and not write
    assert "readonly database" in refusal_to_serve(tmp_path / "games.db")


def test_a_postgresql_that_cannot_be_used_and_its_password_is_not_shown(postgres, tmp_path):
    url, read_only = postgres.new_database(), "&options=-c%20default_transaction_read_only%3Don"
    assert "read-only transaction" in refusal_to_serve(url + read_only)
    assert "holds no kifu games" in command.kifu("store", "check", "--db", url).err
    with running(url):
        pass
    for location, words in {
        url + read_only: "read-only transaction",
        postgres.url("missing"): "does not exist",
        f"postgresql://kifu@/games?host={tmp_path}": "Cannot use the database",
        url + "&nonsense": "not a valid",
    }.items():
        said = refusal_to_serve(location.replace("kifu@", "kifu:hunter2@"))
        assert words in said and "hunter2" not in said


def test_health_follows_a_database_that_hangs(tmp_path):
    answers = threading.Event()
    with running(tmp_path / "games.db", limits=Limits(store_seconds=1)) as server:
        database, transaction = server.registry.database, server.registry.database.transaction
        database.transaction = lambda **how: answers.wait(60) and transaction(**how)
        eventually(lambda: not is_healthy(server))
        answers.set()
        eventually(lambda: is_healthy(server))


def test_metrics_count_what_happened_and_the_guide_has_them_all(tmp_path):
    database = str(tmp_path / "games.db")
    with running(database, metrics="127.0.0.1:0") as server, client_of(server) as client:
        _, (red, _) = seated(client, guest=True)
        stream = red.watch()
        next(stream), red.say("Hi.")
        with refused("INVALID_ARGUMENT", "INVALID"):
            red.say("", (1,))
        eventually(lambda: metrics_of(server)["kifu_streams"] == 1)
        metrics = metrics_of(server)
    assert metrics["kifu_steps_total"] == stored_steps(database, red.game_id) == 4
    assert (metrics["kifu_calls_total Act"], metrics["kifu_refusals_total INVALID"]) == (2, 1)
    assert metrics["kifu_commit_seconds_count"] == 4
    assert metrics["kifu_refusals_total SERVER_FAULT"] == 0
    assert metrics["kifu_store_up"] == metrics["kifu_games_in_memory"] == 1
    names = {re.sub("_(bucket|count|sum)$", "", name.split()[0]) for name in metrics}
    ours = {name for name in names if name.startswith("kifu_") and not name.endswith("_created")}
    assert ours == {row["Metric"] for row in table_in_guide("Metric")}


def play_with_secrets(server):
    """Play a game, and give its id and what no log may hold."""
    with client_of(server, operator_token=OPERATOR) as client:
        made, (red, blue) = seated(client, "rising-sun", 3, bots=["smart"], options={"rounds": "1"})
        red.say("meet me behind the shrine", to=(1,))
        choices = red.view().prompt.choices
        with refused("INVALID_ARGUMENT", "INVALID"):
            red.act(deals_pb2.Propose(text="I swear by the shrine"))
        for mistake in (red.token, "\x1b[2J\nforged"):
            with refused("NOT_FOUND", "UNKNOWN_GAME"):
                client.spectate(mistake).view()
        play_on([red, blue])
    hidden = ["shrine", "forged", OPERATOR, made.host_token, red.token[:12], blue.token]
    hidden += [Invitation.parse(each).code for each in made.invitations]
    hidden += [choice.label for choice in choices] + [choices[0].move.type_url.split(".")[-1]]
    return red.game_id, hidden


def test_a_json_log_follows_each_step_and_holds_no_secret(tmp_path):
    flags = (*JSON_LOG, "--log-level", "debug", "--operator-token", OPERATOR)
    with ServerProcess(tmp_path / "games.db", tmp_path / "log", *flags) as server:
        game_id, hidden = play_with_secrets(server)
    lines = log_of(server)
    assert all({"game", "step", "request", "level", "timestamp"} <= set(line) for line in lines)
    steps = [line for line in lines if line["event"] == "step"]
    assert [line["step"] for line in steps] == list(range(stored_steps(server.database, game_id)))
    assert all(line["game"] == game_id and line["request"] for line in steps)
    refusal = next(line for line in lines if line["event"] == "refused")
    assert (refusal["game"], refusal["reason"], refusal["call"]) == (game_id, "INVALID", "Act")
    assert not [secret for secret in hidden if secret in server.log.read_text() + server.printed]


def test_settings_come_from_variables_and_the_console_log_is_as_safe(tmp_path):
    variables = {"KIFU_OPERATOR_TOKEN": OPERATOR, "KIFU_TLS": "1", "KIFU_LIMIT": "talk=9 streams=7"}
    with ServerProcess(
        tmp_path / "games.db", tmp_path / "log", env=os.environ | variables
    ) as server:
        with client_of(server) as client:
            limits = client.server().limits
            assert (limits["talk"], limits["streams"]) == (9, 7) and client.address.cert
            with refused("UNAUTHENTICATED", "BAD_TOKEN", "operator's token"):
                client.create_table("bluff")
        game_id, hidden = play_with_secrets(server)
    log = server.log.read_text()
    assert all(re.search(" game=.* request=.* step=", line) for line in log.splitlines())
    assert f"game={game_id}" in log and "\x1b" not in log
    assert not [secret for secret in hidden if secret in log]
