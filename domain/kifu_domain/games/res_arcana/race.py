"""Points, and the ways in which the game ends (RA-25 to RA-29)."""

from kifu_domain.games.res_arcana import facts
from kifu_domain.games.res_arcana.state import FINISH, FRONT, GOAL, POINTS, PRINTED, REACHED
from kifu_domain.kit import Sight, Table

ON_POINTS, ON_TIME = "points", "round limit"


def conditional_points(t: Sight, seat: int) -> int:
    cards = t.content.cards
    return sum(score.points_of(t, seat) for card in t[FRONT][seat] for score in cards[card].scores)


def end_points(t: Sight, seat: int) -> int:
    cards = t.content.cards
    return sum(s.points_of(t, seat) for card in t[FRONT][seat] for s in cards[card].end_scores)


def count_points(t: Table, first: int) -> None:
    """Bring everyone's points up to date, from the seat that has just acted."""
    scoring, fronts, printed, standing = t.content.scoring, t[FRONT], t[PRINTED], t[POINTS]
    for seat in t.around(first):
        points = printed[seat]
        if not scoring.isdisjoint(fronts[seat]):
            points += conditional_points(t, seat)
        if points == standing[seat]:
            continue
        t.set(POINTS, seat, points)
        if points >= GOAL and seat not in t.value(REACHED):
            t.put(REACHED, (*t.value(REACHED), seat))
            t.tell(facts.GoalReached(seat, points))
        else:
            t.tell(facts.PointsChanged(seat, points))
    if t[REACHED][None] and t.option(FINISH) == "instant" and contenders(t):
        finish_on_points(t)


def contenders(t: Sight) -> list[int]:
    """Those who have reached the goal and can win, in the order that they got there."""
    return [seat for seat in t.value(REACHED) if not t.resigned(seat)]


def finish_on_points(t: Table) -> None:
    _add_end_points(t)
    ranks = {seat: (t[POINTS][seat], -place) for place, seat in enumerate(contenders(t))}
    t.finish(ranks, ON_POINTS, "RA-27")


def finish_on_time(t: Table) -> None:
    _add_end_points(t)
    t.finish({seat: t[POINTS][seat] for seat in t.seats}, ON_TIME, "RA-29")


def _add_end_points(t: Table) -> None:
    for seat in t.seats:
        if points := end_points(t, seat):
            t.add(POINTS, seat, points)
            t.tell(facts.EndScored(seat, points, t[POINTS][seat]))
