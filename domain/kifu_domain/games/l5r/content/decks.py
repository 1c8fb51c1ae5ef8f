"""What a player brings, and its limits (L5-4, L5-5)."""

from collections import Counter
from collections.abc import Iterator, Mapping

from kifu_domain.games.l5r.content.index import Card, Index
from kifu_domain.kit import Bring, Datum, counted, listed, no_such

LEAST_CARDS, MOST_CARDS, MOST_COPIES = 30, 300, 3


class Copies(Datum, frozen=True):
    """One line of a deck: a title, and how many of it."""

    card: str
    count: int


class Deck(Bring, frozen=True):
    """A stronghold, and the cards of both decks."""

    stronghold: str
    cards: tuple[Copies, ...]

    @classmethod
    def of(cls, index: Index, counts: Mapping[str, int]) -> "Deck":
        """The deck of some cards that are within the limits."""
        (stronghold,) = (title for title in counts if not index.cards[title].deck)
        cards = [Copies(*each) for each in sorted(counts.items()) if each[0] != stronghold]
        return cls(stronghold, tuple(cards))

    def counts(self) -> Counter[str]:
        counts = Counter([self.stronghold])
        for copies in self.cards:
            counts[copies.card] += copies.count
        return counts

    def pile(self, index: Index, deck: str) -> list[str]:
        return sorted(c for c in self.counts().elements() if index.cards[c].deck == deck)

    def faults(self, index: Index) -> list[str]:
        """All that is wrong with a deck that anyone could have sent."""
        if len(self.cards) > 2 * MOST_CARDS:
            return [f"A deck lists {2 * MOST_CARDS} different cards at most. (L5-4)"]
        counts = self.counts()
        if unknown := [title for title in counts if title not in index.cards][:5]:
            return [f"{no_such('card', title, index.cards)} (L5-4)" for title in unknown]
        if any(copies.count < 1 for copies in self.cards):
            return ["Each card of a deck has a count of 1 or more. (L5-4)"]
        if (kind := index.cards[self.stronghold].kind) != "stronghold":
            return [f"The {kind} {self.stronghold} is not a stronghold. (L5-2)"]
        return list(broken_limits(index, counts))


def _singleton_kind(card: Card) -> str:
    """Why a deck holds one copy of a card at most, if it does."""
    if card.kind in ("event", "ring"):
        return card.kind
    if "unique" in card.words:
        return "unique card"
    return "experienced card" if card.experience else ""


def most_copies(card: Card) -> int:
    return 1 if _singleton_kind(card) else MOST_COPIES


def broken_limits(index: Index, counts: Mapping[str, int]) -> Iterator[str]:
    cards = {index.cards[title]: count for title, count in counts.items()}
    strongholds = {card.title: n for card, n in cards.items() if card.kind == "stronghold"}
    if (number := sum(strongholds.values())) != 1:
        has = f"{number}: {listed(strongholds)}" if number else "none"
        yield f"A deck has exactly one stronghold, and this has {has}. (L5-2)"
    for deck in ("dynasty", "fate"):
        size = sum(count for card, count in cards.items() if card.deck == deck)
        if not LEAST_CARDS <= size <= MOST_CARDS:
            limit = f"needs {LEAST_CARDS}" if size < LEAST_CARDS else f"may have {MOST_CARDS}"
            yield f"The {deck} deck has {counted(size, 'card')}, and {limit}. (L5-4)"
    for card, count in cards.items():
        most, kind = most_copies(card), _singleton_kind(card) or "card"
        if card.token:
            yield f"{card.title} is a token, which no deck can hold. (L5-4)"
        elif card.deck and count > most:
            yield f"There are {count} of {card.title}; the limit is {most} of each {kind}. (L5-5)"
