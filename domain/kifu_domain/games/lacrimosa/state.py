"""What lies on the table, and the numbers that the rules fix."""

from typing import Literal

from kifu_domain import kit
from kifu_domain.games.lacrimosa.cards import AnyPile, Pile
from kifu_domain.kit import OWNER, PUBLIC, REFEREE, Datum, Var, Zone

ROUNDS, PRIORITIES, HAND_SIZE, PAWNS_EACH, MARKET_ROW, SCORE_CARD_LIMIT = 4, 3, 5, 5, 3, 10
START = 0  # the space that pawns begin on

TRACK = kit.options.choice(
    "track",
    ("personal", "shared"),
    "LA-13",
    "Whether each player has a track, or all pawns share one and block each other.",
)

Perk = Literal["discount", "thrift", "income", "royalty", "lodging", "brokerage"]


class Ability(Datum, frozen=True):
    """A permanent ability (LA-19)."""

    perk: Perk
    coins: int
    pile: AnyPile = ""


STATE = kit.State()

DECK: Zone[None, str] = STATE.zone("deck", REFEREE, pool="actions")
HAND: Zone[int, str] = STATE.zone("hand", OWNER, pool="actions")
PLAN: Zone[int, str] = STATE.zone("plan", OWNER, pool="actions")  # the next to be shown is first
EXECUTED: Zone[int, str] = STATE.zone("executed", PUBLIC)
DISCARDS: Zone[int, str] = STATE.zone("discards", PUBLIC)

STACKS: dict[Pile, Zone[None, str]] = {
    "composer": STATE.zone("composers", REFEREE, pool="composers"),
    "work": STATE.zone("works", REFEREE, pool="works"),
    "patron": STATE.zone("patrons", REFEREE, pool="patrons"),
}
MARKET: Zone[Pile, str] = STATE.zone("market", PUBLIC)
AUDITIONING: Zone[None, str] = STATE.zone("auditioning", PUBLIC)
HELD: Zone[int, str] = STATE.zone("held", PUBLIC)
RETIRED: Zone[None, str] = STATE.zone("retired", PUBLIC)  # score cards that have left the game

PAWNS: Zone[int, int] = STATE.zone("pawns", PUBLIC)  # their spaces, the rearmost first
OPENED: Var[int, tuple[int, ...]] = STATE.var("opened", (), PUBLIC)
# The owner of each pawn that has reached the end, in the order that they did.
FINISHERS: Zone[None, int] = STATE.zone("finishers", PUBLIC)

COINS: Var[int, int] = STATE.var("coins", 0, PUBLIC)
SPENT: Var[int, int] = STATE.var("spent", 0, PUBLIC)
GAINED: Var[int, int] = STATE.var("gained", 0, PUBLIC)  # printed points, this round
ABILITIES: Var[int, tuple[Ability, ...]] = STATE.var("abilities", (), PUBLIC)

DRAWN_FIRST: Var[None, int] = STATE.var("drawn_first", 0, PUBLIC)
FIRST: Var[None, int] = STATE.var("first", 0, PUBLIC)
# The priority and seat whose card is being executed, if any is.
TURN: Var[None, tuple[int, int] | None] = STATE.var("turn", None, PUBLIC)
