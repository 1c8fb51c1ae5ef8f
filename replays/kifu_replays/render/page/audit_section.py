"""The audit's part of the page, made of the same lines as the text report."""

import re
from collections.abc import Container, Iterable
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from markupsafe import Markup, escape

from kifu.v1.audit_pb2 import Audit
from kifu_replays.audit import VERDICTS
from kifu_replays.audit.text import Line, report_lines

_LINK = r'<a href="#step-\g<0>">\g<0></a>'
_HEADING = re.compile(r"(Deal|Dispute) ([0-9]+)")
# A quotation is matched first, so that nothing in a user's words becomes a link.
_REFERENCE = re.compile(
    r'"(?:[^"\\]|\\.)*"|'
    r"\b(step|deal|offer|dispute)s? [0-9]+(?:(?:, | and | to )[0-9]+\b(?! coin))*",
    re.IGNORECASE,
)


def audit_context(audit: Audit) -> dict[str, Any]:
    """What audit.html is filled in with."""
    lines = list(report_lines(audit))
    anchors = {_anchor(line.text) for line in lines if line.kind == "heading"}
    return {
        "sections": _sections(lines),
        "anchor": _anchor,
        "heading": partial(_linked, anchors=()),
        "verdicts": VERDICTS,
        "columns": lambda label: re.split(" {2,}", label.strip()),
        "linked": partial(_linked, anchors=anchors),
        "numbered": lambda label: Markup(re.sub("^[0-9]+", _LINK, str(escape(label)))),
    }


def _sections(lines: Iterable[Line]) -> list[list[tuple[str, list[Line]]]]:
    """The lines under each heading, in runs of one kind."""
    sections: list[list[tuple[str, list[Line]]]] = []
    for kind, run in groupby(lines, attrgetter("kind")):
        if kind == "heading" or not sections:
            sections.append([])
        sections[-1].append((kind, list(run)))
    return sections


def _anchor(heading: str) -> str:
    found = _HEADING.match(heading)
    return f"{found[1].lower()}-{found[2]}" if found else ""


def _linked(sentence: str, anchors: Container[str]) -> Markup:
    """A sentence in which each step, deal and dispute is a link.

    A deal or dispute leads to its part of the audit, or with none, to the step that began it.
    """

    def link(kind: str, number: re.Match[str]) -> str:
        target = f"{kind}-{number[0]}"
        target = target if target in anchors else f"step-{number[0]}"
        return f'<a href="#{target}">{number[0]}</a>'

    parts, end = [], 0
    for found in _REFERENCE.finditer(sentence):
        if found[1]:
            kind = found[1].lower().replace("offer", "deal")
            parts += [
                escape(sentence[end : found.start()]),
                re.sub("[0-9]+", partial(link, kind), found[0]),
            ]
            end = found.end()
    return Markup("".join([*parts, escape(sentence[end:])]))
