"""The effects that a player picks from to carry a printed text out, and their words (L5-54)."""

from collections.abc import Callable
from typing import Literal, NamedTuple, cast, get_args

from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.games.l5r.content import wording
from kifu_domain.kit import Datum, counted, listed

Kind = Literal[
    "force", "chi", "personal_honor", "gold", "cavalry", "bow", "straighten", "destroy",
    "dishonor", "restore", "send_home", "join_battle", "take_control", "duel", "bloodless_duel",
    "create", "gain_honor", "lose_honor", "draw", "discard", "spy", "raid", "alter", "search",
    "recall", "revive", "survey", "clear_terrain", "revoke_favor", "prevent", "negate", "pay",
]  # fmt: skip
Until = Literal["", "turn", "battle", "game"]


class PickedEffect(Datum, frozen=True):
    """An effect with its details and targets. One that is still to be picked is empty or 0."""

    kind: Kind
    choice: str = ""  # a rule, a kind of card, a token, or what refusing a duel brings
    amount: int = 0
    until: Until = ""
    pieces: tuple[int, ...] = ()
    seats: tuple[int, ...] = ()


class Form(NamedTuple):
    """A kind of effect's words, with a blank for each thing to pick, and what can fill them."""

    words: str
    card_kinds: tuple[str, ...] = ()
    amounts: tuple[int, ...] = ()
    choices: tuple[str, ...] = ()

    def has(self, blank: str) -> bool:
        return f"{{{blank}}}" in self.words


_COUNTS = tuple(range(1, 11))
_CHANGES = (*_COUNTS, *(-count for count in _COUNTS))
_PEOPLE = ("personality",)
_DESTRUCTIBLE = ("personality", "follower", "item", "spell", "holding", "ring")
_BOWABLE = (*_DESTRUCTIBLE, "stronghold")
_BOOST = "give {pieces} {amount} {until}"
_RULES = tuple(rule for rule in get_args(v.Rule) if rule not in ("provinces", "starting_hand"))
REFUSALS: dict[str, fx.Effects] = {
    "nothing": (),
    "bow": (fx.Bow(),),
    "dishonor": (fx.Dishonor(),),
    "destroy": (fx.Destroy(),),
    **{f"lose {count}": (fx.LoseHonor(count),) for count in _COUNTS},
}
DUELS: tuple[Kind, ...] = ("duel", "bloodless_duel")

FORMS: dict[Kind, Form] = {
    "force": Form(_BOOST, ("personality", "follower"), _CHANGES),
    "chi": Form(_BOOST, _PEOPLE, _CHANGES),
    "personal_honor": Form(_BOOST, _PEOPLE, _CHANGES),
    "gold": Form(_BOOST, ("holding",), _CHANGES),
    "cavalry": Form(_BOOST, ("personality", "follower"), (1, -1)),
    "bow": Form("bow {pieces}", _BOWABLE),
    "straighten": Form("straighten {pieces}", _BOWABLE),
    "destroy": Form("destroy {pieces}", _DESTRUCTIBLE),
    "dishonor": Form("dishonor {pieces}", _PEOPLE),
    "restore": Form("restore {pieces} to honor", _PEOPLE),
    "send_home": Form("send {pieces} home", _PEOPLE),
    "join_battle": Form("move {pieces} to the battle", _PEOPLE),
    "take_control": Form("take control of {pieces} {until}", ("personality", "holding")),
    "duel": Form("duel to the death between {pieces}{choice}", _PEOPLE, (), (*REFUSALS,)),
    "bloodless_duel": Form(
        "duel with no death between {pieces}{choice}", _PEOPLE, (), (*REFUSALS,)
    ),
    "create": Form("create a {choice} token", _PEOPLE),
    "gain_honor": Form("give {seats} {amount} honor", amounts=_COUNTS),
    "lose_honor": Form("make {seats} lose {amount} honor", amounts=_COUNTS),
    "draw": Form("let {seats} draw {amount}", amounts=_COUNTS),
    "discard": Form("make {seats} discard {amount} at random", amounts=_COUNTS),
    "spy": Form("look at the hand of {seats}"),
    "raid": Form("discard the face-up province cards of {seats}"),
    "alter": Form("give {seats} {choice} {until}", amounts=_CHANGES, choices=_RULES),
    "search": Form("search the fate deck for one {choice}", choices=get_args(v.FateKind)),
    "recall": Form("take back the latest discarded {choice}", choices=get_args(v.FateKind)),
    "revive": Form("return the latest of the honorably dead, bowed"),
    "survey": Form("turn up one's own face-down province cards"),
    "clear_terrain": Form("discard the terrain"),
    "revoke_favor": Form("make the favor unheld"),
    "prevent": Form("prevent what is about to happen"),
    "negate": Form("negate the card that this interrupts"),
    "pay": Form("pay {amount} more gold", amounts=_COUNTS),
}
_PLAIN: dict[Kind, fx.Effect] = {
    "bow": fx.Bow(),
    "straighten": fx.Straighten(),
    "destroy": fx.Destroy(),
    "dishonor": fx.Dishonor(),
    "restore": fx.Restore(),
    "send_home": fx.SendHome(),
    "join_battle": fx.JoinBattle(),
    "spy": fx.Spy(),
    "raid": fx.Raid(),
    "revive": fx.Revive(),
    "survey": fx.Survey(),
    "clear_terrain": fx.ClearTerrain(),
    "revoke_favor": fx.RevokeFavor(),
    "prevent": fx.Prevent(),
}
_COUNTED: dict[Kind, Callable[[int, v.Who], fx.Effect]] = {
    "gain_honor": fx.GainHonor,
    "lose_honor": fx.LoseHonor,
    "draw": fx.Draw,
    "discard": fx.Discard,
}


def effect_of(picked: PickedEffect) -> fx.Effect | None:
    """What a finished pick does to each of its targets. Negating and paying are no effects."""
    kind, choice, until = picked.kind, picked.choice, picked.until or "turn"
    if kind in get_args(v.Figure):
        return fx.Boost(cast(v.Figure, kind), picked.amount, until=until)
    if kind in _COUNTED:
        return _COUNTED[kind](picked.amount, "target")
    if kind in DUELS:
        return fx.Challenge(REFUSALS[choice], deadly=kind == "duel")
    match kind:
        case "take_control":
            return fx.TakeControl(until="game" if until == "game" else "turn")
        case "create":
            return fx.Create(choice, "target")
        case "alter":
            return fx.Alter(cast(v.Rule, choice), picked.amount, "target", until)
        case "search":
            return fx.Search(cast(v.FateKind, choice))
        case "recall":
            return fx.Recall(cast(v.FateKind, choice))
    return _PLAIN.get(kind)


def words_of(
    picked: PickedEffect, piece_name: Callable[[int], str], seat_name: Callable[[int], str]
) -> str:
    """An effect in words, with a blank for what is not picked yet.

    >>> words_of(PickedEffect("force", amount=2), str, str)
    'give [cards] +2 force'
    """
    pieces = listed(map(piece_name, picked.pieces), empty="[cards]")
    text = (
        FORMS[picked.kind]
        .words.format(
            pieces=pieces,
            seats=listed(map(seat_name, picked.seats), empty="[family]"),
            amount=_amount_words(picked),
            choice=_choice_words(picked),
            until=wording.LENGTHS.get(picked.until, ""),
        )
        .rstrip()
    )
    return f"{text} for {pieces}" if picked.kind == "create" and picked.pieces else text


def _amount_words(picked: PickedEffect) -> str:
    kind, amount = picked.kind, picked.amount
    if kind in get_args(v.Figure):
        unpicked = f"more or less {kind.replace('_', ' ')}"
        return wording.figure_change(kind, amount) if amount else unpicked
    if kind in ("draw", "discard"):
        return counted(amount, "card") if amount else "[number] cards"
    return str(amount or "[number]")


def _choice_words(picked: PickedEffect) -> str:
    choice = picked.choice
    if picked.kind in DUELS:
        return f" (if refused, {fx.effects_text(REFUSALS[choice])})" if choice in REFUSALS else ""
    if picked.kind != "alter":
        return choice or "[kind]"
    if picked.amount:
        return wording.rule_change(choice, picked.amount)
    return f"a change to {choice.replace('_', ' ') or '[rule], such as province strength'}"
