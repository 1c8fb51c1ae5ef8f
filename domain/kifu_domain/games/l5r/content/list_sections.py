"""The sections of a deck list: which lines are the deck, and which are set aside."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

Section = Literal["deck", "pregame", "sideboard"]

_DECKS = ("dynasty", "fate", "main")
_SIZE = r"(?:deck|cards|board|list)*(?:\d+(?:cards)?)?"
_TYPES = (
    r"personality|personalities|strategy|strategies"
    r"|(?:stronghold|event|holding|action|follower|item|spell|ring)s?"
)
_HEADINGS = {
    "sideboard": rf"(?:side|sb|maybe|considering|wish|extras?|swaps?|reserves?|tokens?)"
    rf"(?:{_TYPES}|dynasty|fate)*",
    "pregame": rf"(?:pregame|starting|startsinplay)(?:{_TYPES})*|senseis?|winds?",
    "dynasty": rf"dynasty(?:{_TYPES})*",
    "fate": rf"fate(?:{_TYPES})*",
    "main": r"main|deck",
    "type": rf"(?:{_TYPES})+",
    "columns": r"(?:count|qty|quantity)(?:card|name|cardname)"
    r"|(?:card|name|cardname)(?:count|qty|quantity)",
}
_HEADING = re.compile(
    "|".join(f"(?P<{name}>(?:{words}){_SIZE})" for name, words in _HEADINGS.items())
)


def heading_of(text: str) -> str:
    """What kind of heading a text is, or nothing.

    >>> heading_of("Side Board (3)"), heading_of("Pre-Game Holdings"), heading_of("Side by Side")
    ('sideboard', 'pregame', '')
    """
    found = _HEADING.fullmatch("".join(filter(str.isalnum, text[:60].casefold())))
    return (found.lastgroup or "") if found else ""


def sections(headings: Iterable[str]) -> Iterator[Section]:
    """The section that each line is in, from its heading, which is empty for most lines.

    A sideboard can have the deck's own headings inside it. Cards before play can be filed by type,
    if a heading for the dynasty deck follows them.
    """
    kinds = list(headings)
    seen: set[str] = set()
    section: Section = "deck"
    last_dynasty = max((at for at, kind in enumerate(kinds) if kind == "dynasty"), default=-1)
    for at, kind in enumerate(kinds):
        if kind == "sideboard":
            section = "sideboard"
        elif kind == "pregame":
            section = "pregame"
        elif section == "sideboard":
            section = "deck" if kind in _DECKS and not seen & {kind, "type"} else section
        elif kind in _DECKS or (kind == "type" and at > last_dynasty):
            section = "deck"
        if section == "deck":
            seen.add(kind)
        yield section
