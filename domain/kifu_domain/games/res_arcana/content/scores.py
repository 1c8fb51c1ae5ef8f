"""How a card gives conditional points and end points (RA-25)."""

from collections.abc import Iterable

from kifu_domain.games.res_arcana.content.tallies import TALLIES, Positive, Tally
from kifu_domain.kit import Datum, counted


class Score(Datum, frozen=True):
    """A rule that turns a tally into points."""

    tally: Tally

    def points_at(self, count: int, rivals: Iterable[int]) -> int:
        """The points for that count of the tally, given each rival's count."""
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError


class Per(Score, frozen=True):
    """A point for each `every` of the tally, up to `most`."""

    every: Positive = 1
    most: Positive | None = None

    def points_at(self, count: int, rivals: Iterable[int]) -> int:
        points = count // self.every
        return self.most if self.most and points > self.most else points

    def text(self) -> str:
        most = f", up to {self.most}" if self.most else ""
        return f"1 point {TALLIES[self.tally].each(self.every)}{most}"


class AtLeast(Score, frozen=True):
    """Fixed points once the tally reaches `count`."""

    count: Positive
    points: Positive

    def points_at(self, count: int, rivals: Iterable[int]) -> int:
        return self.points if count >= self.count else 0

    def text(self) -> str:
        needed = TALLIES[self.tally].words(self.count)
        return f"{counted(self.points, 'point')} with at least {needed}"


class Lead(Score, frozen=True):
    """Fixed points while the seat's tally is above every rival's."""

    points: Positive

    def points_at(self, count: int, rivals: Iterable[int]) -> int:
        return self.points if all(count > theirs for theirs in rivals) else 0

    def text(self) -> str:
        counts = TALLIES[self.tally].many
        return f"{counted(self.points, 'point')} with more {counts} than any rival"
