"""Table options: fixed when a game is created, and kept in its record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from kifu_domain.kit.durations import duration_text, read_duration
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
    is_duration: bool = False  # whether its numbers are seconds, which can be typed as `12h`
    shared_version: int = 1  # of the shared rules that brought it; older games do not store it
    # By word, the values that it gives to other options.
    sets: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    bars_bots: bool = False  # whether only people can play once it is not at its default

    def allowed(self) -> str:
        shown = duration_text if self.is_duration else str
        span = [f"{shown(self.numbers[0])} to {shown(self.numbers[-1])}"] if self.numbers else []
        return listed([*self.words, *span], "or")

    def read(self, text: str) -> Any:
        if text in self.words:
            return self.words[text]
        if text.isascii() and text.isdigit() and len(text) < 12 and int(text) in self.numbers:
            return int(text)
        if self.is_duration and (seconds := read_duration(text)) and seconds in self.numbers:
            return seconds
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


def as_written(clause: str, **readings: str) -> Option[str]:
    """The option `rules`, whose value `as-written` sets other options to the source's readings."""
    does = listed(f"{name}={value}" for name, value in readings.items()) if readings else "nothing"
    words = {word: word for word in ("rulings", "as-written")}
    help = f"Whether to follow the source text where our rulings depart from it. That sets {does}."
    return Option("rules", "rulings", clause, help, words, sets={"as-written": readings})


DISCLOSURE = choice(
    "disclosure",
    ("seats", "public", "arbiter"),
    "D-18",
    "To whom the whole record opens when the game ends.",
)
_A_MONTH = range(1, 30 * 24 * 3600 + 1)
DEADLINE: Option[int | None] = Option(
    "deadline",
    "none",
    "D-12",
    "The time for each prompt, such as 90s, 12h or 1d, before the clock plays the default.",
    {"none": None},
    _A_MONTH,
    is_duration=True,
)
TIME_BANK: Option[int | None] = Option(
    "time_bank",
    "none",
    "D-31",
    "Each seat's spare time for the whole game, which it spends once a deadline has passed.",
    {"none": None},
    _A_MONTH,
    is_duration=True,
    shared_version=2,
)
FORCED_MOVES = Option(
    "forced_moves",
    "ask",
    "D-33",
    "Whether a move is played unasked when everyone can tell that it is the only one.",
    {"ask": False, "play": True},
    shared_version=2,
)
SHARED_OPTIONS: tuple[Option[Any], ...] = (DISCLOSURE, DEADLINE, TIME_BANK, FORCED_MOVES)


def check_bots_allowed(options: Sequence[Option[Any]], chosen: Mapping[str, str]) -> None:
    """Refuse a bot at a table with an option that only people can play under."""
    for option in options:
        text = chosen.get(option.name, option.default).strip().lower()
        if option.bars_bots and option.read(text) != option.read(option.default):
            message = f"No bot can play at a table with {option.name}={text}: it needs people."
            raise invalid(message, option.clause)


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
        value = known[name].read(chosen[name])
        if known[name].is_duration and value:
            chosen[name] = str(value)  # clients read it as seconds
    for name in given:
        for other, value in known[name].sets.get(chosen[name], {}).items():
            if other in given and chosen[other] != value:
                message = f"{name}={chosen[name]} sets {other}={value}, not {chosen[other]}."
                raise invalid(f"{message} Leave one of them out.", known[other].clause)
            chosen[other] = value
    return chosen
