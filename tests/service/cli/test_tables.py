"""The commands that reach a server, as a host, players and an arbiter use them."""

import csv
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from kifu import Home
from tests.support import serving
from tests.support.command import kifu
from tests.support.serving import play_on

RUDE = '\x1b[2J[bold]=1+1\n"سلام" 🐉'


@pytest.fixture(autouse=True)
def at_the_server(server, monkeypatch, tmp_path):
    monkeypatch.setenv("KIFU_SERVER", server.local.target)
    monkeypatch.chdir(tmp_path)


def joined(client, *flags, game="bluff"):
    made = kifu("new", game, *flags, "--json").json
    if made["arbiter_invitation"]:
        assert "is the arbiter" in kifu("join", made["arbiter_invitation"], "--name", "Judge").out
    for invitation in made["invitations"]:
        assert kifu("join", invitation).code == 0
    tickets = Home().tickets(made["game_id"])
    return made["game_id"], [client.seat(ticket) for ticket in tickets if ticket.seat >= 0]


def test_bots_in_their_own_processes_play_a_table_to_its_end(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from kifu_domain.bots import Bot\n"
        "class Last(Bot):\n"
        "    def choose(self, prompt):\n"
        "        return prompt.moves[-1]\n"
    )
    # A bot of the server's that deals would wait half a minute for Last to answer each offer.
    table = ("rising-sun", "--players", 4, "--bot", "smart", "-o", "rounds=2")
    made = kifu("new", *table, "--json").json
    kinds = ["treacherous", "treacherous", "mine:Last"]

    def play(invitation, kind):
        return serving.kifu("bot", invitation, "--bot", kind, "--patience", 0).stdout

    with ThreadPoolExecutor(3) as pool:
        assert all("Final honor" in said for said in pool.map(play, made["invitations"], kinds))
    game_id = made["game_id"]
    assert "with every secret" in kifu("export", game_id).out
    report = kifu(
        "verify", f"{game_id}.kifu", "--receipts", Home().receipts_file(game_id), "--json"
    ).json
    assert report["ok"] and {"rules", "receipts"} <= set(report["checked"])
    assert kifu("verify", game_id).code == kifu("audit", game_id).code == 0
    assert "Last bot" in kifu("standings").out


def test_a_bot_that_fails_says_where(tmp_path):
    (tmp_path / "broken.py").write_text(
        "from kifu_domain.bots import Bot\nclass B(Bot):\n    def choose(self, _):\n        1 / 0\n"
    )
    (invitation,) = kifu("new", "rising-sun", "--bot", "random", "--json").json["invitations"]
    failed = serving.kifu("bot", invitation, "--bot", "broken:B", check=False)
    assert (
        failed.returncode == 1
        and "ZeroDivisionError" in failed.stderr
        and "line 4" in failed.stderr
    )
    assert "Final honor" in serving.kifu("bot", invitation).stdout


def test_joining_keeps_private_files_and_can_be_repeated(client):
    made = kifu("new", "bluff", "--json").json
    first = kifu("join", f"  Join us: <{made['invitations'][0]}>.", "--name", "Ann", "--json").json
    assert kifu("join", made["invitations"][0], "--json").json == first
    kept = [path for path in Home().path.rglob("*") if "receipts" not in path.parts[-2:-1]]
    assert len(kept) > 3 and not any(stat.S_IMODE(path.stat().st_mode) & 0o77 for path in kept)


def test_games_lists_tables_and_shows_names_as_text():
    made = kifu("new", "bluff", "--players", 3, "--json").json
    kifu("join", made["invitations"][1], "--name", RUDE)
    (line,) = kifu("games", "--mine").out.splitlines()
    assert line.startswith(made["game_id"]) and "\x1b" not in line and "سلام" in line
    (table,) = kifu("games", "bluff", "--phase", "joining", "--limit", 1, "--json").json["games"]
    assert table["players"] == [None, RUDE, None]


def test_a_deal_a_dispute_and_a_ruling(client):
    game_id, players = joined(client, "--arbiter", "--seed", 3)
    deal = kifu("seat", "offer", game_id, "blue bids low", "--seat", 0, "--json").json["step"]
    assert "make deal" in kifu("seat", "accept", game_id, deal, "--seat", 1).out
    assert "pauses" in kifu("arbiter", "pause", game_id).out
    assert "resumes" in kifu("arbiter", "resume", game_id).out
    play_on(players)
    dispute = kifu("dispute", game_id, RUDE, "--deal", deal, "--seat", 1, "--json").json["step"]
    (line,) = kifu("dispute", game_id).out.splitlines()
    assert f"dispute {dispute}" in line and "\x1b" not in line
    ruling = ["--dispute", dispute, "--deal", deal, "--term", 1, "--verdict", "excused"]
    assert kifu("arbiter", "rule", game_id, "A slip of the hand.", *ruling).code == 0
    assert kifu("dispute", game_id, "--json").json == {"disputes": []}
    (term,) = kifu("audit", game_id, "--json").json["deals"][0]["terms"]
    assert (term["computed"], term["verdict"]) == ("broken", "excused")


def test_a_seat_is_handed_over_taken_back_and_resigned(client):
    game_id, (red, blue) = joined(client)
    assert "choose with --seat" in kifu("seat", "resign", game_id).err
    assert (
        "handed to the bot" in kifu("seat", "hand-over", game_id, "--seat", 0, "--bot", "smart").out
    )
    assert [each.seat for each in red.view().waiting] == [1]
    assert "its player again" in kifu("seat", "take-back", game_id, "--seat", 0).out
    assert "resigns" in kifu("seat", "resign", game_id, "--seat", 1).out
    assert blue.view().table.result.winners == [0]


def test_a_lost_ticket_is_recovered_with_the_players_key(client):
    game_id, (red, _) = joined(client)
    Home().forget(red.ticket)
    assert kifu("seat", "new-token", game_id, "--seat", 0).code == 0
    assert "Red says" in kifu("seat", "say", game_id, "I am back.", "--seat", 0).out


def test_a_guest_gets_a_new_token_from_the_host(monkeypatch, tmp_path):
    made = kifu("new", "bluff", "--bot", "random", "--json").json
    game_id = made["game_id"]
    with monkeypatch.context() as guest:
        guest.setenv("KIFU_HOME", str(tmp_path / "lost"))
        kifu("join", made["invitations"][0], "--guest")
    token = kifu("seat", "new-token", game_id, "--seat", 0, "--json").json["token"]
    monkeypatch.setenv("KIFU_HOME", str(tmp_path / "new"))
    assert "You hold seat 0" in kifu("seat", "use-token", game_id, "--", token).out
    assert kifu("seat", "say", game_id, "Hello again.").code == 0


def test_a_game_is_played_with_a_users_pack(client, tmp_path):
    kifu("pack", "export", "rising-sun", "mine")
    laws = tmp_path / "mine" / "laws.csv"
    text = laws.read_text("utf-8-sig")
    laws.write_text(text.replace(next(csv.DictReader(text.splitlines()))["name"], "House Rule"))
    game_id, players = joined(client, "--pack", "mine", "-o", "rounds=1", game="rising-sun")
    play_on(players)
    assert b"House Rule" in players[0].export() and kifu("verify", game_id).code == 0
    assert "is for rising-sun" in kifu("new", "bluff", "--pack", "mine").err


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["new", "chess"], 2, "There is no game"),
        (["new", "bluff", "--players", 9], 2, "2 to 4 seats"),
        (["new", "bluff", "--option", "fast"], 2, "NAME=VALUE"),
        (["new", "bluff", "--pack", "missing"], 2, "missing"),
        (["join", "hello"], 2, "neither a game's id nor an invitation"),
        (["join", "a" * 16], 1, "There is no game"),
        (["export", "a" * 16], 1, "There is no game"),
        (["replay", "a" * 16], 1, "There is no game"),
        (["arbiter", "pause", "a" * 16], 1, "You do not arbitrate"),
        (["games", "--server", "http://x"], 2, "HOST:PORT"),
    ],
)
def test_a_mistake_gets_a_sentence(arguments, code, words):
    ran = kifu(*arguments)
    assert (ran.code, ran.out) == (code, "") and words in ran.err
