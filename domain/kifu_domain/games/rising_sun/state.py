"""What lies on the table, and the table's options."""

from typing import Literal, get_args

from kifu_domain import kit
from kifu_domain.games.rising_sun.content import names
from kifu_domain.games.rising_sun.content.index import ActiveLaws, Index
from kifu_domain.kit import OWNER, PUBLIC, REFEREE, Datum, State, Var, Zone, options

Sight = kit.Sight[Index]
Table = kit.Table[Index]

Clan = names.Clan
Mandate = Literal["emperor", "buy", "gods", "war"]
God = names.God
Weapon = names.Weapon
Piece = Literal["samurai", "leader", "ship"]

CLANS: tuple[Clan, ...] = get_args(Clan)
MANDATES: tuple[Mandate, ...] = get_args(Mandate)
GODS: tuple[God, ...] = get_args(God)
WEAPON_KINDS: tuple[Weapon, ...] = get_args(Weapon)

NOBODY = -1

ROUNDS = options.number("rounds", 5, 1, 20, "RS-11", "How many rounds the game lasts.")
WAR_TARGETS = options.choice(
    "war_targets",
    ("reach", "strict"),
    "RS-22",
    "Whether samurai and leaders also let a clan attack where they stand and next to it.",
)
CONTROLLER_PAYS = options.switch(
    "controller_pays", False, "RS-23", "Whether a region's controller pays to join its battle too."
)
AS_WRITTEN = options.as_written("RS-22", war_targets="strict", controller_pays="true")


class Declaration(Datum, frozen=True):
    """A battle that is declared for this round."""

    region: str
    declarer: int


STATE = State()

CLAN: Var[int, Clan | None] = STATE.var("clan", None, PUBLIC)
FIRST: Var[None, int] = STATE.var("first", 0, PUBLIC)
COINS: Var[int, int] = STATE.var("coins", 0, PUBLIC)
# What the bank has taken in, less what it has paid out.
BANK: Var[None, int] = STATE.var("bank", 0, PUBLIC)
HONOR: Var[int, int] = STATE.var("honor", 0, PUBLIC)  # won in play, so without the regions
BETRAYAL_CARDS: Var[int, int] = STATE.var("betrayal_cards", 0, PUBLIC)

CONTROL: Var[str, int] = STATE.var("control", NOBODY, PUBLIC)
# By seat, the region of each piece on the map.
SAMURAI: Zone[int, str] = STATE.zone("samurai", PUBLIC)
LEADER: Zone[int, str] = STATE.zone("leader", PUBLIC)
SHIPS: Zone[int, str] = STATE.zone("ships", PUBLIC)
SPARE_SAMURAI: Var[int, int] = STATE.var("spare_samurai", 0, PUBLIC)
SPARE_SHIPS: Var[int, int] = STATE.var("spare_ships", 0, PUBLIC)
ON_MAP: dict[Piece, Zone[int, str]] = {"samurai": SAMURAI, "leader": LEADER, "ship": SHIPS}
SPARE: dict[Piece, Var[int, int]] = {"samurai": SPARE_SAMURAI, "ship": SPARE_SHIPS}

BUSHIDO_PILE: Zone[None, int] = STATE.zone("bushido_pile", REFEREE, pool="bushido")
BUSHIDO: Zone[int, int] = STATE.zone("bushido", OWNER, pool="bushido")
BUSHIDO_ASIDE: Zone[None, int] = STATE.zone("bushido_aside", PUBLIC)
WEAPON_PILE: Zone[None, Weapon] = STATE.zone("weapon_pile", REFEREE, pool="weapons")
WEAPONS: Zone[int, Weapon] = STATE.zone("weapons", OWNER, pool="weapons")
WEAPONS_ASIDE: Zone[None, Weapon] = STATE.zone("weapons_aside", PUBLIC)

# This round.
SEALED_PICK: Var[int, Mandate | None] = STATE.var("sealed_pick", None, OWNER)
PICKS: Var[None, tuple[Mandate, ...]] = STATE.var("picks", (), PUBLIC)
LAWS: Zone[None, str] = STATE.zone("laws", PUBLIC)
LAST_CALLED: Var[God, int] = STATE.var("last_called", 0, PUBLIC)  # in which round
FAVORED: Var[None, int] = STATE.var("favored", NOBODY, PUBLIC)  # Benzaiten owes it a card
DECLARED: Zone[None, Declaration] = STATE.zone("declared", PUBLIC)  # and not yet begun
VICTORIES: Var[int, int] = STATE.var("victories", 0, PUBLIC)

# This battle. A seat's side is its own if it fights, its ally's if it supports, or NOBODY.
BATTLE: Var[None, Declaration | None] = STATE.var("battle", None, PUBLIC)
DEFENDER: Var[None, int] = STATE.var("defender", NOBODY, PUBLIC)
ENTRANTS: Zone[None, int] = STATE.zone("entrants", PUBLIC)
SEALED_SIDE: Var[int, int | None] = STATE.var("sealed_side", None, OWNER)
SIDES: Var[None, tuple[int, ...]] = STATE.var("sides", (), PUBLIC)  # by seat, once shown
SEALED_CARD: Zone[int, int] = STATE.zone("sealed_card", OWNER)
SHOWN_CARD: Var[int, int] = STATE.var("shown_card", 0, PUBLIC)
WIELDED: Var[int, tuple[Weapon, ...]] = STATE.var("wielded", (), PUBLIC)  # by fighter

# The battles so far, by their number of fighters.
FOUGHT: Var[int, int] = STATE.var("fought", 0, PUBLIC)


def active_laws(t: Sight) -> ActiveLaws:
    """The figures under the laws now in force."""
    return t.content.combine_laws(t[LAWS][None])


def turn_order(t: Sight) -> list[int]:
    return t.around(t[FIRST][None])


def pay_bank(t: Table, seat: int, coins: int) -> None:
    """Pay the bank, or with a negative amount take from it."""
    t.add(COINS, seat, -coins)
    t.add(BANK, None, coins)


def some(seat: int) -> int | None:
    """A seat, or None for `NOBODY`, as facts and views hold it."""
    return None if seat == NOBODY else seat
