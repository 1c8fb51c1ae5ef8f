"""Resigning, the server's bots, and games whose rules change or fail."""

import time

import pytest

import bluff
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1.record_pb2 import ACTOR_BOT, ACTOR_HOST, ACTOR_RESIGNED, ACTOR_SEAT
from kifu_catalog.bots import BUILT_IN
from kifu_replays.verify import verify
from kifu_service.server.limits import Limits
from kifu_service.server.live.actor import GameActor
from tests.service.operating import assert_proven, receipts_of, stored_steps
from tests.service.server.api.helpers import refused
from tests.support.serving import client_of, eventually, play_on, running, seated


def test_a_seat_that_resigns_plays_its_defaults_and_cannot_win(client):
    _, players = seated(client, seats=3)
    resigned = players[0].resign().step
    with refused("FAILED_PRECONDITION", "WRONG_PHASE", "already resigned"):
        players[0].resign()
    play_on(players[1:])
    later = [update.by for update in players[0].watch(resigned + 1) if update.seat == 0]
    assert later == [ACTOR_RESIGNED] * 3
    table = players[0].view().table
    assert table.seats[0].resigned and 0 not in table.result.winners
    assert_proven(players[0].export(), receipts_of(players))


def test_a_seat_is_handed_to_a_bot_and_taken_back(client):
    _, (red, blue) = seated(client)
    with refused("INVALID_ARGUMENT", "INVALID", "This server runs"):
        red.act(seating_pb2.HandToBot(seat=0, bot="my_bots:Clever"))
    red.act(seating_pb2.HandToBot(seat=0, bot="smart"))
    red.act(seating_pb2.HandToBot(seat=0))
    play_on([red, blue])
    movers = [u.by for u in red.watch() if u.seat == 0 and u.action.type_url.endswith("Bid")]
    assert movers == [ACTOR_BOT, ACTOR_SEAT, ACTOR_SEAT]
    assert_proven(red.export(), receipts_of([red, blue]))


@pytest.mark.parametrize("bot", BUILT_IN)
def test_a_bot_plays_to_the_end_with_nobody_connected(server, client, bot):
    made = client.create_table("bluff", 2, bots=[bot] * 2, options={"disclosure": "public"})
    eventually(lambda: server.registry.actors[made.table.game_id].over)
    report = verify(client.spectate(made.table.game_id).export())
    assert report.ok and "rules" in report.checked


def test_a_character_waits_for_a_person_and_a_plain_bot_does_not(tmp_path):
    limits = Limits(bot_patience_seconds=1)
    with running(tmp_path / "games.db", limits=limits) as server, client_of(server) as client:
        _, (red,) = seated(client, seats=3, guest=True, bots=["smart", "honest"])
        eventually(lambda: len(red.view().waiting) == 1)
        steps, answered = next(red.follow(3)).updates, {}
        for update in reversed(steps):
            waiting = [each.seat for each in red.view(update.step).waiting]
            answered |= {seat: update for seat in (1, 2) if seat not in waiting}
        assert answered[1].step < answered[2].step
        assert answered[2].time_ms >= steps[0].time_ms + 1000


def test_a_character_moves_once_the_person_has(client):
    _, (red,) = seated(client, guest=True, bots=["honest"], seed=1)
    assert [each.seat for each in red.view().waiting] == [0, 1]
    red.act(red.view().prompt.choices[0])
    while (view := red.view()).round == 1:
        (offer, *_) = view.dealings.offers  # nothing but an offer to the person keeps it waiting
        red.act(deals_pb2.Decline(deal=offer.deal))
    assert view.round == 2


def test_a_bot_that_fails_plays_its_default(client, monkeypatch):
    monkeypatch.setattr(bluff.Thrifty, "choose", lambda *_: 1 / 0)
    _, players = seated(client, bots=["smart"])
    play_on(players)
    assert_proven(players[0].export(), receipts_of(players))


@pytest.mark.parametrize("first", ["seat", "server"])
def test_a_game_goes_on_under_newer_rules_with_a_step_that_says_so(tmp_path, monkeypatch, first):
    database, limits = str(tmp_path / "games.db"), Limits(bot_patience_seconds=1)
    with running(database) as server, client_of(server) as client:
        _, (red, *_) = seated(client, guest=True, bots=["honest"] * (first == "server"))
    before = stored_steps(database, red.game_id)
    monkeypatch.setattr(bluff.Bluff, "version", bluff.RULES.version + 1)
    with running(database, limits=limits) as server, client_of(server) as client:
        red = client.seat(red.ticket)
        if first == "seat":
            red.say("Back again.")
        upgrade = next(red.watch(before))
        assert upgrade.by == ACTOR_HOST and "under version 2" in upgrade.story[0]
        red.say("Once is enough.")
        stories = [line for update in next(red.follow()).updates for line in update.story]
        assert sum("under version" in line for line in stories) == 1
        assert verify(red.export()).ok


def wakes_a_second(monkeypatch, seconds):
    woken, wake = [], GameActor.wake
    monkeypatch.setattr(GameActor, "wake", lambda room: (woken.append(room), wake(room)))
    began = time.monotonic()
    time.sleep(seconds)
    return len(woken) / (time.monotonic() - began)


def test_an_older_server_shows_a_game_under_newer_rules_and_leaves_it_alone(tmp_path, monkeypatch):
    database = str(tmp_path / "games.db")
    with monkeypatch.context() as newer:
        newer.setattr(bluff.Bluff, "version", bluff.RULES.version + 1)
        with running(database) as server, client_of(server) as client:
            _, (red, _) = seated(client, guest=True, options={"deadline": "1"})
    before = stored_steps(database, red.game_id)
    with running(database) as server, client_of(server) as client:
        red = client.seat(red.ticket)
        with refused("FAILED_PRECONDITION", "NEWER_RULES"):
            red.say("Is this the old server?")
        assert wakes_a_second(monkeypatch, 1.3) < 10  # though its deadline has passed
        assert red.view().step == before - 1


def test_rules_that_crash_store_nothing_and_harm_no_other_game(client, monkeypatch):
    _, (red, blue) = seated(client)
    _, others = seated(client, "rising-sun", options={"rounds": "1"})
    red.act(red.view().prompt.choices[0])
    with monkeypatch.context() as broken:
        broken.setattr(bluff.Showdown, "run", lambda *_: 1 / 0)
        before = blue.view()
        with refused("INTERNAL", "SERVER_FAULT", "stored nothing"):
            blue.act(before.prompt.choices[0])
        assert blue.view() == before
        _, (alone,) = seated(client, guest=True, bots=["smart"])
        alone.act(seating_pb2.HandToBot(seat=0, bot="smart"))  # now the server's own step crashes
        assert wakes_a_second(broken, 0.5) < 20
        play_on(others)
    play_on([red, blue])
    assert_proven(red.export(), receipts_of([red, blue]))
