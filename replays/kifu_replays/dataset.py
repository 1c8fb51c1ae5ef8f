"""Records as tables: their games, results, moves, talk and terms. docs/bots.md has the columns."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.deals.facts import OfferAccepted, OfferClosed, Offered
from kifu_domain.deals.term_text import describe_all
from kifu_domain.kit import ALL_SEEING, PHASE, RESULT, ROUND, WAITING, Move, Sight
from kifu_domain.kit.common import BOTS, PLAYERS
from kifu_replays.audit import audit
from kifu_replays.record import Record, RecordError
from kifu_replays.replay import DECODE_ERRORS, Replay, ReplayStep
from kifu_sim.game import result_of

Row = tuple[Any, ...]

COLUMNS = {
    "games": "game_id game seats options steps phase reason viewer verified proof",
    "results": "game_id seat name player bot resigned score place won",
    "moves": "game_id step time_ms round seat by asked hidden move label fields",
    "talk": "game_id step time_ms round seat kind to deal text",
    "terms": "game_id deal term private secured debtor creditor text verdict reason paid",
}


def tables_of(record: Record) -> dict[str, list[Row]]:
    """The rows that a record adds to each table. A redacted one gives only what it shows."""
    report, replay = audit(record), Replay.open(record)
    rows: dict[str, list[Row]] = {name: [] for name in COLUMNS}
    try:
        for (before, t), after in zip(replay.walk(), replay.steps[1:], strict=False):
            rows["moves"] += _move(after, t) if before.number else ()
        for step, t in replay.walk():
            rows["talk"] += _talk(step, t)
        rows["games"].append(_game(replay, report))
        rows["results"] += _results(replay.table)
    except DECODE_ERRORS as error:
        raise RecordError(f"This record makes no sense. {report.proof}") from error
    rows["terms"] += _terms(report)
    return {name: [(record.game_id, *row) for row in each] for name, each in rows.items()}


def _game(replay: Replay, report: Audit) -> Row:
    t, viewer = replay.table, replay.viewer
    result, options = t.value(RESULT), json.dumps(dict(t.setup.options))
    whose = "all" if viewer == ALL_SEEING else f"seat {viewer}" if viewer >= 0 else "public"
    game = (t.rules.name, len(t.seats), options, len(replay), t.value(PHASE))
    return *game, result and result.reason, whose, report.verified, report.proof


def _results(t: Sight) -> Iterator[Row]:
    result = result_of(t)
    for seat, player in sorted(t[PLAYERS].items()):
        who = (seat, t.name(seat), player and player.name, t[BOTS][seat], t.resigned(seat))
        if result:
            yield *who, result.scores[seat], result.places[seat], seat in result.winners
        else:
            yield *who, None, None, False


def _move(step: ReplayStep, before: Sight) -> Iterator[Row]:
    move, seat = step.action, step.seat
    answers = any(name == WAITING and key == seat for name, key, _ in step.changes)
    when = (step.number, step.time_ms, before.value(ROUND), seat, step.by.value)
    if isinstance(move, Move):
        fields = json.dumps(to_builtins(move), ensure_ascii=False)
        yield (
            *when,
            before[WAITING][seat][1],
            False,
            type(move).__name__,
            move.label(before),
            fields,
        )
    elif move is None and answers and before.value(PHASE) == "playing":
        yield *when, before[WAITING][seat][1], True, None, None, None


def _talk(step: ReplayStep, t: Sight) -> Iterator[Row]:
    when = (step.number, step.time_ms, t.value(ROUND))
    for fact in step.facts:
        if isinstance(fact, deals.Said):
            yield *when, fact.seat, "said", json.dumps(fact.to), None, fact.text
        elif isinstance(fact, Offered):
            terms = describe_all(t, fact.terms)
            yield *when, fact.seat, "offered", json.dumps(fact.to), fact.deal, terms
        elif isinstance(fact, OfferAccepted):
            yield *when, fact.seat, "accepted", None, fact.deal, fact.story(t)
        elif isinstance(fact, OfferClosed):
            yield *when, fact.seat, fact.end, None, fact.deal, fact.story(t)


def _terms(report: Audit) -> Iterator[Row]:
    for deal in report.deals:
        for term in deal.terms:
            which = (deal.id, term.number, deal.private, deal.HasField("secured_by"))
            yield (
                *which,
                term.debtor,
                term.creditor,
                term.text,
                term.verdict,
                term.reason,
                term.paid,
            )
