"""Points, places and ratings, from a league's results."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from kifu_domain.league.values import LeagueTable, Result, Season, Terms

FIRST_PLACE_POINTS = 3.0
BYE_POINTS = FIRST_PLACE_POINTS / 2

TermsSeen = Callable[[LeagueTable, Result], Terms]


@dataclass
class Standing:
    """A member's totals."""

    member: str
    rating: float
    rating_deviation: float
    place: int = 0
    points: float = 0.0
    games: int = 0
    wins: int = 0
    byes: int = 0
    kept: int = 0
    broken: int = 0
    excused: int = 0
    private_left_out: int = 0
    missed_deadlines: int = 0
    absences: int = 0
    penalty: int = 0


def points_of(table: LeagueTable, result: Result) -> float:
    """From 3 for first to 0 for last in even steps, with equals sharing, less any penalty."""
    if not _is_placed(result):
        return float(-result.penalty)
    seats = len(table.members)
    equals = sum(_is_placed(each) and each.place == result.place for each in table.results)
    behind = max(0.0, seats - result.place - (equals - 1) / 2)
    return FIRST_PLACE_POINTS * behind / (seats - 1) - result.penalty


def _is_placed(result: Result) -> bool:
    return bool(result.place) and not (result.absent or result.forfeited)


class Ratings:
    """OpenSkill ratings under the Bradley-Terry model. Whoever was absent counts as last."""

    def __init__(self) -> None:
        self._model = BradleyTerryFull()
        self._ratings: dict[str, BradleyTerryFullRating] = {}

    def of(self, member: str) -> BradleyTerryFullRating:
        return self._ratings.get(member) or self._model.rating()

    def add(self, season: Season) -> None:
        for table in season.tables:
            rated = [result for result in table.results if result.place]
            if len(rated) > 1:
                last = len(table.members) + 1.0
                ranks = [each.place if _is_placed(each) else last for each in rated]
                teams = self._model.rate([[self.of(each.member)] for each in rated], ranks=ranks)
                self._ratings |= {r.member: team[0] for r, team in zip(rated, teams, strict=True)}


def standings(
    seasons: Sequence[Season], ratings: Ratings, terms_seen: TermsSeen, also: Iterable[str] = ()
) -> list[Standing]:
    """The totals of everyone who is scheduled in some seasons, best first."""
    rows: dict[str, Standing] = {}

    def row(member: str) -> Standing:
        if member not in rows:
            rating = ratings.of(member)
            rows[member] = Standing(member, rating.mu, rating.sigma)
        return rows[member]

    for member in also:
        row(member)
    for round in (each for season in seasons for each in season.rounds):
        for member in round.byes:
            standing = row(member)
            if round.started and not any(member in table.members for table in round.tables):
                standing.byes += 1
                standing.points += BYE_POINTS
        for table in round.tables:
            for member in table.members:
                row(member)
            for result in table.results:
                _count(row(result.member), table, result, terms_seen(table, result))
    for standing in rows.values():
        standing.points = round_points(standing.points)
    for standing in rows.values():
        standing.place = 1 + sum(_rank(other) > _rank(standing) for other in rows.values())
    return sorted(rows.values(), key=lambda each: (each.place, -each.rating, each.member))


def round_points(points: float) -> float:
    return round(points, 2)


def _rank(standing: Standing) -> tuple[float, int]:
    return standing.points, standing.wins


def _count(standing: Standing, table: LeagueTable, result: Result, terms: Terms) -> None:
    standing.points += points_of(table, result)
    standing.games += bool(result.place)
    standing.wins += result.won
    standing.absences += result.absent
    standing.penalty += result.penalty
    standing.missed_deadlines += result.missed_deadlines
    standing.kept += terms.kept
    standing.broken += terms.broken
    standing.excused += terms.excused
    standing.private_left_out += terms.private_left_out
