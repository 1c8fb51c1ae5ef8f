"""The handler that carries out each kind of effect."""

from collections.abc import Sequence

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content.vocabulary import FateKind
from kifu_domain.games.l5r.moves import PASS, Pass, Take
from kifu_domain.games.l5r.play import (
    armies,
    battle,
    conditions,
    duel,
    family,
    pieces,
    targeting,
    triggers,
)
from kifu_domain.games.l5r.play.resolution import apply
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, replace


@apply.on(fx.Boost)
def _boost(effect: fx.Boost, t: Table, source: s.Source) -> None:
    if reached := targeting.affected_pieces(t, source, effect.on):
        modifier = s.Modifier(effect.figure, effect.amount, effect.until, source.card)
        for piece in reached:
            t.set(s.MODIFIERS, piece, (*t[s.MODIFIERS][piece], modifier))
        titles = pieces.titles(t, reached)
        t.tell(facts.FigureChanged(titles, effect.figure, effect.amount, effect.until))


@apply.on(fx.Destroy)
def _destroy(effect: fx.Destroy, t: Table, source: s.Source) -> None:
    for piece in targeting.affected_pieces(t, source, effect.on):
        if piece in t[s.CONTROLLER]:
            pieces.try_destroy(t, piece)


@apply.on(fx.TakeControl)
def _take_control(effect: fx.TakeControl, t: Table, source: s.Source) -> None:
    for piece in targeting.affected_pieces(t, source, effect.on):
        former = t[s.CONTROLLER][piece]
        if former != source.seat and s.card_of(t, piece).kind in ("personality", "holding"):
            if effect.until == "game":
                t.drop(s.LENT_BY, piece)
            elif piece not in t[s.LENT_BY]:
                t.set(s.LENT_BY, piece, former)
            pieces.hand_over(t, piece, source.seat)


def changes(t: Sight, effect: fx.StatusEffect, piece: int) -> bool:
    """Whether bowing, straightening, dishonoring, restoring or moving a piece does anything."""
    is_personality = s.card_of(t, piece).kind == "personality"
    match effect:
        case fx.Bow():
            return piece not in t[s.BOWED]
        case fx.Straighten():
            return any(each in t[s.BOWED] for each in s.unit(t, piece))
        case fx.Dishonor():
            return is_personality and piece not in t[s.DISHONORED]
        case fx.Restore():
            return piece in t[s.DISHONORED]
        case fx.SendHome():
            return piece in t[s.ASSIGNED]
        case fx.JoinBattle():
            has_side = t.value(s.BATTLEFIELD) != 0 and t[s.CONTROLLER][piece] in t[s.SIDE]
            return is_personality and has_side and not conditions.is_at_battle(t, piece)


def _tell_changed(
    effect: fx.StatusEffect, t: Table, source: s.Source, how: facts.Turned
) -> list[int]:
    """Tell which pieces an effect is about to change, and return them."""
    reached = targeting.affected_pieces(t, source, effect.on)
    if changed := [piece for piece in reached if changes(t, effect, piece)]:
        t.tell(facts.CardsTurned(pieces.titles(t, changed), how))
    return changed


@apply.on(fx.Bow)
def _bow(effect: fx.Bow, t: Table, source: s.Source) -> None:
    pieces.bow(t, *_tell_changed(effect, t, source, "bowed"))


@apply.on(fx.Straighten)
def _straighten(effect: fx.Straighten, t: Table, source: s.Source) -> None:
    for piece in _tell_changed(effect, t, source, "straightened"):
        for each in s.unit(t, piece):
            t.drop(s.BOWED, each)


@apply.on(fx.Dishonor)
def _dishonor(effect: fx.Dishonor, t: Table, source: s.Source) -> None:
    for piece in _tell_changed(effect, t, source, "dishonored"):
        t.set(s.DISHONORED, piece, True)


@apply.on(fx.Restore)
def _restore(effect: fx.Restore, t: Table, source: s.Source) -> None:
    for piece in _tell_changed(effect, t, source, "restored"):
        t.drop(s.DISHONORED, piece)


@apply.on(fx.SendHome)
def _send_home(effect: fx.SendHome, t: Table, source: s.Source) -> None:
    for piece in _tell_changed(effect, t, source, "sent_home"):
        pieces.go_home(t, piece, bowed=effect.bowed)


@apply.on(fx.JoinBattle)
def _join_battle(effect: fx.JoinBattle, t: Table, source: s.Source) -> None:
    for piece in _tell_changed(effect, t, source, "moved_in"):
        armies.send(t, piece, t.value(s.BATTLEFIELD))


@apply.on(fx.GainHonor)
def _gain_honor(effect: fx.GainHonor, t: Table, source: s.Source) -> None:
    for seat in targeting.affected_families(t, source, effect.who):
        family.change_honor(t, seat, effect.amount, source.card)


@apply.on(fx.LoseHonor)
def _lose_honor(effect: fx.LoseHonor, t: Table, source: s.Source) -> None:
    for seat in targeting.affected_families(t, source, effect.who):
        family.lose_honor(t, seat, effect.amount, source.card)


@apply.on(fx.Draw)
def _draw(effect: fx.Draw, t: Table, source: s.Source) -> None:
    for seat in targeting.affected_families(t, source, effect.who):
        family.draw(t, seat, effect.count)


@apply.on(fx.Discard)
def _discard(effect: fx.Discard, t: Table, source: s.Source) -> None:
    for seat in targeting.affected_families(t, source, effect.who):
        family.discard(t, seat, t.shuffled(t[s.HAND][seat])[: effect.count])


@apply.on(fx.Spy)
def _spy(effect: fx.Spy, t: Table, source: s.Source) -> None:
    for seat in targeting.affected_families(t, source, effect.who):
        t.tell(facts.HandSeen(source.seat, seat, tuple(sorted(t[s.HAND][seat]))), (source.seat,))


@apply.on(fx.Raid)
def _raid(effect: fx.Raid, t: Table, source: s.Source) -> None:
    for seat in targeting.affected_families(t, source, effect.who):
        for province, _ in family.face_up(t, seat):
            family.dismiss(t, seat, province)


@apply.on(fx.Alter)
def _alter(effect: fx.Alter, t: Table, source: s.Source) -> None:
    for seat in targeting.affected_families(t, source, effect.who):
        modifier = s.Modifier(effect.rule, effect.amount, effect.until, source.card)
        t.set(s.ALTERED, seat, (*t[s.ALTERED][seat], modifier))
        t.tell(facts.RuleChanged(seat, effect.rule, effect.amount, effect.until))


@apply.on(fx.Create)
def _create(effect: fx.Create, t: Table, source: s.Source) -> None:
    token, hosts = s.printed(t, effect.token), [0]
    if token.kind != "personality":
        reached = targeting.affected_pieces(t, source, effect.on)
        hosts = [piece for piece in reached if s.card_of(t, piece).kind == "personality"]
    for host in hosts:
        if not pieces.is_barred(t, token):
            _bring_in_by_effect(t, source.seat, token.title, host)


@apply.on(fx.Revive)
def _revive(effect: fx.Revive, t: Table, source: s.Source) -> None:
    if title := revivable(t, source.seat):
        t.take(s.HONORED_DEAD, source.seat, title)
        pieces.bow(t, _bring_in_by_effect(t, source.seat, title))


def revivable(t: Sight, seat: int) -> str:
    dead = reversed(t[s.HONORED_DEAD][seat])
    return next((title for title in dead if not pieces.is_barred(t, s.printed(t, title))), "")


def _bring_in_by_effect(t: Table, seat: int, title: str, host: int = 0) -> int:
    """Bring in a card by an effect. Its abilities wait for the next turn, so nothing can loop."""
    piece = pieces.bring_in(t, seat, title, host)
    card = s.printed(t, title)
    if count := len(card.abilities or card.printed_parts):
        t.set(s.USED, piece, tuple(range(count)))
    return piece


@apply.on(fx.Challenge)
def _challenge(effect: fx.Challenge, t: Table, source: s.Source) -> None:
    if duel.can_begin(t, source):
        happening = s.Happening("challenge", t[s.CONTROLLER][source.target], source.target)
        triggers.announce(t, happening, duel.Confront(source, effect))


@apply.on(fx.Survey)
def _survey(effect: fx.Survey, t: Table, source: s.Source) -> None:
    family.turn_up(t, source.seat)


@apply.on(fx.Prevent)
def _prevent(effect: fx.Prevent, t: Table, source: s.Source) -> None:
    (happening,) = t.draw(s.PENDING, None)
    t.place(s.PENDING, None, replace(happening, prevented=True))
    t.tell(facts.Prevented(happening.trigger, source.card))


@apply.on(fx.ClearTerrain)
def _clear_terrain(effect: fx.ClearTerrain, t: Table, source: s.Source) -> None:
    battle.clear_terrain(t)


@apply.on(fx.RevokeFavor)
def _revoke_favor(effect: fx.RevokeFavor, t: Table, source: s.Source) -> None:
    if (holder := t.value(s.FAVOR)) != s.NOBODY:
        t.put(s.FAVOR, s.NOBODY)
        t.tell(facts.FavorLost(holder, spent=False))


@apply.on(fx.Recall)
def _recall(effect: fx.Recall, t: Table, source: s.Source) -> None:
    seat = source.seat
    if found := [c for c in t[s.FATE_DISCARDS][seat] if s.printed(t, c).kind == effect.kind]:
        t.move(found[-1], s.FATE_DISCARDS, seat, s.HAND, seat)
        t.tell(facts.CardTaken(seat, found[-1], from_deck=False))


@apply.on(fx.Search)
def _search(effect: fx.Search, t: Table, source: s.Source) -> None:
    t.fill(s.SEARCHED, source.seat, sorted(t[s.FATE_DECK][source.seat]))
    t.fill(s.FATE_DECK, source.seat, ())
    t.ask(source.seat, WhatToTake(effect.kind))


class WhatToTake(Question, frozen=True):
    """A search. It is asked even if the deck has no such card, which the others cannot know."""

    clause, kind, answers = "L5-28", "search the fate deck", (Pass, Take)
    wanted: FateKind

    def text(self, t: Sight, seat: int) -> str:
        return f"Take one {self.wanted} from your fate deck, or pass."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        found = dict.fromkeys(t[s.SEARCHED][seat])
        return [PASS, *[Take(card) for card in found if s.printed(t, card).kind == self.wanted]]

    def answer(self, t: Table, seat: int, move: Pass | Take) -> None:
        if isinstance(move, Take):
            t.move(move.card, s.SEARCHED, seat, s.HAND, seat)
            t.tell(facts.CardTaken(seat, move.card, from_deck=True))
        t.fill(s.FATE_DECK, seat, t.shuffled(t[s.SEARCHED][seat]))
        t.fill(s.SEARCHED, seat, ())
