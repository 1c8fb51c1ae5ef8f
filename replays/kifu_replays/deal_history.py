"""The offers and deals of a replay, as they stood at any step."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from kifu_domain.deals.disputes import VerdictSet
from kifu_domain.deals.facts import DealMade, OfferClosed, Offered
from kifu_domain.deals.term_text import describe
from kifu_domain.deals.verdicts import DealEnded, TermBroken, TermJudged
from kifu_domain.kit import Fact, Sight, plain

_LIVE = ("offered", "open")
_SINCE = attrgetter("since")


class DealSnapshot(NamedTuple):
    """An offer or a deal as it stands from the step `since`."""

    deal: int
    since: int
    parties: tuple[int, ...]
    stage: str  # "offered", how an offer ended, "open" or "ended"
    terms: tuple[str, ...]
    verdicts: tuple[str, ...]  # one for each term, once it is a deal
    secured: bool = False

    @property
    def state(self) -> str:
        """Its stage, or "kept" or "broken" once its verdicts say so."""
        if "broken" in self.verdicts:
            return "broken"
        return "kept" if self.stage == "ended" and set(self.verdicts) == {"kept"} else self.stage


class DealHistory:
    """Every state of every offer and deal. A look-up costs the same however long the game is."""

    def __init__(self) -> None:
        self.snapshots: list[DealSnapshot] = []
        self._latest: dict[int, DealSnapshot] = {}
        self._live: dict[int, DealSnapshot] = {}
        self._live_after: list[tuple[DealSnapshot, ...]] = []  # after each entry of the history
        self._ended: list[DealSnapshot] = []

    def add(self, fact: Fact, t: Sight) -> None:
        snapshot = self._after(fact, t)
        if snapshot is None:
            return
        self._latest[snapshot.deal] = self._live[snapshot.deal] = snapshot
        if snapshot.stage not in _LIVE:
            del self._live[snapshot.deal]
        if snapshot.stage == "ended":
            self._ended.append(snapshot)
        self.snapshots.append(snapshot)
        self._live_after.append(tuple(self._live.values()))

    def at(self, step: int) -> Iterator[DealSnapshot]:
        """The deals at a step: those it changed, the open, then the ended, each latest first."""
        seen = set()
        for snapshot in self._candidates(step):
            if snapshot.deal not in seen:
                seen.add(snapshot.deal)
                yield snapshot

    def _candidates(self, step: int) -> Iterator[DealSnapshot]:
        count = bisect_right(self.snapshots, step, key=_SINCE)
        yield from reversed(
            self.snapshots[bisect_right(self.snapshots, step - 1, key=_SINCE) : count]
        )
        yield from reversed(self._live_after[count - 1] if count else ())
        for at in reversed(range(bisect_right(self._ended, step, key=_SINCE))):
            yield self._ended[at]

    def _after(self, fact: Fact, t: Sight) -> DealSnapshot | None:
        if isinstance(fact, Offered | DealMade):
            terms = tuple(plain(describe(t, term)) for term in fact.terms)
            if isinstance(fact, Offered):
                return DealSnapshot(fact.deal, t.step, (fact.seat, *fact.to), "offered", terms, ())
            verdicts, secured = ("open",) * len(terms), fact.secured_by is not None
            return DealSnapshot(fact.deal, t.step, fact.parties, "open", terms, verdicts, secured)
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
