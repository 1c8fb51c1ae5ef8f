"""What lies on the table.

A card out of play is just its title, so a hidden one cannot be followed. A card that enters play
becomes a piece, with a number from 1 that is never used again.
"""

from functools import cache
from typing import Literal

from kifu_domain import kit
from kifu_domain.games.l5r.content.index import Card, Index
from kifu_domain.games.l5r.content.picked_effects import PickedEffect, words_of
from kifu_domain.games.l5r.content.vocabulary import Length, Occasion, Trigger
from kifu_domain.kit import OWNER, PUBLIC, REFEREE, Datum, Var, Zone

Sight = kit.Sight[Index]
Table = kit.Table[Index]

Side = Literal["attack", "defense"]
TurnPhase = Literal["straighten", "events", "actions", "attack", "dynasty", "end"]
Origin = Literal["hand", "piece", "ring", "event", "terrain"]  # of a text that is played by hand
NOBODY = -1
INTERRUPT = "interrupt"  # the moment at which a rival's proposal waits for an answer (L5-57)

HAND_LIMIT = kit.options.limit(
    "hand_limit", 0, 99, "L5-21", "The hand size to discard down to at the end of your turn."
)
FAVOR_REQUESTS = kit.options.choice(
    "favor_requests", ("once-a-turn", "unlimited"), "L5-43", "How often you may ask for the favor."
)
AS_WRITTEN = kit.options.as_written("L5-43", favor_requests="unlimited")
MAX_TURNS = kit.options.number(
    "max_turns", 400, 1, 10_000, "L5-15", "Turns after which the highest family honor wins."
)
BY_HAND = kit.options.Option(
    "by_hand",
    "false",
    "L5-52",
    "Whether players carry out the printed text of cards that have no ability, by agreement.",
    {"true": True, "false": False},
    shared_version=2,
    bars_bots=True,
)


class Modifier(Datum, frozen=True):
    """A change to a piece's stat or a family's rule, and the card that made it."""

    what: str
    amount: int
    until: Length
    card: str


class Happening(Datum, frozen=True):
    """A public trigger: whose it is, and the piece or amount that it is about."""

    trigger: Trigger
    seat: int
    piece: int = 0
    amount: int = 0
    prevented: bool = False


class Source(Datum, frozen=True):
    """Who uses which card, and all that its effects can point at. A piece of 0 is none."""

    seat: int
    card: str
    piece: int = 0
    performer: int = 0
    target: int = 0
    family: int = NOBODY  # the target, or its controller
    subject: int = 0  # of the trigger
    subject_family: int = NOBODY


class Campaign(Datum, frozen=True):
    """The attack in progress, by the seats that lead its two sides (L5-32)."""

    attacker: int
    defender: int

    def leader(self, side: Side) -> int:
        return self.attacker if side == "attack" else self.defender


class Duel(Datum, frozen=True):
    """The duel in progress, and the card that began it. The challenger comes first."""

    card: str
    seats: tuple[int, ...]
    duelists: tuple[int, ...]


class LaidTerrain(Datum, frozen=True):
    """The terrain that waits on the current battle, and who played it (L5-37)."""

    seat: int
    card: str
    ability: int


class ByHandPlay(Datum, frozen=True):
    """A printed text that a seat is carrying out, and the effects picked so far (L5-54)."""

    seat: int
    card: str
    origin: Origin
    moment: str = ""  # at which the seat chose to play it, if it did
    piece: int = 0
    part: int = 0  # of the card's text
    effects: tuple[PickedEffect, ...] = ()
    picks: int = 0
    interruption: Literal["", "answered", "negated"] = ""

    @property
    def is_from_hand(self) -> bool:
        return self.origin in ("hand", "ring")

    @property
    def is_reaction(self) -> bool:
        return self.moment not in ("", "own_phase", "other_phase", "battle")


STATE = kit.State()

TURN: Var[None, int] = STATE.var("turn", 0, PUBLIC)
FIRST: Var[None, int] = STATE.var("first", 0, PUBLIC)
ACTIVE: Var[None, int] = STATE.var("active", 0, PUBLIC)
TURN_PHASE: Var[None, TurnPhase] = STATE.var("turn_phase", "straighten", PUBLIC)

# By seat.
STRONGHOLD: Var[int, int] = STATE.var("stronghold", 0, PUBLIC)
HONOR: Var[int, int] = STATE.var("honor", 0, PUBLIC)
OUT: Var[int, bool] = STATE.var("out", False, PUBLIC)
ALTERED: Var[int, tuple[Modifier, ...]] = STATE.var("altered", (), PUBLIC)
DEEDS: Var[tuple[int, str], int] = STATE.var("deeds", 0, PUBLIC)
ORDERS: Var[int, tuple[Occasion, ...]] = STATE.var("orders", (), OWNER)

FATE_DECK: Zone[int, str] = STATE.zone("fate_deck", REFEREE, pool="fate", personal=True)
HAND: Zone[int, str] = STATE.zone("hand", OWNER, pool="fate", personal=True)
FOCUSED: Zone[int, str] = STATE.zone("focused", OWNER, pool="fate", personal=True)
SEARCHED: Zone[int, str] = STATE.zone("searched", OWNER, pool="fate", personal=True)
PLAYED: Zone[int, str] = STATE.zone("played", PUBLIC)  # shown, and not yet done with
FATE_DISCARDS: Zone[int, str] = STATE.zone("fate_discards", PUBLIC)
DYNASTY_DECK: Zone[int, str] = STATE.zone("dynasty_deck", REFEREE, pool="dynasty", personal=True)
FACE_DOWN: Zone[int, str] = STATE.zone("face_down", REFEREE, pool="dynasty", personal=True)
DYNASTY_DISCARDS: Zone[int, str] = STATE.zone("dynasty_discards", PUBLIC)
HONORED_DEAD: Zone[int, str] = STATE.zone("honored_dead", PUBLIC)
DISHONORED_DEAD: Zone[int, str] = STATE.zone("dishonored_dead", PUBLIC)
REMOVED: Zone[int, str] = STATE.zone("removed", REFEREE)
PILES = (
    *(FATE_DECK, HAND, FOCUSED, SEARCHED, PLAYED, FATE_DISCARDS),
    *(DYNASTY_DECK, FACE_DOWN, DYNASTY_DISCARDS, HONORED_DEAD, DISHONORED_DEAD),
)

# Provinces are numbered from 1, left to right. `COVERED` says where each face-down card lies.
PROVINCES: Zone[int, int] = STATE.zone("provinces", PUBLIC)
COVERED: Zone[int, int] = STATE.zone("covered", PUBLIC)
FACE_UP: Zone[tuple[int, int], str] = STATE.zone("face_up", PUBLIC)  # by seat and province

# The pieces that each seat controls. Its estate is its stronghold, holdings and rings.
PEOPLE: Zone[int, int] = STATE.zone("people", PUBLIC)
ESTATE: Zone[int, int] = STATE.zone("estate", PUBLIC)

# By piece. A title and an owner are kept for good, so that old moves can still be told.
LAST_PIECE: Var[None, int] = STATE.var("last_piece", 0, PUBLIC)
TITLE: Var[int, str] = STATE.var("title", "", PUBLIC)
OWNED_BY: Var[int, int] = STATE.var("owned_by", NOBODY, PUBLIC)
CONTROLLER: Var[int, int] = STATE.var("controller", NOBODY, PUBLIC)  # only while in play
LENT_BY: Var[int, int] = STATE.var("lent_by", NOBODY, PUBLIC)  # who gets it back after the turn
HOST: Var[int, int] = STATE.var("host", 0, PUBLIC)
ATTACHED: Zone[int, int] = STATE.zone("attached", PUBLIC)
BOWED: Var[int, bool] = STATE.var("bowed", False, PUBLIC)
DISHONORED: Var[int, bool] = STATE.var("dishonored", False, PUBLIC)
MODIFIERS: Var[int, tuple[Modifier, ...]] = STATE.var("modifiers", (), PUBLIC)
USED: Var[int, tuple[int, ...]] = STATE.var("used", (), PUBLIC)  # abilities, this turn
# The pieces that watch each stat, rule or trigger.
WATCHERS: Zone[str, int] = STATE.zone("watchers", PUBLIC)

FAVOR: Var[None, int] = STATE.var("favor", NOBODY, PUBLIC)
LOBBIED: Var[None, bool] = STATE.var("lobbied", False, PUBLIC)
SUPPORT: Var[int, int] = STATE.var("support", 0, PUBLIC)  # by seat, while the favor is contested

CAMPAIGN: Var[None, Campaign | None] = STATE.var("campaign", None, PUBLIC)
INVITED: Var[Side, tuple[int, ...]] = STATE.var("invited", (), PUBLIC)
SIDE: Var[int, Side | None] = STATE.var("side", None, PUBLIC)
HELPED: Var[int, bool] = STATE.var("helped", False, PUBLIC)
ASSIGNED: Var[int, int] = STATE.var("assigned", 0, PUBLIC)  # a personality's province
BATTLEFIELD: Var[None, int] = STATE.var("battlefield", 0, PUBLIC)
TERRAIN: Var[None, LaidTerrain | None] = STATE.var("terrain", None, PUBLIC)
DUEL: Var[None, Duel | None] = STATE.var("duel", None, PUBLIC)
# What can be reacted to. The last is the innermost.
PENDING: Zone[None, Happening] = STATE.zone("pending", PUBLIC)
# The cards that are being played by hand. Each interrupts the one before it.
BY_HAND_PLAYS: Zone[None, ByHandPlay] = STATE.zone("by_hand_plays", PUBLIC)
# By seat and title, how often it was cancelled this turn.
BY_HAND_TRIES: Var[tuple[int, str], int] = STATE.var("by_hand_tries", 0, PUBLIC)


def printed(t: Sight, title: str) -> Card:
    return t.content.cards[title]


def card_of(t: Sight, piece: int) -> Card:
    return t.content.cards[t[TITLE][piece]]


def named(t: Sight, piece: int) -> str:
    """A piece as a menu shows it."""
    return f"{t[TITLE][piece] or 'card'} #{piece}"


def picked_words(t: Sight, *effects: PickedEffect) -> str:
    each = (words_of(effect, lambda piece: named(t, piece), t.name) for effect in effects)
    return "; ".join(each) or "no effect"


def living(t: Sight, first: int = 0) -> tuple[int, ...]:
    """The seats still in the game, clockwise from `first`."""
    out = t[OUT]
    return _living(len(t.seats), first, *out) if out else _living(len(t.seats), first)


@cache
def _living(seats: int, first: int, *out: int) -> tuple[int, ...]:
    return tuple([n % seats for n in range(first, first + seats) if n % seats not in out])


def unit(t: Sight, personality: int) -> tuple[int, ...]:
    return (personality, *t[ATTACHED][personality])


def controlled(t: Sight, seat: int) -> list[int]:
    """Every piece that a seat controls."""
    people, attached = t[PEOPLE][seat], t[ATTACHED].get
    pieces = [*t[ESTATE][seat], *people]
    for host in people:
        pieces += attached(host, ())
    return pieces


def army(t: Sight, side: Side, province: int) -> list[int]:
    """The personalities that one side has at a province."""
    sides, controller = t[SIDE], t[CONTROLLER]
    at = t[ASSIGNED].items()
    return sorted([p for p, where in at if where == province and sides[controller[p]] == side])


def other_side(side: Side) -> Side:
    return "defense" if side == "attack" else "attack"
