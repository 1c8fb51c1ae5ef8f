"""What lies on the table, and the numbers that the rules fix."""

from kifu_domain import kit
from kifu_domain.games.lacrimosa.content import schema, terms
from kifu_domain.games.lacrimosa.content.index import Index
from kifu_domain.kit import OWNER, PUBLIC, REFEREE, Datum, Var, Zone

Sight = kit.Sight[Index]
Table = kit.Table[Index]

ROUNDS, PRIORITIES, PAWNS_EACH, SCORE_CARD_LIMIT = 4, 3, 5, 10
HAND_SIZE, MARKET_ROW = schema.HAND_SIZE, schema.MARKET_ROW
START = 0  # the space that pawns begin on

TRACK = kit.options.choice(
    "track",
    ("personal", "shared"),
    "LA-13",
    "Whether each player has a track, or all pawns share one and block each other.",
)

Perk = terms.Perk


class Ability(Datum, frozen=True):
    """A permanent ability (LA-19)."""

    perk: Perk
    coins: int
    pile: terms.AnyPile = ""


STATE = kit.State()

DECK: Zone[None, str] = STATE.zone("deck", REFEREE, pool="actions")
HAND: Zone[int, str] = STATE.zone("hand", OWNER, pool="actions")
PLAN: Zone[int, str] = STATE.zone("plan", OWNER, pool="actions")  # the next to be shown is first
EXECUTED: Zone[int, str] = STATE.zone("executed", PUBLIC)
DISCARDS: Zone[int, str] = STATE.zone("discards", PUBLIC)

STACKS: dict[terms.Pile, Zone[None, str]] = {
    "composer": STATE.zone("composers", REFEREE, pool="composers"),
    "work": STATE.zone("works", REFEREE, pool="works"),
    "patron": STATE.zone("patrons", REFEREE, pool="patrons"),
}
MARKET: Zone[terms.Pile, str] = STATE.zone("market", PUBLIC)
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


def perk_of(t: Sight, seat: int, perk: Perk, pile: str = "") -> int:
    """The coins that a seat's abilities of one kind add up to."""
    total = 0
    for ability in t[ABILITIES][seat]:
        if ability.perk == perk and ability.pile in ("", pile):
            total += ability.coins
    return total


def cost_of(t: Sight, seat: int, card: schema.ActionCard) -> int:
    """What a seat pays to carry out an action card (LA-7)."""
    return card.cost and max(0, card.cost - perk_of(t, seat, "thrift"))


def price_of(t: Sight, seat: int, card: schema.ScoreCard, rebate: int = 0) -> int:
    """What a seat pays for a card in the market (LA-8)."""
    return max(0, card.price - rebate - perk_of(t, seat, "discount", card.pile))
