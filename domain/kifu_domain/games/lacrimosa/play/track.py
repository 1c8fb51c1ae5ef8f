"""The spiral track: moving, blocking, rewards and the end (LA-11 to LA-16, LA-21)."""

from collections.abc import Collection, Sequence

from kifu_domain.games.lacrimosa import facts
from kifu_domain.games.lacrimosa.content.effects import Advance, Revisit, Take
from kifu_domain.games.lacrimosa.moves import MovePawn, ReturnPawn
from kifu_domain.games.lacrimosa.play import money
from kifu_domain.games.lacrimosa.play.effects import possible, question, resolve
from kifu_domain.games.lacrimosa.state import FINISHERS, OPENED, PAWNS, START, TRACK, Sight, Table
from kifu_domain.kit import Move, Question, Refusal, counted


def occupied(t: Sight, seat: int) -> Collection[int]:
    """The spaces of all pawns on the track that a seat uses (LA-13)."""
    return t.items_in(PAWNS) if t.option(TRACK) == "shared" else t[PAWNS][seat]


def is_clear(origin: int, space: int, pawns: Collection[int], end: int) -> bool:
    """Whether a pawn can go forward to a space without overshooting or meeting another."""
    return space <= end and set(pawns).isdisjoint(range(origin + 1, space + 1))


def stops(t: Sight, space: int, others: Collection[int]) -> list[int]:
    """Where a pawn stops that reaches a space: there, and after each extra move (LA-15)."""
    route, extra, end = [space], t.content.extra_moves, t.content.end
    while extra[space] and is_clear(space, space + extra[space], others, end):
        space += extra[space]
        route.append(space)
    return route


def route_of(t: Sight, seat: int, move: MovePawn | ReturnPawn) -> list[int]:
    return stops(t, move.space, [pawn for pawn in occupied(t, seat) if pawn != move.origin])


def advances(t: Sight, seat: int, steps: int) -> list[MovePawn]:
    pawns, end = occupied(t, seat), t.content.end
    return [
        MovePawn(origin, origin + steps)
        for origin in dict.fromkeys(t[PAWNS][seat])
        if is_clear(origin, origin + steps, pawns, end)
    ]


def returns(t: Sight, seat: int) -> list[ReturnPawn]:
    pawns = occupied(t, seat)
    free = [space for space in reversed(t[OPENED][seat]) if space not in pawns]
    return [ReturnPawn(pawn, space) for pawn in t[PAWNS][seat] for space in free if space < pawn]


def _travel(t: Table, seat: int, move: MovePawn | ReturnPawn) -> None:
    route, origin, end = route_of(t, seat, move), move.origin, t.content.end
    pawns = list(t[PAWNS][seat])
    pawns.remove(origin)
    t.fill(PAWNS, seat, pawns if route[-1] == end else sorted([*pawns, route[-1]]))
    t.set(OPENED, seat, tuple(sorted({*t[OPENED][seat], *route} - {end})))
    for space in route:
        t.tell(facts.PawnMoved(seat, origin, space, extra=space != move.space))
        if space != end:
            money.earn(t, seat, "lodging")
        origin = space
    _reward(t, seat, route[-1])


def _reward(t: Table, seat: int, number: int) -> None:
    if number == t.content.end:
        t.place(FINISHERS, None, seat)
        t.tell(facts.PawnFinished(seat, t.content.end_points))
        return
    space = t.content.spaces[number]
    if space.reward == "coins":
        money.gain(t, seat, space.amount)
    elif space.reward == "score_card":
        resolve(t, seat, (Take(),) * space.amount)
    else:
        t.tell(facts.ExtraMoveLost(seat, number))


@possible.on(Advance)
def _can_advance(effect: Advance, t: Sight, seat: int) -> bool:
    """The foremost pawn is tried first, since it is seldom blocked."""
    pawns, end = occupied(t, seat), t.content.end
    return any(is_clear(at, at + effect.steps, pawns, end) for at in reversed(t[PAWNS][seat]))


@question.on(Advance)
def _which_pawn(effect: Advance) -> Question:
    return WhichPawn(effect.steps)


class WhichPawn(Question, frozen=True):
    """The question of an `Advance`, with the rearmost pawn that can move as default."""

    clause, kind, answers = "LA-11", "move a pawn", (MovePawn,)
    open_moves = True
    steps: int

    def text(self, t: Sight, seat: int) -> str:
        return f"Move a pawn {counted(self.steps, 'space')}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return advances(t, seat, self.steps)

    def why_not(self, t: Sight, seat: int, move: MovePawn) -> Refusal:
        if move.origin not in t[PAWNS][seat]:
            return Refusal(f"You have no pawn on {facts.space_name(t, move.origin)}.", "LA-11")
        if move.space != move.origin + self.steps:
            return Refusal(f"The pawn goes exactly {counted(self.steps, 'space')} on.", "LA-11")
        if move.space > t.content.end:
            return Refusal("That would overshoot the end of the track.", "LA-11")
        blocker = min(pawn for pawn in occupied(t, seat) if pawn > move.origin)
        return Refusal(f"The pawn on {facts.space_name(t, blocker)} is in the way.", "LA-12")

    def answer(self, t: Table, seat: int, move: MovePawn) -> None:
        _travel(t, seat, move)


@question.on(Revisit)
def _where_to_return(effect: Revisit) -> Question:
    return WhereToReturn()


class WhereToReturn(Question, frozen=True):
    """The question of a `Revisit`: which pawn, and to which space."""

    clause, kind, answers = "LA-21", "return a pawn", (ReturnPawn,)
    open_moves = True

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return returns(t, seat)

    def why_not(self, t: Sight, seat: int, move: ReturnPawn) -> Refusal:
        where = facts.space_name(t, move.space)
        if move.origin not in t[PAWNS][seat]:
            cause = f"You have no pawn on {facts.space_name(t, move.origin)}."
        elif not START < move.space < move.origin:
            cause = "A pawn returns to a space between it and the start."
        elif move.space not in t[OPENED][seat]:
            cause = f"None of your pawns has stopped on {where}."
        else:
            cause = f"There is a pawn on {where}."
        return Refusal(cause, self.clause)

    def answer(self, t: Table, seat: int, move: ReturnPawn) -> None:
        _travel(t, seat, move)
