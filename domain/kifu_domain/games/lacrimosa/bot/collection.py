"""What a collection of score cards should score in the end. Search asks often, so it is cached.

A collection is its cards' names, in sorted order.
"""

from functools import lru_cache

from kifu_domain.games.lacrimosa import state
from kifu_domain.games.lacrimosa.content.bonuses import Matching, Sets, Spending, Suites, different
from kifu_domain.games.lacrimosa.content.index import Index
from kifu_domain.games.lacrimosa.content.schema import Bonus, ScoreCard
from kifu_domain.games.lacrimosa.content.terms import PILES

Names = tuple[str, ...]
_KEPT = 8192


def worth(index: Index, names: Names, spent: int, turns_left: int) -> float:
    """Its points, with those from the cards that may yet join it."""
    points, by_spending = _parts(index, names, turns_left)
    if not turns_left:
        return points + sum(bonus.worth((), spent) for bonus in by_spending)
    to_spend = spent + 4 + 2.3 * turns_left
    return points + sum(bonus.points * to_spend / bonus.coins for bonus in by_spending)


def loss(index: Index, names: Names, name: str, spent: int, turns_left: int) -> float:
    """What parting with one of its cards would cost."""
    without = worth(index, _without(names, name), spent, turns_left)
    return worth(index, names, spent, turns_left) - without


@lru_cache(maxsize=_KEPT)
def gain(index: Index, names: Names, name: str, spent: int, turns_left: int) -> float:
    """What one more card would bring, once any card over the limit is given up."""
    more = tuple(sorted((*names, name)))
    kept = [_without(more, each) for each in more] if len(more) > state.SCORE_CARD_LIMIT else [more]
    best = max(worth(index, each, spent, turns_left) for each in kept)
    return best - worth(index, names, spent, turns_left)


def _without(names: Names, name: str) -> Names:
    at = names.index(name)
    return names[:at] + names[at + 1 :]


@lru_cache(maxsize=_KEPT)
def _parts(index: Index, names: Names, turns_left: int) -> tuple[float, tuple[Spending, ...]]:
    """The points that do not depend on the coins spent, and the bonuses that do."""
    held = tuple([index.score_cards[name] for name in names])
    more = max(0, min(0.55 * turns_left, state.SCORE_CARD_LIMIT - len(held)))
    points, by_spending = 0.0, []
    for card in held:
        points += card.points
        if isinstance(card.bonus, Spending):
            by_spending.append(card.bonus)
        elif card.bonus:
            points += _bonus(card.bonus, held, more)
    return points, tuple(by_spending)


def _bonus(bonus: Bonus, held: tuple[ScoreCard, ...], more: float) -> float:
    chance = more / (more + 2.2)  # of getting one card that is needed
    match bonus:
        case Sets(points, size, label):
            count = different(held, label)
            chance *= 1 if label in PILES else 0.7
            return points * (count // size + chance ** (size - count % size))
        case Suites(points, labels):
            counts = [different(held, label) for label in labels]
            chance *= 1 if labels[0] in PILES else 0.7
            return points * (min(counts) + chance ** counts.count(min(counts)))
        case Matching(points, composers):
            short = composers - sum(card.pile == "composer" for card in held)
            return 0 if short < 0 else points * (chance**short if short else 1 - 0.35 * chance)
    return bonus.worth(held, 0)
