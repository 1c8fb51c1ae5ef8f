"""The audit's part of the page, made of the same lines as the text report."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from markupsafe import Markup, escape

from kifu.v1.audit_pb2 import Audit
from kifu_replays.audit import VERDICTS
from kifu_replays.audit.text import Line, report_lines

_LINK = r'<a href="#step-\g<0>">\g<0></a>'


def audit_context(audit: Audit) -> dict[str, Any]:
    """What audit.html is filled in with."""
    return {
        "sections": _sections(report_lines(audit)),
        "verdicts": VERDICTS,
        "columns": lambda label: re.split(" {2,}", label.strip()),
        "linked": _linked,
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


def _linked(sentence: str) -> Markup:
    """A sentence in which each step that it names is a link."""
    steps = r"\b(?:[Ss]tep [0-9]+|Steps [0-9]+(?:, [0-9]+)*)"
    text = str(escape(sentence))
    return Markup(re.sub(steps, lambda found: re.sub("[0-9]+", _LINK, found[0]), text))
