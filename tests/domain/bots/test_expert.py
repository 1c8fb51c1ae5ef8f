"""The expert bot, and its search."""

from itertools import count
from random import Random

import pytest

from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain.bots import search
from kifu_domain.bots.expert import Expert
from kifu_domain.games.res_arcana.bot import planner
from kifu_domain.games.rising_sun import moves
from kifu_domain.games.rising_sun.state import SEALED_PICK
from kifu_domain.imagining import Knowledge
from kifu_domain.kit import WAITING, Refusal
from kifu_domain.kit.search_guide import SearchGuide
from kifu_domain.kit.secrecy import seen_step
from kifu_replays.conformance.imagining import twins
from kifu_sim import Game


class Everywhere(SearchGuide):
    """A game's own guide, which also searches the prompts that it would pass over."""

    def __init__(self, own):
        self.own, self.policy, self.refine = own, own.policy, own.refine
        self.move_cost = own.move_cost

    def plan(self, prompt, usual, random):
        return self.own.plan(prompt, usual, random) or super().plan(prompt, usual, random)


def choice(twin, seat):
    """The expert's move, and the state of its generator, which any other search would change."""
    expert = Expert(1, effort=0.1)
    for step in twin.steps:
        expert.hear(seen_step(step, seat))
    return expert.choose(twin.referee.prompt(seat)), expert.random.getstate()


@pytest.mark.parametrize("game", games.names())
def test_its_move_is_the_same_in_games_that_its_seat_cannot_tell_apart(game, monkeypatch):
    scored, score = [], search.win_chances
    monkeypatch.setattr(search, "win_chances", lambda t: scored.append(score(t)) or scored[-1])
    monkeypatch.setattr(planner, "WIDTH", 3)
    rules, searches = games.find(game), 0
    monkeypatch.setattr(
        type(rules), "search_guide", Everywhere(rules.search_guide or SearchGuide())
    )
    for _, seat, pair in twins(game, per_round=24):
        if searches == 3:
            break
        if seat in pair[0].referee.table[WAITING]:
            seen = []
            for twin in pair:
                seen.append((choice(twin, seat), scored.copy()))
                scored.clear()
            assert seen[0] == seen[1]
            searches += bool(seen[0][1])
    assert searches


def searched(budget, chance_of, monkeypatch, guide=None):
    """The pick that a search prefers to Buy, if each rollout is scored by the seat's pick."""
    game = Game("rising-sun", seats=2, seed=1)
    monkeypatch.setattr(search, "win_chances", lambda t: [chance_of(t[SEALED_PICK][0])])
    usual, *others = game.legal_moves(0)
    knowledge, random = Knowledge(), Random(1)
    for step in game.steps(0):
        knowledge.hear(step)

    def imagine():
        return knowledge.imagine(game.sight(0), random)

    guide = guide or SearchGuide()
    return search.Search(0, imagine, guide, lambda t: True, budget, random).best(usual, others)


@pytest.mark.parametrize(("edge", "pick"), [(0.2, "gods"), (0.001, "buy"), (-0.2, "buy")])
def test_the_usual_move_stands_unless_another_is_clearly_better(edge, pick, monkeypatch):
    found = searched(search.Budget(100), lambda each: 0.5 + edge * (each == "gods"), monkeypatch)
    assert found == moves.Pick(pick)


def test_a_search_plays_fewer_rollouts_where_moves_cost_more(monkeypatch):
    def rollouts(cost):
        guide, scored = SearchGuide(), count()
        guide.move_cost = lambda t: cost
        searched(search.Budget(300), lambda pick: 0 * next(scored), monkeypatch, guide)
        return next(scored)

    assert 0 < 2 * rollouts(3) < rollouts(1)


def test_a_timed_search_stops_by_the_clock(monkeypatch):
    clock = count()
    monkeypatch.setattr(search.time, "monotonic", lambda: next(clock))
    budget = search.Budget(50, timed=True, _began=0)
    assert searched(budget, lambda pick: pick == "war", monkeypatch) == moves.Pick("war")
    assert 50 <= next(clock) < 60


def test_one_that_has_heard_nothing_still_moves():
    game = Game("rising-sun", seats=2, seed=1)
    assert Expert(1).choose(game.prompt()) in game.legal_moves()


def test_its_time_is_given_with_its_name():
    assert load_bot("expert@0.25", games.find("l5r")).seconds == 0.25


@pytest.mark.parametrize("seconds", ["", "0", "-1", "nan", "soon", "61"])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(Refusal, match="number of seconds above 0"):
        load_bot(f"expert@{seconds}", games.find("l5r"))
