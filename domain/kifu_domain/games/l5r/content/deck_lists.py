"""Deck lists: the plain text that players exchange, read as they type, paste and save it."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from kifu_domain.games.l5r.content.decks import Deck, broken_limits
from kifu_domain.games.l5r.content.index import KINDS, Card, Index
from kifu_domain.games.l5r.content.list_sections import Section, heading_of, sections
from kifu_domain.games.l5r.content.schema import DeckRow
from kifu_domain.kit import Listing, counted, quoted, suggestion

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
# What deck tools put around a name: a set, a rarity, a collector's number, a foil mark.
_LAST_MARK = re.compile(
    r"\s*(?:\[[^\[\]]*\]|\{[^{}]*\}|\([^()]*[^\W\d][^()]*\)(?: ?#?\d+)?|\*\w+\*)$"
)
_FIRST_MARK = re.compile(r"^\[[^\[\]]*\]\s*")
_SAYS_EXPERIENCE = re.compile(r"\b(?:in)?(?:experienced|exp|xp)\d?\b", re.IGNORECASE)
_SIDE = re.compile(r"\s*\([12]\)$")  # of a stronghold that has two
_UNKNOWN = "There is no card"
_MANY_UNKNOWN = 5
_OWN_CARDS = (
    "{} of the {} names are not in this pack. The cards that come with kifu are original. To play"
    " with the published game's, make a pack with `kifu pack import l5r`, and name it with --pack."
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
    """Titles by spelling. A name with no level means the only printed card of that name."""
    namesakes = Counter(card.name for card in index.cards.values())
    printed = (card for card in index.cards.values() if card.printed_text)
    titles = {spelling(card.name): card.title for card in printed if namesakes[card.name] == 1}
    return titles | {spelling(title): title for title in index.cards}


def _unescaped(text: str) -> str:
    """A reference whose number is too long for any character stays as it was written."""
    return html.unescape(_LONG_REFERENCE.sub("&amp;", text))


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line that says something: its number, its text, and a remark that stands alone."""
    for number, whole in enumerate(re.split(r"\r\n?|\n", text), start=1):
        for part in _BREAK.split(" ".join(whole.split())):
            line = unicodedata.normalize("NFKC", _unescaped(_MARKUP.sub("", part)))
            line = "".join(c for c in line if unicodedata.category(c) != "Cf" and c not in '"\0')
            bare = _BULLET.sub("", _REMARK.sub("", line.strip(" ,;|")).strip(" ,;|"))
            if any(map(str.isalnum, bare)):
                yield number, bare, ""
            elif line:
                yield number, "", line


def is_writable(card: Card) -> bool:
    """Whether a card's title survives being written in a list."""
    read_back = [spelling(line) for _, line, _ in _lines(card.title) if line]
    return read_back == [spelling(card.title)] and "/" not in spelling(card.name)


def _counted(line: str) -> list[tuple[str, int]]:
    """Each way to read a line as a name and a count."""
    first, last = _COUNT_FIRST.fullmatch(line), _COUNT_LAST.fullmatch(line)
    readings = [(line, 1)]
    readings += [(last[1], int(last[2]))] if last else []
    return [*readings, (first[2], int(first[1]))] if first else readings


def _title(index: Index, name: str) -> str | None:
    """The card that a name means, with or without marks. A mark of experience is part of it."""
    titles = _titles(index)
    while not (title := titles.get(spelling(name))):
        mark = _LAST_MARK.search(name) or _FIRST_MARK.search(name) or _SIDE.search(name)
        if not mark or _SAYS_EXPERIENCE.search(mark[0]) or heading_of(mark[0]) == "sideboard":
            return None
        name = name[: mark.start()] + name[mark.end() :]
        if mark.re is _SIDE:
            title = titles.get(spelling(name))
            return title if title and index.cards[title].kind == "stronghold" else None
    return title


def _card(index: Index, line: str) -> tuple[str, int] | None:
    found = ((_title(index, name), count) for name, count in _counted(line))
    return next(((title, count) for title, count in found if title), None)


def _split_heading(index: Index, line: str, remark: str) -> tuple[str, str]:
    """A line's kind of heading, if it has one, and the rest of it."""
    if not line:
        return heading_of(remark), ""
    if len(line) > MOST_LINE or _card(index, line):
        return "", line
    if heading := heading_of(line):
        return heading, ""
    start, _, rest = line.partition(":")
    return (heading, rest.strip()) if (heading := heading_of(start)) else ("", line)


def _entry(index: Index, line: str, section: Section) -> tuple[str, int] | str:
    """A line's card and count, or what is wrong with it."""
    if len(line) > MOST_LINE:
        return f"The line is over the limit of {MOST_LINE} characters."
    if card := _card(index, line):
        title, count = card
        if section == "pregame" and index.cards[title].kind != "stronghold":
            return f"Only a stronghold starts in play. Move {title} into a deck, or remove it."
        return card if count else f"{title} has a count of 0. Remove the line."
    name, is_counted = _counted(line)[-1][0], _COUNT_FIRST.fullmatch(line)
    again = is_counted and _COUNT_LAST.fullmatch(name)
    if again and spelling(again[1]) in _titles(index):
        return f"{quoted(line)} has two counts."
    hint = "" if is_counted else ' Start a title or a note with "#".'
    return f"{_UNKNOWN} {quoted(name)}.{suggestion(name, index.cards) or hint}"


def read(index: Index, text: str) -> Listing:
    if len(text) > MOST_CHARACTERS:
        return Listing(None, {}, [f"The list is over the limit of {MOST_CHARACTERS:,} characters."])
    lines = [(at, *_split_heading(index, line, remark)) for at, line, remark in _lines(text)]
    # A heading with a card after it, as in "SB: 2 Old Mill", sets that line alone aside.
    headings = [
        "" if line and kind in ("sideboard", "pregame") else kind for _, kind, line in lines
    ]
    counts: Counter[str] = Counter()
    faults: list[str] = []
    names = aside = 0
    for (number, kind, line), section in zip(lines, sections(headings), strict=True):
        if line and "sideboard" in (kind, section):
            aside += _counted(line)[-1][1]
        elif line and len(faults) < MOST_FAULTS:
            names += 1
            entry = _entry(index, line, "pregame" if kind == "pregame" else section)
            if isinstance(entry, tuple):
                counts[entry[0]] += entry[1]
            else:
                faults.append(f"Line {number}: {entry}")
    unknown = sum(f": {_UNKNOWN} " in fault for fault in faults)
    advice = [_OWN_CARDS.format(unknown, names)] if unknown >= max(_MANY_UNKNOWN, names / 2) else []
    if len(faults) == MOST_FAULTS:
        first = [*advice, *faults][:MOST_FAULTS]
        return Listing(None, counts, [*first, "The lines after that were not read."])
    faults = [*advice, *faults, *broken_limits(index, counts)]
    notes = [f"The sideboard of {counted(aside, 'card')} is left out: it has no part in a game."]
    return Listing(
        None if faults else Deck.of(index, counts), dict(counts), faults, notes if aside else ()
    )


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
