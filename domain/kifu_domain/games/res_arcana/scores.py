"""How a card gives conditional points and end points (RA-25)."""

from typing import Annotated

from msgspec import Meta

from kifu_domain.games.res_arcana.tallies import TALLIES, Tally
from kifu_domain.kit import Datum, Sight, counted

Positive = Annotated[int, Meta(ge=1)]


class Score(Datum, frozen=True):
    tally: Tally

    def points_at(self, count: int, t: Sight, seat: int) -> int:
        """The points that a seat would get with that count of the tally."""
        raise NotImplementedError

    def points_of(self, t: Sight, seat: int) -> int:
        return self.points_at(TALLIES[self.tally].of(t, seat), t, seat)

    def text(self) -> str:
        raise NotImplementedError


class Per(Score, frozen=True):
    every: Positive = 1
    most: Positive | None = None

    def points_at(self, count: int, t: Sight, seat: int) -> int:
        points = count // self.every
        return self.most if self.most and points > self.most else points

    def text(self) -> str:
        most = f", up to {self.most}" if self.most else ""
        return f"1 point {TALLIES[self.tally].each(self.every)}{most}"


class AtLeast(Score, frozen=True):
    count: Positive
    points: Positive

    def points_at(self, count: int, t: Sight, seat: int) -> int:
        return self.points if count >= self.count else 0

    def text(self) -> str:
        needed = TALLIES[self.tally].words(self.count)
        return f"{counted(self.points, 'point')} with at least {needed}"


class Lead(Score, frozen=True):
    points: Positive

    def points_at(self, count: int, t: Sight, seat: int) -> int:
        counter = TALLIES[self.tally].of
        ahead = all(count > counter(t, rival) for rival in t.seats if rival != seat)
        return self.points if ahead else 0

    def text(self) -> str:
        return (
            f"{counted(self.points, 'point')} with more {TALLIES[self.tally].many} than any rival"
        )
