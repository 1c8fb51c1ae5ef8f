"""A round of actions, in an action phase or a battle (L5-19, L5-29)."""

from collections.abc import Sequence
from typing import get_args

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.moves import (
    PASS,
    Equip,
    Lobby,
    Pass,
    Play,
    PlayByHand,
    PlayRing,
    Use,
    UseFavor,
)
from kifu_domain.games.l5r.play import (
    actions,
    armies,
    by_hand,
    by_hand_rules,
    conditions,
    equipment,
    favor,
)
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task

Answer = Pass | Play | Use | Equip | PlayRing | Lobby | UseFavor | PlayByHand


def moment_of(t: Sight, seat: int) -> str:
    if t[s.BATTLEFIELD].get(None):
        return "battle"
    return "own_phase" if t[s.ACTIVE][None] == seat else "other_phase"


def _from_table(t: Sight, seat: int, moment: str) -> list[Move]:
    moves = actions.uses(t, seat, moment, s.controlled(t, seat))
    if t[s.FAVOR].get(None) == seat:
        moves += favor.uses(t, seat, moment)
    if t.option(s.BY_HAND):
        moves += by_hand_rules.uses(t, seat, moment)
    if moment == "own_phase":
        moves += favor.lobbies(t, seat)
    return moves


def _is_asked(t: Sight, seat: int) -> bool:
    """Whether, for all that the others know, a seat could act. Its hand is never looked at."""
    if seat in t[s.OUT]:
        return False
    if orders := t[s.ORDERS].get(seat):
        moment = moment_of(t, seat)
        if moment in orders:
            return False
        if moment == "battle" and "other_battle" in orders and not conditions.is_in_battle(t, seat):
            return False
    if t.size(s.HAND, seat):
        return True
    moment = moment_of(t, seat)
    if moment == "own_phase" and favor.can_lobby(t, seat):  # the quickest to find
        return True
    return bool(_from_table(t, seat, moment))


class Priority(Task, frozen=True):
    """Asks the next seat for an action. `left` have not passed since the last one."""

    left: tuple[int, ...]

    def run(self, t: Table) -> None:
        in_battle = t[s.BATTLEFIELD].get(None)
        if t[s.OUT] and (t[s.ACTIVE][None] in t[s.OUT] or (in_battle and armies.is_called_off(t))):
            return
        left = self.left
        while left:
            seat, left = left[0], left[1:]
            if _is_asked(t, seat):
                t.ask(seat, BattleAction(left) if in_battle else PhaseAction(left))
                return


class WhichAction(Question, frozen=True):
    """One seat's turn in a round of actions. `left` come after it."""

    clause, answers = "L5-28", get_args(Answer)
    left: tuple[int, ...]

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        moment = moment_of(t, seat)
        moves: list[Move] = [PASS]
        holds_cards = bool(t[s.HAND][seat])
        if holds_cards:
            moves += actions.plays(t, seat, moment)
            moves += by_hand_rules.plays(t, seat, moment)
        moves += _from_table(t, seat, moment)
        if holds_cards and moment == "own_phase":
            moves += equipment.moves(t, seat)
        return moves

    def why_not(self, t: Sight, seat: int, move: Answer) -> Refusal | None:
        moment = moment_of(t, seat)
        if isinstance(move, Play | Use):
            return actions.why_not(t, seat, move, moment)
        if isinstance(move, PlayByHand):
            return by_hand_rules.why_not(t, seat, move, moment)
        if isinstance(move, UseFavor):
            return favor.why_not_use(t, seat)
        if moment != "own_phase":
            return Refusal("That can be done only in your own action phase.", "L5-19")
        if isinstance(move, Equip | PlayRing):
            return equipment.why_not(t, seat, move)
        unready = ("Asking for the favor bows an unbowed personality of yours.", "L5-43")
        return Refusal(*favor.restriction(t, seat) or unready)

    def answer(self, t: Table, seat: int, move: Answer) -> None:
        if type(move) is Pass:
            t.then(Priority(self.left))
            return
        match move:
            case Play() | Use():
                actions.perform(t, seat, move)
            case PlayByHand():
                by_hand.perform(t, seat, move, moment_of(t, seat))
            case Equip():
                equipment.equip(t, seat, move)
            case PlayRing():
                equipment.play_ring(t, seat, move)
            case Lobby():
                favor.lobby(t, seat, move)
            case UseFavor():
                favor.use(t, seat, move)
        t.then(Priority(s.living(t, seat + 1)))


class PhaseAction(WhichAction, frozen=True):
    """A turn to act in an action phase (L5-19)."""

    kind = "take an action or pass"

    def text(self, t: Sight, seat: int) -> str:
        active = t.value(s.ACTIVE)
        if active == seat:
            return "Your action phase: take an action, equip, ask for the favor, or pass."
        return f"{t.name(active)}'s action phase: take an open action, or pass."


class BattleAction(WhichAction, frozen=True):
    """A turn to act in a battle (L5-36)."""

    kind = "act in the battle or pass"

    def text(self, t: Sight, seat: int) -> str:
        return f"{armies.summary(t, t.value(s.BATTLEFIELD))} Take an action, or pass."
