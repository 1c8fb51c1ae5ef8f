"""Positions that a test arranges and plays move by move, with plain cards beside the pack's."""

import pytest

from kifu_catalog import games
from kifu_domain.bots import RandomBot
from kifu_domain.games.l5r import RULES, pieces, turn
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import pack_tables as rows
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.kit import WAITING, Action, Refusal, Task, replace
from kifu_sim.playout import Playout

RED, BLUE, GREEN, YELLOW = range(4)
BUNDLED = games.content_of(RULES)
LIBRARY = RULES.prepared(BUNDLED)
DECKS = RULES.ready_made(LIBRARY)
EVERY_TRAIT = ("cavalry", "courtier", "lion", "monk", "naga", "shadow", "shugenja")


def _person(name, force, chi, *traits, faction=None, cost=4, least=None):
    return rows.PersonalityRow(name, faction, force, chi, cost, 2, least, traits)


def _action(name, focus, *abilities):
    return rows.ActionRow(name, focus, abilities=abilities or (v.Limited(()),))


def with_rows(pack, **tables):
    return replace(pack, **{name: (*getattr(pack, name), *more) for name, more in tables.items()})


ANYONE, FAMILY = v.Pick("any"), v.Pick("any", "family")
PACK = with_rows(
    BUNDLED,
    strongholds=[rows.StrongholdRow("Keep", "crab", 5, 3, 5)],
    personalities=[
        _person("Soldier", 3, 2),
        _person("Champion", 6, 4),
        _person("Rider", 2, 2, "cavalry"),
        _person("Mage", 1, 3, "shugenja"),
        _person("Kinsman", 1, 1, faction="crab", cost=3),
        _person("Noble", 1, 1, cost=1, least=6),
        _person("Hero", 1, 1, "unique", cost=1),
        _person("Everyman", 2, 3, *EVERY_TRAIT),
        _person("Weakling", 2, 1, *EVERY_TRAIT),
    ],
    holdings=[rows.HoldingRow("Farm", 2, 2), rows.HoldingRow("Mine", 3, 9)],
    events=[rows.EventRow("Boon", (v.GainHonor(1),)), rows.EventRow("Omen", (v.GainHonor(2),))],
    followers=[
        rows.FollowerRow("Spears", 2, 0, 1, traits=("naga",)),
        rows.FollowerRow("Horse", 1, 0, 1, traits=("cavalry",)),
        rows.FollowerRow("Elite", 1, 0, 1, minimum_honor=3),
    ],
    items=[rows.ItemRow("Sword", 1, 1, 0, 1)],
    spells=[rows.SpellRow("Charm", 0, 1, abilities=(v.Limited((v.GainHonor(1),)),))],
    actions=[
        _action("Blank", 0),
        _action("Three", 3),
        _action("Shout", 1, v.Open((v.GainHonor(1),))),
        _action("Cheer", 1, v.Battle((v.Boost("force", 2),), ANYONE)),
        _action("Curse", 1, v.Open((v.Boost("chi", -2),), ANYONE)),
        _action("Slay", 1, v.Open((v.Destroy(),), ANYONE)),
        _action("Insult", 1, v.Open((v.LoseHonor(5),), FAMILY)),
        _action("Ruin", 1, v.Open((v.LoseHonor(5, "everyone"),))),
        _action("Sulk", 1, v.Reaction((v.Draw(),), to="honor_loss")),
        _action(
            "Dare",
            1,
            v.Open((v.Challenge((v.LoseHonor(3),)),), v.Pick("enemy"), v.Pick("own")),
        ),
    ],
)


def deck_of(stronghold):
    return replace(DECKS["Crab"], stronghold=stronghold)


class Resume(Action, frozen=True):
    """Forget what the game waited for, and go on from some tasks."""

    tasks: tuple[Task, ...]

    def perform(self, t, seat):
        for each in t.seats:
            t.unask(each)
        t.cancel(lambda task: True)
        t.then(*self.tasks)


class Staged:
    """Red's first turn. Hands and provinces are empty, and both decks hold plain cards."""

    def __init__(self, *strongholds, seats=2, pack=PACK, **options):
        texts = {name: str(value) for name, value in options.items()}
        play = Playout(RULES, pack, [RandomBot(0)] * seats, 1, texts, [deck_of("Keep")] * seats)
        self.referee, self.t, self.steps = play.referee, play.table, []
        t = self.t
        for var in RULES.state.vars.values():
            t.wipe(var)
        for seat in t.seats:
            stronghold = (*strongholds, *["Keep"] * seats)[seat]
            t.set(s.STRONGHOLD, seat, pieces.enter(t, seat, stronghold))
            t.set(s.HONOR, seat, 5)
            t.fill(s.PROVINCES, seat, (1, 2, 3, 4))
            t.fill(s.FATE_DECK, seat, ["Blank"] * 9)
            t.fill(s.DYNASTY_DECK, seat, ["Farm"] * 9)
        t.put(s.TURN, 1)

    def __getitem__(self, var):
        return self.t[var]

    # Arranging

    def put(self, seat, title, *attachments, bowed=False, dishonored=False):
        piece = pieces.enter(self.t, seat, title)
        for attachment in attachments:
            pieces.enter(self.t, seat, attachment, piece)
        for var in [s.BOWED] * bowed + [s.DISHONORED] * dishonored:
            self.t.set(var, piece, True)
        return piece

    def hold(self, seat, *titles):
        self.t.place(s.HAND, seat, *titles)

    def offer(self, seat, *titles, face_down=False):
        for province, title in enumerate(titles, start=1):
            if face_down:
                self.t.place(s.FACE_DOWN, seat, title)
                self.t.place(s.COVERED, seat, province)
            else:
                self.t.place(s.FACE_UP, (seat, province), title)

    def set_honor(self, *honors):
        for seat, honor in enumerate(honors):
            self.t.set(s.HONOR, seat, honor)

    def resume(self, *tasks):
        self.act(RED, Resume(tasks))
        return self

    def begin(self, phase="actions"):
        return self.resume(turn.BeginPhase(phase))

    # Playing

    def act(self, seat, *actions):
        for action in actions:
            self.steps.append(self.referee.act(seat, action))

    def play(self, *moves):
        """Each move is made by whoever is asked."""
        for move in moves:
            self.act(self.asked, move)

    def refused(self, move):
        """The clause that the refusal cites."""
        with pytest.raises(Refusal) as raised:
            self.referee.act(self.asked, move)
        return raised.value.clause

    def defaults(self, until):
        """Play defaults until a test holds, or a kind of question is asked."""
        for _ in range(200):
            if self.t.over or (until() if callable(until) else self.kind == until):
                return
            self.play(self.moves[0])
        raise AssertionError(f"{until} never came.")

    def settle(self):
        """Pass until no reaction window is open."""
        self.defaults(lambda: self.kind != "react or pass")

    def next_turn(self):
        now = self.t.value(s.TURN)
        self.defaults(lambda: self.t.value(s.TURN) > now)

    def attack(self, attackers, defenders=(), defender=BLUE):
        """Declare an attack with no allies, and send units to province 1."""
        self.begin("attack").play(m.Attack(defender))
        self.defaults("assign units")
        self.play(send(*attackers))
        if self.t[WAITING] and self.kind == "assign units":
            self.play(send(*defenders))
        self.defaults(lambda: self.kind != "assign cavalry")
        return self

    def finish_attack(self):
        self.defaults(lambda: self.t.value(s.CAMPAIGN) is None)

    # Looking

    @property
    def asked(self):
        (seat,) = self.t[WAITING]
        return seat

    @property
    def kind(self):
        return self.t[WAITING][self.asked][1]

    @property
    def prompt(self):
        return self.referee.prompt(self.asked)

    @property
    def moves(self):
        return list(self.prompt.moves)

    @property
    def honor(self):
        return tuple(RULES.scores(self.t))

    def in_play(self, *some):
        return [piece in self.t[s.CONTROLLER] for piece in some]

    def view(self, viewer):
        return RULES.view(self.t.seen_by(viewer))

    def facts(self, kind):
        return [fact for step in self.steps for fact, _ in step.told if isinstance(fact, kind)]


def send(*personalities, to=1):
    return m.Assign(tuple(m.Posting(piece, to) for piece in personalities))
