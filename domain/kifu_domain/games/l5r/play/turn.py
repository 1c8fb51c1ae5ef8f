"""The phases of a turn (L5-16 to L5-21)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.moves import Shed
from kifu_domain.games.l5r.play import (
    attack,
    by_hand,
    dynasty,
    family,
    pieces,
    priority,
    resolution,
    state_checks,
    stats,
    triggers,
)
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import ROUND, Move, Question, Selection, Task, counted


class BeginTurn(Task, frozen=True):
    """Starts a seat's turn: checks for an honor victory, then straightens (L5-11, L5-17)."""

    seat: int

    def run(self, t: Table) -> None:
        seat, order = self.seat, t.around(t.value(s.FIRST))
        if not t.value(ROUND) or order.index(seat) <= order.index(t.value(s.ACTIVE)):
            if t.value(ROUND):
                deals.close_scope(t, "round")
            t.add(ROUND, None, 1)
            deals.open_scope(t, "round")
        t.add(s.TURN, None, 1)
        t.put(s.ACTIVE, seat)
        t.put(s.TURN_PHASE, "straighten")
        deals.open_scope(t, "turn")
        t.tell(facts.TurnBegan(t.value(s.TURN), seat))
        if can_win_by_honor(t, seat) and t[s.HONOR][seat] >= stats.rule(t, seat, "honor_to_win"):
            t.finish({seat: 0}, "honor", "L5-11")
            return
        for piece in filter(t[s.BOWED].__contains__, s.controlled(t, seat)):
            t.drop(s.BOWED, piece)
        t.then(state_checks.CHECK)
        triggers.announce(t, s.Happening("turn_start", seat))
        t.then(BeginPhase("events"))


def can_win_by_honor(t: Sight, seat: int) -> bool:
    return stats.rule(t, seat, "honor_victory") > 0 and not t.resigned(seat)


class BeginPhase(Task, frozen=True):
    """Runs one phase and queues the next. The turn of a seat that is out ends at once."""

    phase: s.TurnPhase

    def run(self, t: Table) -> None:
        seat = t[s.ACTIVE][None]
        if seat in t[s.OUT]:
            t.then(EndTurn())
            return
        t.set(s.TURN_PHASE, None, self.phase)
        match self.phase:
            case "events":
                family.turn_up(t, seat)
                for province, title in family.face_up(t, seat):
                    if s.printed(t, title).kind == "event":
                        t.then(Occur(province))
                t.then(BeginPhase("actions"))
            case "actions":
                t.then(priority.Priority(s.living(t, seat)), BeginPhase("attack"))
            case "attack":
                t.ask(seat, attack.WhetherToAttack())
                t.then(BeginPhase("dynasty"))
            case "dynasty":
                t.then(dynasty.OfferProvinces(), BeginPhase("end"))
            case "end":
                family.draw(t, seat, stats.rule(t, seat, "end_draw"))
                limit = t.option(s.HAND_LIMIT)
                if limit is not None and t.size(s.HAND, seat) > limit:
                    t.ask(seat, WhatToShed(t.size(s.HAND, seat) - limit))
                t.then(EndTurn())


class Occur(Task, frozen=True):
    """Resolves a province's event, unless an earlier one has discarded it (L5-18)."""

    province: int

    def run(self, t: Table) -> None:
        seat = t.value(s.ACTIVE)
        title = family.card_in(t, seat, self.province)
        if title and s.printed(t, title).kind == "event":
            t.tell(facts.EventCame(seat, title))
            t.place(s.DYNASTY_DISCARDS, seat, title)
            family.refill(t, seat, self.province)
            card = s.printed(t, title)
            if card.is_by_hand and t.option(s.BY_HAND):
                by_hand.begin(t, s.ByHandPlay(seat, title, "event"))
            else:
                t.then(resolution.Resolve(s.Source(seat, title), card.effects))


class WhatToShed(Question, frozen=True):
    """Which `count` cards to discard at the end of the turn."""

    clause, kind, answers = "L5-21", "discard down to the hand limit", (Shed,)
    count: int

    def text(self, t: Sight, seat: int) -> str:
        return f"Discard {counted(self.count, 'card')}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Shed(t[s.HAND][seat][: self.count])]

    def selection(self, t: Sight, seat: int) -> Selection:
        return Selection(Shed(()), "cards", t[s.HAND][seat], self.count, self.count)

    def answer(self, t: Table, seat: int, move: Shed) -> None:
        family.discard(t, seat, move.cards)


class EndTurn(Task, frozen=True):
    """Returns borrowed cards, and ends the turn's modifiers (L5-31)."""

    def run(self, t: Table) -> None:
        for piece, lender in sorted(t[s.LENT_BY].items()):
            t.drop(s.LENT_BY, piece)
            pieces.hand_over(t, piece, t[s.OWNED_BY][piece] if lender in t[s.OUT] else lender)
        pieces.expire(t, "turn", "battle")
        t.then(state_checks.CHECK, PassTurn())


class PassTurn(Task, frozen=True):
    """Resets what works once a turn, then starts the next turn or ends the game (L5-15)."""

    def run(self, t: Table) -> None:
        # A death as the turn ended may have set off a card, whose changes end with the turn too.
        pieces.expire(t, "turn", "battle")
        for piece in sorted(t[s.USED]):
            t.drop(s.USED, piece)
        for tried in sorted(t[s.BY_HAND_TRIES]):
            t.drop(s.BY_HAND_TRIES, tried)
        t.put(s.LOBBIED, False)
        deals.close_scope(t, "turn")
        living = s.living(t, t.value(s.ACTIVE) + 1)
        if t.value(s.TURN) >= t.option(s.MAX_TURNS):
            t.finish({seat: t[s.HONOR][seat] for seat in living}, "turn limit", "L5-15")
        else:
            t.then(BeginTurn(living[0]))
