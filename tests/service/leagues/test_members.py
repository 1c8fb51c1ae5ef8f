"""Invitations, keys, and who may do what."""

import pytest

from kifu import Refused
from tests.service.leagues.playing import ended, founded, sit, tables_of, whispered_game
from tests.support.command import kifu


def test_nobody_takes_a_members_name_or_seat_and_a_second_device_is_the_same_player(client):
    league, members = founded(client, "Keys", ("Ann", "Bo"))
    league.start_season("bluff", rounds=1)
    (table,) = tables_of(league, 1)
    ann, bo = members["Ann"], members["Bo"]
    invitation = ann.seats()[0].invitation
    for guest in (False, True):
        with pytest.raises(Refused, match='is for "Ann"'):
            client.join(invitation, "Ann", guest=guest)
    with pytest.raises(Refused, match="Only the league's organiser"):
        client.league("Keys").import_roster(["Eve"])  # though this server has no operator's token
    with pytest.raises(Refused, match="already"):
        client.create_league(" KEYS")

    first = sit(members, table)[list(table.members).index("Ann")]
    with pytest.raises(Refused, match='is for "Ann"'):
        client.join(first.invite(takeover=True), "Eve")
    link = ann.invite()
    assert not any(member.invitation for member in bo.get().members)
    phone = client.join_league(link)
    with pytest.raises(Refused, match="has been used"):
        client.join_league(link)
    second = phone.sit(table.game_id)
    second.say("From my phone")
    seat = first.view().table.seats[second.number]
    assert (seat.player.name, len(seat.added_keys)) == ("Ann", 1)
    ann.remove_key("Ann", seat.added_keys[0])
    with pytest.raises(Refused, match="not one of this league's"):
        phone.seats()


def test_a_substitute_gets_the_seat_before_play(client):
    league, members = founded(client, "Early", ("Ann", "Bo", "Sam"))
    league.set_reserve("Sam")
    league.start_season("bluff", rounds=1)
    (table,) = tables_of(league, 1)
    members["Ann"].sit(table.game_id)
    league.substitute("Ann", "Sam", table.game_id)
    seat = members["Sam"].sit(table.game_id)
    assert seat.view().table.seats[seat.number].player.name == "Sam"
    with pytest.raises(Refused, match="has no seat"):
        members["Ann"].sit(table.game_id)


def test_the_commands(server, tmp_path, monkeypatch):
    def run(who, *arguments):
        monkeypatch.setenv("KIFU_HOME", str(tmp_path / who))
        done = kifu(*arguments)
        assert done.code == 0, done.err
        return done

    (tmp_path / "roster.csv").write_text("Name;Mail\nAnn;\n=Bo;\n")
    run("org", "league", "new", "Club", "--server", server.local)
    roster = run("org", "league", "roster", "club", tmp_path / "roster.csv", "--json").json
    season = run("org", "league", "start", "club", "bluff", "--rounds", 1, "--json").json
    game_id = season["rounds"][0]["tables"][0]["game_id"]
    assert season["options"]["forced_moves"] == "play"
    for member in roster["members"]:
        for _ in range(2):
            run(member["name"], "league", "join", member["invitation"])
        assert "take your seat" in run(member["name"], "league", "tables", "club").out
        mine = ("games", "--mine", "--server", server.local)
        assert f"Take it: kifu play {game_id}" in run(member["name"], *mine).out
        run(member["name"], "league", "sit", "club")
        assert run(member["name"], *mine, "--json").json["seats_to_take"] == []
    run("Ann", "league", "sit", "club")
    run("org", "arbiter", "say", game_id, "Good luck")
    token = run("org", "league", "token", "club").out
    assert kifu("league", "use-token", "club", "wrong").code == 1
    run("laptop", "league", "use-token", "club", token, "--server", server.local)
    run("laptop", "league", "cancel", "club", game_id, "Wrong game")
    assert '"Wrong game"' in run("Ann", "league", "standings", "club").out
    assert "'=Bo" in run("Ann", "league", "standings", "club", "--csv").out
    assert game_id in run("Ann", "league", "history", "club").out
    assert (
        len(run("org", "league", "records", "club", "--out", tmp_path, "--json").json["files"]) == 1
    )
    assert run("Ann", "investigate", "--league", "club", "--json").json["pairs"] == []


def test_a_device_linked_after_a_game_has_its_seat(client, server, tmp_path, monkeypatch):
    league, members, table = whispered_game(client, "Late terminal")
    links = {name: members[name].invite() for name in ("Ann", "Cy")}
    seen = {}
    for name, link in links.items():
        monkeypatch.setenv("KIFU_HOME", str(tmp_path / name))
        assert kifu("league", "join", link).code == 0
        for _ in range(2):
            told = kifu("replay", table.game_id, "--server", server.local)
            assert told.code == 0, told.err
        seen[name] = "Only for Ann" in told.out
    assert seen == {"Ann": True, "Cy": False}
    seats = client.spectate(table.game_id).view().table.seats
    assert {seat.player.name: len(seat.added_keys) for seat in seats} == {"Ann": 1, "Bo": 0}
    assert ended(league, table) == table
