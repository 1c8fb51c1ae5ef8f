"""Finding a move by its label, for players that answer in words."""

from collections.abc import Sequence
from difflib import get_close_matches

_MOST_CHARACTERS = 10_000


def find(text: str, choices: Sequence[str], items: Sequence[str]) -> int | list[int]:
    """The place of the choice that a text names, or the places of a selection's items.

    Items have semicolons between them. Case, spacing, quotes and a full stop make no difference.
    Any other text raises a `ValueError` that names the closest labels.

    >>> find("pass.", ["Fight", "Pass"], []), find("b; a; b", [], ["A", "B", "B"])
    (1, [1, 0, 2])
    """
    if len(text) > _MOST_CHARACTERS:
        raise ValueError(f"A label has at most {_MOST_CHARACTERS:,} characters.")
    if text in choices:
        return choices.index(text)
    if (key := _key(text)) in (keys := [*map(_key, choices)]):
        return keys.index(key)
    if not items:
        raise ValueError(_no_such("legal move", text, choices))
    left: list[str | None] = [*map(_key, items)]
    places = []
    for part in text.split(";"):
        if _key(part) not in left:
            unused = [item for item, free in zip(items, left, strict=True) if free]
            raise ValueError(_no_such("legal move or item left", part, [*choices, *unused]))
        places.append(left.index(_key(part)))
        left[places[-1]] = None
    return places


def _key(label: str) -> str:
    return " ".join(label.casefold().split()).strip("\"'`. ")


def _no_such(what: str, text: str, labels: Sequence[str]) -> str:
    shown = text.strip()[:100]
    closest = get_close_matches(shown, dict.fromkeys(labels), n=3, cutoff=0)
    return f"No {what} has the label {shown!r}. The closest: {', '.join(map(repr, closest))}."
