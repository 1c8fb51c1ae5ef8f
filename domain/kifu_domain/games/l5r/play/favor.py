"""The Imperial Favor (L5-43 to L5-46)."""

from collections.abc import Sequence
from itertools import filterfalse

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content.vocabulary import Pick
from kifu_domain.games.l5r.moves import PASS, FavorUse, Gift, Lobby, Pass, Plead, UseFavor
from kifu_domain.games.l5r.play import (
    conditions,
    family,
    pieces,
    resolution,
    state_checks,
    stats,
    targeting,
    triggers,
)
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task

NAME = "The Imperial Favor"
POWERS: dict[FavorUse, fx.Effect] = {
    "draw": fx.Draw(),
    "restore": fx.Restore(),
    "send_home": fx.SendHome(bowed=True),
    "prevent": fx.Prevent(),
}


def restriction(t: Sight, seat: int) -> tuple[str, str] | None:
    if t[s.LOBBIED].get(None) and t.option(s.FAVOR_REQUESTS) == "once-a-turn":
        return "The favor has been asked for this turn already.", "L5-43"
    if t[s.FAVOR].get(None) == seat:
        return "You hold the favor already.", "L5-43"
    if stats.rule(t, seat, "may_lobby") <= 0:
        return "Your family cannot ask for the favor.", "L5-3"
    return None


def can_lobby(t: Sight, seat: int) -> bool:
    return not restriction(t, seat) and bool(_unbowed(t, seat))


def lobbies(t: Sight, seat: int) -> list[Move]:
    return [] if restriction(t, seat) else [*map(Lobby, _unbowed(t, seat))]


def lobby(t: Table, seat: int, move: Lobby) -> None:
    t.put(s.LOBBIED, True)
    pieces.bow(t, move.personality)
    t.tell(facts.FavorAsked(seat, t[s.TITLE][move.personality]))
    triggers.announce(t, s.Happening("lobby", seat, move.personality), Petition(seat))
    t.then(state_checks.CHECK)


def total(t: Sight, seat: int) -> int:
    return t[s.HONOR][seat] + t[s.SUPPORT][seat] + stats.rule(t, seat, "lobby_bonus")


class Petition(Task, frozen=True):
    """Grants an unheld favor to the most honored asker, or else starts a contest (L5-44)."""

    seat: int

    def run(self, t: Table) -> None:
        seat, holder, honor = self.seat, t.value(s.FAVOR), t[s.HONOR]
        if seat in t[s.OUT]:
            return
        highest = max(s.living(t, seat)[1:], key=honor.__getitem__)
        if holder == s.NOBODY and honor[seat] > honor[highest]:
            _decide(t, seat, honor[seat], honor[highest])
        else:
            t.tell(facts.FavorContested(seat, highest if holder == s.NOBODY else holder))
            t.then(Contest(seat, s.living(t, seat)))


class Contest(Task, frozen=True):
    """Asks the next seat to add, or decides. `left` have not passed since the last addition."""

    asker: int
    left: tuple[int, ...]

    def run(self, t: Table) -> None:
        for at, seat in enumerate(self.left):
            stays_out = seat != self.asker and "other_lobby" in t[s.ORDERS].get(seat, ())
            if not stays_out and (t.size(s.HAND, seat) or _unbowed(t, seat)):
                t.ask(seat, WhatToAdd(self.asker, self.left[at + 1 :]))
                return
        best_other = max(total(t, seat) for seat in s.living(t, self.asker)[1:])
        _decide(t, self.asker, total(t, self.asker), best_other)
        for seat in sorted(t[s.SUPPORT]):
            t.drop(s.SUPPORT, seat)


def _decide(t: Table, seat: int, own: int, best_other: int) -> None:
    t.tell(facts.FavorDecided(seat, own > best_other, own, best_other))
    if own > best_other:
        t.put(s.FAVOR, seat)
        family.note_deed(t, seat, "favors_won")


def _unbowed(t: Sight, seat: int) -> list[int]:
    return [*filterfalse(t[s.BOWED].__contains__, t[s.PEOPLE][seat])]


class WhatToAdd(Question, frozen=True):
    """One seat's turn in a contest for the favor. `left` come after it."""

    clause, kind, answers = "L5-45", "contest the favor", (Pass, Plead, Gift)
    asker: int
    left: tuple[int, ...]

    def text(self, t: Sight, seat: int) -> str:
        totals = ", ".join(f"{t.name(each)} {total(t, each)}" for each in s.living(t, self.asker))
        return f"{t.name(self.asker)} needs the highest total: {totals}. Add to yours, or pass."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [PASS, *map(Plead, _unbowed(t, seat)), *map(Gift, dict.fromkeys(t[s.HAND][seat]))]

    def answer(self, t: Table, seat: int, move: Pass | Plead | Gift) -> None:
        if isinstance(move, Pass):
            t.then(Contest(self.asker, self.left))
            return
        if isinstance(move, Plead):
            card, amount = t[s.TITLE][move.personality], stats.personal_honor(t, move.personality)
            pieces.bow(t, move.personality)
        else:
            card, amount = move.card, s.printed(t, move.card).focus
            t.move(card, s.HAND, seat, s.FATE_DISCARDS, seat)
        t.add(s.SUPPORT, seat, amount)
        t.tell(facts.SupportAdded(seat, card, amount, total(t, seat)))
        t.then(Contest(self.asker, s.living(t, seat + 1)))


def uses(t: Sight, seat: int, moment: str) -> list[Move]:
    """What the holder can give the favor up for, in an action phase or a battle."""
    moves: list[Move] = [UseFavor("draw")] if moment == "own_phase" else []
    moves += [UseFavor("restore", piece) for piece in sorted(t[s.DISHONORED])]
    if moment == "battle" and conditions.is_in_battle(t, seat):
        there = targeting.pieces(t, seat, Pick("any", place="battle"))
        moves += [UseFavor("send_home", piece) for piece in there]
    return moves


def why_not_use(t: Sight, seat: int) -> Refusal:
    if t.value(s.FAVOR) != seat:
        return Refusal("You do not hold the Imperial Favor.", "L5-46")
    return Refusal("The favor cannot be used so at this moment, or on that target.", "L5-46")


def use(t: Table, seat: int, move: UseFavor) -> None:
    t.put(s.FAVOR, s.NOBODY)
    t.tell(facts.FavorLost(seat, spent=True))
    t.then(resolution.Resolve(s.Source(seat, NAME, target=move.target), (POWERS[move.use],)))
