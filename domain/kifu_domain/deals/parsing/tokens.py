"""The tokenizer of typed deals, and errors that point at the word at fault."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from kifu_domain.deals.term_text import third_person
from kifu_domain.kit import Reason, Refusal, listed, quoted, suggestion

V = TypeVar("V")

STOPS = (";", ",", ".", "!", "?")
_QUOTATION = r"""["“][^"”]*["”]|„[^“”]*[“”]|«[^»]*»|(?<!\w)['‘].*?['’](?!\w)"""
_TOKEN = re.compile(
    rf"""{_QUOTATION}
    | [<>!]=
    | ['’]ll\b  # a word of its own
    | [^\W_]+(?:['’](?!ll\b)[^\W_]+)*
    | (?<!\w)-(?=\d)  # a minus sign, where any other dash is a space
    | [^\s_-]""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_LISTED = 12


class Misread(Refusal):
    """A typed deal that cannot be read. `text[start:end]` is at fault."""

    understood: tuple[str, ...] = ()  # the wording of each term that was read

    def __init__(
        self, message: str, text: str, start: int, end: int, clause: str, reason: Reason
    ) -> None:
        super().__init__(message, clause, reason)
        self.text, self.start, self.end = text, start, end


class Token(NamedTuple):
    """A word, sign or quotation, with its place in the text."""

    text: str  # in lower case
    start: int
    end: int


def _tokenize(text: str) -> list[Token]:
    return [
        Token(found[0].casefold().replace("’", "'"), found.start(), found.end())
        for found in _TOKEN.finditer(text)
    ]


@lru_cache(maxsize=4096)
def _spelling(phrase: str) -> tuple[str, ...]:
    return tuple(word.text for word in _tokenize(phrase))


class TokenStream:
    """A cursor over tokens. It remembers what was expected at the furthest one that failed."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self._tokens = _tokenize(text)
        self._furthest = 0
        self._expected: dict[str, None] = {}  # what to call the things looked for
        self._known: dict[str, None] = {}  # and their words, to suggest from

    @property
    def done(self) -> bool:
        return self.at == len(self._tokens)

    def _next(self, count: int = 1) -> tuple[str, ...]:
        return tuple(word.text for word in self._tokens[self.at : self.at + count])

    def _expect(self, at: int, name: str, known: Iterable[str] = ()) -> None:
        if at > self._furthest:
            self._furthest, self._expected, self._known = at, {}, {}
        if at == self._furthest:
            self._expected.update({name: None} if name else {})
            self._known.update(dict.fromkeys(known))

    def pick(self, options: Mapping[str, V], name: str = "", *, verb: bool = False) -> V | None:
        """The value of the longest option that comes next. A `verb` can end in -s."""
        best, length = None, 0
        for option, value in options.items():
            spelling = _spelling(option)
            ahead, same = self._next(len(spelling)), 0
            for typed, word in zip(ahead, spelling, strict=False):
                if typed != word and not (verb and not same and typed == third_person(word)):
                    break
                same += 1
            if same < len(spelling):
                rest = " ".join(spelling[same:]) if same else option
                self._expect(self.at + same, f'"{rest}"' if same else name, [rest])
            elif same > length:
                best, length = value, same
        self.at += length
        return best

    def take(self, *phrases: str, name: str = "", verb: bool = False) -> bool:
        return bool(self.pick(dict.fromkeys(phrases, True), name, verb=verb))

    def number(self, name: str = "a number") -> int | None:
        (word,) = self._next() or ("",)
        if word.isdecimal() and len(word) < 10:
            self.at += 1
            return int(word)
        if word in _NUMBERS:
            self.at += 1
            return _NUMBERS.index(word) + 1
        self._expect(self.at, name)
        return None

    def quotation(self, name: str = "") -> str | None:
        """What stands between quotes, as it was typed."""
        if not self.done and re.fullmatch(_QUOTATION, (word := self._tokens[self.at]).text):
            self.at += 1
            return self.text[word.start + 1 : word.end - 1]
        self._expect(self.at, name)
        return None

    def error(self) -> Misread:
        """The error for the furthest word that nothing fitted."""
        expected = listed(list(self._expected)[:_MOST_LISTED], "or", "the end of the term")
        at = self._furthest
        if at == len(self._tokens):
            end = len(self.text.rstrip())
            message = f"The deal stops too soon: expected {expected}."
            return Misread(message, self.text, end + 1, end + 1, "D-2", Reason.INVALID)
        word = self._tokens[at]
        typed = self.text[word.start : word.end]
        by_start = {(_spelling(each) or ("",))[0]: each for each in reversed(self._known)}
        near = suggestion(typed, by_start) if typed[0].isalnum() else ""
        for start in by_start:
            if near == f" Did you mean {start}?":
                near = f" Did you mean {by_start[start]}?"
                break
        message = f"Cannot read {quoted(typed[:40])} (word {at + 1}): expected {expected}.{near}"
        return Misread(message, self.text, word.start, word.end, "D-2", Reason.INVALID)

    def error_at(self, first: int, last: int, refusal: Refusal) -> Misread:
        """A refusal, pointed at the words from `first` up to `last`."""
        start, end = self._tokens[first].start, self._tokens[max(first, last - 1)].end
        message = f"In {quoted(self.text[start:end][:80])}: {refusal.message}"
        return Misread(message, self.text, start, end, refusal.clause, refusal.reason)
