"""The shapes of value that a pack holds. Each one reads, writes and checks its values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from kifu_catalog.packs import limits
from kifu_catalog.packs.faults import CellError, excerpt
from kifu_catalog.packs.notation import Atom, Call, Items, Node, describe, parse, spelt
from kifu_catalog.packs.text import folded
from kifu_domain.kit import counted, listed, plain, suggestion

# A spreadsheet may add zero decimals. Three of them could be thousands instead, and are refused.
_NUMBER = re.compile(r"([+-]?) ?(\d{1,30})(?:[.,](?:00?|0{4,}))?")
_SPACED = re.compile(r"[+-]?\d{1,3}(?:[ ']\d{3}){1,3}")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,20})?[eE]\+?0?\d")
_GROUPED = re.compile(r"[+-]?\d{1,3}(?:[.,]\d{3})+")
_YES = ("yes", "y", "true", "x", "1", "wahr", "vrai", "verdadero", "✓", "✔")
_NO = ("no", "n", "false", "0", "falsch", "faux", "falso")
_LISTED_WORDS = 12


class Shape:
    wanted: str  # as in "Expected a whole number"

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
        """Whether a value is of this shape's type, whatever is inside it."""
        raise NotImplementedError

    def faults(self, value: Any) -> Iterator[str]:
        """What is wrong with a value, which may never have been read from a file."""
        if not self.holds(value):
            yield f"Expected {self.wanted}."

    def stand_in(self) -> Any:
        """A value to take the place of a faulty one, so that the rest can still be checked."""
        raise NotImplementedError

    def checked(self, value: Any) -> Any:
        for fault in self.faults(value):
            raise CellError(fault)
        return value

    def misfit(self, node: Node, hint: str = "") -> CellError:
        return CellError(f"Expected {self.wanted}, not {describe(node)}.{hint}")


@dataclass
class Number(Shape):
    least: int
    most: int
    wanted = "a whole number"

    def read(self, node: Node) -> int:
        text = node.text if isinstance(node, Atom) else ""
        if _SPACED.fullmatch(text):
            text = re.sub("[ ']", "", text)
        elif _SCIENTIFIC.fullmatch(text):
            text = f"{Decimal(text.replace(',', '.')).normalize():f}"
        if found := _NUMBER.fullmatch(text.removeprefix("'")):
            number: int = self.checked(int(found[1] + found[2]))
            return number
        hint = " Write it with digits alone." if _GROUPED.fullmatch(text) else ""
        raise self.misfit(node, hint)

    def holds(self, value: Any) -> bool:
        return type(value) is int

    def faults(self, value: Any) -> Iterator[str]:
        if not self.holds(value):
            yield from super().faults(value)
        elif value < self.least:
            yield f"The least allowed is {self.least:,}, not {value}."
        elif value > self.most:
            yield f"The most allowed is {self.most:,}, not {value}."

    def stand_in(self) -> int:
        return min(max(1, self.least), self.most)


class Flag(Shape):
    wanted = "yes or no"

    def read(self, node: Node) -> bool:
        word = node.text.casefold().removesuffix(".0") if isinstance(node, Atom) else ""
        if word not in _YES and word not in _NO:
            raise self.misfit(node)
        return word in _YES

    def write(self, value: Any) -> str:
        return "yes" if value else "no"

    def holds(self, value: Any) -> bool:
        return type(value) is bool

    def stand_in(self) -> bool:
        return False


class Word(Shape):
    def __init__(self, words: Iterable[Any]) -> None:
        self.words = {folded(str(word)): word for word in words}
        self._spellings = [str(word) for word in self.words.values()]
        self.wanted = one_of(filter(None, self._spellings))

    def read(self, node: Node) -> Any:
        if not isinstance(node, Atom):
            raise self.misfit(node)
        if (word := folded(node.text)) not in self.words:
            raise self.misfit(node, suggestion(node.text, self._spellings))
        return self.words[word]

    def write(self, value: Any) -> str:
        return str(value) or '""'

    def holds(self, value: Any) -> bool:
        return type(value) in (str, int) and self.words.get(folded(str(value))) == value

    def stand_in(self) -> Any:
        return next(iter(self.words.values()))


@dataclass
class Text(Shape):
    least: int
    most: int
    pattern: str | None = None
    wanted = "text"

    def read(self, node: Node) -> Any:
        if not isinstance(node, Atom):
            raise self.misfit(node, " Text with brackets or commas goes in quotation marks.")
        return self.checked(node.text)

    def read_cell(self, text: str) -> Any:
        return self.checked("" if text == '""' else text)

    def write(self, value: Any) -> str:
        return spelt(value)

    def write_cell(self, value: Any) -> str:
        return str(value) or '""'

    def holds(self, value: Any) -> bool:
        return type(value) is str

    def faults(self, value: Any) -> Iterator[str]:
        if not self.holds(value):
            yield from super().faults(value)
        elif len(value) > self.most:
            yield f"The text has {len(value):,} characters, and the limit is {self.most:,}."
        elif len(value) < self.least:
            yield f"The text needs at least {counted(self.least, 'character')}."
        elif plain(value) != value:
            yield f"{excerpt(value)} holds a control character."
        elif "\ufffd" in value:
            yield f"{excerpt(value)} has lost a letter to its encoding. Save the file as UTF-8."
        elif self.pattern and not re.search(self.pattern, value):
            yield f"{excerpt(value)} does not match the pattern {self.pattern}."

    def stand_in(self) -> str:
        return "?"


class Nothing(Shape):
    wanted = "none"

    def read(self, node: Node) -> None:
        if not isinstance(node, Atom) or node.quoted or node.text.casefold() != "none":
            raise self.misfit(node)

    def write(self, value: Any) -> str:
        return "none"

    def holds(self, value: Any) -> bool:
        return value is None

    def stand_in(self) -> None:
        return None


class Either(Shape):
    """The first of some shapes that fits. If none does, the last one says why."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self.shapes = shapes
        self.wanted = " or ".join(shape.wanted for shape in shapes)

    def read(self, node: Node) -> Any:
        return self._first(lambda shape: shape.read(node))

    def read_cell(self, text: str) -> Any:
        return self._first(lambda shape: shape.read_cell(text))

    def _first(self, read: Any) -> Any:
        for shape in self.shapes[:-1]:
            try:
                return read(shape)
            except CellError:
                continue
        return read(self.shapes[-1])

    def _of(self, value: Any) -> Shape:
        return next((shape for shape in self.shapes if shape.holds(value)), self.shapes[-1])

    def write(self, value: Any) -> str:
        return self._of(value).write(value)

    def write_cell(self, value: Any) -> str:
        return self._of(value).write_cell(value)

    def holds(self, value: Any) -> bool:
        return self._of(value).holds(value)

    def faults(self, value: Any) -> Iterator[str]:
        return self._of(value).faults(value)

    def stand_in(self) -> Any:
        return self.shapes[0].stand_in()


@dataclass
class Many(Shape):
    item: Shape
    least: int
    most: int = limits.ITEMS
    commas: bool = False  # whether "a, b" can only mean two items
    wanted = "a list"

    def read(self, node: Node) -> tuple[Any, ...]:
        return self._read_all(node.items if isinstance(node, Items) else [node])

    def read_cell(self, text: str) -> tuple[Any, ...]:
        if isinstance(self.item, Text) and '"' not in text and text[:1] != "[":
            return self._read_all([Atom(part.strip()) for part in text.split(";") if part.strip()])
        nodes = parse(text)
        if len(nodes) == 1 and isinstance(nodes[0], Items) and not isinstance(self.item, Many):
            return self.read(nodes[0])
        return self._read_all([item for node in nodes for item in self._parted(node)])

    def _parted(self, node: Node) -> list[Node]:
        if self.commas and isinstance(node, Call) and not node.name:
            keywords, items = zip(*node.arguments or [("?", node)], strict=True)
            return [node] if any(keywords) else list(items)
        return [node]

    def _read_all(self, nodes: Sequence[Node]) -> tuple[Any, ...]:
        faults, items = list(self._length_faults(nodes)), []
        for node in nodes[: self.most]:
            try:
                items.append(self.item.read(node))
            except CellError as misfit:
                faults += misfit.args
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

    def holds(self, value: Any) -> bool:
        return type(value) is tuple

    def faults(self, value: Any) -> Iterator[str]:
        if not self.holds(value):
            yield from super().faults(value)
            return
        yield from self._length_faults(value)
        for item in value:
            yield from self.item.faults(item)

    def stand_in(self) -> tuple[Any, ...]:
        return tuple(self.item.stand_in() for _ in range(self.least))


def one_of(words: Iterable[str]) -> str:
    known = list(words)
    if len(known) > _LISTED_WORDS:
        known[_LISTED_WORDS - 2 :] = [f"one of {len(known) - _LISTED_WORDS + 2} others"]
    return listed(known, "or")
