"""A tiny game for the kit's tests, with a variable for each audience."""

from kifu_domain import kit
from kifu_domain.kit.common import Setup
from kifu_domain.kit.step import Step

SEATS = 3
STATE = kit.State()
COINS = STATE.var("coins", 0, kit.PUBLIC)
PLAN = STATE.var("plan", "", kit.OWNER)
NOTES = STATE.var("notes", None, kit.PARTIES)
TRAP = STATE.var("trap", 0, kit.REFEREE)
PILE = STATE.zone("pile", kit.PUBLIC)
HAND = STATE.zone("hand", kit.OWNER)
DECK = STATE.zone("deck", kit.REFEREE)
ROUNDS = kit.options.number("rounds", 3, 1, 9, "T-1", "How many rounds are played.")


class Note(kit.Datum, frozen=True):
    text: str
    audience: kit.Seats


class Rang(kit.Fact, frozen=True):
    bell: str


class Wait(kit.Task, frozen=True):
    turns: int


class Wave(kit.Action, frozen=True):
    pass


class Pass(kit.Move, frozen=True):
    pass


class Spend(kit.Move, frozen=True):
    coins: int


class Discard(kit.Move, frozen=True):
    cards: tuple[int, ...] = ()
    face_up: bool = False


class Turn(kit.Question, frozen=True):
    clause, kind, answers = "T-2", "take a turn", (Pass, Spend, Discard)

    def moves(self, t, seat):
        return [Pass(), *(Spend(coins + 1) for coins in range(t[COINS][seat]))]

    def selection(self, t, seat):
        return kit.Selection(Discard(), "cards", t[HAND][seat], 1, 2) if t[HAND][seat] else None

    def why_not(self, t, seat, move):
        if type(move) is Spend and move.coins > t[COINS][seat]:
            return kit.Refusal("You have too few coins.", "T-3")
        return None


class Tiny(kit.Rules):
    name = title = summary = "tiny"
    seat_counts = range(SEATS, SEATS + 1)
    state = STATE
    options = (ROUNDS,)

    def scores(self, t):
        return [t[COINS][seat] for seat in t.seats]


RULES = Tiny()


def new_table(rules=RULES, **options):
    t = kit.Table(rules, Setup("tiny", 1, SEATS, tuple(options.items()), None, b""))
    t.key = b"key"
    return t


def end_step(t, audience=None):
    """The step that the table's edits and facts make. The next one starts empty."""
    step = Step(t.step, kit.By.SEAT, 0, Wave(), audience, t.edits, t.told)
    t.step, t.edits, t.told = t.step + 1, [], []
    return step


def contents(t):
    """All that a table or a sight shows, as plain dicts."""
    return {var: dict(t[var]) for var in t.rules.vars if t[var]}
