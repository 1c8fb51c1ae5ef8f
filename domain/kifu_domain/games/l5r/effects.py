"""What each effect does to the table."""

from collections.abc import Sequence

from kifu_domain.games.l5r import (
    attack,
    battle,
    duel,
    facts,
    family,
    favor,
    picks,
    pieces,
    reckoning,
)
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.games.l5r.moves import PASS, Pass, Take
from kifu_domain.kit import Move, Question, Sight, Table, Task, replace


class Resolve(Task, frozen=True):
    """Carry out effects one by one. Each is over, reactions and all, before the next begins."""

    source: s.Source
    effects: tuple[v.Effect, ...]

    def run(self, t: Table) -> None:
        if self.effects and self.source.seat not in t[s.OUT]:
            apply(t, self.source, self.effects[0])
        t.then(reckoning.RECKON)
        if len(self.effects) > 1:
            t.then(Resolve(self.source, self.effects[1:]))


def apply(t: Table, source: s.Source, effect: v.Effect) -> None:
    seat = source.seat
    match effect:
        case v.Create():
            _create(t, source, effect)
        case v.Challenge():
            duel.challenge(t, source, effect)
        case v.Search(kind):
            t.fill(s.SEARCHED, seat, sorted(t[s.FATE_DECK][seat]))
            t.fill(s.FATE_DECK, seat, ())
            t.ask(seat, WhatToTake(kind))
        case v.Recall(kind):
            if found := [c for c in t[s.FATE_DISCARDS][seat] if s.printed(t, c).kind == kind]:
                t.move(found[-1], s.FATE_DISCARDS, seat, s.HAND, seat)
                t.tell(facts.CardTaken(seat, found[-1], from_deck=False))
        case v.Revive():
            if title := revivable(t, seat):
                t.take(s.HONORED_DEAD, seat, title)
                pieces.bow(t, _conjure(t, seat, title))
        case v.Survey():
            family.turn_up(t, seat)
        case v.Prevent():
            (happening,) = t.draw(s.PENDING, None)
            t.place(s.PENDING, None, replace(happening, prevented=True))
            t.tell(facts.Prevented(happening.trigger, source.card))
        case v.ClearTerrain():
            battle.clear_terrain(t)
        case v.RevokeFavor():
            favor.revoke(t)
        case _ if hasattr(effect, "who"):
            for each in picks.concerned(t, source, effect.who):
                _on_family(t, source, effect, each)
        case _:
            _on_pieces(t, source, effect, picks.reached(t, source, effect.on))  # type: ignore[attr-defined]


def _on_family(t: Table, source: s.Source, effect: v.Effect, seat: int) -> None:
    match effect:
        case v.GainHonor(amount):
            family.change_honor(t, seat, amount, source.card)
        case v.LoseHonor(amount):
            family.lose_honor(t, seat, amount, source.card)
        case v.Draw(count):
            family.draw(t, seat, count)
        case v.Discard(count):
            family.discard(t, seat, t.shuffled(t[s.HAND][seat])[:count])
        case v.Spy():
            hand = tuple(sorted(t[s.HAND][seat]))
            t.tell(facts.HandSeen(source.seat, seat, hand), (source.seat,))
        case v.Raid():
            for province, _ in family.face_up(t, seat):
                family.dismiss(t, seat, province)
        case v.Alter(rule, amount, _, until):
            modifier = s.Modifier(rule, amount, until, source.card)
            t.set(s.ALTERED, seat, (*t[s.ALTERED][seat], modifier))
            t.tell(facts.RuleChanged(seat, rule, amount, until))


def _on_pieces(t: Table, source: s.Source, effect: v.Effect, reached: list[int]) -> None:
    match effect:
        case v.Boost(figure, amount, _, until) if reached:
            modifier = s.Modifier(figure, amount, until, source.card)
            for piece in reached:
                t.set(s.MODIFIERS, piece, (*t[s.MODIFIERS][piece], modifier))
            t.tell(facts.FigureChanged(pieces.titles(t, reached), figure, amount, until))
        case v.Destroy():
            for piece in reached:
                if piece in t[s.CONTROLLER]:
                    pieces.doom(t, piece)
        case v.TakeControl(_, until):
            for piece in reached:
                _take_control(t, source.seat, piece, for_good=until == "game")
        case _:
            if turned := [piece for piece in reached if changes(t, effect, piece)]:
                t.tell(facts.CardsTurned(pieces.titles(t, turned), _TURNS[type(effect)]))
                for piece in turned:
                    _turn(t, effect, piece)


_TURNS: dict[type[v.Effect], facts.Turned] = {
    v.Bow: "bowed",
    v.Straighten: "straightened",
    v.Dishonor: "dishonored",
    v.Restore: "restored",
    v.SendHome: "sent_home",
    v.JoinBattle: "moved_in",
}


def changes(t: Sight, effect: v.Effect, piece: int) -> bool:
    """Whether bowing, straightening, dishonoring, restoring or moving a piece does anything."""
    is_personality = s.card_of(t, piece).kind == "personality"
    match effect:
        case v.Bow():
            return piece not in t[s.BOWED]
        case v.Straighten():
            return any(each in t[s.BOWED] for each in s.unit(t, piece))
        case v.Dishonor():
            return is_personality and piece not in t[s.DISHONORED]
        case v.Restore():
            return piece in t[s.DISHONORED]
        case v.SendHome():
            return piece in t[s.ASSIGNED]
    has_side = t.value(s.BATTLEFIELD) != 0 and t[s.CONTROLLER][piece] in t[s.SIDE]
    return is_personality and has_side and not picks.is_at_battle(t, piece)


def _turn(t: Table, effect: v.Effect, piece: int) -> None:
    match effect:
        case v.Bow():
            pieces.bow(t, piece)
        case v.Straighten():
            for each in s.unit(t, piece):
                t.drop(s.BOWED, each)
        case v.Dishonor():
            t.set(s.DISHONORED, piece, True)
        case v.Restore():
            t.drop(s.DISHONORED, piece)
        case v.SendHome(_, bowed):
            pieces.go_home(t, piece, bowed=bowed)
        case v.JoinBattle():
            attack.send(t, piece, t.value(s.BATTLEFIELD))


def _take_control(t: Table, seat: int, piece: int, *, for_good: bool) -> None:
    former = t[s.CONTROLLER][piece]
    if former != seat and s.card_of(t, piece).kind in ("personality", "holding"):
        if for_good:
            t.drop(s.LENT_BY, piece)
        elif piece not in t[s.LENT_BY]:
            t.set(s.LENT_BY, piece, former)
        pieces.hand_over(t, piece, seat)


def revivable(t: Sight, seat: int) -> str:
    dead = reversed(t[s.HONORED_DEAD][seat])
    return next((title for title in dead if not pieces.is_barred(t, s.printed(t, title))), "")


def _create(t: Table, source: s.Source, effect: v.Create) -> None:
    token = s.printed(t, effect.token)
    if token.kind == "personality":
        hosts = [0]
    else:
        reached = picks.reached(t, source, effect.on)
        hosts = [piece for piece in reached if s.card_of(t, piece).kind == "personality"]
    for host in hosts:
        if not pieces.is_barred(t, token):
            _conjure(t, source.seat, token.title, host)


def _conjure(t: Table, seat: int, title: str, host: int = 0) -> int:
    """Bring in a card by an effect. Its abilities wait for the next turn, so nothing can loop."""
    piece = pieces.bring_in(t, seat, title, host)
    if count := len(s.printed(t, title).abilities):
        t.set(s.USED, piece, tuple(range(count)))
    return piece


class WhatToTake(Question, frozen=True):
    """The seat is asked even if its deck has no such card, since the others cannot know that."""

    clause, kind, answers = "L5-28", "search the fate deck", (Pass, Take)
    wanted: v.FateKind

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
