"""Whole games with random terms of every kind, for what must hold whatever was agreed."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from kifu_domain import deals
from kifu_domain.deals import Condition, MovePattern, Term
from kifu_domain.deals.judging.prospects import is_idle
from kifu_domain.deals.state import MISSED, SECRET_CONDUCT
from kifu_domain.deals.terms import needs_a_move
from kifu_domain.deals.vocabulary import move_kinds, outcome_kinds, promises_in, words_for
from kifu_domain.kit import ROUND, SPECTATOR, WAITING, Refusal
from tests.support.recording import playout


class TermMaker:
    """A maker of random terms, not all of which are valid."""

    def __init__(self, t, random):
        self.t, self.random = t, random

    def phrase(self, kinds):
        kind, seen = self.random.choice(kinds), self.t.seen_by(SPECTATOR)
        known = ([*words_for(seen, kind, name).values()] for name in kind.__struct_fields__)
        return kind(*(self.random.choice(values or [1, 2]) for values in known))

    def act(self):
        if self.random.random() < 0.7:
            return {"promise": self.phrase(promises_in(self.t))}
        return {"pattern": MovePattern(self.random.choice([*move_kinds(self.t.rules)]))}

    def part(self, earlier):
        random = self.random
        if earlier and random.random() < 0.5:
            return Condition(kept=random.randint(1, earlier))
        outcome = {"outcome": self.phrase(outcome_kinds(self.t.rules))}
        return Condition(
            seat=random.choice(self.t.seats),
            negated=random.random() < 0.3,
            scope=random.choice(["", "", "", *self.t.rules.scopes]),
            **random.choice([outcome, self.act()]),
        )

    def term(self, earlier):
        random, next_round = self.random, self.t.value(ROUND) + 1
        parts = (self.part(earlier), self.part(earlier))
        joined = [Condition(all_of=parts), Condition(any_of=parts)]
        fields = {"condition": random.choice([None, None, None, parts[0], *joined])}
        scopes = [{}, {}, {"scope": "game"}, {"first_round": next_round}]
        scopes += [{"next_battle": True}] if "battle" in self.t.rules.scopes else []
        kind, what = random.choice(["will", "will", "will_not"]), self.act()
        if self.t.rules.stakes:
            scopes.append({"region": random.choice([*self.t.content.regions])})
            if random.random() < 0.4:
                time = random.choice([{}, {"due_round": next_round}, {"after_battle": True}])
                kind, what = "pay", {"coins": 1, **time}
        return Term(
            *random.sample(self.t.seats, 2), kind, **what, **fields, **random.choice(scopes)
        )


def play(name, seed):
    """Play a game with random deals, releases and betrayals. Return its facts and idle terms."""
    game, random = playout(name, 3, seed, "smart"), Random(seed)
    t, facts, idle = game.table, [], set()
    census, maker = t.rules.census(t), TermMaker(t, random)

    def act(seat, action):
        facts.extend(fact for fact, _ in game.referee.act(seat, action).told)

    while t[WAITING]:
        with suppress(Refusal):
            if t.step < 600 and random.random() < 0.5:
                terms = tuple(map(maker.term, range(random.randint(1, 3))))
                deals.term_warnings(t, terms)
                act(terms[0].debtor, deals.Offer(terms, secure=random.random() < 0.1))
                if offer := t[deals.DEALS][t.step]:
                    for number, term in enumerate(offer.terms, 1):
                        if is_idle(t.seen_by(SPECTATOR), term, has_begun=not term.starts_later):
                            idle.add((offer.id, number))
                    for seat in offer.awaiting:
                        act(seat, deals.Accept(offer.id))
            elif t[deals.DEALS] and random.random() < 0.3:
                action = random.choice([deals.Release, deals.Release, deals.Betray])
                act(random.choice(t.seats), action(random.choice([*t[deals.DEALS]])))
        seat = random.choice(sorted(t[WAITING]))
        act(seat, game.bots[seat].choose(game.referee.prompt(seat)))
    assert t.rules.census(t) == census
    assert not (t[deals.DEALS] or t[MISSED] or t[SECRET_CONDUCT]), "Something is still open."
    assert all(fact.story(t) for fact in facts)
    return facts, idle


@pytest.mark.parametrize(
    ("name", "games"), [("rising-sun", 20), ("l5r", 2), ("lacrimosa", 3), ("res-arcana", 3)]
)
def test_every_term_gets_one_verdict_and_none_is_wrongly_said_never_to_apply(name, games):
    found = Counter()
    for seed in range(games):
        facts, idle = play(name, seed)
        made = [fact for fact in facts if isinstance(fact, deals.DealMade)]
        ends = [f.judgement for f in facts if isinstance(f, deals.TermJudged | deals.TermBroken)]
        terms = [(each.deal, n) for each in made for n in range(1, len(each.terms) + 1)]
        assert sorted((each.deal, each.number) for each in ends) == sorted(terms)
        decided = [each for each in ends if each.cause == "move" and each.verdict == "kept"]
        decided += [each for each in ends if each.cause == "move" and not needs_a_move(each.term)]
        assert not [each for each in decided if (each.deal, each.number) in idle], seed
        found.update(each.verdict for each in ends if each.term.starts_later)
    assert {"kept", "broken", "excused"} <= set(found)
