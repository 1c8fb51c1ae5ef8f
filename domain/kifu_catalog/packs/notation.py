"""The notation of a cell: `gain(gold=1); when(has(type=beast), [draw(2)])`.

It is only ever parsed into the nodes below. What they mean depends on the type of the cell.
"""

import re
from typing import NamedTuple

from kifu_catalog.packs import limits
from kifu_catalog.packs.faults import CellError, excerpt

_TOKEN = re.compile(r'"(?:[^"]|"")*"|[][(),;="]|[^][(),;="\s](?:[^][(),;="]*[^][(),;="\s])?')
_BARE = re.compile(r"\w(?:[\w' -]*\w)?")
_MARKS = frozenset("[](),;=")
_END = ""
TOO_DEEP = f"Brackets are nested more than {limits.NESTING} deep."


class Atom(NamedTuple):
    """A word, a number or quoted text."""

    text: str
    quoted: bool = False


class Call(NamedTuple):
    """A name with arguments. Arguments that stand alone are a call with no name."""

    name: str
    arguments: list[tuple[str, "Node"]]  # a positional one has no keyword


class Items(NamedTuple):
    """A list in square brackets."""

    items: list["Node"]


Node = Atom | Call | Items


def parse(text: str) -> list[Node]:
    """The nodes of a cell, which semicolons separate."""
    parser = _Parser(text)
    nodes: list[Node] = []
    while parser.ahead != _END:
        if parser.skip(";"):
            continue
        arguments = parser.arguments((";", _END), ",", 0)
        alone = len(arguments) == 1 and not arguments[0][0]
        nodes.append(arguments[0][1] if alone else Call("", arguments))
    return nodes


def as_atom(text: str) -> str:
    """Text, in quotes if `parse` needs them to read it back."""
    bare = _BARE.fullmatch(text) and text.casefold() != "none"
    return text if bare else '"' + text.replace('"', '""') + '"'


def describe(node: Node) -> str:
    """A short description of a node, for a fault's message."""
    if isinstance(node, Atom):
        return excerpt(node.text)
    if isinstance(node, Call) and node.name:
        return excerpt(f"{node.name}(…)")
    return "a list" if isinstance(node, Items) else "several values"


class _Parser:
    """A recursive-descent parser of one cell."""

    def __init__(self, text: str) -> None:
        self._tokens: list[str] = [_END, *reversed(_TOKEN.findall(text))]
        self._last = ""

    @property
    def ahead(self) -> str:
        return self._tokens[-1]

    def skip(self, token: str) -> bool:
        if self.ahead != token:
            return False
        self._last = self._tokens.pop()
        return True

    def arguments(
        self, closers: tuple[str, ...], separators: str, depth: int
    ) -> list[tuple[str, Node]]:
        arguments: list[tuple[str, Node]] = []
        while self.ahead not in closers:
            keyword, node = "", self._value(depth)
            if isinstance(node, Atom) and not node.quoted and self.skip("="):
                keyword, node = node.text, self._value(depth)
            arguments.append((keyword, node))
            if self.ahead not in closers and not any(map(self.skip, separators)):
                raise self._expected(f'"," or "{closers[0]}"')
        return arguments

    def _value(self, depth: int) -> Node:
        if depth > limits.NESTING:
            raise CellError(TOO_DEEP)
        if self.skip("["):
            items = self.arguments(("]",), ",;", depth + 1)
            if any(keyword for keyword, _ in items):
                raise CellError('The items of a list have no names, so "=" cannot stand there.')
            self.skip("]")
            return Items([item for _, item in items])
        name = self.ahead
        if name == "(":
            name = ""
        elif name in _MARKS or name in (_END, '"'):
            raise self._expected("A value")
        elif self.skip(name) and name[0] == '"':
            return Atom(name[1:-1].replace('""', '"'), quoted=True)
        if not self.skip("("):
            return Atom(name)
        call = Call(name, self.arguments((")",), ",", depth + 1))
        self.skip(")")
        return call

    def _expected(self, what: str) -> CellError:
        if self.ahead == '"':
            return CellError("A quotation mark is never closed.")
        place = f"after {excerpt(self._last)}" if self._last else "at the start"
        found = f"not {excerpt(self.ahead)}" if self.ahead else "but the cell ends"
        return CellError(f"{what} is expected {place}, {found}.")
