"""What score cards are worth, and who has won (LA-22 to LA-25)."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from kifu_domain.games.lacrimosa.cards import Bonus, Name, Positive, ScoreCard, coins, noun
from kifu_domain.games.lacrimosa.facts import Scored
from kifu_domain.games.lacrimosa.state import COINS, FINISHERS, HELD, PAWNS, SPENT, START
from kifu_domain.kit import Sight, Table, counted, listed


def different(held: tuple[ScoreCard, ...], label: str) -> int:
    return len({card.name for card in held if card.bears(label)})


class Sets(Bonus, frozen=True):
    """Points for every so many different cards of a pile or tag."""

    points: Positive
    size: Annotated[int, Meta(ge=1, le=10)]
    of: Name

    def words(self) -> str:
        each = f"{self.size} different {noun(self.of)}s"
        if self.size == 1:
            each = f"different {noun(self.of)}"
        return f"{counted(self.points, 'point')} for every {each}"

    def worth(self, held: tuple[ScoreCard, ...], spent: int) -> int:
        return self.points * (different(held, self.of) // self.size)

    def labels(self) -> tuple[str, ...]:
        return (self.of,)


class Suites(Bonus, frozen=True):
    """Points for every set of one card from each of some piles or tags."""

    points: Positive
    of: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=5)]

    def words(self) -> str:
        members = listed(f"1 {noun(label)}" for label in self.of)
        return f"{counted(self.points, 'point')} for every set of {members}"

    def worth(self, held: tuple[ScoreCard, ...], spent: int) -> int:
        return self.points * min(different(held, label) for label in self.of)

    def labels(self) -> tuple[str, ...]:
        return self.of


class Spending(Bonus, frozen=True):
    points: Positive
    coins: Positive

    def words(self) -> str:
        return f"{counted(self.points, 'point')} for every {coins(self.coins)} spent in the game"

    def worth(self, held: tuple[ScoreCard, ...], spent: int) -> int:
        return self.points * (spent // self.coins)


class Matching(Bonus, frozen=True):
    """A patron's bonus (LA-24)."""

    points: Positive
    composers: Annotated[int, Meta(ge=0, le=9)]

    def words(self) -> str:
        held = f"exactly {counted(self.composers, 'composer')}" if self.composers else "no composer"
        return f"{counted(self.points, 'point')} if you end with {held}"

    def worth(self, held: tuple[ScoreCard, ...], spent: int) -> int:
        return self.points * (sum(card.pile == "composer" for card in held) == self.composers)


def card_worth(card: ScoreCard, held: tuple[ScoreCard, ...], spent: int) -> int:
    return card.points + (card.bonus.worth(held, spent) if card.bonus else 0)


def cards_of(t: Sight, seat: int) -> tuple[ScoreCard, ...]:
    return tuple([t.content.score_cards[name] for name in t[HELD][seat]])


class Tally(NamedTuple):
    printed: int
    bonuses: int
    coins: int
    track: int


def tally(t: Sight, seat: int) -> Tally:
    """A seat's score if the game ended now, by its sources."""
    held, spent = cards_of(t, seat), t[SPENT][seat]
    return Tally(
        sum(card.points for card in held),
        sum(card.bonus.worth(held, spent) for card in held if card.bonus),
        t[COINS][seat],
        t.value(FINISHERS).count(seat) * t.content.end_points,
    )


def end_game(t: Table) -> None:
    finishers = t.value(FINISHERS)
    ranks = {}
    for seat in t.seats:
        sources = tally(t, seat)
        t.tell(Scored(seat, *sources))
        arrival = finishers.index(seat) if seat in finishers else len(finishers)
        ranks[seat] = (sum(sources), -arrival, max(t[PAWNS][seat], default=START))
    leaders = sorted((ranks[seat] for seat in t.seats if not t.resigned(seat)), reverse=True)[:2]
    reason = "points"
    if len(leaders) == 2 and leaders[0] != leaders[1] and leaders[0][0] == leaders[1][0]:
        reason = "furthest pawn" if leaders[0][1] == leaders[1][1] else "first to finish"
    t.finish(ranks, reason, "LA-25")
