"""What happened, and how it is told. A `source` is the card or mage behind an effect."""

from kifu_domain.games.res_arcana.goods import Goods, paying
from kifu_domain.games.res_arcana.state import CHANNEL_COST, GOAL, MOST_ACTIONS
from kifu_domain.kit import Fact, Sight, Weight, counted, listed


def _scoring(points: int) -> str:
    return f", and scores {counted(points, 'point')}" if points else ""


class FirstDrawn(Fact, frozen=True):
    seat: int

    def story(self, t: Sight) -> str:
        return f"The lot makes {t.name(self.seat)} the first player."


class Seated(Fact, frozen=True):
    seat: int
    mage: str
    deck: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} is the {self.mage}, with the {self.deck} deck."


class Drew(Fact, frozen=True):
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
    weight = Weight.DETAIL
    seat: int
    count: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} puts {counted(self.count, 'card')} in the reserve."


class DeckRemade(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    count: int

    def story(self, t: Sight) -> str:
        cards = counted(self.count, "never-played card")
        return f"{t.name(self.seat)} shuffles {cards} from the reserve into a new deck."


class Opened(Fact, frozen=True):
    seat: int
    card: str
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} opens with {self.card}{_scoring(self.points)}."


class RowFilled(Fact, frozen=True):
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"The central row gains {listed(self.cards)}."


class RoundBegan(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "round"
    round: int

    def story(self, t: Sight) -> str:
        return f"Round {self.round} begins."


class Collected(Fact, frozen=True):
    mark = "turn"
    seat: int
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} begins a turn and collects {self.goods}."


class Played(Fact, frozen=True):
    seat: int
    card: str
    paid: Goods
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} plays {self.card}{paying(self.paid)}{_scoring(self.points)}."


class Activated(Fact, frozen=True):
    seat: int
    card: str
    paid: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} activates {self.card}{paying(self.paid)}."


class MageUsed(Fact, frozen=True):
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
    seat: int
    card: str
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} converts {self.card} to {self.goods}."


class Channelled(Fact, frozen=True):
    seat: int
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} channels {CHANNEL_COST} into {self.goods}."


class Retired(Fact, frozen=True):
    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.card} goes to the reserve."


class Gained(Fact, frozen=True):
    seat: int
    source: str
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{self.source} gives {t.name(self.seat)} {self.goods}."


class Harmed(Fact, frozen=True):
    seat: int
    source: str
    rival: int
    goods: Goods

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.source} costs {t.name(self.rival)} {self.goods}."


class Banished(Fact, frozen=True):
    weight = Weight.HEADLINE
    seat: int
    source: str
    rival: int
    card: str

    def story(self, t: Sight) -> str:
        victim = f"{t.name(self.rival)}'s {self.card}"
        return f"{t.name(self.seat)}'s {self.source} sends {victim} to the reserve."


class PlayGranted(Fact, frozen=True):
    seat: int
    source: str

    def story(self, t: Sight) -> str:
        return f"{self.source} lets {t.name(self.seat)} play one more card this turn."


class Recalled(Fact, frozen=True):
    seat: int
    source: str
    card: str

    def story(self, t: Sight) -> str:
        return f"{self.source} brings {t.name(self.seat)}'s {self.card} back to the front line."


class Retrieved(Fact, frozen=True):
    seat: int
    source: str

    def story(self, t: Sight) -> str:
        return f"{self.source} moves a card from {t.name(self.seat)}'s reserve to the hand."


class Readied(Fact, frozen=True):
    seat: int
    source: str
    card: str

    def story(self, t: Sight) -> str:
        return f"{self.source} lets {t.name(self.seat)} activate {self.card} once more."


class Buried(Fact, frozen=True):
    seat: int
    source: str
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.source} puts {self.card} under the central deck."


class Lapsed(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    source: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.source} finds nothing to choose."


class TurnCutOff(Fact, frozen=True):
    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s turn ends after {MOST_ACTIONS} actions."


class PointsChanged(Fact, frozen=True):
    seat: int
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} now has {counted(self.points, 'point')}."


class GoalReached(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} reaches the goal of {GOAL}, with {self.points} points."


class EndScored(Fact, frozen=True):
    weight = Weight.HEADLINE
    seat: int
    points: int
    total: int

    def story(self, t: Sight) -> str:
        added = counted(self.points, "end point")
        return f"{t.name(self.seat)} adds {added}, and finishes on {self.total}."
