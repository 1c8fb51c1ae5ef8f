"""The types of value that a pack's cells hold. Each reads, writes and checks its values."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from types import MappingProxyType, NoneType
from typing import Any

from kifu_catalog.packs.faults import CellError, excerpt
from kifu_catalog.packs.notation import Atom, Call, Items, Node, as_atom, describe, parse
from kifu_catalog.packs.text import normalized
from kifu_domain.kit import counted, listed, plain, suggestion

# A spreadsheet may add zero decimals. Three of them could be thousands instead, and are refused.
_NUMBER = re.compile(r"([+-]?) ?(\d{1,30})(?:[.,](?:00?|0{4,}))?")
_SPACED = re.compile(r"[+-]?\d{1,3}(?:[ ']\d{3}){1,3}")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,20})?[eE]\+?0?\d")
_GROUPED = re.compile(r"[+-]?\d{1,3}(?:[.,]\d{3})+")
_YES = ("yes", "y", "true", "x", "1", "wahr", "vrai", "verdadero", "✓", "✔")
_NO = ("no", "n", "false", "0", "falsch", "faux", "falso")
_LISTED_WORDS = 12
# Talk may hold these. A name in a pack may not, since steps store it and players have to type it.
_DIRECTION_MARK = re.compile("[\u061c\u200e\u200f\u2068]")


class CellType:
    """A type of value in a pack."""

    wanted: str  # as in "Expected a whole number"
    kind: type  # the class of its values, if they have just one
    spellings: Mapping[str, str] = MappingProxyType(
        {}
    )  # what else a whole cell may say, in lower case

    def read(self, node: Node) -> Any:
        """The value that some notation stands for, or a `CellError`."""
        raise NotImplementedError

    def read_cell(self, text: str) -> Any:
        return self.read(Atom(text))

    def write(self, value: Any) -> str:
        return str(value)

    def write_cell(self, value: Any) -> str:
        return self.write(value)

    def holds(self, value: Any) -> bool:
        """Whether a value is of this type, whatever is inside it."""
        return type(value) is self.kind

    def faults(self, value: Any) -> Iterable[str]:
        """What is wrong with a value, which may never have been read from a file."""
        return self._inner_faults(value) if self.holds(value) else [f"Expected {self.wanted}."]

    def _inner_faults(self, value: Any) -> Iterable[str]:
        return ()

    def placeholder(self) -> Any:
        """A value to take the place of a faulty one, so that the rest can still be checked."""
        return self.kind()

    def checked(self, value: Any) -> Any:
        for fault in self.faults(value):
            raise CellError(fault)
        return value

    def mismatch(self, node: Node, hint: str = "") -> CellError:
        return CellError(f"Expected {self.wanted}, not {describe(node)}.{hint}")


@dataclass
class NumberCell(CellType):
    """A whole number in a range."""

    least: int
    most: int
    wanted, kind = "a whole number", int

    def read(self, node: Node) -> Any:
        text = node.text if isinstance(node, Atom) else ""
        if _SPACED.fullmatch(text):
            text = re.sub("[ ']", "", text)
        elif _SCIENTIFIC.fullmatch(text):
            text = f"{Decimal(text.replace(',', '.')).normalize():f}"
        if found := _NUMBER.fullmatch(text.removeprefix("'")):
            return self.checked(int(found[1] + found[2]))
        hint = " Write it with digits alone." if _GROUPED.fullmatch(text) else ""
        raise self.mismatch(node, hint)

    def _inner_faults(self, value: Any) -> Iterator[str]:
        if value < self.least:
            yield f"The least allowed is {self.least:,}, not {value}."
        elif value > self.most:
            yield f"The most allowed is {self.most:,}, not {value}."

    def placeholder(self) -> int:
        return min(max(1, self.least), self.most)


class FlagCell(CellType):
    """Yes or no, in the words that spreadsheets use for them."""

    wanted, kind = "yes or no", bool

    def read(self, node: Node) -> bool:
        word = node.text.casefold().removesuffix(".0") if isinstance(node, Atom) else ""
        if word not in _YES and word not in _NO:
            raise self.mismatch(node)
        return word in _YES

    def write(self, value: Any) -> str:
        return "yes" if value else "no"


class WordCell(CellType):
    """One of a fixed set of words."""

    def __init__(self, words: Iterable[Any]) -> None:
        self.words = {normalized(str(word)): word for word in words}
        self._spellings = [str(word) for word in self.words.values()]
        self.wanted = one_of(filter(None, self._spellings))

    def read(self, node: Node) -> Any:
        if not isinstance(node, Atom):
            raise self.mismatch(node)
        if (word := normalized(node.text)) not in self.words:
            raise self.mismatch(node, suggestion(node.text, self._spellings))
        return self.words[word]

    def write(self, value: Any) -> str:
        return str(value) or '""'

    def holds(self, value: Any) -> bool:
        return type(value) in (str, int) and self.words.get(normalized(str(value))) == value

    def placeholder(self) -> Any:
        return next(iter(self.words.values()))


@dataclass
class TextCell(CellType):
    """Free text of a limited length."""

    least: int
    most: int
    pattern: str | None
    wanted, kind = "text", str

    def read(self, node: Node) -> Any:
        if not isinstance(node, Atom):
            raise self.mismatch(node, " Text with brackets or commas goes in quotation marks.")
        return self.checked(node.text)

    def read_cell(self, text: str) -> Any:
        return self.checked("" if text == '""' else text)

    def write(self, value: Any) -> str:
        return as_atom(value)

    def write_cell(self, value: Any) -> str:
        return str(value) or '""'

    def _inner_faults(self, value: Any) -> Iterator[str]:
        if len(value) > self.most:
            yield f"The text has {len(value):,} characters, and the limit is {self.most:,}."
        elif len(value) < self.least:
            yield f"The text needs at least {counted(self.least, 'character')}."
        elif plain(value) != value or _DIRECTION_MARK.search(value):
            yield f"{excerpt(value)} holds a control character."
        elif "\ufffd" in value:
            yield f"{excerpt(value)} has lost a letter to its encoding. Save the file as UTF-8."
        elif self.pattern and not re.search(self.pattern, value):
            yield f"{excerpt(value)} does not match the pattern {self.pattern}."

    def placeholder(self) -> str:
        return "?"


class NoneCell(CellType):
    """The absent value of an optional field."""

    wanted, kind = "none", NoneType

    def read(self, node: Node) -> None:
        if not isinstance(node, Atom) or node.quoted or node.text.casefold() != "none":
            raise self.mismatch(node)

    def write(self, value: Any) -> str:
        return "none"


class UnionCell(CellType):
    """A union: the first of its members that fits a value. If none does, the last says why."""

    def __init__(self, members: Sequence[CellType]) -> None:
        self.members = members
        self.wanted = " or ".join(member.wanted for member in members)

    def read(self, node: Node) -> Any:
        return self._first(lambda member: member.read(node))

    def read_cell(self, text: str) -> Any:
        return self._first(lambda member: member.read_cell(text))

    def _first(self, read: Any) -> Any:
        for member in self.members[:-1]:
            with suppress(CellError):
                return read(member)
        return read(self.members[-1])

    def _of(self, value: Any) -> CellType:
        return next((member for member in self.members if member.holds(value)), self.members[-1])

    def write(self, value: Any) -> str:
        return self._of(value).write(value)

    def write_cell(self, value: Any) -> str:
        return self._of(value).write_cell(value)

    def holds(self, value: Any) -> bool:
        return self._of(value).holds(value)

    def faults(self, value: Any) -> Iterable[str]:
        return self._of(value).faults(value)

    def placeholder(self) -> Any:
        return self.members[0].placeholder()


@dataclass
class ListCell(CellType):
    """A list of a limited length, whose items are of one type."""

    item: CellType
    least: int
    most: int
    commas: bool  # whether "a, b" can only mean two items
    wanted, kind = "a list", tuple

    def read(self, node: Node) -> tuple[Any, ...]:
        return self._read_all(node.items if isinstance(node, Items) else [node])

    def read_cell(self, text: str) -> tuple[Any, ...]:
        if isinstance(self.item, TextCell) and '"' not in text and text[:1] != "[":
            return self._read_all([Atom(part.strip()) for part in text.split(";") if part.strip()])
        nodes = parse(text)
        if len(nodes) == 1 and isinstance(nodes[0], Items) and not isinstance(self.item, ListCell):
            return self.read(nodes[0])
        return self._read_all([item for node in nodes for item in self._split_at_commas(node)])

    def _split_at_commas(self, node: Node) -> list[Node]:
        if self.commas and isinstance(node, Call) and not node.name:
            keywords, items = zip(*node.arguments or [("?", node)], strict=True)
            return [node] if any(keywords) else list(items)
        return [node]

    def _read_all(self, nodes: Sequence[Node]) -> tuple[Any, ...]:
        faults, items = list(self._length_faults(nodes)), []
        for node in nodes[: self.most]:
            try:
                items.append(self.item.read(node))
            except CellError as error:
                faults += error.args
        if faults:
            raise CellError(*faults)
        return tuple(items)

    def _length_faults(self, items: Sequence[Any]) -> Iterator[str]:
        if len(items) > self.most:
            yield f"The list has {counted(len(items), 'item')}, and the limit is {self.most}."
        elif len(items) < self.least:
            yield f"The list needs at least {counted(self.least, 'item')}."

    def write(self, value: Any) -> str:
        return f"[{', '.join(map(self.item.write, value))}]"

    def write_cell(self, value: Any) -> str:
        return "; ".join(map(self.item.write, value)) or "[]"

    def _inner_faults(self, value: Any) -> Iterator[str]:
        yield from self._length_faults(value)
        for item in value:
            yield from self.item.faults(item)

    def placeholder(self) -> tuple[Any, ...]:
        return tuple(self.item.placeholder() for _ in range(self.least))


def one_of(words: Iterable[str]) -> str:
    known = list(words)
    if len(known) > _LISTED_WORDS:
        known[_LISTED_WORDS - 2 :] = [f"one of {len(known) - _LISTED_WORDS + 2} others"]
    return listed(known, "or")
