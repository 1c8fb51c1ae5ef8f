"""The promises that players make, and the outcomes that a condition can name (D-4, D-6)."""

from collections.abc import Sequence

from kifu_domain.games.lacrimosa import facts, revisions, sayings
from kifu_domain.games.lacrimosa import moves as m
from kifu_domain.games.lacrimosa.content.effects import Advance, Take
from kifu_domain.games.lacrimosa.content.terms import Pile
from kifu_domain.games.lacrimosa.play.market import WhatToBuy, on_sale
from kifu_domain.games.lacrimosa.play.score_cards import stocked
from kifu_domain.games.lacrimosa.play.track import advances, occupied, route_of
from kifu_domain.games.lacrimosa.state import MARKET, PAWNS, Sight
from kifu_domain.kit import Bearing, Fact, Move, Outcome, Promise, Question, quoted


def _in_full(t: Sight) -> bool:
    return t.follows(revisions.FULL_PROMISES)


def _breaks_if(broken: bool) -> Bearing:
    return Bearing.BREAKS if broken else Bearing.NONE


def _not_on_sale(t: Sight, card: str) -> str:
    return "" if card in on_sale(t) else f"{quoted(card[:40])} is not in the market."


def _off_the_track(t: Sight, space: int) -> str:
    last = t.content.end - 1
    return "" if 1 <= space <= last else f"Pawns stand on the spaces 1 to {last}, not {space}."


def _space_word(t: Sight, number: int) -> str:
    space = t.content.spaces.get(number)
    return space.name if space else f"space {number}"


def _last_stop(t: Sight, seat: int, move: Move) -> int | None:
    return route_of(t, seat, move)[-1] if isinstance(move, m.MovePawn | m.ReturnPawn) else None


def _forced_moves(t: Sight, seat: int, move: Move) -> Sequence[Move]:
    """A move, or for a payment the moves of which it forces one, so that a warning is in time."""
    if isinstance(move, m.PayCost):
        match t.content.actions[move.card].effects[0]:
            case Take(only) if piles := stocked(t, only):
                return [m.TakeFromPile(pile) for pile in piles]
            case Advance(steps) if moves := advances(t, seat, steps):
                return moves
    return [move]


def _must_end_on(t: Sight, seat: int, move: Move, space: int) -> bool:
    return all(_last_stop(t, seat, each) == space for each in _forced_moves(t, seat, move))


class LeaveInMarket(Promise, frozen=True):
    """A promise neither to buy a card nor to replace its row."""

    sayings = sayings.LEAVE_IN_MARKET
    phrases = ("leave {card} in the market", "leave {card}")
    needs_a_move, scope = False, "round"
    card: str

    def words(self, t: Sight) -> str:
        return f"leave {self.card} in the market"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_on_sale(t, self.card)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, m.RefreshRow):
            return _breaks_if(self.card in t[MARKET][move.pile])
        return _breaks_if(move == m.BuyCard(self.card))


class LeavePile(Promise, frozen=True):
    """A promise not to buy, take or replace any card of a pile."""

    sayings = sayings.LEAVE_PILE
    phrases = ("leave the {pile} pile alone", "leave the {pile} alone")
    needs_a_move, scope = False, "round"
    pile: Pile

    def words(self, t: Sight) -> str:
        return f"leave the {self.pile}s alone"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, m.BuyCard):
            return _breaks_if(move.card in t[MARKET][self.pile])
        touching = (m.TakeFromPile(self.pile), m.RefreshRow(self.pile))
        return _breaks_if(all(each in touching for each in _forced_moves(t, seat, move)))


class BuyFromMarket(Promise, frozen=True):
    """A promise to buy a card, so that a third player cannot."""

    sayings = sayings.BUY_FROM_MARKET
    phrases = ("buy {card}",)
    needs_a_move, scope = True, "round"
    card: str

    def words(self, t: Sight) -> str:
        return f"buy {self.card}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_on_sale(t, self.card)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, m.RefreshRow) and self.card in t[MARKET][move.pile] and _in_full(t):
            return Bearing.MISSES
        if not isinstance(question, WhatToBuy) or self.card not in on_sale(t):
            return Bearing.NONE
        return Bearing.KEEPS if move == m.BuyCard(self.card) else Bearing.MISSES


class KeepOff(Promise, frozen=True):
    """A promise that no move will end on a space. Passing over it is allowed."""

    sayings = sayings.KEEP_OFF
    phrases = ("keep off {space}", "keep off space {space}")
    needs_a_move, scope = False, "round"
    space: int

    def words(self, t: Sight) -> str:
        return f"keep off {_space_word(t, self.space)}"

    def fault(self, t: Sight, seat: int) -> str:
        if self.space in t[PAWNS][seat] and _in_full(t):
            space = _space_word(t, self.space)
            return f'{t.name(seat)} is on {space} already: it can promise to "move off {space}".'
        return _off_the_track(t, self.space)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return _breaks_if(_must_end_on(t, seat, move, self.space))


class MakeWay(Promise, frozen=True):
    """A promise to leave a space. Being blocked excuses it, but lack of a card does not."""

    sayings = sayings.MAKE_WAY
    phrases = ("move off {space}", "move off space {space}")
    needs_a_move, scope = True, "round"
    space: int

    def words(self, t: Sight) -> str:
        return f"move off {_space_word(t, self.space)}"

    def fault(self, t: Sight, seat: int) -> str:
        if fault := _off_the_track(t, self.space):
            return fault
        if self.space not in t[PAWNS][seat]:
            return f"{t.name(seat)} has no pawn on {facts.space_name(t, self.space)}."
        return ""

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(question, WhatToBuy):
            stays = self.space in t[PAWNS][seat] and self.space + 1 not in occupied(t, seat)
            return Bearing.MISSES if stays else Bearing.NONE
        if not isinstance(move, m.MovePawn | m.ReturnPawn):
            return Bearing.NONE
        if self._clears(t, seat, move):
            return Bearing.KEEPS
        could = any(self._clears(t, seat, other) for other in question.moves(t, seat))
        return Bearing.MISSES if could else Bearing.NONE

    def _clears(self, t: Sight, seat: int, move: Move) -> bool:
        return (
            isinstance(move, m.MovePawn | m.ReturnPawn)
            and move.origin == self.space
            and _last_stop(t, seat, move) != self.space
        )


class HoldBack(Promise, frozen=True):
    """A promise to finish no pawn, so that another is first and wins ties (LA-25)."""

    sayings = sayings.HOLD_BACK
    phrases = ("stay short of the end",)
    needs_a_move, scope = False, "round"

    def words(self, t: Sight) -> str:
        return "stay short of the end"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return _breaks_if(_must_end_on(t, seat, move, t.content.end))


class GetsCard(Outcome, frozen=True):
    """The outcome that a seat buys or takes a certain score card."""

    sayings = sayings.GETS_CARD
    phrases = ("get {card}",)
    card: str

    def words(self, t: Sight) -> str:
        return f"get {self.card}"

    def fault(self, t: Sight, seat: int) -> str:
        known = self.card in t.content.score_cards
        return "" if known else f"There is no score card {quoted(self.card[:40])}."

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        if not isinstance(fact, facts.ScoreCardGained):
            return False
        return (fact.seat, fact.card) == (seat, self.card)


class FinishesTrack(Outcome, frozen=True):
    """The outcome that one of a seat's pawns reaches the end (LA-16)."""

    sayings = sayings.FINISHES_TRACK
    phrases = ("finish the track",)

    def words(self, t: Sight) -> str:
        return "finish the track"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.PawnFinished) and fact.seat == seat


class GoesFirst(Outcome, frozen=True):
    """The outcome that a clean-up makes a seat first player, or keeps it so (LA-10)."""

    sayings = sayings.GOES_FIRST
    phrases = ("go first",)

    def words(self, t: Sight) -> str:
        return "go first in the next round"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.FirstPlayerChosen) and fact.seat == seat
