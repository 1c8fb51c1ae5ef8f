"""Searching a game's talk and deals."""

from collections.abc import Iterator
from typing import NamedTuple

from kifu_domain import deals
from kifu_replays.audit.deal_index import DealIndex
from kifu_replays.replay import Replay


class Query(NamedTuple):
    """What to look for. A match has all the `words`, in any case, with `player` on one side."""

    words: str = ""
    player: str = ""
    verdict: str = ""


class Line(NamedTuple):
    """Something said or promised, with the seat that did so first in `seats`."""

    step: int
    seats: tuple[int, ...]
    text: str
    verdict: str = ""


def lines_in(replay: Replay, query: Query) -> list[Line]:
    """The talk and terms that have the query's words and verdict, in order."""
    words = query.words.casefold().split()
    return sorted(
        line
        for line in _lines(replay)
        if query.verdict in ("", line.verdict) and all(w in line.text.casefold() for w in words)
    )


def _lines(replay: Replay) -> Iterator[Line]:
    t, index = replay.table, DealIndex(replay)
    for step in replay.steps:
        for fact in step.facts:
            if isinstance(fact, deals.Said):
                yield Line(step.number, (fact.seat, *fact.to), fact.story(t))
    for made, log in index.made():
        for number, term in enumerate(made.terms, 1):
            text = f"Deal {made.deal}, term {number}: {deals.describe(t, term)}."
            yield Line(made.deal, (term.debtor, term.creditor), text, log.verdict(number))
