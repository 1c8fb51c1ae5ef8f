"""Challenges and duels (L5-49 to L5-51)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.l5r import effects, family, figures, pieces, reactions, reckoning
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.moves import AcceptDuel, Focus, RefuseDuel, Strike
from kifu_domain.games.l5r.vocabulary import Challenge
from kifu_domain.games.l5r.wording import effects_text
from kifu_domain.kit import Fact, Move, Question, Refusal, Sight, Table, Task, Weight, listed


class Challenged(Fact, frozen=True):
    seats: tuple[int, ...]
    duelists: tuple[str, ...]

    def story(self, t: Sight) -> str:
        first, second = (f"{t.name(self.seats[n])}'s {self.duelists[n]}" for n in (0, 1))
        return f"{first} challenges {second}."


class ChallengeAnswered(Fact, frozen=True):
    seat: int
    card: str
    accepted: bool

    def story(self, t: Sight) -> str:
        return f"{self.card} {'accepts' if self.accepted else 'refuses'} the challenge."


class CardFocused(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} focuses a card, face down."


class FocusShown(Fact, frozen=True):
    seat: int
    cards: tuple[str, ...]
    focus: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} shows {listed(self.cards)}, for {self.focus} focus."


class DuelFought(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "outcome"
    seats: tuple[int, ...]
    duelists: tuple[str, ...]
    totals: tuple[int, ...]
    winner: int | None

    def story(self, t: Sight) -> str:
        score = " and ".join(f"{self.duelists[n]} at {self.totals[n]}" for n in (0, 1))
        result = "it is a tie" if self.winner is None else f"{t.name(self.winner)} wins the duel"
        return f"The strike finds {score}: {result}."


def challenge(t: Table, source: s.Source, terms: Challenge) -> None:
    if _can_meet(t, source):
        happening = s.Happening("challenge", t[s.CONTROLLER][source.target], source.target)
        reactions.announce(t, happening, Confront(source, terms))


def _can_meet(t: Sight, source: s.Source) -> bool:
    """One duel is fought at a time, between personalities of two families."""
    seats = {t[s.CONTROLLER][source.performer], t[s.CONTROLLER][source.target]}
    return len(seats - {s.NOBODY}) == 2 and t.value(s.DUEL) is None


class Confront(Task, frozen=True):
    source: s.Source
    terms: Challenge

    def run(self, t: Table) -> None:
        if _can_meet(t, self.source):
            duelists = (self.source.performer, self.source.target)
            seats = tuple(t[s.CONTROLLER][piece] for piece in duelists)
            t.put(s.DUEL, s.Duel(self.source.card, seats, duelists))
            t.tell(Challenged(seats, pieces.titles(t, duelists)))
            t.ask(seats[1], WhetherToDuel(self.source, self.terms))


def _current(t: Sight) -> s.Duel:
    duel = t.value(s.DUEL)
    assert duel is not None
    return duel


def _standing(t: Sight) -> str:
    duelists = _current(t).duelists
    return " against ".join(f"{s.named(t, p)} (chi {figures.chi(t, p)})" for p in duelists)


class WhetherToDuel(Question, frozen=True):
    clause, kind, answers = "L5-49", "answer a challenge", (RefuseDuel, AcceptDuel)
    open_moves = True
    source: s.Source
    terms: Challenge

    def text(self, t: Sight, seat: int) -> str:
        stakes = "to the death" if self.terms.deadly else "in which nobody dies"
        refusal = effects_text(self.terms.refusal).replace("your family", "the challenger's family")
        return f"A duel {stakes}: {_standing(t)}. If you refuse: {refusal}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [RefuseDuel(), AcceptDuel()]

    def answer(self, t: Table, seat: int, move: RefuseDuel | AcceptDuel) -> None:
        accepted = isinstance(move, AcceptDuel)
        t.tell(ChallengeAnswered(seat, t[s.TITLE][self.source.target], accepted))
        if accepted:
            _offer_focus(t, seat, self.terms)
        else:
            t.put(s.DUEL, None)
            t.then(effects.Resolve(self.source, self.terms.refusal))


def _offer_focus(t: Table, seat: int, terms: Challenge) -> None:
    if t.size(s.HAND, seat):
        t.ask(seat, FocusOrStrike(terms))
    else:
        _strike(t, seat, terms)


def _strike(t: Table, seat: int, terms: Challenge) -> None:
    duel = _current(t)
    striker = duel.duelists[duel.seats.index(seat)]
    reactions.announce(t, s.Happening("strike", seat, striker), Decide(terms))


class FocusOrStrike(Question, frozen=True):
    clause, kind, answers = "L5-50", "focus or strike", (Strike, Focus)
    terms: Challenge

    def text(self, t: Sight, seat: int) -> str:
        return f"{_standing(t)}. Focus a card face down, or strike."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Strike(), *map(Focus, dict.fromkeys(t[s.HAND][seat]))]

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal:
        return Refusal("Only a card in your hand can be focused.", "L5-50")

    def answer(self, t: Table, seat: int, move: Strike | Focus) -> None:
        if isinstance(move, Strike):
            _strike(t, seat, self.terms)
            return
        t.move(move.card, s.HAND, seat, s.FOCUSED, seat)
        t.tell(CardFocused(seat))
        seats = _current(t).seats
        _offer_focus(t, seats[seats[0] == seat], self.terms)


class Decide(Task, frozen=True):
    """L5-51. If a duelist has left play or changed hands, nobody wins."""

    terms: Challenge

    def run(self, t: Table) -> None:
        duel = _current(t)
        focus = [_show_focus(t, seat) for seat in duel.seats]
        deals.reveal(t, duel.seats)
        if tuple(t[s.CONTROLLER][piece] for piece in duel.duelists) == duel.seats:
            totals = tuple(figures.chi(t, duel.duelists[n]) + focus[n] for n in (0, 1))
            self._award(t, duel, totals)
        t.put(s.DUEL, None)
        t.then(reckoning.RECKON)

    def _award(self, t: Table, duel: s.Duel, totals: tuple[int, ...]) -> None:
        ranks = [(totals[n], figures.rule(t, duel.seats[n], "wins_tied_duels") > 0) for n in (0, 1)]
        names = pieces.titles(t, duel.duelists)
        if ranks[0] == ranks[1]:
            t.tell(DuelFought(duel.seats, names, totals, None))
            for piece in duel.duelists if self.terms.deadly else ():
                pieces.doom(t, piece)
            return
        won = ranks.index(max(ranks))
        seat, winner, loser = duel.seats[won], duel.duelists[won], duel.duelists[1 - won]
        t.tell(DuelFought(duel.seats, names, totals, seat))
        family.note_deed(t, seat, "duels_won")
        if self.terms.deadly:
            pieces.doom(t, loser)
        prize = s.Source(seat, duel.card, 0, winner, loser, duel.seats[1 - won])
        t.then(effects.Resolve(prize, self.terms.prize))
        reactions.announce(t, s.Happening("duel_won", seat, winner))


def _show_focus(t: Table, seat: int) -> int:
    cards = t[s.FOCUSED][seat]
    focus = sum(s.printed(t, card).focus for card in cards)
    if cards:
        t.fill(s.FOCUSED, seat, ())
        t.place(s.FATE_DISCARDS, seat, *cards)
        t.tell(FocusShown(seat, cards, focus))
    return focus
