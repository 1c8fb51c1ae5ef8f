"""A table's life from the command line, each person with a data folder of its own."""

import shlex

import pytest

from kifu import Home
from kifu_replays.audit import outcomes_of
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from tests.support.command import kifu
from tests.support.serving import play_on, running


@pytest.fixture
def run(server, monkeypatch, tmp_path):
    """`run("Ann", "seat", "draw", GAME)` is what a command prints in Ann's home."""
    monkeypatch.setenv("KIFU_SERVER", server.local.target)
    monkeypatch.chdir(tmp_path)

    def as_user(who, *arguments, fails=False):
        monkeypatch.setenv("KIFU_HOME", str(tmp_path / who))
        monkeypatch.setenv("KIFU_NAME", who)
        ran = kifu(*arguments)
        assert bool(ran.code) == fails, ran
        return ran.json if "--json" in arguments else " ".join((ran.err + ran.out).split())

    return as_user


@pytest.fixture
def seat_of(client, tmp_path):
    return lambda who, game_id: client.seat(Home(tmp_path / who).tickets(game_id)[-1])


def started(run, *flags, game="bluff", names=("Ann", "Bo")):
    made = run("Host", "new", game, "--players", len(names), *flags, "--json")
    if made["arbiter_invitation"]:
        run("Judge", "join", made["arbiter_invitation"])
    for name, invitation in zip(names, made["invitations"], strict=True):
        run(name, "join", invitation)
    for name in names:
        run(name, "seat", "share", made["game_id"])
    return made["game_id"]


def listed(run, game_id):
    return next(g for g in run("Host", "games", "--json")["games"] if g["game_id"] == game_id)


def test_a_second_join_changes_the_clan_or_says_that_it_cannot(run, client):
    made = run("Host", "new", "rising-sun", "--players", 2, "--json")
    game_id, (first, second) = made["game_id"], made["invitations"]
    assert "waits for 1 more player" in run("Ann", "join", first, "--bring", "red")
    run("Ann", "join", first, "--deck", "blue")
    assert client.spectate(game_id).view().names[0] == "Blue"
    said = run("Bo", "join", second, "--bring", "red")
    assert f'shown by "Ann", with: kifu play {game_id}' in said
    assert listed(run, game_id)["owe_shares"] == [0]
    refused = run("Ann", "join", first, "--deck", "green", fails=True)
    assert "keeps what it brought" in refused and "only start or be cancelled" in refused
    assert "waits" not in run("Ann", "join", first, "--deck", "blue")
    assert listed(run, game_id)["phase"] == "playing"


def test_players_leave_and_the_host_removes_and_seats_a_bot(run, seat_of):
    made = run("Host", "new", "l5r", "--players", 3, "-o", "max_turns=10", "--json")
    game_id, invitations = made["game_id"], made["invitations"]
    run("Ann", "join", invitations[0])
    assert "leaves seat 0" in run("Ann", "seat", "leave", game_id)
    assert game_id not in run("Ann", "games", "--mine")
    run("Ann", "join", invitations[0])
    assert "changes what it brings" in run("Ann", "seat", "bring", game_id, "crane")
    run("Eve", "join", invitations[1])
    assert "do not host" in run("Ann", "host", "remove", game_id, "--seat", 1, fails=True)
    new = run("Host", "host", "remove", game_id, "--seat", "Eve", "--json")["invitation"]
    assert "host removed" in run("Eve", "seat", "say", game_id, "Hey!", fails=True)
    assert "not one of this game's" in run("Eve", "join", invitations[1], fails=True)
    assert "was removed" in run("Eve", "join", new, fails=True)
    run("Bo", "join", new)
    assert "takes seat 2" in run("Host", "host", "seat-bot", game_id, "--seat", 2)
    run("Bo", "seat", "share", game_id)
    assert "has started" in run("Ann", "seat", "share", game_id, "--wait")
    run("Ann", "seat", "resign", game_id)
    assert "last seat standing" in run("Bo", "seat", "resign", game_id)
    assert "rules" in run("Bo", "verify", game_id, "--json")["checked"]
    assert 'The host removes "Eve" from seat 1' in run("Bo", "audit", game_id)


def test_a_cancellation_is_listed_with_the_shares_that_were_shown(run):
    made = run("Host", "new", "bluff", "--json")
    for name, invitation in zip(("Ann", "Bo"), made["invitations"], strict=True):
        run(name, "join", invitation)
    game_id = made["game_id"]
    assert "only start" in run("Host", "host", "remove", game_id, "--seat", 0, fails=True)
    assert "after 1 share" in run("Host", "host", "cancel", game_id, "Ann is away.")
    assert listed(run, game_id)["cancelled"] == {"reason": "Ann is away.", "shares_shown": 1}
    assert "after 1 share had been shown" in run("Ann", "games", "--mine")
    assert run("Ann", "verify", game_id, "--json")["ok"]


def test_a_pause_a_draw_and_a_late_arbiter_by_agreement(run):
    game_id = started(run)
    assert "if Blue will too" in run("Ann", "seat", "pause", game_id)
    assert "is paused" in run("Bo", "seat", "pause", game_id)
    run("Ann", "seat", "resume", game_id)
    assert "goes on" in run("Bo", "seat", "resume", game_id)
    consent = shlex.split(run("Judge", "arbiter", "join", game_id).partition("kifu ")[2])
    run("Ann", *consent)
    assert not run("Judge", "arbiter", "join", game_id, "--json")["joined"]
    run("Bo", *consent)
    assert "is the arbiter" in run("Judge", "arbiter", "join", game_id)
    run("Ann", "seat", "draw", game_id)
    assert "declines a draw" in run("Bo", "seat", "draw", game_id, "--decline")
    run("Bo", "seat", "draw", game_id)
    assert "drawn by agreement" in run("Ann", "seat", "draw", game_id)
    assert listed(run, game_id)["drawn"]
    assert "rules" in run("Judge", "verify", game_id, "--json")["checked"]
    (ann, _) = sorted(
        run("Ann", "standings", game_id, "--json")["players"], key=lambda p: p["name"]
    )
    assert (ann["games"], ann["wins"], ann["draws"]) == (1, 0, 1)


def test_a_second_device_plays_beside_the_first_and_each_has_its_own_token(run, seat_of):
    game_id = started(run)
    link = run("Ann", "seat", "invite", game_id, "--json")["invitation"]
    for _ in range(2):
        assert '"Ann" has seat 0' in run("Phone", "join", link)
    assert "used or withdrawn" in run("Eve", "join", link, fails=True)
    run("Phone", "seat", "new-token", game_id)
    assert game_id in run("Phone", "games", "--mine")
    laptop, phone, bo = (seat_of(who, game_id) for who in ("Ann", "Phone", "Bo"))
    play_on([laptop, bo], 2)
    play_on([phone, bo])
    report = run("Ann", "verify", game_id, "--json")
    assert report["ok"] and "rules" in report["checked"]
    players = run("Ann", "standings", game_id, "--json")["players"]
    assert sorted(each["name"] for each in players) == ["Ann", "Bo"]


def test_the_arbiter_asks_ejects_substitutes_and_penalises(run, seat_of):
    game_id = started(run, "--arbiter", names=("Ann", "Bo", "Cy"))
    ann, bo, cy = (seat_of(who, game_id) for who in ("Ann", "Bo", "Cy"))
    play_on([ann, bo, cy], 3)
    run("Judge", "arbiter", "say", game_id, "One moment.")
    run("Judge", "arbiter", "pause", game_id)
    assert "Two screens" in run("Judge", "arbiter", "ask", game_id, "Two screens?", "--seat", "Bo")
    run("Bo", "seat", "tell-arbiter", game_id, "Only one.")
    assert "Only one." in run("Judge", "arbiter", "answers", game_id)
    assert "Two screens" in run("Bo", "audit", game_id)
    seen_by_ann = run("Ann", "audit", game_id)
    assert "One moment." in seen_by_ann and "screens" not in seen_by_ann
    assert b"Only one." not in ann.export() and b"Two screens" not in ann.export()

    run("Judge", "arbiter", "eject", game_id, "It was two.", "--seat", "Bo")
    for command in (["take-back"], ["new-token"], ["invite", "--takeover"]):
        assert "ejected" in run("Bo", "seat", *command, game_id, fails=True)
    offer = run("Judge", "arbiter", "invite", game_id, "--seat", 1, "--takeover", "--json")
    for who in ("Bo", "Ann", "Judge"):
        run(who, "join", offer["invitation"], fails=True)
    assert seat_of("Ann", game_id).view().viewer == 0
    run("Sub", "join", offer["invitation"])
    run("Judge", "arbiter", "resume", game_id)
    play_on([ann, seat_of("Sub", game_id), cy])
    run(
        "Judge", "arbiter", "penalise", game_id, "No.", "--seat", 1, "--former", "Bo", "--points", 3
    )

    assert "rules" in run("Judge", "verify", game_id, "--json")["checked"]
    audit = run("Judge", "audit", game_id, "--json")
    assert [each["player"] for each in audit["tenures"]] == ["Ann", "Bo", "Sub", "Cy"]
    assert audit["credits"][0].startswith('Blue\'s result is credited to "Sub", who made 2 of')
    outcomes = {o.name: o for o in outcomes_of(Replay.open(Record.decode(ann.export())))}
    assert (outcomes["Bo"].credited, outcomes["Bo"].ejected) == (False, True)
    keys = {outcome.key.hex(): name for name, outcome in outcomes.items()}
    rows = {
        keys[p["key"]]: p for p in run("Host", "standings", "--json")["players"] if p["key"] in keys
    }
    assert [(rows[n]["games"], rows[n]["penalty"]) for n in ("Bo", "Sub")] == [(0, 3), (1, 0)]


def test_a_voided_or_forfeited_win_is_not_shown_as_won(run, seat_of):
    game_id = started(run, "--arbiter")
    run("Bo", "seat", "resign", game_id)
    run("Judge", "arbiter", "penalise", game_id, "Peeked.", "--seat", 0, "--forfeit")
    assert listed(run, game_id)["winners"] == []
    run("Judge", "arbiter", "penalise", game_id, "Did not.", "--seat", 0)
    assert '"Ann" (won)' in run("Ann", "games", "--mine")
    run("Judge", "arbiter", "rule", game_id, "Play it again.", "--void")
    line = run("Ann", "games", "--mine")
    assert "voided" in line and "(won)" not in line
    table = seat_of("Ann", game_id).view().table
    assert (table.voided, table.result.winners, table.struck_winners) == (True, [], [0])
    assert run("Ann", "audit", game_id, "--json")["outcome"].startswith("Nobody wins.")


def test_every_invitation_is_a_link_where_there_is_a_browser_app(run, tmp_path, monkeypatch):
    with running(tmp_path / "web.db", web="127.0.0.1:0") as server:
        monkeypatch.setenv("KIFU_SERVER", server.local.target)
        made = run("Host", "new", "bluff", "--players", 2, "--arbiter", "--json")
        game_id, start = made["game_id"], f"{server.web_url}/#kifu://"
        run("Judge", "join", made["arbiter_link"])
        run("Eve", "join", made["seats"][0]["link"])
        link = run("Host", "host", "remove", game_id, "--seat", "Eve", "--json")["link"]
        assert link.startswith(start)
        run("Ann", "join", link)
        assert start in run("Judge", "arbiter", "invite", game_id, "--seat", "Ann")
        said = run("Ann", "seat", "invite", game_id, "--qr")
        assert "█" in said
        (link,) = [word for word in said.split() if word.startswith(start)]
        assert "has seat 0" in run("Phone", "join", link)


def test_my_games_are_found_on_every_server_that_i_have_joined(run, tmp_path, monkeypatch):
    monkeypatch.setattr("kifu_service.cli.games._BRIEF_SECONDS", 0.2)
    here = run("Host", "new", "bluff", "--players", 2, "--json")
    with running(tmp_path / "other.db") as other:
        there = run("Host", "new", "bluff", "--players", 2, "--server", other.local, "--json")
        monkeypatch.delenv("KIFU_SERVER")
        for made in (here, there):
            run("Ann", "join", made["invitations"][0])
        listed = run("Ann", "games", "--mine", "--json")
        assert {each["game_id"] for each in listed["games"]} == {here["game_id"], there["game_id"]}
    said = run("Ann", "games", "--mine")
    assert said.startswith(f"Your tables at {other.local.target} are left out.")
    assert here["game_id"] in said
