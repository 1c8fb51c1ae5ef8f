"""Everything that the story of a game can tell."""

from typing import Literal

from kifu_domain.games.l5r.content import wording
from kifu_domain.games.l5r.content.vocabulary import Figure, Length, Occasion, Rule, Trigger
from kifu_domain.games.l5r.state import Side, Sight
from kifu_domain.kit import Fact, Weight, counted, listed

Turned = Literal["bowed", "straightened", "dishonored", "restored", "sent_home", "moved_in"]
Pile = Literal["hand", "province", "terrain"]


class FamilyFounded(Fact, frozen=True):
    """A seat's stronghold entered play at set-up (L5-2)."""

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
    """A seat became active. Turns are counted across all seats, from 1."""

    weight, mark = Weight.HEADLINE, "turn"
    turn: int
    seat: int

    def story(self, t: Sight) -> str:
        return f"Turn {self.turn} is {t.name(self.seat)}'s."


class ProvincesShown(Fact, frozen=True):
    """Face-down province cards were turned up (L5-18)."""

    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} turns up {listed(self.cards)}."


class EventCame(Fact, frozen=True):
    """A province's event is about to resolve (L5-18)."""

    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{self.card} comes to pass in {t.name(self.seat)}'s lands."


class CardEntered(Fact, frozen=True):
    """A card became a piece in play. `host` is the personality that it is attached to."""

    seat: int
    card: str
    piece: int
    host: str = ""

    def story(self, t: Sight) -> str:
        if self.host:
            return f"{t.name(self.seat)} attaches {self.card} to {self.host}."
        return f"{t.name(self.seat)} brings {self.card} into play."


class RingGained(Fact, frozen=True):
    """A ring entered play. `rings` counts the elements that its family now has (L5-12)."""

    weight = Weight.HEADLINE
    seat: int
    card: str
    rings: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} masters {self.card}, and has {self.rings} of the five rings."


class GoldPaid(Fact, frozen=True):
    """Cards were bowed for a cost. What was `given` beyond it is lost (L5-22)."""

    weight = Weight.DETAIL
    seat: int
    cost: int
    given: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        lost = f", and loses {self.given - self.cost} more" if self.given > self.cost else ""
        return f"{t.name(self.seat)} bows {listed(self.cards)} to pay {self.cost} gold{lost}."


class AbilityUsed(Fact, frozen=True):
    """A seat took an action from a card (L5-28)."""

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
    """An ability took effect unasked: after its trigger, or as a terrain."""

    weight = Weight.DETAIL
    seat: int
    card: str
    ability: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)}'s {self.card} takes effect."


class Prevented(Fact, frozen=True):
    """A reaction cancelled a trigger's outcome (L5-30)."""

    trigger: Trigger
    card: str

    def story(self, t: Sight) -> str:
        return f"{self.card} prevents {wording.TRIGGERS[self.trigger].noun}."


class HonorChanged(Fact, frozen=True):
    """A family's honor moved by `amount`, to `honor`."""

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
    """The public side of a draw: how many cards."""

    weight = Weight.DETAIL
    seat: int
    count: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} draws {counted(self.count, 'fate card')}."


class DrawSeen(Fact, frozen=True):
    """The private side of a draw: which cards."""

    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} has drawn {listed(self.cards)}."


class HandSeen(Fact, frozen=True):
    """A seat looked at another family's hand. Only that seat is told."""

    discloses = "L5-28"
    seat: int
    family: int
    cards: tuple[str, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} sees that {t.name(self.family)} holds {listed(self.cards)}."


class CardTaken(Fact, frozen=True):
    """A fate card went openly to a hand, from the deck or the discards."""

    seat: int
    card: str
    from_deck: bool

    def story(self, t: Sight) -> str:
        pile = "deck" if self.from_deck else "discards"
        return f"{t.name(self.seat)} takes {self.card} from its fate {pile}."


class CardsDiscarded(Fact, frozen=True):
    """Cards went to a discard pile without being in play."""

    weight = Weight.DETAIL
    seat: int
    cards: tuple[str, ...]
    place: Pile

    def story(self, t: Sight) -> str:
        place = {"hand": "its hand", "province": "its provinces", "terrain": "the battlefield"}
        return f"{t.name(self.seat)} discards {listed(self.cards)} from {place[self.place]}."


class CardsTurned(Fact, frozen=True):
    """An effect changed the status or the place of some cards."""

    cards: tuple[str, ...]
    how: Turned

    def story(self, t: Sight) -> str:
        how = {"sent_home": "sent home", "moved_in": "moved to the battle"}.get(self.how, self.how)
        return f"{listed(self.cards)} {'is' if len(self.cards) == 1 else 'are'} {how}."


class FigureChanged(Fact, frozen=True):
    """An effect put a modifier on a stat of some cards (L5-31)."""

    weight = Weight.DETAIL
    cards: tuple[str, ...]
    figure: Figure
    amount: int
    until: Length

    def story(self, t: Sight) -> str:
        verb = "gets" if len(self.cards) == 1 else "get"
        change = wording.figure_change(self.figure, self.amount)
        return f"{listed(self.cards)} {verb} {change} {wording.LENGTHS[self.until]}."


class RuleChanged(Fact, frozen=True):
    """An effect put a modifier on one of a family's rules (L5-31)."""

    seat: int
    rule: Rule
    amount: int
    until: Length

    def story(self, t: Sight) -> str:
        change = wording.rule_change(self.rule, self.amount)
        return f"{t.name(self.seat)} gets {change} {wording.LENGTHS[self.until]}."


class ControlChanged(Fact, frozen=True):
    """A holding or a whole unit passed to `seat`."""

    seat: int
    card: str
    piece: int
    former: int

    def story(self, t: Sight) -> str:
        return f"{self.card} passes from {t.name(self.former)} to {t.name(self.seat)}."


class CardDestroyed(Fact, frozen=True):
    """A piece left play with all that was attached to it (L5-47)."""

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
    """A family lost its last province, or too much honor (L5-13)."""

    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    honor: int
    provinces: int

    def story(self, t: Sight) -> str:
        why = f"its honor has sunk to {self.honor}" if self.provinces else "it has no province left"
        return f"{t.name(self.seat)} is out: {why}."


class AttackDeclared(Fact, frozen=True):
    """The active seat named a defender (L5-32)."""

    weight, mark = Weight.HEADLINE, "battle"
    attacker: int
    defender: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.attacker)} attacks {t.name(self.defender)}."


class AlliesInvited(Fact, frozen=True):
    """A side's leader asked other families to join it (L5-33)."""

    seat: int
    invited: tuple[int, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} calls on {listed(map(t.name, self.invited))} for help."


class InvitationAnswered(Fact, frozen=True):
    """An invited family joined a leader's side, or neither (L5-33)."""

    seat: int
    leader: int | None

    def story(self, t: Sight) -> str:
        side = "neither side" if self.leader is None else t.name(self.leader)
        return f"{t.name(self.seat)} joins {side}."


class UnitsAssigned(Fact, frozen=True):
    """A seat sent units to one of the defender's provinces (L5-34)."""

    seat: int
    side: Side
    province: int
    cards: tuple[str, ...]
    force: int

    def story(self, t: Sight) -> str:
        verb = "attack" if self.side == "attack" else "defend"
        return (
            f"{t.name(self.seat)} sends {listed(self.cards)} to {verb} "
            f"province {self.province}, with force {self.force}."
        )


class BattleBegan(Fact, frozen=True):
    """A battle opened, with these forces before any action (L5-36)."""

    mark = "battle"
    defender: int
    province: int
    attack: int
    defense: int

    def story(self, t: Sight) -> str:
        return (
            f"Battle is joined at {t.name(self.defender)}'s province {self.province}: "
            f"force {self.attack} against {self.defense}."
        )


class BattleFought(Fact, frozen=True):
    """A battle's final forces and its result (L5-39, L5-40)."""

    weight, mark = Weight.HEADLINE, "outcome"
    attacker: int
    defender: int
    province: int
    attack: int
    defense: int
    strength: int
    winner: int | None
    tied: bool

    def story(self, t: Sight) -> str:
        result = "both armies are destroyed" if self.tied else "nobody wins"
        result = result if self.winner is None else f"{t.name(self.winner)} wins"
        return (
            f"At province {self.province}, {t.name(self.attacker)}'s force of {self.attack} meets "
            f"{t.name(self.defender)}'s {self.defense}: {result}."
        )


class ProvinceDestroyed(Fact, frozen=True):
    """An attack overcame a province, and `left` remain (L5-41)."""

    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    province: int
    attacker: int
    left: int
    card: str

    def story(self, t: Sight) -> str:
        held = f", with {self.card} in it" if self.card else ""
        return (
            f"{t.name(self.attacker)} destroys {t.name(self.seat)}'s province "
            f"{self.province}{held}, leaving {self.left}."
        )


class FavorAsked(Fact, frozen=True):
    """A seat bowed a personality to lobby (L5-43)."""

    seat: int
    personality: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} sends {self.personality} to ask for the Imperial Favor."


class FavorContested(Fact, frozen=True):
    """A request for the favor became a contest of honor (L5-45)."""

    seat: int
    rival: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} asks against {t.name(self.rival)}, and all compare honor."


class SupportAdded(Fact, frozen=True):
    """A seat raised its total in a contest for the favor (L5-45)."""

    weight = Weight.DETAIL
    seat: int
    card: str
    amount: int
    total: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} adds {self.amount} with {self.card}, for {self.total}."


class FavorDecided(Fact, frozen=True):
    """A request for the favor succeeded or failed (L5-44, L5-45)."""

    mark = "outcome"
    seat: int
    won: bool
    total: int
    best_other: int

    def story(self, t: Sight) -> str:
        result = "takes" if self.won else "is denied"
        return f"{t.name(self.seat)} {result} the favor, {self.total} against {self.best_other}."


class FavorLost(Fact, frozen=True):
    """The favor became unheld: `spent` by its holder (L5-46), or revoked by a card."""

    seat: int
    spent: bool

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} {'gives up' if self.spent else 'loses'} the Imperial Favor."


class Challenged(Fact, frozen=True):
    """A challenge stands and awaits its answer. The challenger comes first (L5-49)."""

    seats: tuple[int, ...]
    duelists: tuple[str, ...]

    def story(self, t: Sight) -> str:
        first, second = (f"{t.name(self.seats[n])}'s {self.duelists[n]}" for n in (0, 1))
        return f"{first} challenges {second}."


class ChallengeAnswered(Fact, frozen=True):
    """The challenged personality chose between the duel and the penalty (L5-49)."""

    seat: int
    card: str
    accepted: bool

    def story(self, t: Sight) -> str:
        return f"{self.card} {'accepts' if self.accepted else 'refuses'} the challenge."


class CardFocused(Fact, frozen=True):
    """The public side of a focus, which does not name the card (L5-50)."""

    weight = Weight.DETAIL
    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} focuses a card, face down."


class FocusShown(Fact, frozen=True):
    """A duelist's focused cards were revealed at the strike (L5-51)."""

    seat: int
    cards: tuple[str, ...]
    focus: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} shows {listed(self.cards)}, for {self.focus} focus."


class DuelFought(Fact, frozen=True):
    """A duel's totals of chi and focus, the challenger's first, and its result (L5-51)."""

    weight, mark = Weight.HEADLINE, "outcome"
    seats: tuple[int, ...]
    duelists: tuple[str, ...]
    totals: tuple[int, ...]
    winner: int | None

    def story(self, t: Sight) -> str:
        score = " and ".join(f"{self.duelists[n]} at {self.totals[n]}" for n in (0, 1))
        result = "it is a tie" if self.winner is None else f"{t.name(self.winner)} wins the duel"
        return f"The strike finds {score}: {result}."


class OrdersLeft(Fact, frozen=True):
    """A seat replaced its standing orders. Only that seat is told (L5-30)."""

    weight = Weight.DETAIL
    seat: int
    occasions: tuple[Occasion, ...]

    def story(self, t: Sight) -> str:
        passes = listed(wording.OCCASIONS[occasion] for occasion in self.occasions)
        return f"{t.name(self.seat)} will pass unasked on {passes}."
