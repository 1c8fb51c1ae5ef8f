"""What happens to families and their cards, as the story tells it."""

from typing import Literal

from kifu_domain.games.l5r.vocabulary import Figure, Length, Rule, Trigger
from kifu_domain.games.l5r.wording import LENGTHS, TRIGGERS, figure_change, rule_change
from kifu_domain.kit import Fact, Sight, Weight, counted, listed

Turned = Literal["bowed", "straightened", "dishonored", "restored", "sent_home", "moved_in"]
Pile = Literal["hand", "province", "terrain"]


class FamilyFounded(Fact, frozen=True):
    seat: int
    stronghold: str
    faction: str
    honor: int

    def story(self, t: Sight) -> str:
        return (
            f"{t.name(self.seat)} leads {self.faction} from {self.stronghold}, "
            f"with {self.honor} family honor."
        )


class TurnBegan(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "turn"
    turn: int
    seat: int

    def story(self, t: Sight) -> str:
        return f"Turn {self.turn} is {t.name(self.seat)}'s."


class ProvincesShown(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} turns up {listed(self.cards)}."


class EventCame(Fact, frozen=True):
    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{self.card} comes to pass in {t.name(self.seat)}'s lands."


class CardEntered(Fact, frozen=True):
    seat: int
    card: str
    piece: int
    host: str = ""

    def story(self, t: Sight) -> str:
        if self.host:
            return f"{t.name(self.seat)} attaches {self.card} to {self.host}."
        return f"{t.name(self.seat)} brings {self.card} into play."


class RingGained(Fact, frozen=True):
    weight = Weight.HEADLINE
    seat: int
    card: str
    rings: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} masters {self.card}, and has {self.rings} of the five rings."


class GoldPaid(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    cost: int
    given: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        lost = f", and loses {self.given - self.cost} more" if self.given > self.cost else ""
        return f"{t.name(self.seat)} bows {listed(self.cards)} to pay {self.cost} gold{lost}."


class AbilityUsed(Fact, frozen=True):
    seat: int
    card: str
    ability: int
    from_hand: bool
    performer: str = ""
    target: str = ""
    family: int | None = None

    def story(self, t: Sight) -> str:
        by = f" with {self.performer}" if self.performer else ""
        aim = [] if self.family is None else [t.name(self.family)]
        on = "'s ".join([*aim, self.target] if self.target else aim)
        verb = "plays" if self.from_hand else "uses"
        return f"{t.name(self.seat)} {verb} {self.card}{by}{on and ' on '}{on}."


class AbilityTriggered(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    card: str
    ability: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.card} takes effect."


class Prevented(Fact, frozen=True):
    trigger: Trigger
    card: str

    def story(self, t: Sight) -> str:
        return f"{self.card} prevents {TRIGGERS[self.trigger].noun}."


class HonorChanged(Fact, frozen=True):
    seat: int
    amount: int
    honor: int
    cause: str

    def story(self, t: Sight) -> str:
        verb = "gains" if self.amount > 0 else "loses"
        return (
            f"{t.name(self.seat)} {verb} {abs(self.amount)} honor for {self.cause}, "
            f"and has {self.honor}."
        )


class CardsDrawn(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    count: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} draws {counted(self.count, 'fate card')}."


class DrawSeen(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} has drawn {listed(self.cards)}."


class HandSeen(Fact, frozen=True):
    discloses = "L5-28"
    seat: int
    family: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} sees that {t.name(self.family)} holds {listed(self.cards)}."


class CardTaken(Fact, frozen=True):
    seat: int
    card: str
    from_deck: bool

    def story(self, t: Sight) -> str:
        pile = "deck" if self.from_deck else "discards"
        return f"{t.name(self.seat)} takes {self.card} from its fate {pile}."


class CardsDiscarded(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]
    place: Pile

    def story(self, t: Sight) -> str:
        place = {"hand": "its hand", "province": "its provinces", "terrain": "the battlefield"}
        return f"{t.name(self.seat)} discards {listed(self.cards)} from {place[self.place]}."


class CardsTurned(Fact, frozen=True):
    cards: tuple[str, ...]
    how: Turned

    def story(self, t: Sight) -> str:
        how = {"sent_home": "sent home", "moved_in": "moved to the battle"}.get(self.how, self.how)
        return f"{listed(self.cards)} {'is' if len(self.cards) == 1 else 'are'} {how}."


class FigureChanged(Fact, frozen=True):
    weight = Weight.DETAIL
    cards: tuple[str, ...]
    figure: Figure
    amount: int
    until: Length

    def story(self, t: Sight) -> str:
        verb = "gets" if len(self.cards) == 1 else "get"
        change = figure_change(self.figure, self.amount)
        return f"{listed(self.cards)} {verb} {change} {LENGTHS[self.until]}."


class RuleChanged(Fact, frozen=True):
    seat: int
    rule: Rule
    amount: int
    until: Length

    def story(self, t: Sight) -> str:
        change = rule_change(self.rule, self.amount)
        return f"{t.name(self.seat)} gets {change} {LENGTHS[self.until]}."


class ControlChanged(Fact, frozen=True):
    seat: int
    card: str
    piece: int
    former: int

    def story(self, t: Sight) -> str:
        return f"{self.card} passes from {t.name(self.former)} to {t.name(self.seat)}."


class CardDestroyed(Fact, frozen=True):
    seat: int
    card: str
    piece: int
    attachments: tuple[str, ...] = ()
    dishonored: bool = False

    def story(self, t: Sight) -> str:
        shame = " in dishonor" if self.dishonored else ""
        along = f", with {listed(self.attachments)}" if self.attachments else ""
        return f"{t.name(self.seat)}'s {self.card} is destroyed{shame}{along}."


class Eliminated(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    honor: int
    provinces: int

    def story(self, t: Sight) -> str:
        why = f"its honor has sunk to {self.honor}" if self.provinces else "it has no province left"
        return f"{t.name(self.seat)} is out: {why}."
