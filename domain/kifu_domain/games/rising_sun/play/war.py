"""War: declaring a battle (RS-21, RS-22)."""

from collections.abc import Sequence

from kifu_domain.games.rising_sun.content.index import realm
from kifu_domain.games.rising_sun.facts import WarDeclared
from kifu_domain.games.rising_sun.moves import DeclareWar
from kifu_domain.games.rising_sun.state import (
    CONTROL,
    DECLARED,
    LEADER,
    SAMURAI,
    SHIPS,
    WAR_TARGETS,
    Declaration,
    some,
)
from kifu_domain.kit import Move, Question, Refusal, Sight, Table


def _within_reach(t: Sight, seat: int) -> set[str]:
    """Where a clan's pieces let it attack another clan."""
    land, reached = realm(t), set[str]()
    for region in t[SHIPS][seat]:
        reached.update(land.shores[region])
    if t.option(WAR_TARGETS) == "reach":
        for region in (*t[SAMURAI][seat], *t[LEADER][seat]):
            reached.add(region)
            reached.update(land.neighbors[region])
    return reached


def targets(t: Sight, seat: int) -> list[str]:
    """Where a clan can declare war: its own regions and the empty ones, then those of others."""
    control, reached = t[CONTROL], _within_reach(t, seat)
    declared = [declaration.region for declaration in t[DECLARED][None]]
    own, empty, foreign = [], [], []
    for region in realm(t).regions:
        if region in declared:
            continue
        if region not in control:
            empty.append(region)
        elif control[region] == seat:
            own.append(region)
        elif region in reached:
            foreign.append(region)
    return own + empty + foreign


class WhereToFight(Question, frozen=True):
    clause, kind, answers = "RS-21", "declare a battle", (DeclareWar,)
    open_moves = True

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [*map(DeclareWar, targets(t, seat))]

    def why_not(self, t: Sight, seat: int, move: DeclareWar) -> Refusal:
        region = move.region
        if unknown := realm(t).unknown(region, self.clause):
            return unknown
        if any(declaration.region == region for declaration in t[DECLARED][None]):
            return Refusal(f"A battle is already declared in {region}.", self.clause)
        pieces = "pieces" if t.option(WAR_TARGETS) == "reach" else "ships"
        held = f"{t.name(t[CONTROL][region])} controls {region}"
        return Refusal(f"{held}, and your {pieces} do not reach it.", "RS-22")

    def answer(self, t: Table, seat: int, move: DeclareWar) -> None:
        t.place(DECLARED, None, Declaration(move.region, seat))
        t.tell(WarDeclared(seat, move.region, some(t[CONTROL][move.region])))
