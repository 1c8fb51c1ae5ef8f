"""The effects, details and targets that can be picked for a card that is played by hand (L5-54)."""

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.picked_effects import DUELS, FORMS, Kind, PickedEffect, Until
from kifu_domain.games.l5r.content.vocabulary import PREVENTABLE
from kifu_domain.games.l5r.content.wording import SWITCHES
from kifu_domain.games.l5r.moves import PickEffect
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import Selection, replace

MOST_TARGETS = 40


def kinds(t: Sight, play: s.ByHandPlay) -> list[Kind]:
    """The kinds of effect that have something to act on."""
    possible = {
        "join_battle": bool(t.value(s.BATTLEFIELD)),
        "clear_terrain": t.value(s.TERRAIN) is not None,
        "revoke_favor": t.value(s.FAVOR) != s.NOBODY,
        "create": bool(t.content.pack.tokens),
        "prevent": play.moment in PREVENTABLE,
        "negate": play.moment == s.INTERRUPT,
    }
    for kind in DUELS:
        sides = {t[s.CONTROLLER][piece] == play.seat for piece in _targets(t, PickedEffect(kind))}
        possible[kind] = len(sides) == 2 and t.value(s.DUEL) is None
    return [
        kind
        for kind, form in FORMS.items()
        if possible.get(kind, True) and (not form.has("pieces") or _targets(t, PickedEffect(kind)))
    ]


def _targets(t: Sight, picked: PickedEffect) -> list[int]:
    card_kinds = FORMS[picked.kind].card_kinds
    in_play = (piece for seat in t.seats for piece in s.controlled(t, seat))
    return [
        piece
        for piece in in_play
        if s.card_of(t, piece).kind in card_kinds
        if picked.kind != "send_home" or piece in t[s.ASSIGNED]
    ]


def details(t: Sight, seat: int, picked: PickedEffect) -> list[PickedEffect]:
    """Each way to fill an effect's next blank, other than that for cards in play."""
    form = FORMS[picked.kind]
    if form.has("choice") and not picked.choice:
        choices = form.choices or [token.name for token in t.content.pack.tokens]
        return [replace(picked, choice=choice) for choice in choices]
    if form.amounts and not picked.amount:
        amounts = (1, -1) if picked.choice in SWITCHES else form.amounts
        return [replace(picked, amount=amount) for amount in amounts]
    if form.has("until") and not picked.until:
        lengths: list[Until] = ["turn", "game"]
        if t.value(s.BATTLEFIELD) and picked.kind != "take_control":
            lengths.insert(1, "battle")
        return [replace(picked, until=length) for length in lengths]
    if form.has("seats") and not picked.seats:
        living = s.living(t, seat)
        groups = dict.fromkeys([*((each,) for each in living), living[1:], living])
        return [replace(picked, seats=group) for group in groups]
    return []


def needs_cards(t: Sight, picked: PickedEffect) -> bool:
    if picked.kind == "create" and picked.choice:
        return not picked.pieces and s.printed(t, picked.choice).kind == "follower"
    return not picked.pieces and FORMS[picked.kind].has("pieces")


def card_selection(t: Sight, seat: int, picked: PickedEffect) -> Selection | None:
    """The choice of an effect's cards, once its other blanks are filled."""
    targets = _targets(t, picked)
    if details(t, seat, picked) or not targets:
        return None

    def label(piece: int) -> str:
        return f"{s.named(t, piece)} ({t.name(t[s.CONTROLLER][piece])})"

    template = PickEffect.of(picked)
    if picked.kind in DUELS:
        sides = [int(t[s.CONTROLLER][piece] == seat) for piece in targets]
        return Selection(template, "pieces", targets, 2, 2, label, groups=sides)
    return Selection(template, "pieces", targets, 1, min(len(targets), MOST_TARGETS), label)
