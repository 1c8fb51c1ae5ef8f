"""Shortcuts for staging L5R positions, and plain cards to stage them with."""

from kifu_catalog import games
from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content import schema as rows
from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.games.l5r.play import pieces, turn
from kifu_domain.kit import WAITING, replace
from kifu_sim.testing import Scenario

RED, BLUE, GREEN, YELLOW = range(4)
BUNDLED = games.content_of(RULES)
INDEX = RULES.prepared(BUNDLED)
DECKS = RULES.ready_made(INDEX)
EVERY_TRAIT = ("cavalry", "courtier", "lion", "monk", "naga", "shadow", "shugenja")


def _person(name, force, chi, *traits, faction=None, cost=4, least=None):
    return rows.PersonalityRow(name, faction, force, chi, cost, 2, least, traits)


def _action(name, focus, *abilities):
    return rows.ActionRow(name, focus, abilities=abilities or (ab.Limited(()),))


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
    events=[rows.EventRow("Boon", (fx.GainHonor(1),)), rows.EventRow("Omen", (fx.GainHonor(2),))],
    followers=[
        rows.FollowerRow("Spears", 2, 0, 1, traits=("naga",)),
        rows.FollowerRow("Horse", 1, 0, 1, traits=("cavalry",)),
        rows.FollowerRow("Elite", 1, 0, 1, minimum_honor=3),
    ],
    items=[rows.ItemRow("Sword", 1, 1, 0, 1)],
    spells=[rows.SpellRow("Charm", 0, 1, abilities=(ab.Limited((fx.GainHonor(1),)),))],
    actions=[
        _action("Blank", 0),
        _action("Three", 3),
        _action("Shout", 1, ab.Open((fx.GainHonor(1),))),
        _action("Cheer", 1, ab.Battle((fx.Boost("force", 2),), ANYONE)),
        _action("Curse", 1, ab.Open((fx.Boost("chi", -2),), ANYONE)),
        _action("Slay", 1, ab.Open((fx.Destroy(),), ANYONE)),
        _action("Insult", 1, ab.Open((fx.LoseHonor(5),), FAMILY)),
        _action("Ruin", 1, ab.Open((fx.LoseHonor(5, "everyone"),))),
        _action("Sulk", 1, ab.Reaction((fx.Draw(),), to="honor_loss")),
        _action(
            "Dare",
            1,
            ab.Open((fx.Challenge((fx.LoseHonor(3),)),), v.Pick("enemy"), v.Pick("own")),
        ),
    ],
)


def deck_of(stronghold):
    return replace(DECKS["Crab"], stronghold=stronghold)


class FirstTurn(Scenario):
    """Red's first turn. Hands and provinces are empty, and both decks hold plain cards."""

    def __init__(self, *strongholds, seats=2, pack=PACK, **options):
        super().__init__(RULES, seats, pack=pack, brought=[deck_of("Keep")] * seats, **options)
        self.steps = []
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

    def put(self, seat, title, *attachments, bowed=False, dishonored=False):
        piece = pieces.enter(self.t, seat, title)
        for attachment in attachments:
            pieces.enter(self.t, seat, attachment, piece)
        if bowed:
            self.t.set(s.BOWED, piece, True)
        if dishonored:
            self.t.set(s.DISHONORED, piece, True)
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

    def begin(self, phase="actions"):
        return self.resume(turn.BeginPhase(phase))

    def pass_reactions(self):
        """Pass until no reaction window is open."""
        self.play_defaults(lambda: self.kind() != "react or pass")

    def next_turn(self):
        now = self.t.value(s.TURN)
        self.play_defaults(lambda: self.t.value(s.TURN) > now)

    def attack(self, attackers, defenders=(), defender=BLUE):
        """Declare an attack with no allies, and send units to province 1."""
        self.begin("attack").play(m.Attack(defender))
        self.play_defaults("assign units")
        self.play(send(*attackers))
        if self.t[WAITING] and self.kind() == "assign units":
            self.play(send(*defenders))
        self.play_defaults(lambda: self.kind() != "assign cavalry")
        return self

    def finish_attack(self):
        self.play_defaults(lambda: self.t.value(s.CAMPAIGN) is None)

    @property
    def honor(self):
        return tuple(RULES.scores(self.t))

    def in_play(self, *some):
        return [piece in self.t[s.CONTROLLER] for piece in some]


def send(*personalities, to=1):
    return m.Assign(tuple(m.Posting(piece, to) for piece in personalities))
