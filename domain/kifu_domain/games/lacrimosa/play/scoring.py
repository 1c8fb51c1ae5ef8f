"""What score cards are worth, and who has won (LA-22 to LA-25)."""

from typing import NamedTuple

from kifu_domain.games.lacrimosa import facts, state
from kifu_domain.games.lacrimosa.content.schema import ScoreCard
from kifu_domain.games.lacrimosa.state import Sight, Table


def card_worth(card: ScoreCard, held: tuple[ScoreCard, ...], spent: int) -> int:
    return card.points + (card.bonus.worth(held, spent) if card.bonus else 0)


def cards_of(t: Sight, seat: int) -> tuple[ScoreCard, ...]:
    return tuple([t.content.score_cards[name] for name in t[state.HELD][seat]])


class Breakdown(NamedTuple):
    """A score, by its four sources (LA-22)."""

    printed: int
    bonuses: int
    coins: int
    track: int


def breakdown(t: Sight, seat: int) -> Breakdown:
    """A seat's score if the game ended now, by its sources."""
    held, spent = cards_of(t, seat), t[state.SPENT][seat]
    return Breakdown(
        sum(card.points for card in held),
        sum(card.bonus.worth(held, spent) for card in held if card.bonus),
        t[state.COINS][seat],
        t.value(state.FINISHERS).count(seat) * t.content.end_points,
    )


def end_game(t: Table) -> None:
    finishers = t.value(state.FINISHERS)
    ranks = {}
    for seat in t.seats:
        sources = breakdown(t, seat)
        t.tell(facts.Scored(seat, *sources))
        arrival = finishers.index(seat) if seat in finishers else len(finishers)
        ranks[seat] = (sum(sources), -arrival, max(t[state.PAWNS][seat], default=state.START))
    leaders = sorted((ranks[seat] for seat in t.seats if not t.resigned(seat)), reverse=True)[:2]
    reason = "points"
    if len(leaders) == 2 and leaders[0] != leaders[1] and leaders[0][0] == leaders[1][0]:
        reason = "furthest pawn" if leaders[0][1] == leaders[1][1] else "first to finish"
    t.finish(ranks, reason, "LA-25")
