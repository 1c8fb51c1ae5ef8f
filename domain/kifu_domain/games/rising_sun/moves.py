"""Every move of the game. Which of them are legal is up to the questions that they answer."""

from typing import ClassVar

from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.state import God, Mandate, Piece, Sight, Weapon, active_laws
from kifu_domain.kit import ROUND, Move, Secrecy, counted, plain

GIFTS: dict[God, str] = {
    "hachiman": "Moves a samurai or the leader across one land border.",
    "fujin": "Moves a ship to another coastal region on its sea.",
    "jizo": "Gives 1 coin.",
    "benzaiten": "Draws a bushido card.",
    "daikoku": "Gives 1 honor.",
}
WEAPON_TEXTS: dict[Weapon, str] = {
    "upgrade": "+1.",
    "katana": "+2.",
    "spear": "+2 if an opponent played a 5.",
    "tanto": "If you lose, kill a samurai of the winner.",
    "yari": "If you win, kill one more samurai of a loser.",
}


def god_price(t: Sight, god: God) -> int:
    """A god that was called in an earlier round costs 1 more (RS-18)."""
    return active_laws(t).price("god", 0 < t[state.LAST_CALLED][god] < t[ROUND][None])


def joining_fee(t: Sight, seat: int) -> int:
    is_free = seat == t[state.DEFENDER][None] and not t.option(state.CONTROLLER_PAYS)
    return 0 if is_free else active_laws(t).price("joining")


def for_coins(price: int) -> str:
    return f"for {counted(price, 'coin')}" if price else "for free"


def piece_words(piece: Piece) -> str:
    return "the leader" if piece == "leader" else f"a {piece}"


def _explained(label: str, text: str) -> str:
    return f"{label} ({text[0].lower()}{text[1:-1]})"


class Pick(Move, frozen=True):
    """The secret choice of this round's mandate (RS-12)."""

    secrecy = Secrecy.SEALED
    mandate: Mandate

    def label(self, t: Sight) -> str:
        return f"Pick {self.mandate.title()}"

    def forgoes(self) -> tuple[type[Move], ...]:
        others = (kinds for mandate, kinds in _LEADS_TO.items() if mandate != self.mandate)
        return tuple(kind for kinds in others for kind in kinds)


class Enact(Move, frozen=True):
    """The Emperor's choice of a law, by its name in the pack (RS-14)."""

    law: str

    def label(self, t: Sight) -> str:
        label, law = f"Enact {plain(self.law)}", t.content.laws.get(self.law)
        return f"{label}: {law.text()[:-1]}" if law else label


class BuySamurai(Move, frozen=True):
    """The purchase of a samurai for an own or empty region (RS-17)."""

    region: str

    def label(self, t: Sight) -> str:
        return f"Buy a samurai in {plain(self.region)} {for_coins(active_laws(t).price('samurai'))}"


class BuyShip(Move, frozen=True):
    """The purchase of a ship for an own or empty coastal region (RS-17)."""

    region: str

    def label(self, t: Sight) -> str:
        return f"Buy a ship in {plain(self.region)} {for_coins(active_laws(t).price('ship'))}"


class BuyNothing(Move, frozen=True):
    """The answer that leaves Buy unused, or declines a second piece (RS-13)."""

    def label(self, t: Sight) -> str:
        return "Buy nothing"


class CallGod(Move, frozen=True):
    """A paid call to a god that nobody has called this round (RS-18)."""

    god: God

    def label(self, t: Sight) -> str:
        label = f"Call {self.god.title()} {for_coins(god_price(t, self.god))}"
        return _explained(label, GIFTS[self.god])

    def forgoes(self) -> tuple[type[Move], ...]:
        return () if self.god in ("hachiman", "fujin") else (MovePiece,)


class CallNoGod(Move, frozen=True):
    """The answer that leaves Gods unused (RS-13)."""

    def label(self, t: Sight) -> str:
        return "Call no god"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (MovePiece,)


class MovePiece(Move, frozen=True):
    """The move that Hachiman or Fujin grants (RS-20)."""

    piece: Piece
    origin: str
    destination: str

    def label(self, t: Sight) -> str:
        way = f"from {plain(self.origin)} to {plain(self.destination)}"
        return f"Move {piece_words(self.piece)} {way}"


class DeclareWar(Move, frozen=True):
    """The choice of a region for one of this round's battles (RS-21)."""

    region: str

    def label(self, t: Sight) -> str:
        label, worth = f"Declare war in {plain(self.region)}", t.content.worth.get(self.region)
        controller = t[state.CONTROL][self.region]
        whose = "empty" if controller == state.NOBODY else f"{t.name(controller)}'s"
        return f"{label} ({whose}, worth {worth})" if worth else label


class JoinBattle(Move, frozen=True):
    """Entry into another clan's battle, for the joining fee (RS-23)."""

    def label(self, t: Sight) -> str:
        battle = t[state.BATTLE][None]
        return f"Join the battle for {battle.region}" if battle else "Join the battle"


class StayOut(Move, frozen=True):
    """The answer that declines a battle and saves its fee (RS-23)."""

    def label(self, t: Sight) -> str:
        return "Stay out of the battle"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Fight, Support, Commit, PlayWeapon)


class Fight(Move, frozen=True):
    """The secret stance of a clan that plays to win the region (RS-25)."""

    secrecy = Secrecy.SEALED

    def label(self, t: Sight) -> str:
        return "Fight"


class Withdraw(Move, frozen=True):
    """The secret stance of a clan that neither wins nor loses (RS-25)."""

    secrecy = Secrecy.SEALED

    def label(self, t: Sight) -> str:
        return "Withdraw"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Commit, PlayWeapon)


class Support(Move, frozen=True):
    """The secret stance of a clan whose weapons count for an ally (RS-25)."""

    secrecy = Secrecy.SEALED
    seat_fields: ClassVar[tuple[str, ...]] = ("ally",)
    ally: int

    def label(self, t: Sight) -> str:
        return f"Support {t.name(self.ally)}"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Commit,)


class Commit(Move, frozen=True):
    """A fighter's secret bushido card, by its printed value (RS-26)."""

    secrecy = Secrecy.SEALED
    verbs = "play|bid|use|put (down|in)|go|throw|pick|choose|keep (my|your|it)"
    bushido: int

    def label(self, t: Sight) -> str:
        return f"Commit bushido {self.bushido}"


class PlayWeapon(Move, frozen=True):
    """A weapon played face up, for oneself or the clan that one supports (RS-27)."""

    verbs = "play|use"
    weapon: Weapon

    def label(self, t: Sight) -> str:
        return _explained(f"Play {self.weapon.title()}", WEAPON_TEXTS[self.weapon])


class Pass(Move, frozen=True):
    """A turn without a weapon, which does not bar playing one later (RS-27)."""

    def label(self, t: Sight) -> str:
        return "Play no weapon"


class Kill(Move, frozen=True):
    """The choice of a Tanto's or Yari's victim, anywhere on the map (RS-29)."""

    seat_fields: ClassVar[tuple[str, ...]] = ("owner",)
    owner: int
    region: str

    def label(self, t: Sight) -> str:
        return f"Kill a samurai of {t.name(self.owner)} in {plain(self.region)}"


class GiveCard(Move, frozen=True):
    """A loser's choice of the bushido card that the winner gets (RS-32)."""

    secrecy = Secrecy.PRIVATE
    bushido: int

    def label(self, t: Sight) -> str:
        return f"Give bushido {self.bushido}"


_LEADS_TO: dict[Mandate, tuple[type[Move], ...]] = {
    "emperor": (Enact,),
    "buy": (BuySamurai, BuyShip),
    "gods": (CallGod, MovePiece),
    "war": (DeclareWar,),
}
