"""The Imperial Favor (L5-43 to L5-46)."""

from collections.abc import Sequence

from kifu_domain.games.l5r import (
    abilities,
    effects,
    family,
    figures,
    picks,
    pieces,
    reactions,
    reckoning,
)
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.games.l5r.moves import PASS, FavorUse, Gift, Lobby, Pass, Plead, UseFavor
from kifu_domain.kit import Fact, Move, Question, Refusal, Sight, Table, Task, Weight

NAME = "The Imperial Favor"
POWERS: dict[FavorUse, v.Effect] = {
    "draw": v.Draw(),
    "restore": v.Restore(),
    "send_home": v.SendHome(bowed=True),
    "prevent": v.Prevent(),
}


class FavorAsked(Fact, frozen=True):
    seat: int
    personality: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} sends {self.personality} to ask for the Imperial Favor."


class FavorContested(Fact, frozen=True):
    seat: int
    rival: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} asks against {t.name(self.rival)}, and all compare honor."


class SupportAdded(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    card: str
    amount: int
    total: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} adds {self.amount} with {self.card}, for {self.total}."


class FavorDecided(Fact, frozen=True):
    mark = "outcome"
    seat: int
    won: bool
    total: int
    best_other: int

    def story(self, t: Sight) -> str:
        result = "takes" if self.won else "is denied"
        return f"{t.name(self.seat)} {result} the favor, {self.total} against {self.best_other}."


class FavorLost(Fact, frozen=True):
    seat: int
    spent: bool

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} {'gives up' if self.spent else 'loses'} the Imperial Favor."


def hindrance(t: Sight, seat: int) -> tuple[str, str] | None:
    if t.value(s.LOBBIED):
        return "The favor has been asked for this turn already.", "L5-43"
    if t.value(s.FAVOR) == seat:
        return "You hold the favor already.", "L5-43"
    if figures.rule(t, seat, "may_lobby") <= 0:
        return "Your family cannot ask for the favor.", "L5-3"
    return None


def lobbies(t: Sight, seat: int) -> list[Move]:
    bowed = t[s.BOWED]
    ready: list[Move] = [Lobby(piece) for piece in t[s.PEOPLE][seat] if piece not in bowed]
    return ready if ready and not hindrance(t, seat) else []


def lobby(t: Table, seat: int, move: Lobby) -> None:
    t.put(s.LOBBIED, True)
    pieces.bow(t, move.personality)
    t.tell(FavorAsked(seat, t[s.TITLE][move.personality]))
    reactions.announce(t, s.Happening("lobby", seat, move.personality), Petition(seat))
    t.then(reckoning.RECKON)


def total(t: Sight, seat: int) -> int:
    return t[s.HONOR][seat] + t[s.SUPPORT][seat] + figures.rule(t, seat, "lobby_bonus")


class Petition(Task, frozen=True):
    seat: int

    def run(self, t: Table) -> None:
        seat, holder, honor = self.seat, t.value(s.FAVOR), t[s.HONOR]
        if seat in t[s.OUT]:
            return
        highest = max(s.living(t, seat)[1:], key=honor.__getitem__)
        if holder == s.NOBODY and honor[seat] > honor[highest]:
            _decide(t, seat, honor[seat], honor[highest])
        else:
            t.tell(FavorContested(seat, highest if holder == s.NOBODY else holder))
            t.then(Contest(seat, s.living(t, seat)))


class Contest(Task, frozen=True):
    """`left` are the seats that have not passed since the last one added something."""

    asker: int
    left: tuple[int, ...]

    def run(self, t: Table) -> None:
        for at, seat in enumerate(self.left):
            stays_out = seat != self.asker and "other_lobby" in t[s.ORDERS][seat]
            if not stays_out and (t.size(s.HAND, seat) or _pleas(t, seat)):
                t.ask(seat, WhatToAdd(self.asker, self.left[at + 1 :]))
                return
        best_other = max(total(t, seat) for seat in s.living(t, self.asker)[1:])
        _decide(t, self.asker, total(t, self.asker), best_other)
        for seat in t.seats:
            t.drop(s.SUPPORT, seat)


def _decide(t: Table, seat: int, own: int, best_other: int) -> None:
    t.tell(FavorDecided(seat, own > best_other, own, best_other))
    if own > best_other:
        t.put(s.FAVOR, seat)
        family.note_deed(t, seat, "favors_won")


def _pleas(t: Sight, seat: int) -> list[Move]:
    return [Plead(piece) for piece in t[s.PEOPLE][seat] if piece not in t[s.BOWED]]


class WhatToAdd(Question, frozen=True):
    clause, kind, answers = "L5-45", "contest the favor", (Pass, Plead, Gift)
    asker: int
    left: tuple[int, ...]

    def text(self, t: Sight, seat: int) -> str:
        totals = ", ".join(f"{t.name(each)} {total(t, each)}" for each in s.living(t, self.asker))
        return f"{t.name(self.asker)} needs the highest total: {totals}. Add to yours, or pass."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [PASS, *_pleas(t, seat), *map(Gift, dict.fromkeys(t[s.HAND][seat]))]

    def answer(self, t: Table, seat: int, move: Pass | Plead | Gift) -> None:
        if isinstance(move, Pass):
            t.then(Contest(self.asker, self.left))
            return
        if isinstance(move, Plead):
            card, amount = t[s.TITLE][move.personality], figures.personal_honor(t, move.personality)
            pieces.bow(t, move.personality)
        else:
            card, amount = move.card, s.printed(t, move.card).focus
            t.move(card, s.HAND, seat, s.FATE_DISCARDS, seat)
        t.add(s.SUPPORT, seat, amount)
        t.tell(SupportAdded(seat, card, amount, total(t, seat)))
        t.then(Contest(self.asker, s.living(t, seat + 1)))


def uses(t: Sight, seat: int, moment: str) -> list[Move]:
    """What the holder can give the favor up for, in an action phase or a battle."""
    if t[s.FAVOR][None] != seat:
        return []
    moves: list[Move] = [UseFavor("draw")] if moment == "own_phase" else []
    moves += [UseFavor("restore", piece) for piece in sorted(t[s.DISHONORED])]
    if moment == "battle" and abilities.is_in_battle(t, seat):
        there = picks.pieces(t, seat, v.Pick("any", place="battle"))
        moves += [UseFavor("send_home", piece) for piece in there]
    return moves


def why_not_use(t: Sight, seat: int) -> Refusal:
    if t.value(s.FAVOR) != seat:
        return Refusal("You do not hold the Imperial Favor.", "L5-46")
    return Refusal("The favor cannot be used so at this moment, or on that target.", "L5-46")


def use(t: Table, seat: int, move: UseFavor) -> None:
    t.put(s.FAVOR, s.NOBODY)
    t.tell(FavorLost(seat, spent=True))
    t.then(effects.Resolve(s.Source(seat, NAME, target=move.target), (POWERS[move.use],)))


def revoke(t: Table) -> None:
    if (holder := t.value(s.FAVOR)) != s.NOBODY:
        t.put(s.FAVOR, s.NOBODY)
        t.tell(FavorLost(holder, spent=False))
