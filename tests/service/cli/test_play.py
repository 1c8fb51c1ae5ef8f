"""`kifu play`, `kifu watch` and `kifu fork --local`, from the command line to the screen."""

import json
import re
import subprocess

import pytest
from typer.testing import CliRunner

from kifu.home import Home
from kifu_domain.kit import WAITING
from kifu_service import cli
from kifu_service.cli import play
from kifu_service.cli.output import explain
from kifu_service.clients.local_game import LocalGame
from kifu_service.tui.watch_app import WatchApp
from tests.service.tui.user import User
from tests.support.serving import KIFU, client_of, play_on, running, seated
from tests.support.terminal import in_a_terminal


@pytest.fixture
def kifu(monkeypatch):
    """Run a command in this process. `keys` is what the person does, once a screen is up."""
    monkeypatch.setattr(play, "has_terminal", lambda: True)

    def run(*arguments, keys=None, code=0):
        async def at_the_screen(app):
            async with app.run_test(size=(80, 24)) as pilot:
                await keys(User(app, pilot))

        monkeypatch.setattr(WatchApp, "run_async", at_the_screen)
        done = CliRunner().invoke(cli.app, [str(each) for each in arguments])
        if done.exception and not isinstance(done.exception, SystemExit):
            assert explain(done.exception) == code, done.exception
            return str(done.exception)
        assert done.exit_code == code, done.output
        return done.output

    return run


@pytest.fixture
def server(tmp_path):
    with running(tmp_path / "server.db") as up:
        yield up


async def to_the_end(user):
    await user.play_on()
    await user.see("finished")


async def one_move(user):
    step = user.table.step
    await user.play_on(lambda: user.table.step > step + 3 and user.app.chooser)


def test_a_local_game_is_left_resumed_audited_and_forked(kifu):
    left = kifu(
        "play", "rising-sun", "--bots=2", "-o", "rounds=1", "--bring=purple", "--seat=1",
        "--seed=2", keys=one_move,
    )  # fmt: skip
    game_id = re.fullmatch(r"The game is saved. Come back to it: kifu play (\w+)\n", left)[1]
    assert f"kifu play {game_id}" in kifu("play")

    asked = []

    async def resume(user):
        t = user.table
        assert (t.viewer, t.name(1), len(t.seats)) == (1, "Purple", 3)
        assert 1 in t[WAITING]
        asked.append(t.step)
        await to_the_end(user)

    assert f"kifu replay {game_id}" in kifu("play", game_id, keys=resume)
    assert json.loads(kifu("verify", game_id, "--json"))["ok"]
    assert "deals" in json.loads(kifu("audit", game_id, "--json"))
    assert "Final honor" in kifu("watch", game_id)

    flags = ("--step", asked[0], "--as=purple", "--local", "--json")
    fork_id = json.loads(kifu("fork", game_id, *flags))["game_id"]

    async def play_the_fork(user):
        assert user.table.setup.parent.game_id == game_id
        await to_the_end(user)

    assert "Final honor" in kifu("play", fork_id, keys=play_the_fork)
    assert json.loads(kifu("verify", fork_id, "--json"))["ok"]


def test_a_local_game_takes_a_pack_and_a_deck_list(kifu, tmp_path):
    pack, deck, seen = tmp_path / "pack", tmp_path / "mine.txt", []
    kifu("pack", "export", "l5r", pack)
    deck.write_text(kifu("deck", "show", "crane").replace("Hold the Line", "Hold Fast"))
    for table in pack.iterdir():
        table.write_text(table.read_text().replace("Hold the Line", "Hold Fast"))

    async def look(user):
        await user.see("Crane")
        seen.extend(user.app.position.glossary)

    kifu("play", "l5r", "--bots=1", "--pack", pack, "--deck", deck, keys=look)
    assert "Hold Fast" in seen and "Hold the Line" not in seen


def test_an_arbiters_invitation_opens_the_watchers_screen(kifu, server):
    async def look(user):
        await user.see('"Judge" is the arbiter.')
        assert type(user.app) is WatchApp

    with client_of(server) as client:
        made = client.create_table("lacrimosa", 2, arbiter=True)
    kifu("play", made.arbiter_invitation, "--name=Judge", keys=look)


def test_a_second_command_shares_the_server_of_a_local_game(kifu):
    async def nothing(user):
        pass

    game = LocalGame.find(kifu("play", "lacrimosa", keys=nothing).split()[-1])
    with game.served() as address, game.served() as again:
        assert again == address
    with game.served():
        assert "hello" in kifu("seat", "say", game.game_id, "hello")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["rising-son"], "Did you mean rising-sun?"),
        (["rising-sun", "--bots=9"], "takes you and 1 to 4 bots, not 9"),
        (["rising-sun", "--bots=1", "--seat=2"], "no seat 2"),
        (["rising-sun", "--bot=wise"], "wise"),
        (["rising-sun", "-o", "rounds=0"], "takes 1 to 20"),
        (["rising-sun", "--bring=pink"], "pink"),
        (["aaaaaaaaaaaaaaaa", "--bots=2"], "Give a game's name with --bots"),
    ],
)
def test_bad_usage_leaves_no_game_behind(kifu, arguments, words):
    assert words in kifu("play", *arguments, code=2)
    assert not list(Home().path.glob("seats/*"))
    assert not LocalGame.all()


def test_an_invitation_or_an_open_table_gives_a_seat_once(kifu, server):
    seats = []

    async def note(user):
        seats.append(user.app.seat)

    with client_of(server) as client:
        closed = client.create_table("rising-sun", 3)
        opened = client.create_table("rising-sun", 3, open=True).table.game_id
    at = ("--server", server.local)
    assert "You hold no seat" in kifu("play", closed.table.game_id, *at, code=1)
    for what in (closed.invitations[2], closed.invitations[2], closed.table.game_id):
        assert "The game goes on" in kifu("play", what, keys=note)
    for flags in (at, (), ("--seat=2", *at)):
        kifu("play", opened, *flags, keys=note)
    assert seats == [2, 2, 2, 0, 0, 2]
    assert "choose with --seat" in kifu("play", opened, code=2)


def test_a_piped_watch_prints_each_step_once_and_no_secret(server):
    with client_of(server) as client:
        made, seats = seated(client, "rising-sun", options={"rounds": "1"})
        command = [*KIFU, "watch", made.table.game_id, "--json", "--server", str(server.local)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watch:
            lines = [watch.stdout.readline()]
            seats[0].say("a secret", (1,))
            play_on(seats)
            lines += watch.stdout
        assert [json.loads(line)["step"] for line in lines] == [*range(seats[0].view().step + 1)]
    assert "a secret" not in "".join(lines) and watch.returncode == 0


def test_in_a_real_terminal_no_log_reaches_the_screen():
    with in_a_terminal([*KIFU, "play", "lacrimosa"]) as terminal:
        terminal.wait_for("Your move")
        terminal.press("q")
        assert terminal.finish() == 0
    assert b"Come back" in terminal.shown
    assert b"serving" not in terminal.shown and b"Traceback" not in terminal.shown


def test_without_a_terminal_nothing_is_started(kifu, monkeypatch):
    monkeypatch.setattr(play, "has_terminal", lambda: False)
    assert "needs a terminal" in kifu("play", "lacrimosa", code=2)
    assert not LocalGame.all()
