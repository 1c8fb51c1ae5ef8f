"""A term of a deal as the second judge follows it: when it runs, and what it waits for (D-4)."""

from typing import NamedTuple

from tests.domain.deals.second_judge.wishes import Wish

WIDTH = {"battle": 0, "turn": 1, "round": 2, "game": 3}


class Opening(NamedTuple):
    """The beginning of a battle, a turn or a round."""

    step: int
    scope: str
    round: int
    region: str


class Part:
    """One simple condition. It `holds` or not, and that is None until it is decided."""

    def __init__(self, game, condition, offered):
        self.condition, self.holds = condition, None
        self.wish = Wish(game, condition.seat, condition, condition.negated, offered)


class Obligation:
    """One term of a deal that was made, and how far it has come."""

    def __init__(self, game, made, number, siblings):
        self.deal, self.number, self.siblings = made.deal, number, siblings
        self.term = term = made.terms[number - 1]
        self.is_secured = made.secured_by is not None
        self.is_about_moves = term.kind in ("will", "will_not")
        self.wish = Wish(game, term.debtor, term, term.kind == "will_not", made.deal)
        condition = term.condition
        simple = (condition.all_of or condition.any_of or [condition]) if condition else []
        self.parts = [Part(game, each, made.deal) for each in simple]
        self.is_paid_at_once = term.coins and not (simple or term.due_round or term.after_battle)
        meaning = self.wish.meaning
        recurs = meaning and meaning.owed_in_battle and term.kind == "will"
        self.in_every_battle = recurs and term.scope != "battle"

        self.has_begun = not (term.first_round or term.next_battle or term.region)
        self.is_over = False  # its scope
        self.verdict, self.ended_at = "open", 0
        self.due_since = 0
        self.unpaid = term.coins
        self.sealed = []  # the moves that it binds and that are not shown yet
        self.passed_up = None  # the last chance that its debtor let go by
        self.done_before = self.done_in_this_battle = False

    def begins_with(self, opening):
        term = self.term
        if opening.step <= self.deal:
            return False
        if opening.scope == "battle":
            return term.next_battle or (term.region != "" and term.region == opening.region)
        return opening.scope == "round" and opening.round == term.first_round

    def ends_with(self, scope, round):
        runs_on = self.term.scope == scope == "round" and self.term.last_round > round
        is_up = self.has_begun and WIDTH[scope] >= WIDTH[self.term.scope] and not runs_on
        return is_up or scope == "game"

    def is_time(self, round):
        """Whether it waits for nothing but its condition."""
        if not self.term.coins:
            return self.has_begun
        return self.is_over if self.term.after_battle else round >= self.term.due_round

    def watched(self):
        """The conditions that a move or an outcome could decide now."""
        undecided = [part for part in self.parts if part.holds is None and not part.condition.kept]
        return [part for part in undecided if part.condition.scope or self.has_begun]

    def close_conditions(self, scope, round):
        """Decide the conditions whose time is up: only what was to be left undone has held."""
        watched = self.watched()
        for part in self.parts:
            own = part.condition.scope
            is_up = WIDTH[scope] >= WIDTH[own] if own else self.ends_with(scope, round)
            if is_up and part.holds is None and not part.condition.kept:
                part.holds = part in watched and not part.wish.takes_a_deed

    def condition_holds(self):
        """True or False, or None while it could go either way."""
        states = [self._state_of(part) for part in self.parts]
        if self.term.condition and self.term.condition.any_of:
            return True if True in states else None if None in states else False
        return False if False in states else None if None in states else True

    def _state_of(self, part):
        if not part.condition.kept:
            return part.holds
        verdict = self.siblings[part.condition.kept - 1].verdict
        return None if verdict == "open" else verdict in ("kept", "released")

    def wronged_at(self):
        """The step that first showed a breach by the seat to which this is owed, or None."""
        broken = (each for each in self.siblings if each.verdict == "broken")
        steps = (each.ended_at for each in broken if each.term.debtor == self.term.creditor)
        return min(steps, default=None)
