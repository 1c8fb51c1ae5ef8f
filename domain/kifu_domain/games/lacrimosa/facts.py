"""What happened, as the story tells it."""

from kifu_domain.games.lacrimosa.content.terms import Pile, coins
from kifu_domain.games.lacrimosa.state import Perk, Sight
from kifu_domain.kit import Fact, Weight, counted, listed


def space_name(t: Sight, space: int) -> str:
    if 0 < space < t.content.end:
        return f"{t.content.spaces[space].name} ({space})"
    return "the start" if space == 0 else "the end" if space == t.content.end else f"space {space}"


# The round


class RoundBegan(Fact, frozen=True):
    """Planning opened. Rounds count from 1 (LA-4)."""

    weight, mark = Weight.HEADLINE, "round"
    round: int
    first: int

    def story(self, t: Sight) -> str:
        return f"Round {self.round} begins, with {t.name(self.first)} as first player."


class CardsDrawn(Fact, frozen=True):
    """The cards that filled a hand, told to that seat alone (LA-9)."""

    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} draws {listed(self.cards)}."


class DeckRemade(Fact, frozen=True):
    """The deck ran out, and everyone's discards became the new one (LA-9)."""

    size: int

    def story(self, t: Sight) -> str:
        return f"The discards are shuffled into a new deck of {counted(self.size, 'card')}."


class PlanLaid(Fact, frozen=True):
    """The public part of a plan: how many cards it has (LA-5)."""

    weight = Weight.DETAIL
    seat: int
    size: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} lays {counted(self.size, 'card')} face down."


class CardShown(Fact, frozen=True):
    """A planned card was turned up, which begins a turn (LA-6)."""

    mark = "turn"
    seat: int
    priority: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} shows {self.card} at priority {self.priority}."


class CostPaid(Fact, frozen=True):
    """An action card was paid for. `coins` is its cost after thrift (LA-7)."""

    seat: int
    card: str
    coins: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} pays {coins(self.coins)} for {self.card}."


class CardUnpaid(Fact, frozen=True):
    """A seat declined a card's cost, or could not afford it (LA-7)."""

    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} does not pay for {self.card}, so it does nothing."


class CardLapsed(Fact, frozen=True):
    """No effect of a card could happen, so nothing was charged (LA-7)."""

    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} cannot carry out {self.card}, so it does nothing."


class EffectLapsed(Fact, frozen=True):
    """One effect of a card could not happen. `effect` is its text (LA-7)."""

    seat: int
    effect: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} has no way to {self.effect}."


class FirstPlayerChosen(Fact, frozen=True):
    """The next round's first player, with each seat's printed points gained (LA-10)."""

    seat: int
    gained: tuple[int, ...]
    tied: bool

    def story(self, t: Sight) -> str:
        name, least = t.name(self.seat), counted(min(self.gained), "printed point")
        if self.tied:
            return f"The lowest gain, {least}, is a tie, so {name} stays first player."
        return f"{name} gained the least this round, {least}, and goes first in the next."


class Scored(Fact, frozen=True):
    """A seat's final score, by its sources (LA-22)."""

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
    """Coins came from the bank. `perk` names the ability that paid them, if one did."""

    seat: int
    coins: int
    total: int
    perk: Perk | None = None

    def story(self, t: Sight) -> str:
        source = f" in {self.perk}" if self.perk else ""
        return f"{t.name(self.seat)} gains {coins(self.coins)}{source} and has {self.total}."


class CoinsLevied(Fact, frozen=True):
    """A rival's `Levy` cost `seat` coins."""

    seat: int
    coins: int
    total: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} loses {coins(self.coins)} to the bank and has {self.total}."


class AbilityLearned(Fact, frozen=True):
    """A seat got a permanent ability. `ability` is its text (LA-19)."""

    seat: int
    ability: str

    def story(self, t: Sight) -> str:
        return f"For the rest of the game, {t.name(self.seat)} will {self.ability}."


class CardRecalled(Fact, frozen=True):
    """A discarded action card went back to its player's hand (LA-20)."""

    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} takes {self.card} back from the discards."


class CardsShed(Fact, frozen=True):
    """Action cards went face up from a hand to the discards."""

    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} discards {listed(self.cards)} from hand."


class CardRepeated(Fact, frozen=True):
    """A `Repeat` picked this card. Its cost and effects are told next."""

    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} repeats {self.card}."


# The track


class PawnMoved(Fact, frozen=True):
    """One stop of a pawn. `extra` marks a move that a space gave (LA-11, LA-15, LA-21)."""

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
    """A pawn stays on a space whose extra move it cannot make (LA-15)."""

    seat: int
    space: int

    def story(self, t: Sight) -> str:
        where = space_name(t, self.space)
        return f"{t.name(self.seat)}'s extra move from {where} is blocked, and lost."


class PawnFinished(Fact, frozen=True):
    """A pawn reached the end, and left the track (LA-16)."""

    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    points: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s pawn finishes the track for {counted(self.points, 'point')}."


# Score cards


class ScoreCardGained(Fact, frozen=True):
    """A seat got a score card. `price` is None unless it was bought (LA-8, LA-17)."""

    seat: int
    card: str
    pile: Pile
    price: int | None = None

    def story(self, t: Sight) -> str:
        if self.price is None:
            return f"{t.name(self.seat)} takes {self.card} from the {self.pile}s' pile."
        return f"{t.name(self.seat)} buys {self.card} for {coins(self.price)}."


class ScoreCardRetired(Fact, frozen=True):
    """A score card left the game, by a sale or as an eleventh card (LA-18)."""

    seat: int
    card: str
    sold: bool = False

    def story(self, t: Sight) -> str:
        if self.sold:
            return f"{t.name(self.seat)} sells {self.card}."
        return f"{t.name(self.seat)} holds too many score cards, and discards {self.card}."


class MarketFilled(Fact, frozen=True):
    """Cards were dealt face up from a pile (LA-1, LA-8)."""

    weight = Weight.DETAIL
    pile: Pile
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"The market's row of {self.pile}s gets {listed(self.cards)}."


class MarketCleared(Fact, frozen=True):
    """A `Refresh` removed a row. `MarketFilled` tells the new one."""

    seat: int
    pile: Pile
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} puts {listed(self.cards)} under the {self.pile}s' pile."


class AuditionHeld(Fact, frozen=True):
    """A `Take` turned up several cards for all to see (LA-17)."""

    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} turns up {listed(self.cards)}, to keep one."
