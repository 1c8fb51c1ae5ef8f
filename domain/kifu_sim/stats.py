"""Statistics of simulated games."""

from collections import Counter, defaultdict
from typing import NamedTuple

from kifu_sim.runner import UNFINISHED, GameResult


class WinRate(NamedTuple):
    """The wins of a seat, a bot or a trait. A shared win counts for each winner."""

    name: str
    games: int
    wins: int
    rate: float
    ratio: float  # of its rate to the fair share, which is the rate of all seats together

    @property
    def lopsided(self) -> bool:
        return not 0.5 <= self.ratio <= 2


class Totals:
    """Running totals over the games so far."""

    def __init__(self) -> None:
        self.games = self.finished = self.moves = self.shared = self.refusals = 0
        self.reasons: Counter[str] = Counter()
        self._feats: Counter[str] = Counter()
        # By "#seat", "#bot" or a trait, and then by which one.
        self._played: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._won: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, result: GameResult) -> None:
        self.games += 1
        self.finished += result.reason != UNFINISHED
        self.moves += result.moves
        self.refusals += result.refusals
        self.shared += len(result.winners) > 1
        self.reasons[result.reason] += 1
        self._feats.update(result.feats)
        for seat, (bot, traits) in enumerate(zip(result.bots, result.traits, strict=True)):
            for group, name in {"#seat": str(seat), "#bot": bot, **traits}.items():
                self._played[group][name] += 1
                self._won[group][name] += seat in result.winners

    def by_seat(self) -> list[WinRate]:
        return self._win_rates("#seat")

    def by_bot(self) -> list[WinRate]:
        return self._win_rates("#bot")

    def by_trait(self) -> dict[str, list[WinRate]]:
        """Each trait's values, the most successful first."""
        traits = [group for group in self._played if group not in ("#seat", "#bot")]
        return {
            trait: sorted(self._win_rates(trait), key=lambda w: (-w.rate, w.name))
            for trait in traits
        }

    def feats(self) -> dict[str, float]:
        """The mean of each feat over the finished games."""
        return {name: total / self.finished for name, total in self._feats.items()}

    def _win_rates(self, group: str) -> list[WinRate]:
        fair = self._won["#seat"].total() / max(1, self._played["#seat"].total())
        rates = []
        for name, games in self._played[group].items():
            wins = self._won[group][name]
            rate = wins / games
            rates.append(WinRate(name, games, wins, rate, rate / fair if fair else 1))
        return rates
