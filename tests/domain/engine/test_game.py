"""The Game aggregate is the fold of its own events, with no store in between."""

from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import pytest
from eventsourcing.application import project_aggregate
from eventsourcing.domain import OriginatorVersionError

import bluff
from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain import deals
from kifu_domain.engine.game import Game
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join, Joined
from kifu_domain.kit import PHASE, WAITING, By, Refusal, chance

SECRET = chance.fixed_secret(1)


def new_game(rules, seats):
    setup = new_setup(rules, seats, games.content_of(rules), SECRET, fixed_seed=True)
    return Game.create("game", rules, setup, SECRET)


def started():
    game = new_game(bluff.RULES, 2)
    for seat in (0, 1):
        game.act(seat, Join("Ann"))
    return game


def actions(game, seed):
    """Joins, then random moves among the talk and deals of bots."""
    t, random = game.table, Random(seed)
    bots = [load_bot("treacherous", t.rules, seed + seat) for seat in t.seats]
    for seat in t.seats:
        yield seat, Join(f"Bot {seat}", bring=bots[seat].bring(t.rules, t.content))
    while t[WAITING] and t.step < 400:
        seat = random.choice(t.seats)
        if random.random() < 0.3 and (said := bots[seat].negotiate(t.seen_by(seat), seat)):
            yield seat, said
        seat = random.choice(sorted(t[WAITING]))
        yield seat, game.referee.prompt(seat).sample(random)


@pytest.mark.parametrize("name", games.names())
@pytest.mark.parametrize("seed", range(3))
def test_its_events_fold_to_the_live_game_at_every_step(name, seed):
    rules = games.find(name)
    game = new_game(rules, rules.seat_counts[seed % len(rules.seat_counts)])
    direct = Referee.create(rules, game.table.setup, SECRET)[0]  # it plays with no events
    folded = project_aggregate(None, game.collect_events())
    for seat, action in actions(game, seed):
        with suppress(Refusal):
            direct.act(seat, action)
            game.act(seat, action)
        folded = project_aggregate(folded, game.collect_events())
        assert folded.table == game.table == direct.table
        assert folded.version == game.version == game.table.step == direct.table.step
    assert folded.table.value(PHASE) in ("playing", "finished") and folded.version > 5


def test_a_folded_game_plays_on_as_the_live_one_does():
    game = started()
    folded = project_aggregate(None, game.collect_events())
    while not game.table.over:
        seat = min(game.table[WAITING])
        for each in (game, folded):
            each.act(seat, each.referee.prompt(seat).moves[0])
    assert folded.table == game.table


def test_events_are_typed_and_say_what_happened():
    game, noon = started(), datetime(2026, 1, 1, 12, tzinfo=UTC)
    prompt = game.referee.prompt(0)
    game.act(0, prompt.moves[0], By.CLOCK, prompt.id, noon)
    game.act(1, deals.Say("Hush.", (0,)))
    created, joined, _, moved, whispered = game.collect_events()
    assert (type(created), created.action.game) == (Game.Created, "bluff")
    assert (type(joined), type(joined.public_facts[0])) == (Game.Acted, Joined)
    assert (type(moved), moved.by, moved.seat) == (Game.Moved, By.CLOCK, 0)
    assert (moved.action, moved.prompt_id, moved.timestamp) == (prompt.moves[0], prompt.id, noon)
    assert moved.changes and not whispered.public_facts
    assert [part.action for part in whispered.parts] == [None, *[whispered.action] * 3]


def test_only_an_event_changes_it():
    game = started()
    before, events = game.table.clone(), game.collect_events()
    with pytest.raises(Refusal):
        game.act(0, Join("Again"))
    assert game.referee.decide(0, game.referee.prompt(0).moves[0], By.SEAT, None).edits
    assert (game.table, game.table.step, game.collect_events()) == (before, 2, [])
    with pytest.raises(OriginatorVersionError):
        events[-1].mutate(game)
