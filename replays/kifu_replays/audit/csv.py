"""An audit as a spreadsheet: one row for each term."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from kifu.v1.audit_pb2 import Audit
from kifu_domain.kit import plain
from kifu_replays.audit.text import hypothetical_sentence

COLUMNS = (
    *("game_id", "deal", "term", "debtor", "debtor_player", "creditor", "creditor_player"),
    *("text", "verdict", "computed", "reason", "clause", "steps", "paid", "ruling"),
    *("breach_step", "alternatives", "received", "by_clock", "betrayal_card", "mutual"),
    "hypothetical",
)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Rows as CSV, escaped so that a spreadsheet takes no cell for a formula."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [_escaped(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue()


def _escaped(text: str) -> str:
    text = plain(text)
    formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if formula else text


def audit_csv(audit: Audit) -> str:
    rows = [_row(audit, deal, term) for deal in audit.deals for term in deal.terms]
    return as_csv([COLUMNS, *rows])


def _row(audit: Audit, deal: Audit.Deal, term: Audit.Term) -> list[object]:
    debtor, creditor = audit.parties[term.debtor], audit.parties[term.creditor]
    row: list[object] = [audit.game_id, deal.id, term.number]
    row += [debtor.name, debtor.player, creditor.name, creditor.player]
    row += [term.text, term.verdict, term.computed, term.reason, term.clause]
    row += [" ".join(map(str, term.steps)), term.paid, term.ruling.text]
    if term.HasField("evidence"):
        found = term.evidence
        row += [found.step, found.instead, "; ".join(found.received)]
        flags = (found.by_clock, found.betrayal_card, found.mutual)
        row += ["yes" if flag else "no" for flag in flags]
        row += [hypothetical_sentence(found.hypothetical) if found.HasField("hypothetical") else ""]
    return row + [""] * (len(COLUMNS) - len(row))
