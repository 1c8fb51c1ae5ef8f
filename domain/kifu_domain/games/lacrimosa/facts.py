"""What happened, as the story tells it."""

from kifu_domain.games.lacrimosa.cards import Pile, coins
from kifu_domain.games.lacrimosa.state import Perk
from kifu_domain.kit import Fact, Sight, Weight, counted, listed


def space_name(t: Sight, space: int) -> str:
    if 0 < space < t.content.end:
        return f"{t.content.spaces[space].name} ({space})"
    return "the start" if space == 0 else "the end" if space == t.content.end else f"space {space}"


# The round


class RoundBegan(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "round"
    round: int
    first: int

    def story(self, t: Sight) -> str:
        return f"Round {self.round} begins, with {t.name(self.first)} as first player."


class CardsDrawn(Fact, frozen=True):
    """Told to the seat alone."""

    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} draws {listed(self.cards)}."


class DeckRemade(Fact, frozen=True):
    size: int

    def story(self, t: Sight) -> str:
        return f"The discards are shuffled into a new deck of {counted(self.size, 'card')}."


class PlanLaid(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    size: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} lays {counted(self.size, 'card')} face down."


class CardShown(Fact, frozen=True):
    mark = "turn"
    seat: int
    priority: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} shows {self.card} at priority {self.priority}."


class CostPaid(Fact, frozen=True):
    seat: int
    card: str
    coins: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} pays {coins(self.coins)} for {self.card}."


class CardUnpaid(Fact, frozen=True):
    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} does not pay for {self.card}, so it does nothing."


class CardLapsed(Fact, frozen=True):
    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} cannot carry out {self.card}, so it does nothing."


class EffectLapsed(Fact, frozen=True):
    seat: int
    effect: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} has no way to {self.effect}."


class FirstPlayerChosen(Fact, frozen=True):
    seat: int
    gained: tuple[int, ...]
    tied: bool

    def story(self, t: Sight) -> str:
        name, least = t.name(self.seat), counted(min(self.gained), "printed point")
        if self.tied:
            return f"The lowest gain, {least}, is a tie, so {name} stays first player."
        return f"{name} gained the least this round, {least}, and goes first in the next."


class Scored(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    printed: int
    bonuses: int
    coins: int
    track: int

    def story(self, t: Sight) -> str:
        total = self.printed + self.bonuses + self.coins + self.track
        return (
            f"{t.name(self.seat)} scores {total}: {self.printed} printed on cards, "
            f"{self.bonuses} in bonuses, {self.coins} for coins and {self.track} from the track."
        )


# Coins and abilities


class CoinsGained(Fact, frozen=True):
    seat: int
    coins: int
    total: int
    perk: Perk | None = None

    def story(self, t: Sight) -> str:
        source = f" in {self.perk}" if self.perk else ""
        return f"{t.name(self.seat)} gains {coins(self.coins)}{source} and has {self.total}."


class CoinsLevied(Fact, frozen=True):
    seat: int
    coins: int
    total: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} loses {coins(self.coins)} to the bank and has {self.total}."


class AbilityLearned(Fact, frozen=True):
    seat: int
    ability: str

    def story(self, t: Sight) -> str:
        return f"For the rest of the game, {t.name(self.seat)} will {self.ability}."


class CardRecalled(Fact, frozen=True):
    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} takes {self.card} back from the discards."


class CardsShed(Fact, frozen=True):
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} discards {listed(self.cards)} from hand."


class CardRepeated(Fact, frozen=True):
    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} repeats {self.card}."


# The track


class PawnMoved(Fact, frozen=True):
    seat: int
    origin: int
    space: int
    extra: bool = False

    def story(self, t: Sight) -> str:
        way = f"from {space_name(t, self.origin)} to {space_name(t, self.space)}"
        if self.extra:
            return f"An extra move takes {t.name(self.seat)}'s pawn {way}."
        verb = "moves" if self.space > self.origin else "returns"
        return f"{t.name(self.seat)} {verb} a pawn {way}."


class ExtraMoveLost(Fact, frozen=True):
    seat: int
    space: int

    def story(self, t: Sight) -> str:
        where = space_name(t, self.space)
        return f"{t.name(self.seat)}'s extra move from {where} is blocked, and lost."


class PawnFinished(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s pawn finishes the track for {counted(self.points, 'point')}."


# Score cards


class ScoreCardGained(Fact, frozen=True):
    """`price` is what was paid in the market, and None for a card from a pile."""

    seat: int
    card: str
    pile: Pile
    price: int | None = None

    def story(self, t: Sight) -> str:
        if self.price is None:
            return f"{t.name(self.seat)} takes {self.card} from the {self.pile}s' pile."
        return f"{t.name(self.seat)} buys {self.card} for {coins(self.price)}."


class ScoreCardRetired(Fact, frozen=True):
    seat: int
    card: str
    sold: bool = False

    def story(self, t: Sight) -> str:
        if self.sold:
            return f"{t.name(self.seat)} sells {self.card}."
        return f"{t.name(self.seat)} holds too many score cards, and discards {self.card}."


class MarketFilled(Fact, frozen=True):
    weight = Weight.DETAIL
    pile: Pile
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"The market's row of {self.pile}s gets {listed(self.cards)}."


class MarketCleared(Fact, frozen=True):
    seat: int
    pile: Pile
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} puts {listed(self.cards)} under the {self.pile}s' pile."


class AuditionHeld(Fact, frozen=True):
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} turns up {listed(self.cards)}, to keep one."
