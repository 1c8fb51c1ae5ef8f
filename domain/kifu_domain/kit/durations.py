"""Lengths of time as people type and read them, such as `90s`, `12h` and `1d12h`."""

import re

_UNITS = {"d": 24 * 3600, "h": 3600, "m": 60, "s": 1}
_DURATION = re.compile("".join(rf"(?:([0-9]{{1,9}}) ?{unit} ?)?" for unit in _UNITS))


def read_duration(text: str) -> int | None:
    """The seconds in a text that has a unit after each number, or None if it is no duration."""
    found = _DURATION.fullmatch(text)
    if not (found and text):
        return None
    counts = (int(count or 0) for count in found.groups())
    return sum(count * size for count, size in zip(counts, _UNITS.values(), strict=True))


def duration_text(seconds: int) -> str:
    """A length of time in its two largest units, rounded down, such as "1d 12h"."""
    parts: list[str] = []
    for unit, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append(f"{count}{unit}" if count else "")
    return " ".join(parts[:2]).strip() or "0s"
