"""What happened, and how it is told. A `source` is the card or mage behind an effect."""

from kifu_domain.games.res_arcana.content.goods import Goods, paying
from kifu_domain.games.res_arcana.moves import OpenWith
from kifu_domain.games.res_arcana.state import CHANNEL_COST, GOAL, MOST_ACTIONS, Sight
from kifu_domain.kit import Fact, Move, Weight, counted, listed


def _scoring(points: int) -> str:
    return f", and scores {counted(points, 'point')}" if points else ""


class FirstDrawn(Fact, frozen=True):
    """The lot picked the seat that begins every round (RA-2)."""

    seat: int

    def story(self, t: Sight) -> str:
        return f"The lot makes {t.name(self.seat)} the first player."


class Seated(Fact, frozen=True):
    """A seat got its mage and its personal deck (RA-2)."""

    seat: int
    mage: str
    deck: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} is the {self.mage}, with the {self.deck} deck."


class Drew(Fact, frozen=True):
    """The public part of a draw. `CardsSeen` names the cards."""

    weight = Weight.DETAIL
    seat: int
    count: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} draws {counted(self.count, 'card')}."


class CardsSeen(Fact, frozen=True):
    """Told to one seat: which hidden cards it has just drawn or moved."""

    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"Only {t.name(self.seat)} sees which: {listed(self.cards)}."


class Reserved(Fact, frozen=True):
    """Cards went unseen from a hand to the reserve (RA-4, RA-23)."""

    weight = Weight.DETAIL
    seat: int
    count: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} puts {counted(self.count, 'card')} in the reserve."


class DeckRemade(Fact, frozen=True):
    """An empty personal deck was made again from the reserve (RA-24)."""

    weight = Weight.DETAIL
    seat: int
    count: int

    def story(self, t: Sight) -> str:
        cards = counted(self.count, "never-played card")
        return f"{t.name(self.seat)} shuffles {cards} from the reserve into a new deck."


class Opened(Fact, frozen=True):
    """A seat's first card was shown, with its printed points (RA-5)."""

    shows = (OpenWith,)
    seat: int
    card: str
    points: int

    def shown_moves(self) -> dict[int, Move]:
        return {self.seat: OpenWith(self.card)}

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} opens with {self.card}{_scoring(self.points)}."


class RowFilled(Fact, frozen=True):
    """Art cards were dealt face up (RA-6, RA-23)."""

    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"The central row gains {listed(self.cards)}."


class RoundBegan(Fact, frozen=True):
    """The start of one turn for each seat. Rounds count from 1."""

    weight, mark = Weight.HEADLINE, "round"
    round: int

    def story(self, t: Sight) -> str:
        return f"Round {self.round} begins."


class Collected(Fact, frozen=True):
    """A turn began. `goods` is the part of the income that fitted (RA-8, RA-9)."""

    mark = "turn"
    seat: int
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} begins a turn and collects {self.goods}."


class Played(Fact, frozen=True):
    """A card entered the front line. `paid` is its cost after discounts (RA-11)."""

    seat: int
    card: str
    paid: Goods
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} plays {self.card}{paying(self.paid)}{_scoring(self.points)}."


class Activated(Fact, frozen=True):
    """A card's ability was paid for. Its effects are told next (RA-14)."""

    seat: int
    card: str
    paid: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} activates {self.card}{paying(self.paid)}."


class MageUsed(Fact, frozen=True):
    """A mage's ability was paid for. Its effects are told next (RA-17)."""

    seat: int
    mage: str
    paid: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} uses the {self.mage}'s ability{paying(self.paid)}."


class Acquired(Fact, frozen=True):
    """A card went from the central row to a hand. One that was bought has no source."""

    seat: int
    card: str
    paid: Goods
    source: str

    def story(self, t: Sight) -> str:
        if self.source:
            return f"{self.source} takes {self.card} from the central row for {t.name(self.seat)}."
        return f"{t.name(self.seat)} buys {self.card}{paying(self.paid)}."


class Converted(Fact, frozen=True):
    """A card left for good. `goods` is the part of its value that fitted (RA-20)."""

    seat: int
    card: str
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} converts {self.card} to {self.goods}."


class Channelled(Fact, frozen=True):
    """Gold was paid for power. `goods` is empty if the power track was full (RA-21)."""

    seat: int
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} channels {CHANNEL_COST} into {self.goods}."


class Retired(Fact, frozen=True):
    """A seat's own doing moved a card from its front line to the reserve (RA-13, RA-16)."""

    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.card} goes to the reserve."


class Gained(Fact, frozen=True):
    """An effect gave goods. Only what fitted is told."""

    seat: int
    source: str
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{self.source} gives {t.name(self.seat)} {self.goods}."


class Harmed(Fact, frozen=True):
    """An effect of `seat` took goods from `rival`. Only what was lost is told."""

    seat: int
    source: str
    rival: int
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.source} costs {t.name(self.rival)} {self.goods}."


class Banished(Fact, frozen=True):
    """An effect of `seat` retired a card of `rival`."""

    weight = Weight.HEADLINE
    seat: int
    source: str
    rival: int
    card: str

    def story(self, t: Sight) -> str:
        victim = f"{t.name(self.rival)}'s {self.card}"
        return f"{t.name(self.seat)}'s {self.source} sends {victim} to the reserve."


class PlayGranted(Fact, frozen=True):
    """An `ExtraPlay` took effect (RA-11)."""

    seat: int
    source: str

    def story(self, t: Sight) -> str:
        return f"{self.source} lets {t.name(self.seat)} play one more card this turn."


class Recalled(Fact, frozen=True):
    """A played card came back from the reserve, to rest this turn (RA-15)."""

    seat: int
    source: str
    card: str

    def story(self, t: Sight) -> str:
        return f"{self.source} brings {t.name(self.seat)}'s {self.card} back to the front line."


class Retrieved(Fact, frozen=True):
    """The public part of a `Retrieve`. `CardsSeen` names the card."""

    seat: int
    source: str

    def story(self, t: Sight) -> str:
        return f"{self.source} moves a card from {t.name(self.seat)}'s reserve to the hand."


class Readied(Fact, frozen=True):
    """One of a card's activations this turn was given back (RA-15)."""

    seat: int
    source: str
    card: str

    def story(self, t: Sight) -> str:
        return f"{self.source} lets {t.name(self.seat)} activate {self.card} once more."


class Buried(Fact, frozen=True):
    """A card left the central row, and its place stays empty (RA-19)."""

    seat: int
    source: str
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.source} puts {self.card} under the central deck."


class Lapsed(Fact, frozen=True):
    """An effect had no target, and did nothing (RA-12)."""

    weight = Weight.DETAIL
    seat: int
    source: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.source} finds nothing to choose."


class TurnCutOff(Fact, frozen=True):
    """A turn reached the limit on actions (RA-15)."""

    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s turn ends after {MOST_ACTIONS} actions."


class PointsChanged(Fact, frozen=True):
    """A seat's new total, without end points (RA-25)."""

    seat: int
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} now has {counted(self.points, 'point')}."


class GoalReached(Fact, frozen=True):
    """A seat got to 10 points for the first time. It replaces `PointsChanged` (RA-27)."""

    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} reaches the goal of {GOAL}, with {self.points} points."


class EndScored(Fact, frozen=True):
    """A seat's end points were added as the game finished (RA-28, RA-29)."""

    weight = Weight.HEADLINE
    seat: int
    points: int
    total: int

    def story(self, t: Sight) -> str:
        added = counted(self.points, "end point")
        return f"{t.name(self.seat)} adds {added}, and finishes on {self.total}."
