"""An audit for people to read: its lines, which the page shows too, and those lines as text.

Every line starts with a label of ours, or is indented past it: however long a user's text is and
whatever it says, no part of it can pass for a line of the audit.
"""

import shutil
import sys
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from kifu.v1.audit_pb2 import Audit
from kifu_domain.kit import SeatNames, counted, listed, plain, quoted
from kifu_replays.audit.table_events import players_at, tenure_text
from kifu_replays.spans import wrapped

WIDTH = 100
_STAND_INS = ("clock", "bot", "resigned", "host")


class Line(NamedTuple):
    """One line of the report, before it is wrapped. Its kind says how a page styles it.

    The label is padded for a terminal. That of a "party" has columns, two or more spaces apart.
    """

    kind: Literal["answer", "heading", "row", "party", "point", "entry", "gap"]
    label: str = ""
    text: str = ""


def terminal_width() -> int:
    """The width to wrap at, so that the terminal wraps no line itself."""
    columns = shutil.get_terminal_size((WIDTH, 0)).columns
    return min(WIDTH, columns) if sys.stdout.isatty() else WIDTH


def hanging(label: str, text: str, width: int = WIDTH) -> Iterator[str]:
    """Text wrapped by terminal cells, beside its label."""
    room = max(20, width - len(label))
    fits = len(text) <= room and text.isascii() and text.isprintable() and "  " not in text
    first, *rest = [text] if fits else wrapped(text, room) or [""]
    yield (label + first).rstrip()
    yield from (" " * len(label) + line for line in rest)


def report_lines(audit: Audit, source: str = "FILE") -> Iterator[Line]:
    """The whole report. `source` is what to call the record in a command that it suggests."""
    return _Report(audit, source).whole()


def lines(audit: Audit, width: int = WIDTH, source: str = "FILE") -> Iterator[str]:
    """The whole report as text."""
    return _as_text(report_lines(audit, source), width)


def deal_lines(audit: Audit, deal: Audit.Deal, width: int, source: str) -> Iterator[str]:
    """One deal's part of the report as text."""
    return _as_text(_Report(audit, source).deal(deal), width)


def _as_text(report: Iterable[Line], width: int) -> Iterator[str]:
    for line in report:
        if line.kind == "heading":
            yield from ("", line.text, "─" * min(width, len(line.text)))
        else:
            yield from hanging(line.label, line.text, width)


def _answer_lines(audit: Audit) -> Iterator[Line]:
    """Who broke what, at which step."""
    if not audit.verified:
        yield Line("answer", "WARNING ", audit.proof)
    for sentence in audit.answer:
        yield Line("answer", "Answer  ", sentence)


def sighting_lines(seen: Audit.Sighting, width: int = WIDTH) -> Iterator[str]:
    """All of a sighting but the board."""
    yield from hanging("Asked  ", seen.asked or "Nothing.", width)
    for label, sentences in (("Open   ", seen.deals), ("Heard  ", seen.talk)):
        for sentence in sentences or ["Nothing."]:
            yield from hanging(label, sentence, width)


class _Report:
    """Writes an audit's sections as lines."""

    def __init__(self, audit: Audit, source: str) -> None:
        self.audit, self.source = audit, source
        self.names = [party.name for party in audit.parties]
        self.digits = len(str(audit.steps))

    def whole(self) -> Iterator[Line]:
        audit = self.audit
        yield from _answer_lines(audit)
        yield from self._heading(f"{audit.title}, game {audit.game_id}")
        yield from self._row("Result  ", f"{counted(audit.steps, 'step')}. {audit.outcome}")
        yield from self._row("Proof   ", audit.proof)
        for credit in audit.credits:
            yield from self._row("Credit  ", credit)
        for note in audit.notes:
            yield from self._row("Note    ", note)
        yield Line("gap")
        yield from self._parties()
        for deal in audit.deals:
            yield from self.deal(deal)
        for dispute in audit.disputes:
            yield from self._heading(f"Dispute {dispute.id}{'' if dispute.rulings else ': open'}")
            yield from self._entries([dispute.raised, *dispute.rulings])
        if audit.rulings:
            yield from self._heading("Other rulings")
            yield from self._entries(audit.rulings)
        if audit.agreements:
            yield from self._heading("Settled by agreement, and not checked")
            yield from self._entries(audit.agreements)
        if audit.tenures:
            yield from self._heading("The table")
            size = max(map(len, self.names))
            for tenure in audit.tenures:
                yield from self._row(f"{self.names[tenure.seat]:{size}}  ", tenure_text(tenure))
            yield from self._entries(audit.table_events)

    def _row(self, label: str, text: str) -> Iterator[Line]:
        yield Line("row", label, text)

    def _heading(self, title: str) -> Iterator[Line]:
        yield Line("heading", text=plain(title))

    def _parties(self) -> Iterator[Line]:
        size = max(map(len, ["Seat", *self.names]))
        yield Line("party", f"{'Seat':{size + 2}}  Kept  Broken  Excused  ", "Player")
        for party in self.audit.parties:
            figures = f"{party.kept:4}  {party.broken:6}  {party.excused:7}"
            key = f"key {party.key[:16]}…" if party.key else "no key"
            steps = f"{party.signed} signed, {party.vouched} only vouched for"
            player = f"{quoted(party.player)} ({key}; steps: {steps})" if party.player else "nobody"
            yield Line("party", f"{party.seat} {party.name:{size}}  {figures}  ", player)

    def deal(self, deal: Audit.Deal) -> Iterator[Line]:
        kind = "private" if deal.private else "public"
        if deal.HasField("secured_by"):
            kind += f", secured by {self.names[deal.secured_by]}"
        yield from self._heading(f"Deal {deal.id}: {self._named(deal.parties)} ({kind})")
        labels = SeatNames(self.names, players_at(self.audit, deal.id))
        yield from self._row("Parties  ", f"{listed(map(labels.label, deal.parties))}.")
        for term in deal.terms:
            yield from self._term(term)
        if deal.unbound:
            yield from self._row("Unbound  ", f"It binds {self._named(deal.unbound)} to nothing.")
        paid = [
            f"{self.names[each.payer]} paid {self.names[each.payee]} "
            f"{counted(each.coins, 'coin')} at step {each.step}"
            for each in deal.payments
        ]
        if paid:
            yield from self._row("Paid     ", "; ".join(paid) + ".")
        if deal.talk_left_out:
            yield from self._row("Talk     ", self._left_out(deal))
        yield Line("gap")
        yield from self._entries(deal.timeline)

    def _left_out(self, deal: Audit.Deal) -> str:
        count, source = deal.talk_left_out, plain(self.source)
        more = f"kifu audit {source} --deal {deal.id}, or " if len(self.audit.deals) > 1 else ""
        return (
            f"The timeline leaves out {counted(count, 'message or gift', 'messages or gifts')} "
            f"from this deal's time: see {more}kifu replay {source}"
        )

    def _named(self, seats: Iterable[int]) -> str:
        return listed(self.names[seat] for seat in seats)

    def _term(self, term: Audit.Term) -> Iterator[Line]:
        yield from self._row(f"Term {term.number:<4}", f"{term.text}.")
        why = f": {term.reason} ({term.clause})" if term.reason else ""
        steps = f"Step{'s' if len(term.steps) > 1 else ''} {', '.join(map(str, term.steps))}."
        if term.HasField("ruling"):
            ruling = f"Step {term.ruling.step}: {term.ruling.text}"
            yield from self._point(term.verdict.upper(), ruling)
            yield from self._point("computed", f"{term.computed.capitalize()}{why}. {steps}")
        else:
            reason = f"{why[2].upper()}{why[3:]}. " if why else ""
            yield from self._point(term.verdict.upper(), reason + steps)
        if term.HasField("evidence"):
            for label, text in self._evidence(term.evidence):
                yield from self._point(label, text)

    def _point(self, label: str, text: str) -> Iterator[Line]:
        yield Line("point", f"  {label:13}", text)

    def _evidence(self, found: Audit.Evidence) -> Iterator[tuple[str, str]]:
        what = found.what
        if found.shown_step != found.step:
            what += f" It was shown at step {found.shown_step}."
        if found.mutual:
            what += " The other side broke the deal too, before either could know."
        yield "breach", what
        yield "instead", found.instead
        yield "had received", f"{listed(found.received, empty='Nothing')}."
        clock, card = ("A" if is_so else "No" for is_so in (found.by_clock, found.betrayal_card))
        yield "how", f"{clock} deadline made the move. {card} betrayal card was played."
        if found.HasField("hypothetical"):
            yield "hypothetical", hypothetical_sentence(found.hypothetical)
            yield "in fact", " ".join(found.hypothetical.did)
        if found.HasField("sighting"):
            seen = found.sighting
            if seen.asked:
                yield "was asked", seen.asked
            command = f"kifu audit {plain(self.source)} --as {seen.seat} --step {seen.step}"
            yield "what it saw", command

    def _entries(self, entries: Iterable[Audit.Entry]) -> Iterator[Line]:
        last, last_day = (-1, ""), ""
        for entry in entries:
            day, _, hour = entry.time.removesuffix(" UTC").rpartition(" ")
            if day != last_day:
                yield Line("entry", f"  {'':{self.digits}}  ", f"{day} UTC")
            said = f"{hour:8}  {self._backing(entry)}" if (entry.step, entry.basis) != last else ""
            yield Line("entry", f"  {entry.step:>{self.digits}}  {said:27}  ", entry.text)
            last, last_day = (entry.step, entry.basis), day

    def _backing(self, entry: Audit.Entry) -> str:
        who = self.names[entry.seat] if 0 <= entry.seat < len(self.names) else entry.by
        if entry.basis == "vouched":
            return f"vouched ({entry.by if entry.by in _STAND_INS else 'guest'})"
        words = {"signed": f"signed by {who}", "hidden": "signature hidden"}
        words |= {"rules": "by the rules", "server": "the server's word"}
        return words.get(entry.basis, "UNPROVEN")


def hypothetical_sentence(hypothetical: Audit.Hypothetical) -> str:
    would = " ".join(hypothetical.would)
    return f"With {hypothetical.move}, and all other choices held fixed: {would}"
