"""An audit for people to read.

Every line starts with a label of ours, or is indented past it: however long a user's text is and
whatever it says, no part of it can pass for a line of the audit.
"""

import shutil
import sys
from collections.abc import Iterable, Iterator

from kifu.v1.audit_pb2 import Audit
from kifu_domain.kit import counted, listed, plain, quoted
from kifu_replays.spans import wrapped

WIDTH = 100
_STAND_INS = ("clock", "bot", "resigned", "host")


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


def lines(audit: Audit, width: int = WIDTH, source: str = "FILE") -> Iterator[str]:
    """The whole report. `source` is what to call the record in a command that it suggests."""
    return _ReportText(audit, width, source).whole()


def _answer_lines(audit: Audit, width: int = WIDTH) -> Iterator[str]:
    """Who broke what, at which step."""
    if not audit.verified:
        yield from hanging("WARNING ", audit.proof, width)
    for sentence in audit.answer:
        yield from hanging("Answer  ", sentence, width)


def deal_lines(audit: Audit, deal: Audit.Deal, width: int, source: str) -> Iterator[str]:
    """One deal's part of the report."""
    return _ReportText(audit, width, source).deal(deal)


def sighting_lines(seen: Audit.Sighting, width: int = WIDTH) -> Iterator[str]:
    """All of a sighting but the board."""
    yield from hanging("Asked  ", seen.asked or "Nothing.", width)
    for label, sentences in (("Open   ", seen.deals), ("Heard  ", seen.talk)):
        for sentence in sentences or ["Nothing."]:
            yield from hanging(label, sentence, width)


class _ReportText:
    """Writes an audit's sections as lines of a given width."""

    def __init__(self, audit: Audit, width: int, source: str) -> None:
        self.audit, self.width, self.source = audit, width, source
        self.names = [party.name for party in audit.parties]
        self.digits = len(str(audit.steps))

    def whole(self) -> Iterator[str]:
        audit = self.audit
        yield from _answer_lines(audit, self.width)
        yield from self._heading(f"{audit.title}, game {audit.game_id}")
        yield from self._row("Result  ", f"{counted(audit.steps, 'step')}. {audit.outcome}")
        yield from self._row("Proof   ", audit.proof)
        for note in audit.notes:
            yield from self._row("Note    ", note)
        yield ""
        yield from self._parties()
        for deal in audit.deals:
            yield from self.deal(deal)
        for dispute in audit.disputes:
            yield from self._heading(f"Dispute {dispute.id}{'' if dispute.rulings else ': open'}")
            yield from self._entries([dispute.raised, *dispute.rulings])
        if audit.rulings:
            yield from self._heading("Other rulings")
            yield from self._entries(audit.rulings)

    def _row(self, label: str, text: str) -> Iterator[str]:
        return hanging(label, text, self.width)

    def _heading(self, title: str) -> Iterator[str]:
        yield ""
        yield plain(title)
        yield "─" * min(self.width, len(title))

    def _parties(self) -> Iterator[str]:
        size = max(map(len, ["Seat", *self.names]))
        yield f"{'Seat':{size + 2}}  Kept  Broken  Excused  Player"
        for party in self.audit.parties:
            figures = f"{party.kept:4}  {party.broken:6}  {party.excused:7}"
            key = f"key {party.key[:16]}…" if party.key else "no key"
            steps = f"{party.signed} signed, {party.vouched} only vouched for"
            player = f"{quoted(party.player)} ({key}; steps: {steps})" if party.player else "nobody"
            yield from self._row(f"{party.seat} {party.name:{size}}  {figures}  ", player)

    def deal(self, deal: Audit.Deal) -> Iterator[str]:
        kind = "private" if deal.private else "public"
        if deal.HasField("secured_by"):
            kind += f", secured by {self.names[deal.secured_by]}"
        yield from self._heading(f"Deal {deal.id}: {self._named(deal.parties)} ({kind})")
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
        yield ""
        yield from self._entries(deal.timeline)

    def _named(self, seats: Iterable[int]) -> str:
        return listed(self.names[seat] for seat in seats)

    def _term(self, term: Audit.Term) -> Iterator[str]:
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

    def _point(self, label: str, text: str) -> Iterator[str]:
        return self._row(f"  {label:13}", text)

    def _evidence(self, found: Audit.Evidence) -> Iterator[tuple[str, str]]:
        what = found.what
        if found.shown_step != found.step:
            what += f" It was shown at step {found.shown_step}."
        if found.mutual:
            what += " The other side broke the deal too, before either could know."
        yield "breach", what
        yield "instead", alternatives(found)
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

    def _entries(self, entries: Iterable[Audit.Entry]) -> Iterator[str]:
        last, last_day = -1, ""
        for entry in entries:
            day, _, hour = entry.time.removesuffix(" UTC").rpartition(" ")
            if day != last_day:
                yield f"  {'':{self.digits}}  {day} UTC"
            said = f"{hour:8}  {self._backing(entry)}" if entry.step != last else ""
            yield from self._row(f"  {entry.step:>{self.digits}}  {said:27}  ", entry.text)
            last, last_day = entry.step, day

    def _backing(self, entry: Audit.Entry) -> str:
        who = self.names[entry.seat] if 0 <= entry.seat < len(self.names) else entry.by
        if entry.backing == "vouched":
            return f"vouched ({entry.by if entry.by in _STAND_INS else 'guest'})"
        words = {"signed": f"signed by {who}", "hidden": "signature hidden"}
        return words.get(entry.backing, "UNPROVEN")


def alternatives(found: Audit.Evidence) -> str:
    """The legal moves that would have kept a promise, as a sentence."""
    if found.withheld:
        return "The moves that would have kept it come from hidden cards, and wait for disclosure."
    if found.betrayal_card:
        return "It could have left the card unplayed."
    if not found.alternatives:
        return "No legal move then would have kept it, which is no excuse (D-10)."
    more = [f"{found.more_alternatives} more"] if found.more_alternatives else []
    return f"It could have chosen: {listed([*found.alternatives, *more], 'or')}."


def hypothetical_sentence(hypothetical: Audit.Hypothetical) -> str:
    would = " ".join(hypothetical.would)
    return f"With {hypothetical.move}, and all other choices held fixed: {would}"
