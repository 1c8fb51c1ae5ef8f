"""The figures that simulated games add up to."""

from collections import Counter, defaultdict
from typing import NamedTuple

from kifu_sim.runner import UNFINISHED, Outcome


class Standing(NamedTuple):
    """How a seat, a bot or a trait did. A shared win counts for each winner."""

    name: str
    games: int
    wins: int
    rate: float
    ratio: float  # of its rate to the fair share, which is the rate of all seats together

    @property
    def lopsided(self) -> bool:
        return not 0.5 <= self.ratio <= 2


class Tally:
    """The figures of the games so far."""

    def __init__(self) -> None:
        self.games = self.finished = self.moves = self.shared = 0
        self.reasons: Counter[str] = Counter()
        self._feats: Counter[str] = Counter()
        # By "#seat", "#bot" or a trait, and then by which one.
        self._played: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._won: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.traits: dict[str, None] = {}

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.finished += outcome.reason != UNFINISHED
        self.moves += outcome.moves
        self.shared += len(outcome.winners) > 1
        self.reasons[outcome.reason] += 1
        self._feats.update(outcome.feats)
        for seat, (bot, traits) in enumerate(zip(outcome.bots, outcome.traits, strict=True)):
            self.traits.update(dict.fromkeys(traits))
            for group, name in {"#seat": str(seat), "#bot": bot, **traits}.items():
                self._played[group][name] += 1
                self._won[group][name] += seat in outcome.winners

    def by_seat(self) -> list[Standing]:
        return self._standings("#seat")

    def by_bot(self) -> list[Standing]:
        return self._standings("#bot")

    def by_trait(self) -> dict[str, list[Standing]]:
        """Each trait's values, the most successful first."""
        return {
            trait: sorted(self._standings(trait), key=lambda each: (-each.rate, each.name))
            for trait in self.traits
        }

    def feats(self) -> dict[str, float]:
        """Means over the finished games."""
        return {name: total / self.finished for name, total in self._feats.items()}

    def _standings(self, group: str) -> list[Standing]:
        fair = self._won["#seat"].total() / max(1, self._played["#seat"].total())
        standings = []
        for name, games in self._played[group].items():
            wins = self._won[group][name]
            rate = wins / games
            standings.append(Standing(name, games, wins, rate, rate / fair if fair else 1))
        return standings
