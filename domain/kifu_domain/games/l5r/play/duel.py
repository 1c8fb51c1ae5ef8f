"""Challenges and duels (L5-49 to L5-51)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.effects import Challenge, effects_text
from kifu_domain.games.l5r.moves import AcceptDuel, Focus, RefuseDuel, Strike
from kifu_domain.games.l5r.play import family, pieces, resolution, state_checks, stats, triggers
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task


def can_begin(t: Sight, source: s.Source) -> bool:
    """One duel is fought at a time, between personalities of two families."""
    seats = {t[s.CONTROLLER][source.performer], t[s.CONTROLLER][source.target]}
    return len(seats - {s.NOBODY}) == 2 and t.value(s.DUEL) is None


class Confront(Task, frozen=True):
    """Puts a challenge that no reaction prevented to the target's controller."""

    source: s.Source
    terms: Challenge

    def run(self, t: Table) -> None:
        if can_begin(t, self.source):
            duelists = (self.source.performer, self.source.target)
            seats = tuple(t[s.CONTROLLER][piece] for piece in duelists)
            t.put(s.DUEL, s.Duel(self.source.card, seats, duelists))
            t.tell(facts.Challenged(seats, pieces.titles(t, duelists)))
            t.ask(seats[1], WhetherToDuel(self.source, self.terms))


def _current(t: Sight) -> s.Duel:
    duel = t.value(s.DUEL)
    assert duel is not None
    return duel


def _summary(t: Sight) -> str:
    duelists = _current(t).duelists
    return " against ".join(f"{s.named(t, p)} (chi {stats.chi(t, p)})" for p in duelists)


class WhetherToDuel(Question, frozen=True):
    """The challenged seat's choice between the duel and the penalty."""

    clause, kind, answers = "L5-49", "answer a challenge", (RefuseDuel, AcceptDuel)
    open_moves = True
    source: s.Source
    terms: Challenge

    def text(self, t: Sight, seat: int) -> str:
        stakes = "to the death" if self.terms.deadly else "in which nobody dies"
        refusal = effects_text(self.terms.refusal).replace("your family", "the challenger's family")
        return f"A duel {stakes}: {_summary(t)}. If you refuse: {refusal}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [RefuseDuel(), AcceptDuel()]

    def answer(self, t: Table, seat: int, move: RefuseDuel | AcceptDuel) -> None:
        accepted = isinstance(move, AcceptDuel)
        t.tell(facts.ChallengeAnswered(seat, t[s.TITLE][self.source.target], accepted))
        if accepted:
            _offer_focus(t, seat, self.terms)
        else:
            t.put(s.DUEL, None)
            t.then(resolution.Resolve(self.source, self.terms.refusal))


def _offer_focus(t: Table, seat: int, terms: Challenge) -> None:
    if t.size(s.HAND, seat):
        t.ask(seat, FocusOrStrike(terms))
    else:
        _strike(t, seat, terms)


def _strike(t: Table, seat: int, terms: Challenge) -> None:
    duel = _current(t)
    striker = duel.duelists[duel.seats.index(seat)]
    triggers.announce(t, s.Happening("strike", seat, striker), Decide(terms))


class FocusOrStrike(Question, frozen=True):
    """One side's turn in a duel."""

    clause, kind, answers = "L5-50", "focus or strike", (Strike, Focus)
    terms: Challenge

    def text(self, t: Sight, seat: int) -> str:
        return f"{_summary(t)}. Focus a card face down, or strike."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Strike(), *map(Focus, dict.fromkeys(t[s.HAND][seat]))]

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal:
        return Refusal("Only a card in your hand can be focused.", "L5-50")

    def answer(self, t: Table, seat: int, move: Strike | Focus) -> None:
        if isinstance(move, Strike):
            _strike(t, seat, self.terms)
            return
        t.move(move.card, s.HAND, seat, s.FOCUSED, seat)
        t.tell(facts.CardFocused(seat))
        seats = _current(t).seats
        _offer_focus(t, seats[seats[0] == seat], self.terms)


class Decide(Task, frozen=True):
    """Scores a duel. If a duelist has left play or changed hands, nobody wins (L5-51)."""

    terms: Challenge

    def run(self, t: Table) -> None:
        duel = _current(t)
        focus = [_show_focus(t, seat) for seat in duel.seats]
        deals.reveal(t, duel.seats)
        if tuple(t[s.CONTROLLER][piece] for piece in duel.duelists) == duel.seats:
            totals = tuple(stats.chi(t, duel.duelists[n]) + focus[n] for n in (0, 1))
            self._award(t, duel, totals)
        t.put(s.DUEL, None)
        t.then(state_checks.CHECK)

    def _award(self, t: Table, duel: s.Duel, totals: tuple[int, ...]) -> None:
        ranks = [(totals[n], stats.rule(t, duel.seats[n], "wins_tied_duels") > 0) for n in (0, 1)]
        names = pieces.titles(t, duel.duelists)
        if ranks[0] == ranks[1]:
            t.tell(facts.DuelFought(duel.seats, names, totals, None))
            for piece in duel.duelists if self.terms.deadly else ():
                pieces.try_destroy(t, piece)
            return
        won = ranks.index(max(ranks))
        seat, winner, loser = duel.seats[won], duel.duelists[won], duel.duelists[1 - won]
        t.tell(facts.DuelFought(duel.seats, names, totals, seat))
        family.note_deed(t, seat, "duels_won")
        if self.terms.deadly:
            pieces.try_destroy(t, loser)
        prize = s.Source(seat, duel.card, 0, winner, loser, duel.seats[1 - won])
        t.then(resolution.Resolve(prize, self.terms.prize))
        triggers.announce(t, s.Happening("duel_won", seat, winner))


def _show_focus(t: Table, seat: int) -> int:
    cards = t[s.FOCUSED][seat]
    focus = sum(s.printed(t, card).focus for card in cards)
    if cards:
        t.fill(s.FOCUSED, seat, ())
        t.place(s.FATE_DISCARDS, seat, *cards)
        t.tell(facts.FocusShown(seat, cards, focus))
    return focus
