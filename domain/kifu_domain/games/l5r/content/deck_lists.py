"""Deck lists: the plain text that players exchange, read as they type, paste and save it."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from kifu_domain.games.l5r.content.decks import Deck, broken_limits
from kifu_domain.games.l5r.content.index import KINDS, Card, Index
from kifu_domain.games.l5r.content.schema import DeckRow
from kifu_domain.kit import Listing, quoted, suggestion

MOST_CHARACTERS, MOST_LINE, MOST_FAULTS = 100_000, 200, 50

# HTML and BBCode, in which deck builders export for forums, and a terminal's colors.
_BREAK = re.compile(r"<br ?/?>(?!\s*$)", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?[a-z][a-z0-9]* ?/?>|\[/?(?:[biu]|size|color|code)(?:=[#\w]+)?\]|\x1b\[[\d;]*m", re.I
)
_LONG_REFERENCE = re.compile(r"&(?=#[xX]?[0-9a-fA-F]{20})")
_REMARK = re.compile(r"(?:^|\s)(?:#|//).*")
_BULLET = re.compile(r"^(?:[-*•·–—>]\s+)+")
_COUNT_FIRST = re.compile(r"[x×]?(\d{1,9})(?:\s?[x×](?!\w)|\s?\*)?[\s,;:|]+(.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+?)[\s,;:|]+\(?[x×*]? ?(\d{1,9})[x×]?\)?", re.IGNORECASE)
_EXPERIENCE = re.compile(r"\W+(?:experienced|exp|xp)\W*(\d?)\W*$")
_HEADING = re.compile(
    r"(?:(?:pregame|dynasty|fate|strongholds?|personality|personalities|strategy|strategies"
    r"|(?:event|holding|action|follower|item|spell|ring)s?)(?:deck)?(?:cards)?)+(?:\d+(?:cards)?)?"
    r"|(?:count|qty|quantity)(?:card|name|cardname)|(?:card|name|cardname)(?:count|qty|quantity)"
)


def spelling(name: str) -> str:
    """What all the ways to write a card's title have in common.

    >>> spelling("Smugglers’ Cove – EXP"), spelling("smugglers cove (Experienced 2)")
    ('smugglerscove/1', 'smugglerscove/2')
    """
    name = unicodedata.normalize("NFKD", name).casefold()
    level = ""
    if found := _EXPERIENCE.search(name):
        name, level = name[: found.start()], f"/{found[1] or 1}"
    return "".join(filter(str.isalnum, name)) + level


@lru_cache(maxsize=16)
def _titles(index: Index) -> dict[str, str]:
    return {spelling(title): title for title in index.cards}


def _unescaped(text: str) -> str:
    """A reference whose number is too long for any character stays as it was written."""
    return html.unescape(_LONG_REFERENCE.sub("&amp;", text))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that says something, with its number."""
    for number, whole in enumerate(re.split(r"\r\n?|\n", text), start=1):
        for part in _BREAK.split(" ".join(whole.split())):
            line = unicodedata.normalize("NFKC", _unescaped(_MARKUP.sub("", part)))
            line = "".join(c for c in line if unicodedata.category(c) != "Cf" and c not in '"\0')
            line = _BULLET.sub("", _REMARK.sub("", line.strip(" ,;|")).strip(" ,;|"))
            if any(map(str.isalnum, line)):
                yield number, line


def is_writable(card: Card) -> bool:
    """Whether a card's title survives being written in a list."""
    read_back = [spelling(line) for _, line in _lines(card.title)]
    return read_back == [spelling(card.title)] and "/" not in spelling(card.name)


def _entry(index: Index, line: str) -> tuple[str, int] | str | None:
    """A line's card and count, or what is wrong with it, or None for a heading."""
    if len(line) > MOST_LINE:
        return f"The line is over the limit of {MOST_LINE} characters."
    first, last = _COUNT_FIRST.fullmatch(line), _COUNT_LAST.fullmatch(line)
    readings = [(line, 1)]
    readings += [(last[1], int(last[2]))] if last else []
    readings += [(first[2], int(first[1]))] if first else []
    for name, count in readings:
        if title := _titles(index).get(spelling(name)):
            return (title, count) if count else f"{title} has a count of 0. Remove the line."
    if _HEADING.fullmatch(spelling(line)):
        return None
    heading, _, rest = line.partition(":")
    if _HEADING.fullmatch(spelling(heading)):
        return _entry(index, rest.strip())
    name = readings[-1][0]
    again = first and _COUNT_LAST.fullmatch(name)
    if again and spelling(again[1]) in _titles(index):
        return f"{quoted(line)} has two counts."
    hint = suggestion(name, index.cards) or ("" if first else ' Start a title or a note with "#".')
    return f"There is no card {quoted(name)}.{hint}"


def read(index: Index, text: str) -> Listing:
    if len(text) > MOST_CHARACTERS:
        return Listing(None, {}, [f"The list is over the limit of {MOST_CHARACTERS:,} characters."])
    counts: Counter[str] = Counter()
    faults = []
    for number, line in _lines(text):
        entry = _entry(index, line)
        if isinstance(entry, tuple):
            counts[entry[0]] += entry[1]
        elif entry:
            faults.append(f"Line {number}: {entry}")
            if len(faults) == MOST_FAULTS:
                return Listing(None, counts, [*faults, "The lines after that were not read."])
    faults += broken_limits(index, counts)
    return Listing(None if faults else Deck.of(index, counts), dict(counts), faults)


def read_row(index: Index, row: DeckRow) -> Listing:
    """One of a pack's own decks."""
    return read(index, "\n".join([row.stronghold, *row.dynasty, *row.fate]))


@lru_cache(maxsize=16)
def ready_made(index: Index) -> dict[str, Deck]:
    listings = {row.name: read_row(index, row).bring for row in index.pack.decks}
    return {name: deck for name, deck in listings.items() if isinstance(deck, Deck)}


def write(index: Index, deck: Deck) -> str:
    cards = {index.cards[title]: count for title, count in sorted(deck.counts().items())}
    lines = ["# Stronghold", f"1 {deck.stronghold}"]
    for pile in ("dynasty", "fate"):
        lines += ["", f"# {pile.title()} ({len(deck.pile(index, pile))})"]
        for heading, kind in KINDS.items():
            held = {c.title: n for c, n in cards.items() if c.kind == kind and c.deck == pile}
            if held:
                lines += ["", f"# {heading.title()} ({sum(held.values())})"]
                lines += [f"{count} {title}" for title, count in held.items()]
    return "\n".join(lines) + "\n"
