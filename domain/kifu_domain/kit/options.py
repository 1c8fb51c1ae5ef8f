"""Table options: fixed when a game is created, and kept in its record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from kifu_domain.kit.refusal import invalid
from kifu_domain.kit.text import listed, quoted, suggestion

V = TypeVar("V")


@dataclass(frozen=True)
class Option(Generic[V]):
    """A table option. Its value is one of its `words`, or a whole number in its `numbers`."""

    name: str
    default: str
    clause: str
    help: str
    words: Mapping[str, V]
    numbers: range = range(0)

    def allowed(self) -> str:
        span = [f"{self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
        return listed([*self.words, *span], "or")

    def read(self, text: str) -> Any:
        if text in self.words:
            return self.words[text]
        if text.isascii() and text.isdigit() and len(text) < 12 and int(text) in self.numbers:
            return int(text)
        raise invalid(
            f"The option {self.name} takes {self.allowed()}, not {quoted(text[:40])}.", self.clause
        )


def choice(name: str, words: Sequence[str], clause: str, help: str) -> Option[str]:
    """An option that is one of some words. The first is the default."""
    return Option(name, words[0], clause, help, {word: word for word in words})


def switch(name: str, default: bool, clause: str, help: str) -> Option[bool]:
    return Option(name, str(default).lower(), clause, help, {"true": True, "false": False})


def number(name: str, default: int, least: int, most: int, clause: str, help: str) -> Option[int]:
    return Option(name, str(default), clause, help, {}, range(least, most + 1))


def limit(name: str, least: int, most: int, clause: str, help: str) -> Option[int | None]:
    """A number that is `none` by default."""
    return Option(name, "none", clause, help, {"none": None}, range(least, most + 1))


DISCLOSURE = choice(
    "disclosure",
    ("seats", "public", "arbiter"),
    "D-18",
    "To whom the whole record opens when the game ends.",
)
DEADLINE = limit(
    "deadline",
    1,
    30 * 24 * 3600,
    "D-12",
    "Seconds that a seat has for each prompt, before the clock plays its default.",
)
SHARED_OPTIONS: tuple[Option[Any], ...] = (DISCLOSURE, DEADLINE)


def complete(options: Sequence[Option[Any]], given: Mapping[str, str]) -> dict[str, str]:
    """The given options, checked, with the defaults of the rest."""
    known = {option.name: option for option in options}
    chosen = {option.name: option.default for option in options}
    for name, text in given.items():
        if name not in known:
            raise invalid(
                f"There is no option {quoted(name[:40])}; this game has {listed(known)}."
                + suggestion(name, known)
            )
        chosen[name] = text.strip().lower()
        known[name].read(chosen[name])
    return chosen
