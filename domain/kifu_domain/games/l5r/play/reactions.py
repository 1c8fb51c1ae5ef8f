"""Answering a trigger: abilities that it sets off, and a window for reactions (L5-30)."""

from collections.abc import Sequence

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.abilities import After
from kifu_domain.games.l5r.content.wording import TRIGGERS
from kifu_domain.games.l5r.moves import PASS, Pass, Play, PlayByHand, Use, UseFavor
from kifu_domain.games.l5r.play import (
    actions,
    by_hand,
    by_hand_rules,
    conditions,
    favor,
    resolution,
    triggers,
)
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task, counted, replace


def _respond(t: Table, happening: s.Happening, outcome: Task | None) -> None:
    trigger = happening.trigger
    watchers = t[s.WATCHERS].get(trigger, ())
    for piece in watchers:
        _trigger_abilities(t, piece, happening)
    is_answerable = trigger in t.content.hand_reactions or trigger == "honor_loss"
    if watchers or is_answerable or t.option(s.BY_HAND):
        order = s.living(t, t[s.ACTIVE][None])
        if _first_asked(t, order, happening) is not None:
            t.then(OpenWindow(happening), Window(order), CloseWindow(outcome))
            return
    if outcome is not None:
        t.then(outcome)


triggers.Announce.handler = _respond


def _trigger_abilities(t: Table, piece: int, happening: s.Happening) -> None:
    seat, card = t[s.CONTROLLER][piece], s.card_of(t, piece)
    for place, ability in card.watching[happening.trigger]:
        if (
            isinstance(ability, After)
            and place not in t[s.USED][piece]
            and triggers.concerns(t, happening, ability.whose, seat, piece)
            and conditions.holds(t, seat, ability.when)
        ):
            t.set(s.USED, piece, (*t[s.USED][piece], place))
            t.tell(facts.AbilityTriggered(seat, card.title, place))
            source = s.Source(seat, card.title, piece, actions.leader_of(t, piece))
            source = replace(source, subject=happening.piece, subject_family=happening.seat)
            t.then(resolution.Resolve(source, ability.do))


def _first_asked(t: Sight, seats: tuple[int, ...], happening: s.Happening) -> int | None:
    """The first seat that could react, for all that the others know. No hand is looked at."""
    trigger, is_by_hand = happening.trigger, t.option(s.BY_HAND)
    from_hand = t.content.hand_reactions.get(trigger, ())
    from_any_hand = is_by_hand and t.content.has_printed_reactions
    from_table = is_by_hand or trigger == "honor_loss" or t[s.WATCHERS].get(trigger)
    for seat in seats:
        if seat in t[s.OUT] or trigger in t[s.ORDERS].get(seat, ()):
            continue
        if (from_hand or from_any_hand) and t.size(s.HAND, seat):
            if from_any_hand:
                return seat
            for whose, when in from_hand:
                if triggers.concerns(t, happening, whose, seat) and conditions.holds(t, seat, when):
                    return seat
        if from_table and _from_table(t, seat, happening):
            return seat
    return None


def _from_table(t: Sight, seat: int, happening: s.Happening) -> list[Move]:
    moves: list[Move] = []
    for piece in t[s.WATCHERS].get(happening.trigger, ()):
        if t[s.CONTROLLER][piece] == seat:
            moves += actions.uses(t, seat, happening.trigger, (piece,), happening)
    if happening.trigger == "honor_loss" and happening.seat == seat == t.value(s.FAVOR):
        moves.append(UseFavor("prevent"))
    return moves + by_hand_rules.uses(t, seat, happening.trigger)


class OpenWindow(Task, frozen=True):
    """Makes a trigger the innermost one that can be reacted to."""

    happening: s.Happening

    def run(self, t: Table) -> None:
        t.place(s.PENDING, None, self.happening)


class Window(Task, frozen=True):
    """Asks the next seat to react. `left` have not passed since the last reaction."""

    left: tuple[int, ...]

    def run(self, t: Table) -> None:
        happening = t.value(s.PENDING)[-1]
        if not happening.prevented and (seat := _first_asked(t, self.left, happening)) is not None:
            t.ask(seat, WhetherToReact(self.left[self.left.index(seat) + 1 :]))


class CloseWindow(Task, frozen=True):
    """Ends the innermost window, and runs its outcome unless that was prevented."""

    outcome: Task | None

    def run(self, t: Table) -> None:
        (happening,) = t.draw(s.PENDING, None)
        if self.outcome is not None and not happening.prevented:
            t.then(self.outcome)


class WhetherToReact(Question, frozen=True):
    """One seat's turn in a reaction window. `left` come after it."""

    clause, kind, answers = "L5-30", "react or pass", (Pass, Play, Use, UseFavor, PlayByHand)
    left: tuple[int, ...]

    def text(self, t: Sight, seat: int) -> str:
        happening = t.value(s.PENDING)[-1]
        family, card = t.name(happening.seat), s.named(t, happening.piece)
        clause = TRIGGERS[happening.trigger].clause.format(family=family, card=f"{family}'s {card}")
        amount = f" ({counted(happening.amount, 'point')})" if happening.amount else ""
        return f"{clause}{amount}. React or pass."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        happening = t.value(s.PENDING)[-1]
        played = actions.plays(t, seat, happening.trigger, happening)
        played += by_hand_rules.plays(t, seat, happening.trigger)
        return [PASS, *played, *_from_table(t, seat, happening)]

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal | None:
        happening = t.value(s.PENDING)[-1]
        if isinstance(move, UseFavor):
            return favor.why_not_use(t, seat)
        if isinstance(move, PlayByHand):
            return by_hand_rules.why_not(t, seat, move, happening.trigger)
        assert isinstance(move, Play | Use)
        return actions.why_not(t, seat, move, happening.trigger, happening)

    def answer(self, t: Table, seat: int, move: Pass | Play | Use | UseFavor | PlayByHand) -> None:
        if isinstance(move, Pass):
            t.then(Window(self.left))
            return
        if isinstance(move, UseFavor):
            favor.use(t, seat, move)
        elif isinstance(move, PlayByHand):
            by_hand.perform(t, seat, move, t.value(s.PENDING)[-1].trigger)
        else:
            actions.perform(t, seat, move, t.value(s.PENDING)[-1])
        t.then(Window(s.living(t, seat + 1)))
