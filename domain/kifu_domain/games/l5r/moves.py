"""The answers that a seat can give. Pieces go by their numbers, and 0 is none."""

from textwrap import shorten
from typing import Literal

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.abilities import Usable, ability_text
from kifu_domain.games.l5r.content.picked_effects import Kind, PickedEffect, Until
from kifu_domain.games.l5r.state import Sight, named
from kifu_domain.kit import Datum, Move, Secrecy, listed, plain

FavorUse = Literal["draw", "restore", "send_home", "prevent"]


def _aimed(t: Sight, title: str, move: "Play | Use") -> str:
    """With whom and on what, and which action if the card has several."""
    by = f" with {named(t, move.performer)}" if move.performer else ""
    on = f" on {named(t, move.target)}" if move.target else ""
    on = on if move.family is None else f" on {t.name(move.family)}"
    abilities = t.content.cards[title].abilities if title in t.content.cards else ()
    actions = {place: each for place, each in enumerate(abilities) if isinstance(each, Usable)}
    if len(actions) > 1 and move.ability in actions:
        return f"{by}{on} ({ability_text(actions[move.ability])})"
    return by + on


class Pass(Move, frozen=True):
    """Declines to act, react, buy or take a card."""

    def label(self, t: Sight) -> str:
        return "Pass"


class Play(Move, frozen=True):
    """Takes an action from a card in hand (L5-28)."""

    seat_fields = ("family",)
    card: str
    ability: int = 0
    performer: int = 0
    target: int = 0
    family: int | None = None

    def label(self, t: Sight) -> str:
        return f"Play {self.card}{_aimed(t, self.card, self)}"


class Use(Move, frozen=True):
    """Takes an action from a card in play (L5-28)."""

    seat_fields = ("family",)
    piece: int
    ability: int = 0
    performer: int = 0
    target: int = 0
    family: int | None = None

    def label(self, t: Sight) -> str:
        return f"Use {named(t, self.piece)}{_aimed(t, t[s.TITLE][self.piece], self)}"


class Equip(Move, frozen=True):
    """Buys a follower, item or spell from the hand for a personality (L5-27)."""

    card: str
    personality: int

    def label(self, t: Sight) -> str:
        return f"Attach {self.card} to {named(t, self.personality)}"


class PlayRing(Move, frozen=True):
    """Puts a ring whose feat is done into play (L5-12)."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Put {self.card} into play"


class PayGold(Move, frozen=True):
    """Names the cards to bow for a cost (L5-22)."""

    pieces: tuple[int, ...]

    def label(self, t: Sight) -> str:
        return f"Bow {listed(named(t, piece) for piece in self.pieces)}"


class Take(Move, frozen=True):
    """Picks the card that a search of the fate deck finds."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Take {self.card}"


class Lobby(Move, frozen=True):
    """Asks for the Imperial Favor (L5-43)."""

    personality: int

    def label(self, t: Sight) -> str:
        return f"Bow {named(t, self.personality)} to ask for the Imperial Favor"


class Plead(Move, frozen=True):
    """Adds a personality's honor in a contest for the favor (L5-45)."""

    personality: int

    def label(self, t: Sight) -> str:
        return f"Bow {named(t, self.personality)} to add its personal honor"


class Gift(Move, frozen=True):
    """Adds a fate card's focus in a contest for the favor (L5-45)."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Discard {self.card} to add its focus"


class UseFavor(Move, frozen=True):
    """Spends the Imperial Favor on one of its four powers (L5-46)."""

    use: FavorUse
    target: int = 0

    def label(self, t: Sight) -> str:
        purpose = {
            "draw": "draw a fate card",
            "restore": f"restore {named(t, self.target)}",
            "send_home": f"send {named(t, self.target)} home bowed",
            "prevent": "prevent the loss of honor",
        }
        return f"Give up the Imperial Favor to {purpose[self.use]}"


class Attack(Move, frozen=True):
    """Declares this turn's attack (L5-32)."""

    seat_fields = ("defender",)
    defender: int

    def label(self, t: Sight) -> str:
        return f"Attack {t.name(self.defender)}"


class StayHome(Move, frozen=True):
    """Skips the attack phase (L5-32)."""

    def label(self, t: Sight) -> str:
        return "Do not attack"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Invite, Assign)


class Invite(Move, frozen=True):
    """Names the families that may join a leader's side (L5-33)."""

    seats: tuple[int, ...]

    def label(self, t: Sight) -> str:
        return f"Invite {listed(map(t.name, self.seats), empty='no allies')}"


class Ally(Move, frozen=True):
    """Accepts an invitation to one side of an attack (L5-33)."""

    seat_fields = ("leader",)
    leader: int

    def label(self, t: Sight) -> str:
        return f"Join {t.name(self.leader)}, promising to send a unit"


class StayOut(Move, frozen=True):
    """Declines every invitation to an attack (L5-33)."""

    def label(self, t: Sight) -> str:
        return "Join neither side"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Assign,)


class Posting(Datum, frozen=True):
    """One unit of an assignment, and the defender's province that it goes to."""

    personality: int
    province: int

    def label(self, t: Sight) -> str:
        return f"{named(t, self.personality)} to province {self.province}"


class Assign(Move, frozen=True):
    """Sends units to the defender's provinces (L5-34)."""

    postings: tuple[Posting, ...]

    def label(self, t: Sight) -> str:
        groups: dict[int, list[str]] = {}
        for posting in self.postings:
            groups.setdefault(posting.province, []).append(named(t, posting.personality))
        sent = [f"{listed(names)} to province {at}" for at, names in sorted(groups.items())]
        return f"Send {'; '.join(sent) or 'no units'}"


class Fight(Move, frozen=True):
    """Chooses the attack's next battle (L5-36)."""

    province: int

    def label(self, t: Sight) -> str:
        return f"Fight at province {self.province}"


class AcceptDuel(Move, frozen=True):
    """Answers a challenge by dueling (L5-49)."""

    def label(self, t: Sight) -> str:
        return "Accept the challenge"


class RefuseDuel(Move, frozen=True):
    """Answers a challenge by suffering its penalty (L5-49)."""

    def label(self, t: Sight) -> str:
        return "Refuse the challenge"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Focus, Strike)


class Focus(Move, frozen=True):
    """Lays a fate card face down on one's duelist (L5-50)."""

    secrecy = Secrecy.SEALED
    card: str

    def label(self, t: Sight) -> str:
        return f"Focus {self.card}"


class Strike(Move, frozen=True):
    """Ends the focusing, so that the duel is decided (L5-51)."""

    def label(self, t: Sight) -> str:
        return "Strike"


class Recruit(Move, frozen=True):
    """Buys a province's card. `for_honor` pays in full to gain its personal honor (L5-26)."""

    province: int
    card: str
    for_honor: bool = False

    def label(self, t: Sight) -> str:
        terms = ", at full cost to gain its honor" if self.for_honor else ""
        return f"Buy {self.card} from province {self.province}{terms}"


class Dismiss(Move, frozen=True):
    """Discards a province's face-up card, for a new one face down (L5-20)."""

    province: int
    card: str

    def label(self, t: Sight) -> str:
        return f"Discard {self.card} from province {self.province}"


class Shed(Move, frozen=True):
    """Discards down to the hand limit (L5-21)."""

    cards: tuple[str, ...]

    def label(self, t: Sight) -> str:
        return f"Discard {listed(self.cards)}"


class PlayByHand(Move, frozen=True):
    """Begins to carry out a part of a printed text: a piece's, or a card's in hand (L5-53)."""

    card: str
    piece: int = 0
    part: int = 0

    def label(self, t: Sight) -> str:
        card = t.content.cards.get(self.card)
        if card and card.kind == "ring" and not self.piece:
            return f"Put {self.card} into play by hand"
        texts = dict(enumerate(part.text for part in card.printed_parts)) if card else {}
        text = shorten(plain(texts.get(self.part, "")), 60, placeholder="…")
        verb = f"Use {named(t, self.piece)}" if self.piece else f"Play {self.card}"
        return f"{verb} by hand ({text.removesuffix('.')})"


class PickEffect(Move, frozen=True):
    """Picks a kind of effect, or repeats one with its next detail filled in (L5-54)."""

    kind: Kind
    choice: str = ""
    amount: int = 0
    until: Until = ""
    pieces: tuple[int, ...] = ()
    seats: tuple[int, ...] = ()

    @classmethod
    def of(cls, e: PickedEffect) -> "PickEffect":
        return cls(e.kind, e.choice, e.amount, e.until, e.pieces, e.seats)

    @property
    def effect(self) -> PickedEffect:
        details = (self.choice, self.amount, self.until)
        return PickedEffect(self.kind, *details, self.pieces, self.seats)

    def label(self, t: Sight) -> str:
        return f"Pick: {s.picked_words(t, self.effect)}"


class DropEffect(Move, frozen=True):
    """Takes back the effect that is being filled in, or else the last one picked (L5-54)."""

    def label(self, t: Sight) -> str:
        return "Take back the latest effect"


class ProposeEffects(Move, frozen=True):
    """Puts the effects that were picked to the rivals (L5-55)."""

    def label(self, t: Sight) -> str:
        return "Propose it to your rivals"


class WithdrawCard(Move, frozen=True):
    """Gives up playing a card by hand (L5-56)."""

    def label(self, t: Sight) -> str:
        return "Withdraw the card"


class AcceptEffects(Move, frozen=True):
    """Agrees that a rival's proposal is what its card says (L5-55)."""

    def label(self, t: Sight) -> str:
        return "Accept: that is what the card says"


class ObjectToEffects(Move, frozen=True):
    """Cancels a rival's proposal (L5-56)."""

    def label(self, t: Sight) -> str:
        return "Object, which cancels it"


PASS = Pass()
