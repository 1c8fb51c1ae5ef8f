"""Whole seasons on real servers."""

import signal

import pytest

from kifu import Refused
from kifu.v1 import deals_pb2, league_pb2
from kifu.v1.league_pb2 import LeagueTable
from kifu.v1.view_pb2 import PHASE_FINISHED, PHASE_PLAYING, PHASE_SHARING
from kifu_replays.record import Record
from kifu_replays.record.chain import now_ms
from kifu_replays.verify import verify
from kifu_service.server.leagues import director
from kifu_service.server.leagues.application import LeagueApplication, start_season
from kifu_service.storage import open_database
from kifu_service.storage.leagues import LeagueRepository
from tests.service.leagues.playing import FRIENDS, ended, founded, sit, tables_of
from tests.support.command import kifu
from tests.support.serving import ServerProcess, client_of, eventually, play_on, running


def finish(seats):
    while seats[0].view().table.phase != PHASE_FINISHED:
        play_on(seats, choose=lambda choices: choices[0])


def test_a_season_with_a_restart_a_vanished_player_a_substitute_and_a_dispute(tmp_path):
    with (
        ServerProcess(tmp_path / "games.db", tmp_path / "log") as server,
        client_of(server, patience=30) as client,
    ):
        league, members = founded(client, "Friday", (*FRIENDS, "Sam"))
        league.set_reserve("Sam")
        league.start_season("rising-sun", rounds=2, options={"rounds": "1"}, seating_seconds=600)
        first, second = tables_of(league, 1)
        seats, others = sit(members, first), sit(members, second)
        seats[0].say("I will let you win", to=(1,))
        dispute = seats[2].act(deals_pb2.Dispute(text="They whisper.", step=1)).step
        play_on(others, 3, lambda choices: choices[0])

        server.stop(signal.SIGKILL)
        server.start()

        vanished, gone = second.members[0], others[0]
        assert len(league.substitute(vanished, "Sam")) == 2
        others[0] = members["Sam"].sit(second.game_id)
        with pytest.raises(Refused, match="taken over"):
            gone.view()
        finish(seats)
        finish(others)
        played = [ended(league, first), ended(league, second)]
        assert [(r.member, bool(r.place)) for r in played[1].results if r.seat == 0] == [
            (vanished, False),
            ("Sam", True),
        ]

        last, cancelled = tables_of(league, 2)  # nobody started this round
        assert "Sam" in (*last.members, *cancelled.members)
        league.cancel_table(cancelled.game_id, "Holidays")
        finish(sit(members, last))
        played.append(ended(league, last))
        season = league.get().seasons[0]
        assert season.over and season.rounds[1].tables[1].cancellation == "Holidays"
        assert sum(row.points for row in season.standings) == pytest.approx(18, abs=0.05)
        assert sum(row.games for row in season.standings) == 12
        assert all((row.rating_deviation < 8.3) == bool(row.games) for row in season.standings)

        hidden = {
            row.member
            for row in client.league("Friday").get().seasons[0].standings
            if row.private_left_out
        }
        assert hidden >= set(first.members)
        assert not any(row.private_left_out for row in season.standings)

        ruling = deals_pb2.Ruling(text="Upheld.", dispute=dispute, void=True)
        league.arbiter(first.game_id).act(ruling)
        assert tables_of(league, 1)[0].state == LeagueTable.STATE_VOID
        standings = league.get().seasons[0].standings
        assert sum(row.points for row in standings) == pytest.approx(12, abs=0.05)
        assert league.history(vanished).tables[0].game_id == second.game_id

        for table in played:
            record = Record.decode(league.arbiter(table.game_id).export())
            report = verify(record)
            assert report.ok and "rules" in report.checked
        whispers = {
            name: len(caller.investigate(words="let you win").matches)
            for name, caller in (
                ("organiser", league),
                ("at the table", members[first.members[3]]),
                ("elsewhere", members[second.members[1]]),
                ("public", client.league("friday")),
            )
        }
        assert whispers == {"organiser": 1, "at the table": 1, "elsewhere": 0, "public": 0}
        assert "redacted" in client.league("friday").investigate().skipped[0]
        assert len(list(client.tables())) == 4


def test_a_bot_takes_an_empty_seat_and_a_table_that_nobody_came_to_is_cancelled(
    client, monkeypatch
):
    league, members = founded(client, "Latecomers", FRIENDS[:4])
    league.start_season("bluff", seats=2, rounds=1, seating_seconds=600)
    half, empty = tables_of(league, 1)
    (seat,) = sit(members, half, without=[half.members[1]])
    monkeypatch.setattr(director, "now_ms", lambda: now_ms() + 600_000)
    eventually(lambda: seat.view().table.phase == PHASE_SHARING)
    seat.show_share()
    assert seat.view().table.phase == PHASE_PLAYING
    seat.resign()
    assert ended(league, empty).cancellation == "Nobody sat down in time."
    absent = ended(league, half).results[1]
    assert (absent.member, absent.absent, absent.won, absent.points) == (
        half.members[1],
        True,
        False,
        0,
    )


def test_two_servers_make_a_round_that_was_only_scheduled_once(postgres, tmp_path):
    location = postgres.new_database()
    with open_database(location) as database:  # as a server that died after scheduling left it
        app = LeagueApplication(LeagueRepository(database))
        app.create("Crash", "t" * 22)
        app.change("Crash", lambda league: league.add_members(FRIENDS))
        request = league_pb2.StartSeasonRequest(game="bluff", seats=2, rounds=2)
        app.change("Crash", lambda league: start_season(league, request))
    with running(location) as one, running(location) as two, client_of(one) as client:
        tables = tables_of(client.league("Crash"), 1)
        with client_of(two) as other:
            assert tables_of(other.league("Crash"), 1) == tables
        assert {table.game_id for table in client.tables()} == {t.game_id for t in tables}
        assert {table.arbiter.name for table in client.tables()} == {"Organiser"}
        before = client.league("Crash").get()
    copy = tmp_path / "copy.db"
    assert kifu("store", "copy", copy, "--db", location).code == 0
    assert kifu("store", "rebuild", "--db", copy).code == 0
    assert (
        kifu("store", "check", "--db", copy).out == "Checked 4 games and 1 league: none damaged.\n"
    )
    with running(copy) as moved, client_of(moved) as client:
        assert client.league("Crash").get() == before
        assert [(each.name, each.round) for each in client.leagues()] == [("Crash", 1)]
    with open_database(str(copy)) as database, database.transaction(commit=True) as sql:
        sql.run("DELETE FROM kifu_league_events WHERE version = 2")
    checked = kifu("store", "check", "--db", copy)
    assert checked.code == 1 and f"Event 2 of league {before.id} is damaged" in checked.out
