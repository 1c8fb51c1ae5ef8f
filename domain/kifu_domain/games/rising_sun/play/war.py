"""War: declaring a battle (RS-21, RS-22)."""

from collections.abc import Sequence

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.moves import DeclareWar
from kifu_domain.games.rising_sun.state import Declaration, Sight, Table
from kifu_domain.kit import Move, Question, Refusal


def _within_reach(t: Sight, seat: int) -> set[str]:
    """Where a clan's pieces let it attack another clan."""
    reached = {to for at in t[state.SHIPS][seat] for to in t.content.sea_neighbors[at]}
    if t.option(state.WAR_TARGETS) == "reach":
        for at in (*t[state.SAMURAI][seat], *t[state.LEADER][seat]):
            reached.update((at, *t.content.neighbors[at]))
    return reached


def targets(t: Sight, seat: int) -> list[str]:
    """Where a clan can declare war: its own regions and the empty ones, then those of others."""
    control, reached = t[state.CONTROL], _within_reach(t, seat)
    declared = [declaration.region for declaration in t[state.DECLARED][None]]
    free = [at for at in t.content.regions if at not in declared]
    own = [at for at in free if control.get(at) == seat]
    empty = [at for at in free if at not in control]
    foreign = [at for at in free if at in reached and control.get(at, seat) != seat]
    return own + empty + foreign


class WhereToFight(Question, frozen=True):
    """The War mandate's question, which cannot be declined."""

    clause, kind, answers = "RS-21", "declare a battle", (DeclareWar,)
    open_moves = True

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [*map(DeclareWar, targets(t, seat))]

    def why_not(self, t: Sight, seat: int, move: DeclareWar) -> Refusal:
        region = move.region
        if unknown := t.content.unknown_region(region, self.clause):
            return unknown
        if any(declaration.region == region for declaration in t[state.DECLARED][None]):
            return Refusal(f"A battle is already declared in {region}.", self.clause)
        pieces = "pieces" if t.option(state.WAR_TARGETS) == "reach" else "ships"
        held = f"{t.name(t[state.CONTROL][region])} controls {region}"
        return Refusal(f"{held}, and your {pieces} do not reach it.", "RS-22")

    def answer(self, t: Table, seat: int, move: DeclareWar) -> None:
        t.place(state.DECLARED, None, Declaration(move.region, seat))
        t.tell(facts.WarDeclared(seat, move.region, state.some(t[state.CONTROL][move.region])))
