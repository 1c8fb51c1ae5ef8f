"""Sample promises and deals that are valid on a table now, for help and for bots."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from string import Formatter

import kifu_domain.deals.vocabulary as vocabulary
from kifu_domain.deals.parsing.parser import parse_deal
from kifu_domain.deals.state import under_way
from kifu_domain.deals.vocabulary import fields_of, promises_in, words_for
from kifu_domain.kit import ROUND, SPECTATOR, Promise, Refusal, Sight, spaced
from kifu_domain.kit.promises import Phrase
from kifu_domain.kit.secrecy import mask

_MOST_TRIED = 400


def sensible(
    t: Sight, kind: type[Phrase], seat: int, other: int, numbers: Iterable[int] = (1, 2)
) -> Iterator[tuple[Phrase, str]]:
    """The forms of a promise or outcome that make sense for a seat, each as it is typed.

    Any seat that they name is `other`, or if they are hostile, a third. The table is as a
    spectator sees it.
    """
    thirds = [each for each in t.seats if each not in (seat, other)]
    seats = {t.name(each).lower(): each for each in (thirds if kind.hostile else [other])}
    phrase = kind.phrases[0]
    fields = [field for _, field, _, _ in Formatter().parse(phrase) if field]
    counts = {str(number): number for number in numbers}
    options = [
        seats if field in kind.seat_fields else words_for(t, kind, field) or counts
        for field in fields
    ]
    for picks in islice(product(*(each.items() for each in options)), _MOST_TRIED):
        named = list(zip(fields, picks, strict=True))
        made = kind(**{field: value for field, (_, value) in named})
        if not made.fault(t, seat):
            yield made, phrase.format(**{field: word for field, (word, _) in named})


def timely_promises(t: Sight, seat: int, other: int) -> list[Promise]:
    """What a seat could promise another now, within each promise's usual scope."""
    public = mask(t, SPECTATOR)
    return [
        promise
        for kind in promises_in(t)
        if under_way(t, kind.scope)
        for promise, _ in sensible(public, kind, seat, other)
        if isinstance(promise, Promise)
    ]


def examples(t: Sight, seat: int, other: int | None = None) -> list[str]:
    """A few deals that the seat could type now, with another seat or else the next one."""
    public, rules = mask(t, SPECTATOR), t.rules
    if other is None:
        other = next((each for each in t.around(seat)[1:] if not t.resigned(each)), seat)
    name = t.name(other).lower()

    def first(kinds: list[type[Phrase]], who: int, about: int) -> list[str]:
        kinds.sort(key=lambda kind: len(kind.__struct_fields__))
        return [text for k in kinds for _, text in islice(sensible(public, k, who, about), 1)]

    theirs = first([*promises_in(public)], other, seat)
    mine = first([*promises_in(public)], seat, other)
    theirs = [text.replace(t.name(seat).lower(), "me") for text in theirs]
    lines = []
    if theirs and rules.stakes:
        lines.append(f"I pay {name} 3; {name} will {theirs[0]}")
        lines.append(f"secured: {name} will {theirs[-1]}; I pay {name} 2 if term 1 is kept")
    if theirs and mine:
        lines.append(f"{name} will {theirs[-1]}; I will {mine[len(mine) // 2]}")
        lines.append(f"public, to {name}: I will {mine[-1]} through round {t.value(ROUND) + 1}")
    if rules.stakes:
        outcomes = first([*vocabulary.outcome_kinds(rules)], seat, other)
        lines += [f"I pay {name} 2 if I {text}" for text in outcomes[:1]]
    numbered = (
        f"{name} will not {spaced(move)} with {spaced(field)} 3 or more"
        for move, kind in vocabulary.move_kinds(rules).items()
        for field, held in fields_of(kind).items()
        if held.kinds[0] is int and not words_for(public, kind, field)
    )
    lines += islice(numbered, 1)
    lines.append(f'I promise "to remember this" to {name}')
    return [line for line in lines if _parses(t, seat, line)]


def _parses(t: Sight, seat: int, line: str) -> bool:
    try:
        parse_deal(t, seat, line)
    except Refusal:
        return False
    return True
