"""Seeded games full of deals, and what must hold of each."""

from contextlib import suppress
from random import Random

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.deals.sample_deals import sensible
from kifu_domain.deals.state import MISSED, SECRET_CONDUCT, open_deals, under_way
from kifu_domain.deals.vocabulary import (
    battle_regions,
    fields_of,
    move_kinds,
    outcome_kinds,
    promises_in,
    words_for,
)
from kifu_domain.kit import ROUND, SPECTATOR, WAITING, Refusal
from tests.domain.deals.game_log import GameLog
from tests.domain.deals.second_judge import judge as second_judge
from tests.support.recording import playout

CHARACTERS = ("honest", "treacherous", "opportunist")


class RandomDealer:
    """A source of random offers, payments and betrayals: all that the characters never try."""

    def __init__(self, t, seed):
        self.t, self.random = t, Random(seed)

    def action(self):
        t, random = self.t, self.random
        known = open_deals(t)
        if offers := [deal for deal in known if deal.awaiting and random.random() < 0.9]:
            return offers[0].awaiting[0], deals.Accept(offers[0].id, random.random() < 0.15)
        seat, other = random.sample(t.seats, 2)
        if known and random.random() < 0.3:
            deal = random.choice(known)
            seat, other = random.sample(deal.parties, 2)
            pay = deals.Pay(other, random.randint(1, 2))
            return seat, random.choice([pay, pay, deals.Release(deal.id, 1), deals.Betray(deal.id)])
        terms = [self.term(earlier) for earlier in range(random.randint(1, 4))]
        return seat, deals.Offer(tuple(terms), (other,), public=random.random() < 0.5)

    def term(self, earlier):
        t, random = self.t, self.random
        debtor, creditor = random.sample(t.seats, 2)
        kinds = ["will", "will", "will_not", "words", *["pay", "pay"] * bool(t.rules.stakes)]
        kind = random.choice(kinds)
        fields = self.span()
        if kind == "pay" and random.random() < 0.3:
            fields |= random.choice([{"due_round": t.value(ROUND) + 1}, self.after_battle()])
        if kind == "words":
            return deals.Term(debtor, creditor, kind, words="We are friends.", **fields)
        if random.random() < (0.8 if kind == "pay" else 0.3):
            fields["condition"] = self.condition(earlier)
        fields |= {"coins": random.randint(1, 3)} if kind == "pay" else self.conduct(debtor)
        return deals.Term(debtor, creditor, kind, **fields)

    def span(self):
        """The fields that say when a term runs."""
        t, random, now = self.t, self.random, self.t.value(ROUND)
        later = [{"first_round": now + 1, "last_round": now + random.randint(1, 2)}]
        if "battle" in t.rules.scopes:
            later.append({"next_battle": True})
        if regions := list(battle_regions(t).values()):
            later.append({"region": self.region_in_play() or random.choice(regions)})
        if random.random() < 0.2:
            return random.choice(later)
        rounds = {"scope": "round", "last_round": now + random.randint(0, 1)}
        return random.choice([{}, {}, {}, rounds, {"scope": "game"}])

    def after_battle(self):
        return {"after_battle": True, "scope": "", "first_round": 0, "last_round": 0}

    def region_in_play(self):
        """A region of Rising Sun in which war has been declared, if any."""
        wars = self.t["declared"][None] if "declared" in self.t else ()
        return self.random.choice(wars).region if wars else None

    def condition(self, earlier):
        if self.random.random() < 0.7:
            return self.simple_condition(earlier)
        parts = tuple(self.simple_condition(earlier) for _ in range(self.random.randint(2, 3)))
        return deals.Condition(**{self.random.choice(["all_of", "any_of"]): parts})

    def simple_condition(self, earlier):
        random, seat = self.random, self.random.choice(self.t.seats)
        if earlier and random.random() < 0.5:
            return deals.Condition(kept=random.randint(1, earlier))
        outcome = random.random() < 0.4 and self.phrase(outcome_kinds(self.t.rules), seat)
        named = {"outcome": outcome} if outcome else self.conduct(seat)
        if random.random() < 0.2:
            named["scope"] = random.choice([s for s in self.t.rules.scopes if under_way(self.t, s)])
        return deals.Condition(seat=seat, negated=random.random() < 0.3, **named)

    def phrase(self, kinds, seat):
        if not kinds:
            return None
        other = self.random.choice([each for each in self.t.seats if each != seat])
        forms = list(sensible(self.t.seen_by(SPECTATOR), self.random.choice(kinds), seat, other))
        region = self.region_in_play()
        forms = [form for form in forms if getattr(form[0], "region", "") == region] or forms
        return self.random.choice(forms)[0] if forms else None

    def conduct(self, seat):
        t, random = self.t, self.random
        if random.random() < 0.5 and (promise := self.phrase(promises_in(t), seat)):
            return {"promise": promise}
        name, kind = random.choice(list(move_kinds(t.rules).items()))
        limits = ()
        if fields_of(kind) and random.random() < 0.6:
            field = random.choice(list(fields_of(kind)))
            if known := list(words_for(t.seen_by(SPECTATOR), kind, field).values()):
                relation, value = random.choice(["is", "is_not"]), random.choice(known)
            else:
                relation, value = random.choice(["at_most", "at_least"]), random.randint(1, 5)
            limits = (deals.FieldLimit(field, relation, value),)
        return {"pattern": deals.MovePattern(name, limits)}


def play(game, seed, *, random_deals=False, most_steps=1500):
    """A game among characters, or with random deals, as its log and its seats' bots' names."""
    counts = games.find(game).seat_counts
    seats = counts[seed % len(counts)]
    names = ["smart" if random_deals else CHARACTERS[(seed // 4 + s) % 3] for s in range(seats)]
    game = playout(game, seats, seed, ",".join(names))
    t, log, dealer = game.table, GameLog(game.referee), RandomDealer(game.table, seed)
    census = t.rules.census(t)
    with log.listening():
        while t[WAITING]:
            talking = t.step < most_steps
            while random_deals and talking and dealer.random.random() < 0.35:
                with suppress(Refusal):
                    log.act(*dealer.action())
            for seat in [*t.seats, *t.seats]:
                while action := game.bots[seat].negotiate(t.seen_by(seat), seat):
                    log.act(seat, action)
            seat = dealer.random.choice(sorted(t[WAITING]))
            log.act(seat, game.bots[seat].choose(game.referee.prompt(seat)))
            if t.rules.stakes:
                assert min(t[t.rules.stakes.coins].values()) >= 0
    assert t.rules.census(t) == census, "Coins or cards were made or lost."
    return log, names


def check(game, seed, *, random_deals=False):
    """Assert the invariants of one game, and return its judgements."""
    log, names = play(game, seed, random_deals=random_deals)
    t, facts = log.t, log.told
    judged = [f.judgement for f in facts if isinstance(f, deals.TermJudged | deals.TermBroken)]
    given = {(each.deal, each.number): each.verdict for each in judged}
    assert len(given) == len(judged), "A term has two verdicts."
    assert not (t[deals.DEALS] or t[MISSED] or t[SECRET_CONDUCT]), "Something is still open."
    expected = second_judge.verdicts(log)
    differences = {key: (given.get(key), v) for key, v in expected.items() if given.get(key) != v}
    assert given == expected, f"{game} {seed}: the judges differ on {differences}"
    for fact in facts:
        if isinstance(fact, deals.WaysToKeep) and names[fact.debtor] == "honest":
            assert not fact.count, f"{game} {seed}: {fact.story(t)}"
        if isinstance(fact, deals.BetrayalCardPlayed):
            assert names[fact.seat] != "honest"
    return judged


def kinds_of(term):
    """What a term is an example of: its named promise, and each way in which it waits."""
    condition = term.condition or deals.Condition()
    kinds = {
        "later rounds": term.first_round,
        "the next battle": term.next_battle,
        "a region's battle": term.region,
        "a loan": term.due_round,
        "pay after a battle": term.after_battle,
        "and": condition.all_of,
        "or": condition.any_of,
        "a condition's own scope": any(part.scope for part in term.conditions),
        type(term.promise).__name__: term.promise is not None,
    }
    return {kind for kind, applies in kinds.items() if applies}
