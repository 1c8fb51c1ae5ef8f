"""Whole games: the invariants, and the second judge."""

import re
from functools import cache
from pathlib import Path

import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.deals.judging.judge import Judge
from kifu_domain.deals.sample_deals import timely_promises
from kifu_domain.deals.vocabulary import outcome_kinds, promises_in
from kifu_domain.games.rising_sun.promises import Peace
from kifu_domain.kit import Bearing
from kifu_replays.replay import Replay
from tests.domain.deals import second_judge, seeded_games
from tests.domain.deals.scenarios import BLUE, GREEN, RED
from tests.domain.deals.second_judge.judge import verdicts
from tests.domain.deals.second_judge.wishes import GAMES
from tests.support.recording import playout, record_of

checked = cache(seeded_games.check)


@pytest.mark.parametrize("random_deals", [False, True], ids=["characters", "random deals"])
@pytest.mark.parametrize("name", games.names())
def test_the_invariants_hold_and_the_second_judge_agrees(name, random_deals):
    count = {"rising-sun": 16, "bluff": 60}.get(name, 3)
    found = [checked(name, seed, random_deals=random_deals) for seed in range(count)]
    assert {"kept", "broken"} <= {each.verdict for game in found for each in game}


@pytest.mark.parametrize("name", games.names())
def test_the_random_deals_put_every_kind_of_term_before_both_judges(name):
    wanted = {kind.__name__ for kind in promises_in(playout(name, 2).table)}
    if name == "rising-sun":
        wanted |= {"later rounds", "and", "or", "a condition's own scope"}
        wanted |= {"the next battle", "a region's battle", "a loan", "pay after a battle"}
    for seed in range(30):
        for each in checked(name, seed, random_deals=True) if wanted else ():
            if each.verdict in ("kept", "broken"):
                wanted -= seeded_games.kinds_of(each.term)
    assert not wanted


def test_the_second_judge_catches_a_first_that_forgets_d_13(monkeypatch):
    apply = Judge.apply_conduct
    monkeypatch.setattr(Judge, "_has_chosen", lambda judge, number: False)
    monkeypatch.setattr(
        Judge, "apply_conduct", lambda judge, c: (apply(judge, c), judge._follow_up())
    )
    with pytest.raises(AssertionError, match="the judges differ"):
        for seed in range(12):
            seeded_games.check("bluff", seed)


def test_the_second_judge_catches_a_promise_that_means_too_little(monkeypatch):
    monkeypatch.setattr(Peace, "confirm", lambda *_: Bearing.NONE)
    with pytest.raises(AssertionError, match="the judges differ"):
        for seed in range(40):
            seeded_games.check("rising-sun", seed, random_deals=True)


def test_the_second_judge_imports_nothing_of_the_product():
    files = list(Path(second_judge.__file__).parent.glob("*.py"))
    sources = "".join(path.read_text(encoding="utf-8") for path in files)
    imported = set(re.findall(r"^\s*(?:from|import) ([\w.]+)", sources, re.MULTILINE))
    others = {each for each in imported if not each.startswith(second_judge.__name__)}
    assert others == {"collections.abc", "operator", "typing"}


@pytest.mark.parametrize("name", games.names())
def test_the_second_judge_states_every_promise_and_calls_none_of_them(name, monkeypatch):
    log, _ = seeded_games.play(name, 0, random_deals=True, most_steps=200)
    expected, rules = verdicts(log), games.find(name)
    assert set(GAMES[name].PROMISES) == {kind.__name__ for kind in promises_in(log.t)}
    for kind in (*promises_in(log.t), *outcome_kinds(rules), deals.MovePattern):
        for method in ("weigh", "confirm", "provocation", "needs_a_move", "happened", "fits"):
            monkeypatch.setattr(kind, method, property(lambda _: 1 / 0), raising=False)
    assert verdicts(log) == expected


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
