"""Small helpers for sentences, and the one way to show what a user typed."""

import difflib
import heapq
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_MOST_COMPARED = 50  # words that a suggestion is chosen from
_TYPO_RATIO = 0.82  # words this alike differ by about one slip of the finger
# Unicode's FIRST STRONG ISOLATE and POP DIRECTIONAL ISOLATE. What stands between them keeps its
# own direction, and cannot reorder what is around it.
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
# Controls, line breaks, lone surrogates, and the characters that override or nest directions.
# Joiners and direction marks are ordinary text: Persian, Hebrew and emoji need them.
_CONTROLS = "\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL = re.compile(f"[{_CONTROLS}]")
_CONTROL_OR_ISOLATED = re.compile(f"({ISOLATE}[^{_CONTROLS}]*{END_ISOLATE})|[{_CONTROLS}]")
_RIGHT_TO_LEFT = frozenset(("R", "AL", "AN"))


def plain(text: str) -> str:
    r"""A text on one line, with nothing that a terminal would obey. What is isolated stays so.

    >>> print(plain("hi\x1b[2J\nthere"))
    hi\x1b[2J\nthere
    """
    if text.isascii() and text.isprintable():
        return text
    return _CONTROL_OR_ISOLATED.sub(lambda found: found[1] or _escape(found), text)


def isolated(text: str) -> str:
    """A user's text made `plain`, and isolated if any of it runs from right to left."""
    text = _CONTROL.sub(_escape, text)
    if text.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return ISOLATE + text + END_ISOLATE


def quoted(text: str) -> str:
    """A user's text, `isolated`, in quotes that it cannot close."""
    return '"' + isolated(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def _escape(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "coin"), counted(3, "coin"), counted(2, "samurai", "samurai")
    ('1 coin', '3 coins', '2 samurai')
    """
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and", empty: str = "nothing") -> str:
    """Words joined into an English list.

    >>> listed(["red", "blue", "green"])
    'red, blue and green'
    """
    *others, final = list(words) or [empty]
    return f"{', '.join(others)} {last} {final}" if others else final


def spaced(name: str) -> str:
    """An identifier as lower-case words.

    >>> spaced("DeclareWar"), spaced("last_round")
    ('declare war', 'last round')
    """
    return re.sub("(?<=[a-z0-9])(?=[A-Z])|_", " ", name).lower()


def no_such(what: str, name: str, known: Iterable[str]) -> str:
    """The error message for an unknown name.

    >>> no_such("region", "Kyotto", ["Edo", "Kyoto"])
    'There is no region "Kyotto". Did you mean Kyoto?'
    """
    return f"There is no {what} {quoted(name[:80])}.{suggestion(name, known)}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append that names the nearest known words, or nothing if none is near.

    >>> suggestion("withdarw", ["fight", "withdraw"])
    ' Did you mean withdraw?'
    """
    spelling = {each.casefold(): each for each in known}
    word = word[:80].casefold()
    near = difflib.get_close_matches(word, _shortlist(word, list(spelling)), n=3)
    names = [isolated(spelling[each]) for each in near]
    return f" Did you mean {listed(names, 'or')}?" if near else ""


def word_fault(what: str, word: str, meaningful: Iterable[str]) -> str:
    """The error message for a free word of a pack that looks like a typo, or nothing.

    >>> word_fault("trait", "calvary", ["cavalry"]), word_fault("trait", "cavalier", ["cavalry"])
    ('The trait "calvary" would count for nothing. Did you mean cavalry?', '')
    """
    if "," in word:
        return f"Put semicolons between {what}s, not commas: {quoted(word)}."
    spelling = {each.casefold(): each for each in meaningful}
    folded = unicodedata.normalize("NFKC", word[:80]).casefold()
    near = difflib.get_close_matches(folded, _shortlist(folded, list(spelling)), 1, _TYPO_RATIO)
    if not near or word in spelling.values():
        return ""
    return f"The {what} {quoted(word)} would count for nothing. Did you mean {spelling[near[0]]}?"


def _shortlist(word: str, known: list[str]) -> list[str]:
    """The words most alike by pairs of letters. Comparing all of a large pack takes too long."""
    if len(known) <= _MOST_COMPARED:
        return known
    pairs = _pairs(word)
    return heapq.nsmallest(_MOST_COMPARED, known, key=lambda each: len(pairs ^ _pairs(each[:80])))


@lru_cache(maxsize=4096)
def _pairs(word: str) -> frozenset[str]:
    return frozenset(word[at : at + 2] for at in range(len(word)))
