"""The offers and deals of a replay, as they stood at any step."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from kifu_domain.deals.disputes import VerdictSet
from kifu_domain.deals.facts import DealMade, OfferClosed, Offered
from kifu_domain.deals.term_text import describe
from kifu_domain.deals.verdicts import DealEnded, TermBroken, TermJudged
from kifu_domain.kit import Fact, Sight, plain

_LIVE = ("offered", "open")


class Standing(NamedTuple):
    """One offer or deal, since some step."""

    deal: int
    since: int
    parties: tuple[int, ...]
    stage: str  # "offered", how an offer ended, "open" or "ended"
    terms: tuple[str, ...]
    verdicts: tuple[str, ...]  # one for each term, once it is a deal
    secured: bool = False

    @property
    def state(self) -> str:
        """A word for the whole of it."""
        if "broken" in self.verdicts:
            return "broken"
        return "kept" if self.stage == "ended" and set(self.verdicts) == {"kept"} else self.stage


class Ledger:
    """It is told each fact in turn. Looking a step up costs the same however many came before."""

    def __init__(self) -> None:
        self.history: list[Standing] = []
        self._latest: dict[int, Standing] = {}
        self._live: dict[int, Standing] = {}
        self._live_then: list[tuple[Standing, ...]] = []  # after each entry of the history
        self._ended: list[Standing] = []

    def note(self, fact: Fact, t: Sight) -> None:
        standing = self._after(fact, t)
        if standing is None:
            return
        self._latest[standing.deal] = self._live[standing.deal] = standing
        if standing.stage not in _LIVE:
            del self._live[standing.deal]
        if standing.stage == "ended":
            self._ended.append(standing)
        self.history.append(standing)
        self._live_then.append(tuple(self._live.values()))

    def at(self, step: int) -> Iterator[Standing]:
        """What that step touched, then what was open, then what had ended: the latest first."""
        seen = set()
        for standing in self._candidates(step):
            if standing.deal not in seen:
                seen.add(standing.deal)
                yield standing

    def _candidates(self, step: int) -> Iterator[Standing]:
        count = bisect_right(self.history, step, key=_since)
        yield from reversed(self.history[bisect_right(self.history, step - 1, key=_since) : count])
        yield from reversed(self._live_then[count - 1] if count else ())
        for at in reversed(range(bisect_right(self._ended, step, key=_since))):
            yield self._ended[at]

    def _after(self, fact: Fact, t: Sight) -> Standing | None:
        if isinstance(fact, Offered | DealMade):
            terms = tuple(plain(describe(t, term)) for term in fact.terms)
            if isinstance(fact, Offered):
                return Standing(fact.deal, t.step, (fact.seat, *fact.to), "offered", terms, ())
            verdicts, secured = ("open",) * len(terms), fact.secured_by is not None
            return Standing(fact.deal, t.step, fact.parties, "open", terms, verdicts, secured)
        if isinstance(fact, OfferClosed | DealEnded) and (old := self._latest.get(fact.deal)):
            stage = fact.end if isinstance(fact, OfferClosed) else "ended"
            return old._replace(since=t.step, stage=stage)
        if isinstance(fact, TermJudged | TermBroken | VerdictSet):
            judged = fact if isinstance(fact, VerdictSet) else fact.judgement
            if old := self._latest.get(judged.deal):
                numbered = enumerate(old.verdicts, 1)
                verdicts = tuple(judged.verdict if n == judged.number else v for n, v in numbered)
                return old._replace(since=t.step, verdicts=verdicts)
        return None


def _since(standing: Standing) -> int:
    return standing.since
