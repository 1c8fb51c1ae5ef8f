"""The game's numbers and options, and what lies on its table. Cards go by their names."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from kifu_domain import kit
from kifu_domain.games.res_arcana.content import schema
from kifu_domain.games.res_arcana.content.goods import MOST_LIFE, Goods
from kifu_domain.games.res_arcana.content.index import Index
from kifu_domain.games.res_arcana.content.passives import reduced
from kifu_domain.kit import OWNER, PUBLIC, REFEREE, Var, Zone

Sight = kit.Sight[Index]
Table = kit.Table[Index]

BOARDS, DECKS, DECK_SIZE = schema.BOARDS, schema.DECKS, schema.DECK_SIZE
DIFFERENT_CARDS, MOST_ACTIONS = schema.DIFFERENT_CARDS, schema.MOST_ACTIONS
FIRST_DRAW, HAND_SIZE, FRONT_SIZE = 8, 5, 5
GOAL, LAST_ROUND = 10, 40
TURN_INCOME = Goods(power=1)
CHANNEL_COST, CHANNEL_GAIN = Goods(gold=2), Goods(power=1)

MAGES = kit.options.choice(
    "mages", ("random", "choose"), "RA-2", "Whether mages and decks go by lot or by choice."
)
ACTIVATION = kit.options.choice(
    "activation",
    ("once-a-turn", "unlimited"),
    "RA-15",
    "How often a card that prints no limit can be activated.",
)
REFILL_HAND = kit.options.switch(
    "refill_hand", True, "RA-24", "Whether hands are drawn up to 5 when a round ends."
)
FINISH = kit.options.choice(
    "finish",
    ("round", "instant"),
    "RA-28",
    "Whether the round is played out once someone reaches 10 points.",
)
FIRST_PLAYER = kit.options.choice(
    "first_player", ("fixed", "by-lot"), "RA-23", "Whether a new lot says who starts each round."
)
AS_WRITTEN = kit.options.as_written("RA-28", finish="instant", refill_hand="false")

_P = TypeVar("_P")

STATE = kit.State()

MAGE: Var[int, str] = STATE.var("mage", "", PUBLIC)
DECK_NAME: Var[int, str] = STATE.var("deck_name", "", PUBLIC)
STOCK: Var[int, Goods] = STATE.var("stock", Goods(life=MOST_LIFE), PUBLIC)
PRINTED: Var[int, int] = STATE.var("printed", 0, PUBLIC)
POINTS: Var[int, int] = STATE.var("points", 0, PUBLIC)  # of all kinds that count so far
REACHED: Var[None, tuple[int, ...]] = STATE.var("reached", (), PUBLIC)  # 10 points, in order

ART_DECK: Zone[None, str] = STATE.zone("art_deck", REFEREE, pool="art")
ROW: Zone[None, str] = STATE.zone("row", PUBLIC)
DECK: Zone[int, str] = STATE.zone("deck", REFEREE, pool="own", personal=True)
HAND: Zone[int, str] = STATE.zone("hand", OWNER, pool="own", personal=True)
# The part of the hand that came from the central row this turn, and has to wait (RA-18).
BOUGHT: Zone[int, str] = STATE.zone("bought", PUBLIC)
# The reserve has two parts: cards that were never played, and those that everyone saw played.
RESERVE: Zone[int, str] = STATE.zone("reserve", OWNER, pool="own", personal=True)
RETIRED: Zone[int, str] = STATE.zone("retired", PUBLIC)
OPENER: Zone[int, str] = STATE.zone("opener", OWNER)
FRONT: Zone[int, str] = STATE.zone("front", PUBLIC)
CONVERTED: Zone[int, str] = STATE.zone("converted", PUBLIC)
OWN_ZONES = (DECK, HAND, BOUGHT, RESERVE, RETIRED, OPENER, FRONT, CONVERTED)

FIRST: Var[None, int] = STATE.var("first", 0, PUBLIC)
# With `first_player=by-lot`, who started the first round.
FIRST_AT_START: Var[None, int] = STATE.var("first_at_start", 0, PUBLIC)
ACTIVE: Var[None, int | None] = STATE.var("active", None, PUBLIC)
# What the active seat has done, or may still do, this turn.
ACTIONS: Var[None, int] = STATE.var("actions", 0, PUBLIC)
PLAYS_LEFT: Var[None, int] = STATE.var("plays_left", 0, PUBLIC)
USES: Var[str, int] = STATE.var("uses", 0, PUBLIC)  # by card or mage; copies share a count
CHANNELLED: Var[None, bool] = STATE.var("channelled", False, PUBLIC)


def gain(t: Table, seat: int, goods: Goods) -> Goods:
    """Add to a seat's stock, and give what fitted."""
    before = t[STOCK][seat]
    total = before + goods
    after = total.capped()
    t.set(STOCK, seat, after)
    return goods if after is total else after - before


def pay(t: Table, seat: int, cost: Goods) -> None:
    t.set(STOCK, seat, t[STOCK][seat] - cost)


def lose(t: Table, seat: int, goods: Goods) -> Goods:
    """Take as much of some goods as a seat has, and give what was taken."""
    before = t[STOCK][seat]
    pay(t, seat, goods)
    return before - t[STOCK][seat]


def in_force(t: Sight, seat: int, by_owner: Mapping[str, Sequence[_P]]) -> list[_P]:
    """The passives of one kind that a seat's mage and front line have."""
    owners = (t[MAGE][seat], *t[FRONT][seat])
    return [passive for name in owners if name in by_owner for passive in by_owner[name]]


def cost_of(t: Sight, seat: int, name: str) -> Goods:
    """What a seat pays to play a card (RA-11)."""
    card = t.content.cards[name]
    return reduced(card.cost, card.kind, in_force(t, seat, t.content.discounts))


def price_of(t: Sight, seat: int, name: str) -> Goods:
    """What a seat pays to buy a card (RA-18)."""
    card = t.content.cards[name]
    return reduced(card.price, card.kind, in_force(t, seat, t.content.bargains))


def allowance(t: Sight, name: str) -> int:
    """How often one copy of a card can be activated in a turn (RA-15)."""
    unprinted = MOST_ACTIONS if t.option(ACTIVATION) == "unlimited" else 1
    return t.content.cards[name].uses or unprinted
