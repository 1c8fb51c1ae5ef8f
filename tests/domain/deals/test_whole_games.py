"""Whole games: the invariants, the second judge, and the characters."""

from collections import Counter

import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.bots import RandomBot
from kifu_domain.bots.characters import CHARACTERS, character
from kifu_domain.deals.judging.judge import Judge
from kifu_domain.deals.sample_deals import timely_promises
from kifu_domain.games.rising_sun.state import HONOR
from kifu_domain.kit import Refusal
from kifu_replays.replay import Replay
from tests.domain.deals import seeded_games
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation
from tests.support.recording import playout, record_of


@pytest.mark.parametrize("random_deals", [False, True], ids=["characters", "random deals"])
@pytest.mark.parametrize("name", games.names())
def test_the_invariants_hold_and_the_second_judge_agrees(name, random_deals):
    count = {"rising-sun": 16, "bluff": 60}.get(name, 3)
    found = sum(
        (seeded_games.check(name, seed, random_deals=random_deals) for seed in range(count)),
        Counter(),
    )
    assert {"kept", "broken"} <= {verdict for verdict, _ in found}


def test_the_second_judge_catches_a_first_that_forgets_d_13(monkeypatch):
    apply = Judge.apply_conduct
    monkeypatch.setattr(Judge, "_has_chosen", lambda judge, number: False)
    monkeypatch.setattr(
        Judge, "apply_conduct", lambda judge, c: (apply(judge, c), judge._follow_up())
    )
    with pytest.raises(AssertionError, match="the judges differ"):
        for seed in range(12):
            seeded_games.check("bluff", seed)


def test_a_rising_sun_game_among_the_characters_has_a_betrayal():
    for seed in range(8):
        game = playout("rising-sun", 2 + seed % 4, seed, "honest,treacherous,opportunist")
        told = (fact for step in game.steps() for fact, _ in step.told)
        assert any(isinstance(fact, deals.TermBroken) for fact in told)


@pytest.mark.parametrize("name", ["res-arcana", "l5r"])
def test_a_character_promises_to_attack_only_a_third_seat(name):
    game = playout(name, 3)
    next(step for step in game.steps() if game.table[deals.SCOPES]["round"])
    promises = timely_promises(game.table, RED, BLUE)
    assert {promise.rival for promise in promises if promise.hostile} == {GREEN}


def test_d_9_an_ally_that_sends_nothing_has_broken_a_promise():
    implied, ways = set(), []
    for seed in range(20):
        for fact in (fact for step in playout("l5r", 3, seed).steps() for fact, _ in step.told):
            if isinstance(fact, deals.DealMade) and fact.implied:
                implied.add((seed, fact.deal))
            elif isinstance(fact, deals.WaysToKeep) and fact.count:
                ways.append((seed, fact.deal))
        if ways:
            break
    assert ways and set(ways) <= implied


def test_every_deal_survives_the_record():
    bots = "treacherous,honest,opportunist"
    game = playout("rising-sun", 3, 5, bots)
    told = [fact for step in (*game.opening, *game.steps()) for fact, _ in step.told]
    replay = Replay.open(record_of("rising-sun", 3, 5, bots))
    assert [fact for step in replay.steps for fact in step.facts] == told
    assert dict(replay.table["$past_deals"]) == dict(game.table["$past_deals"]) != {}


class Fighter(RandomBot):
    """A bot that fights whenever it can, and otherwise plays its default."""

    def choose(self, prompt):
        return FIGHT if FIGHT in prompt.moves else prompt.moves[0]


@pytest.mark.parametrize(
    ("name", "blue_leads", "stance"),
    [
        ("honest", False, WITHDRAW),
        ("opportunist", True, WITHDRAW),
        ("opportunist", False, FIGHT),
        ("treacherous", True, FIGHT),
    ],
)
def test_a_character_takes_a_good_bribe_and_acts_in_character(name, blue_leads, stance):
    s, bot = Negotiation(), character(name, Fighter(), 1)
    s.battle(BLUE)
    s.arrange(HONOR, {BLUE if blue_leads else RED: 5})
    offer = s.offer(RED, "I pay blue 4; blue withdraws")
    assert bot.negotiate(s.t.seen_by(BLUE), BLUE) == deals.Accept(offer)
    s.act(BLUE, deals.Accept(offer))
    assert (bot.choose(s.prompt(BLUE)) == WITHDRAW) == (stance == WITHDRAW)


@pytest.mark.parametrize("name", CHARACTERS)
def test_a_character_turns_down_a_bad_offer(name):
    s = Negotiation()
    offer = s.offer(RED, "blue pays me 5")
    assert character(name, Fighter(), 1).negotiate(s.t.seen_by(BLUE), BLUE) == deals.Decline(offer)


def test_characters_that_are_made_afresh_for_each_step_stop_talking():
    s = Negotiation()
    s.battle(BLUE)
    start = s.t.step
    for seed in range(300):
        seat = seed % 3
        bot = character(CHARACTERS[seat], Fighter(), seed)
        if action := bot.negotiate(s.t.seen_by(seat), seat):
            s.act(seat, action)
    assert start < s.t.step < start + 30 and s.waiting == [RED, BLUE]


def test_an_unknown_character_is_refused():
    with pytest.raises(Refusal, match="honest, opportunist and treacherous"):
        character("sly", Fighter())
