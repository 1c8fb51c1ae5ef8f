"""Templates of words, such as "(stay|keep) out of [the] {region}", and matching them in a text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from kifu_domain.deals.parsing.grammar.words import spelling, words_of
from kifu_domain.kit import Reason, Refusal

_PIECE = re.compile(r"[()\[\]|]|\{[^}]*\}|[^()\[\]|{]+")
_MOST_STEPS = 60_000  # of matching, for one text.

# What a slot can hold at a place: each value, after the place where it ends.
Filler = Callable[[str, int], Iterable[tuple[int, Any]]]
Match = tuple[int, dict[str, Any]]


class _Slot(NamedTuple):
    """A `{name}` in a template, which the caller fills."""

    name: str


class _Group(NamedTuple):
    """Alternatives. Those that start with a word are filed under it, without it."""

    by_word: dict[str, list["_Sequence"]]
    others: list["_Sequence"]
    first: frozenset[str] | None = None  # the words that a whole template can start with, if known


_Sequence = tuple[str | _Slot | _Group, ...]


@lru_cache(maxsize=2048)
def _compiled(template: str) -> _Group:
    group = _group(iter(_PIECE.findall(template)))
    return group._replace(first=_first_words((group,)))


def _first_words(items: _Sequence) -> frozenset[str] | None:
    if not items or isinstance(item := items[0], _Slot):
        return None
    if isinstance(item, str):
        return frozenset((item,))
    words = frozenset(item.by_word)
    for way in item.others:
        if (more := _first_words(way + items[1:])) is None:
            return None
        words |= more
    return words


def _group(pieces: Iterator[str]) -> _Group:
    ways: list[list[str | _Slot | _Group]] = [[]]
    for piece in pieces:
        if piece in (")", "]"):
            ways += [[]] if piece == "]" else []
            break
        if piece == "|":
            ways.append([])
        elif piece in ("(", "["):
            ways[-1].append(_group(pieces))
        else:
            ways[-1] += [_Slot(piece[1:-1])] if piece[0] == "{" else spelling(piece)
    group = _Group({}, [])
    for way in ways:
        if way and isinstance(way[0], str):
            group.by_word.setdefault(way[0], []).append(tuple(way[1:]))
        else:
            group.others.append(tuple(way))
    return group


@lru_cache(maxsize=2048)
def words_in(template: str) -> frozenset[str]:
    """The words that a template can match, outside its slots."""
    return frozenset(spelling(re.sub(r"\{[^}]*\}|[()\[\]|]", " ", template)))


class Text:
    """A typed deal's words. It remembers how far any match came, and what was expected there."""

    def __init__(self, typed: str) -> None:
        self.typed, self.words = typed, words_of(typed)
        self.furthest, self._steps = 0, 0
        self.expected: dict[int, dict[str, None]] = {}

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        return self.words[at].text if 0 <= at < len(self.words) else ""

    def forms(self, at: int) -> frozenset[str]:
        return self.words[at].forms if at < len(self.words) else frozenset()

    def quotation(self, at: int) -> str | None:
        return self.words[at].quotation if at < len(self.words) else None

    def number(self, at: int) -> int | None:
        word = self.word(at)
        return int(word) if word.isdecimal() and len(word) < 10 else None

    def has(self, at: int, words: tuple[str, ...]) -> bool:
        """Whether just these words come at a place."""
        return all(self.word(place) == word for place, word in enumerate(words, at))

    def source(self, first: int, last: int) -> str:
        """What was typed for the words from `first` up to `last`."""
        return self.typed[self.words[first].start : self.words[max(first, last - 1)].end]

    def expect(self, at: int, what: str) -> None:
        self.expected.setdefault(at, {})[what] = None

    def step(self) -> None:
        """Count a piece of work, so that any text is read or refused in bounded time."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            message = 'This deal is too tangled to read: write short terms with ";" between them.'
            raise Refusal(message, "D-2", Reason.LIMIT)

    def match(self, template: str, at: int, fill: Filler | None = None) -> list[Match]:
        """Each way that a template fits at a place, longest first, with what its slots hold."""
        group = _compiled(template)
        self.furthest = max(self.furthest, at)
        if group.first is not None and group.first.isdisjoint(self.forms(at)):
            return []
        return sorted(self._match((group,), at, {}, fill), key=lambda each: -each[0])

    def skip(self, template: str, at: int) -> int:
        """The place after the longest fit of a template, which is `at` if there is none."""
        found = self.match(template, at)
        return found[0][0] if found else at

    def _match(
        self, items: _Sequence, at: int, held: dict[str, Any], fill: Filler | None
    ) -> Iterator[Match]:
        self.step()
        self.furthest = max(self.furthest, at)
        if not items:
            yield at, held
            return
        item, rest = items[0], items[1:]
        if isinstance(item, str):
            if item in self.forms(at):
                yield from self._match(rest, at + 1, held, fill)
        elif isinstance(item, _Slot):
            for end, value in fill(item.name, at) if fill else ():
                yield from self._match(rest, end, {**held, item.name: value}, fill)
        else:
            for form in sorted(self.forms(at)):
                for way in item.by_word.get(form, ()):
                    yield from self._match(way + rest, at + 1, held, fill)
            for way in item.others:
                yield from self._match(way + rest, at, held, fill)
