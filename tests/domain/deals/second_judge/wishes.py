"""What a move was to a term or a condition: its promise or its pattern, with any "not"."""

import operator

from tests.domain.deals.second_judge import bluff, l5r, lacrimosa, res_arcana, rising_sun
from tests.domain.deals.second_judge.meanings import DID, PASSED_UP, WENT_AGAINST, name

GAMES = {
    "bluff": bluff,
    "l5r": l5r,
    "lacrimosa": lacrimosa,
    "res-arcana": res_arcana,
    "rising-sun": rising_sun,
}
COMPARISONS = {
    "is": operator.eq,
    "is_not": operator.eq,
    "at_most": operator.le,
    "at_least": operator.ge,
}


def matches(pattern, move):
    """Whether a move is of a pattern's kind, with each limit met by some value of its field."""
    if name(move) != pattern.move:
        return False
    for limit in pattern.limits:
        field = getattr(move, limit.field)
        values = [
            each for each in (field if isinstance(field, tuple) else [field]) if each is not None
        ]
        met = any(COMPARISONS[limit.relation](value, limit.value) for value in values)
        if met == (limit.relation == "is_not"):
            return False
    return True


class Wish:
    """That a seat does something, or that it does not, under an offer made at a step."""

    def __init__(self, game, seat, what, negated, offered):
        self.game, self.seat, self.negated, self.offered = GAMES[game], seat, negated, offered
        self.promise, self.pattern = what.promise, what.pattern
        self.meaning = self.game.PROMISES[name(self.promise)] if self.promise else None
        self.names_a_deed = self.meaning is None or self.meaning.is_a_deed
        self.takes_a_deed = self.names_a_deed != negated

    def reading(self, choice):
        """Whether a move did as wished, went against the wish, or passed up a chance."""
        plain = self._plain_reading(choice)
        if not self.negated:
            return plain
        if self.names_a_deed:
            return WENT_AGAINST if plain == DID else None
        return DID if plain == WENT_AGAINST else None

    def _plain_reading(self, choice):
        if choice.seat != self.seat:
            return None
        if meaning := self.meaning:
            resists = meaning.resists and meaning.resists(self.promise, choice, self.offered)
            return None if choice.is_private or resists else meaning.read(self.promise, choice)
        if self.pattern is None:
            return None
        if matches(self.pattern, choice.move):
            return DID
        return PASSED_UP if self._was_a_chance(choice) else None

    def _was_a_chance(self, choice):
        turned_down = () if choice.is_private else self.game.turned_down(choice)
        return self.pattern.move in choice.kinds_asked or self.pattern.move in turned_down

    def may_concern(self, choice):
        """Whether a sealed move could turn out to bear on the wish, whichever was chosen."""
        if self.meaning:
            return choice.kind in self.meaning.secret_moves
        if self.negated:
            return self.pattern.move in choice.kinds_asked
        return any(self._was_a_chance(choice.instead(move)) for move in choice.options())
