"""Every move of the game. Which of them are legal is up to the questions that they answer."""

from typing import ClassVar

from kifu_domain.games.rising_sun.content.index import realm, statutes
from kifu_domain.games.rising_sun.state import (
    BATTLE,
    CONTROL,
    DEFENDER,
    LAST_CALLED,
    NOBODY,
    God,
    Mandate,
    Piece,
    Weapon,
)
from kifu_domain.kit import ROUND, Move, Secrecy, Sight, counted, plain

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
    return statutes(t).price("god", 0 < t[LAST_CALLED][god] < t[ROUND][None])


def joining_fee(t: Sight, seat: int) -> int:
    return 0 if seat == t[DEFENDER][None] else statutes(t).price("joining")


def for_coins(price: int) -> str:
    return f"for {counted(price, 'coin')}" if price else "for free"


def piece_words(piece: Piece) -> str:
    return "the leader" if piece == "leader" else f"a {piece}"


def _explained(label: str, text: str) -> str:
    return f"{label} ({text[0].lower()}{text[1:-1]})"


class Pick(Move, frozen=True):
    secrecy = Secrecy.SEALED
    mandate: Mandate

    def label(self, t: Sight) -> str:
        return f"Pick {self.mandate.title()}"

    def forgoes(self) -> tuple[type[Move], ...]:
        others = (kinds for mandate, kinds in _LEADS_TO.items() if mandate != self.mandate)
        return tuple(kind for kinds in others for kind in kinds)


class Enact(Move, frozen=True):
    law: str

    def label(self, t: Sight) -> str:
        label, law = f"Enact {plain(self.law)}", realm(t).laws.get(self.law)
        return f"{label}: {law.text()[:-1]}" if law else label


class BuySamurai(Move, frozen=True):
    region: str

    def label(self, t: Sight) -> str:
        return f"Buy a samurai in {plain(self.region)} {for_coins(statutes(t).price('samurai'))}"


class BuyShip(Move, frozen=True):
    region: str

    def label(self, t: Sight) -> str:
        return f"Buy a ship in {plain(self.region)} {for_coins(statutes(t).price('ship'))}"


class BuyNothing(Move, frozen=True):
    def label(self, t: Sight) -> str:
        return "Buy nothing"


class CallGod(Move, frozen=True):
    god: God

    def label(self, t: Sight) -> str:
        label = f"Call {self.god.title()} {for_coins(god_price(t, self.god))}"
        return _explained(label, GIFTS[self.god])

    def forgoes(self) -> tuple[type[Move], ...]:
        return () if self.god in ("hachiman", "fujin") else (MovePiece,)


class CallNoGod(Move, frozen=True):
    def label(self, t: Sight) -> str:
        return "Call no god"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (MovePiece,)


class MovePiece(Move, frozen=True):
    piece: Piece
    origin: str
    destination: str

    def label(self, t: Sight) -> str:
        way = f"from {plain(self.origin)} to {plain(self.destination)}"
        return f"Move {piece_words(self.piece)} {way}"


class DeclareWar(Move, frozen=True):
    region: str

    def label(self, t: Sight) -> str:
        label, worth = f"Declare war in {plain(self.region)}", realm(t).worth.get(self.region)
        controller = t[CONTROL][self.region]
        whose = "empty" if controller == NOBODY else f"{t.name(controller)}'s"
        return f"{label} ({whose}, worth {worth})" if worth else label


class JoinBattle(Move, frozen=True):
    def label(self, t: Sight) -> str:
        battle = t[BATTLE][None]
        return f"Join the battle for {battle.region}" if battle else "Join the battle"


class StayOut(Move, frozen=True):
    def label(self, t: Sight) -> str:
        return "Stay out of the battle"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Fight, Support, Commit, PlayWeapon)


class Fight(Move, frozen=True):
    secrecy = Secrecy.SEALED

    def label(self, t: Sight) -> str:
        return "Fight"


class Withdraw(Move, frozen=True):
    secrecy = Secrecy.SEALED

    def label(self, t: Sight) -> str:
        return "Withdraw"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Commit, PlayWeapon)


class Support(Move, frozen=True):
    secrecy = Secrecy.SEALED
    seat_fields: ClassVar[tuple[str, ...]] = ("ally",)
    ally: int

    def label(self, t: Sight) -> str:
        return f"Support {t.name(self.ally)}"

    def forgoes(self) -> tuple[type[Move], ...]:
        return (Commit,)


class Commit(Move, frozen=True):
    secrecy = Secrecy.SEALED
    bushido: int

    def label(self, t: Sight) -> str:
        return f"Commit bushido {self.bushido}"


class PlayWeapon(Move, frozen=True):
    weapon: Weapon

    def label(self, t: Sight) -> str:
        return _explained(f"Play {self.weapon.title()}", WEAPON_TEXTS[self.weapon])


class Pass(Move, frozen=True):
    def label(self, t: Sight) -> str:
        return "Play no weapon"


class Kill(Move, frozen=True):
    seat_fields: ClassVar[tuple[str, ...]] = ("owner",)
    owner: int
    region: str

    def label(self, t: Sight) -> str:
        return f"Kill a samurai of {t.name(self.owner)} in {plain(self.region)}"


class GiveCard(Move, frozen=True):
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
