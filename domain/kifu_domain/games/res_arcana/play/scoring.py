"""Counting and points, and the ways in which the game ends (RA-25 to RA-29)."""

from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.content.goods import MOST_LIFE
from kifu_domain.games.res_arcana.content.scores import Score
from kifu_domain.games.res_arcana.content.tallies import Tally
from kifu_domain.games.res_arcana.state import Sight, Table

ON_POINTS, ON_TIME = "points", "round limit"


def count_of(t: Sight, seat: int, tally: Tally) -> int:
    """How many a seat has of something that a card can count."""
    match tally:
        case "creature" | "artifact" | "place" | "spell":
            return [t.content.kinds[card] for card in t[state.FRONT][seat]].count(tally)
        case "gold" | "elixir" | "death" | "power" | "life":
            return int(getattr(t[state.STOCK][seat], tally))
        case "kinds":
            return len({t.content.kinds[card] for card in t[state.FRONT][seat]})
        case "art":
            return sum(card in t.content.art for card in t[state.FRONT][seat])
        case "wounds":
            return MOST_LIFE - t[state.STOCK][seat].life
        case "hand":
            return t.size(state.HAND, seat) + len(t[state.BOUGHT][seat])
        case "retired" | "converted":
            return len(t[state.RETIRED if tally == "retired" else state.CONVERTED][seat])


def points_of(t: Sight, seat: int, score: Score, count: int | None = None) -> int:
    """What a score gives a seat, or would give it with another count of the tally."""
    rivals = (count_of(t, rival, score.tally) for rival in t.seats if rival != seat)
    return score.points_at(count_of(t, seat, score.tally) if count is None else count, rivals)


def conditional_points(t: Sight, seat: int) -> int:
    cards = t.content.cards
    return sum(points_of(t, seat, s) for card in t[state.FRONT][seat] for s in cards[card].scores)


def end_points(t: Sight, seat: int) -> int:
    cards, front = t.content.cards, t[state.FRONT][seat]
    return sum(points_of(t, seat, score) for card in front for score in cards[card].end_scores)


def count_points(t: Table, first: int) -> None:
    """Bring everyone's points up to date, from the seat that has just acted."""
    scoring, fronts = t.content.scoring, t[state.FRONT]
    printed, standing = t[state.PRINTED], t[state.POINTS]
    for seat in t.around(first):
        points = printed[seat]
        if not scoring.isdisjoint(fronts[seat]):
            points += conditional_points(t, seat)
        if points == standing[seat]:
            continue
        t.set(state.POINTS, seat, points)
        if points >= state.GOAL and seat not in t.value(state.REACHED):
            t.put(state.REACHED, (*t.value(state.REACHED), seat))
            t.tell(facts.GoalReached(seat, points))
        else:
            t.tell(facts.PointsChanged(seat, points))
    if t[state.REACHED][None] and t.option(state.FINISH) == "instant" and contenders(t):
        finish_on_points(t)


def contenders(t: Sight) -> list[int]:
    """Those who have reached the goal and can win, in the order that they got there."""
    return [seat for seat in t.value(state.REACHED) if not t.resigned(seat)]


def finish_on_points(t: Table) -> None:
    _add_end_points(t)
    ranks = {seat: (t[state.POINTS][seat], -place) for place, seat in enumerate(contenders(t))}
    t.finish(ranks, ON_POINTS, "RA-27")


def finish_on_time(t: Table) -> None:
    _add_end_points(t)
    t.finish({seat: t[state.POINTS][seat] for seat in t.seats}, ON_TIME, "RA-29")


def _add_end_points(t: Table) -> None:
    for seat in t.seats:
        if points := end_points(t, seat):
            t.add(state.POINTS, seat, points)
            t.tell(facts.EndScored(seat, points, t[state.POINTS][seat]))
