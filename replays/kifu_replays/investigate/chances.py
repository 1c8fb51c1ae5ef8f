"""The chances that each player of a game had to favour each rival, and which were taken."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Literal, NamedTuple

from kifu_domain import deals
from kifu_domain.deals.state import owed_by
from kifu_domain.engine.seating import Resigned
from kifu_domain.kit import RESULT, By, Move
from kifu_domain.kit.prompt import Prompt
from kifu_domain.prompt import prompt_of
from kifu_replays.replay import Replay, ReplayStep

Kind = Literal["moves", "gifts", "resignations"]


class Chance(NamedTuple):
    """A time when a seat could have treated a rival better or worse."""

    kind: Kind
    situation: Hashable  # chances are compared only with others of the same one
    step: int
    seat: int
    rival: int
    favour: float  # from 0 for the worst that it could do to the rival, to 1 for the best
    text: str
    under_deal: bool = False


def chances_in(replay: Replay) -> Iterator[Chance]:
    """Those that the record shows. What a bot or the clock played for a seat is left out."""
    steps = replay.steps
    for (_, before), step in zip(replay.walk(), steps[1:], strict=False):
        move = step.action if step.by in (By.SEAT, By.ORDER) else None
        if isinstance(move, Move) and (prompt := prompt_of(before, step.seat)):
            yield from _move_chances(prompt, move, step.number)
    yield from _game_chances(replay)


def _move_chances(prompt: Prompt, move: Move, step: int) -> Iterator[Chance]:
    t, seat, selection = prompt.table, prompt.seat, prompt.selection
    others = (
        [*prompt.moves, *(selection.move([item]) for item in selection.items)]
        if selection
        else prompt.moves
    )
    impacts = [t.rules.impact(t, seat, each) for each in (move, *others)]
    for rival in sorted({rival for impact in impacts for rival in impact} & {*t.seats} - {seat}):
        values = [impact.get(rival, 0) for impact in impacts]
        worst, best = min(values), max(values)
        if worst < best:
            situation = (t.rules.name, prompt.question.kind, worst < 0, best > 0)
            favour = (values[0] - worst) / (best - worst)
            text = f"Asked to {prompt.question.kind}, {t.name(seat)} chose: {move.label(t)}."
            is_bound = any(
                term.creditor == rival and term.binds_moves for *_, term, _ in owed_by(t, seat)
            )
            yield Chance("moves", situation, step, seat, rival, favour, text, is_bound)


def _game_chances(replay: Replay) -> Iterator[Chance]:
    """Once in each game, a seat can hand a rival coins for nothing, or resign in its favour."""
    t = replay.table
    gifts: dict[tuple[int, int], int] = {}
    resigned: dict[int, int] = {}
    for step in replay.steps:
        gifts |= {pair: step.number for pair in _gifts(step) if pair not in gifts}
        resigned |= {fact.seat: step.number for fact in step.facts if isinstance(fact, Resigned)}
    result, last = t.value(RESULT), len(replay) - 1
    for seat in t.seats:
        for rival in t.around(seat)[1:]:
            if t.rules.stakes:
                text = f"{t.name(seat)} paid {t.name(rival)} coins that no deal called for."
                at = gifts.get((seat, rival))
                yield Chance("gifts", "", at or last, seat, rival, float(bool(at)), text)
            if result:
                text = f"{t.name(seat)} resigned, and {t.name(rival)} won."
                thrown = float(seat in resigned and rival in result.winners)
                yield Chance(
                    "resignations", "", resigned.get(seat, last), seat, rival, thrown, text
                )


def _gifts(step: ReplayStep) -> list[tuple[int, int]]:
    """Who gave coins to whom: outside any deal, or in one that binds the payee to nothing."""
    given: Counter[tuple[int, int]] = Counter()
    bound = {term.debtor for f in step.facts if isinstance(f, deals.DealMade) for term in f.terms}
    for fact in step.facts:
        if isinstance(fact, deals.CoinsPaid) and isinstance(step.action, deals.Pay):
            given[fact.payer, fact.payee] += fact.coins
        elif isinstance(fact, deals.TermPaid) and not (bound and fact.payee not in bound):
            given[fact.payer, fact.payee] -= fact.coins
        elif isinstance(fact, deals.TermPaid):
            given[fact.payer, fact.payee] += fact.coins
    return [*+given]
