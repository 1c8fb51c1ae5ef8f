"""The timing and the costs that a card's printed text names, for playing it by hand (L5-53)."""

import re
from functools import lru_cache
from typing import NamedTuple

REACTION = "reaction"  # the moment of any trigger, and of a rival's proposal
_MOMENTS = {
    "limited": ("own_phase",),
    "dynasty": ("own_phase",),
    "open": ("own_phase", "other_phase", "battle"),
    "battle": ("battle",),
    "engage": ("battle",),
    "reaction": (REACTION,),
    "interrupt": (REACTION,),
}
_ANY_MOMENT = frozenset(moment for moments in _MOMENTS.values() for moment in moments)
_HEADING = re.compile(r'(?:^|(?<=[.)"”]\s))([^.:()"“”]{1,80}):')
_GOLD_COST = re.compile(r"\b([0-9]{1,2}) gold\b")
_PLAIN_GOLD = re.compile(r"Bow[^:]{0,20}: Produce [0-9]+ Gold\.", re.IGNORECASE)
MOST_PARTS = 12


class Part(NamedTuple):
    """One action of a printed text, or all of the text that names no timing."""

    text: str
    moments: frozenset[str] = _ANY_MOMENT
    words: frozenset[str] = frozenset()  # of its heading, such as "battle", "absent" and "bow"
    gold: int = 0

    @property
    def is_action(self) -> bool:
        return bool(self.words)

    @property
    def bows(self) -> bool:
        return "bow" in self.words


@lru_cache(maxsize=4096)
def parts_of(text: str, kind: str) -> tuple[Part, ...]:
    """What can be played of the text of a kind of card.

    >>> [(p.text, p.gold) for p in parts_of("Bow: Produce 2 Gold. Open, 1 Gold: Wave.", "holding")]
    [('Open, 1 Gold: Wave.', 1)]
    """
    starts = sorted({0, *(found.start() for found in _HEADING.finditer(text))})
    actions, rest = [], []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        passage = text[start:end].strip()
        if action := _action(passage):
            actions.append(action)
        elif passage and not _PLAIN_GOLD.fullmatch(passage):
            rest.append(passage)
    has_trait = rest and not (actions and kind == "action")
    return (*actions[: MOST_PARTS - 1], *([Part(" ".join(rest))] if has_trait else []))


def _action(passage: str) -> Part | None:
    found = _HEADING.match(passage)
    heading = found[1] if found else ""
    words = frozenset(re.findall(r"[a-z]+", heading.lower()))
    named = [word.lower() for word in re.findall(r"\b[A-Z][a-z]+", heading)]
    moments = frozenset(moment for word in named for moment in _MOMENTS.get(word, ()))
    gold = _GOLD_COST.search(heading.lower())
    return Part(passage, moments, words, int(gold[1]) if gold else 0) if moments else None
