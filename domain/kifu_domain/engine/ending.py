"""Ending a game before its own rules do (D-26, D-27)."""

from kifu_domain.engine import revisions
from kifu_domain.kit import PHASE, RESULT, Sight, Table
from kifu_domain.kit.common import Result

LAST_SEAT, DRAW = "last seat standing", "agreed draw"


def contenders(t: Sight) -> list[int]:
    """The seats that can still win."""
    return [seat for seat in t.seats if not (t.resigned(seat) or t.rules.is_eliminated(t, seat))]


def end_if_decided(t: Table) -> None:
    """End a game in play, in which a seat has resigned, if at most one seat can still win."""
    if t.follows(revisions.LAST_SEAT_WINS) and len(left := contenders(t)) <= 1:
        t.finish(dict.fromkeys(left, 0), LAST_SEAT, "D-26")


def end_in_draw(t: Table) -> None:
    t.put(PHASE, "finished")
    t.put(RESULT, Result((), tuple(t.rules.scores(t)), DRAW, "D-27"))


def is_draw(result: Result) -> bool:
    return result.clause == "D-27"


def is_early(result: Result) -> bool:
    return result.clause in ("D-26", "D-27")
