"""Whether a position that someone sent is one that a game could be in."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

import msgspec

from kifu_domain.deals.state import CARDS_OUT, SECRET_CHOICES
from kifu_domain.engine.forking import check_position
from kifu_domain.engine.referee import Referee
from kifu_domain.engine.seating import Join
from kifu_domain.kit import (
    OWNER,
    SPECTATOR,
    WAITING,
    Bring,
    Datum,
    Refusal,
    Rules,
    Table,
    Zone,
    chance,
    invalid,
    quoted,
    replace,
)
from kifu_domain.kit.common import QUESTIONS, ROUND, Setup
from kifu_domain.kit.fields import fields_of
from kifu_domain.kit.ranges import COUNTS, LARGEST, Ranges
from kifu_domain.kit.step import GONE, Change, Splice
from kifu_domain.kit.typecheck import Types, var_checks, var_types

MOST_ITEMS, MOST_CHARACTERS = 10_000, 1_000  # of one tuple, and of one text
FRESH_GAMES = 3
TRIALS, TRIAL_STEPS = 2, 150


def check_fork(rules: Rules, setup: Setup, position: Sequence[Change]) -> None:
    """Refuse a position whose types, ranges or pieces are wrong, or that cannot be played on.

    Types come first, so that no rule, and no cache, sees a value of the wrong one.
    """
    check_position(rules, position)
    try:
        _check_types(rules, position)
        t = Table(rules, setup)
        t.fold(position)
        if not any(t[QUESTIONS].values()):
            raise _Fault("nobody is asked")
        _check_ranges(t)
        _check_census(t)
        for seed in range(TRIALS):
            _try_playing(rules, setup, position, seed)
    except _Fault as fault:
        raise invalid(f"That is not a position of {rules.title}: {fault}.") from None
    except MemoryError:
        raise
    except Exception as error:
        cause = f" {error}" if isinstance(error, Refusal) else ""
        message = f"That is not a position of {rules.title}: the rules cannot go on from it."
        raise invalid(message + cause) from None


class _Fault(Exception):
    """What is wrong with a position, as the end of a sentence."""


def _place(name: str, key: Any) -> str:
    return name if key is None else f"{name}[{_shown(key)}]"


def _shown(value: Any) -> str:
    return quoted(value[:40]) if isinstance(value, str) else repr(value)[:40]


def _check_types(rules: Rules, position: Iterable[Change]) -> None:
    checks = var_checks(rules)
    for name, key, value in position:
        key_fits, value_fits = checks[name]
        if not key_fits(key):
            raise _Fault(f"{name} has a key of the wrong type")
        if value is GONE or type(value) is Splice:
            raise _Fault(f"{_place(name, key)} is given no value")
        if not value_fits(value):
            raise _Fault(f"{_place(name, key)} holds a value of the wrong type")


def _check_ranges(t: Table) -> None:
    ranges, types = _ranges(t), var_types(t.rules)
    for var in t.rules.vars.values():
        for key, value in t[var].items():
            keys, values = ranges.keys.get(var), ranges.values.get(var)
            for wrong in _out_of_range(key, types[var].key, keys, ranges):
                raise _Fault(f"{var} has the key {wrong}, which is out of range")
            for wrong in _out_of_range(value, types[var].value, values, ranges):
                raise _Fault(f"{_place(var, key)} holds {wrong}, which is out of range")
        if isinstance(var, Zone) and var.sizes is not None:
            for key in [*t[var], *t[var.sizes]]:
                if t[var.sizes][key] != len(t[var][key]):
                    raise _Fault(f"{_place(var.sizes, key)} is not the size of its zone")


def _ranges(t: Table) -> Ranges:
    """The game's own ranges, and those that hold in every game."""
    own = t.rules.ranges(t)
    by_seat = [var for var in t.rules.vars.values() if var.audience is OWNER]
    return Ranges(
        {**dict.fromkeys([*by_seat, SECRET_CHOICES, CARDS_OUT], t.seats), **own.keys},
        {ROUND: COUNTS, CARDS_OUT: COUNTS, **own.values},
        own.fields,
    )


def _out_of_range(
    value: Any, types: Types, allowed: Container[Any] | None, ranges: Ranges
) -> Iterator[str]:
    declared = next((each for each in types if each.kind is type(value)), None)
    bounds = declared.bounds if declared and allowed is None else msgspec.Meta()
    if isinstance(value, Datum):
        kind = type(value)
        for name, field in fields_of(kind).items():
            within = ranges.fields.get(f"{kind.__name__}.{name}", ranges.fields.get(name))
            for wrong in _out_of_range(getattr(value, name), field.types, within, ranges):
                yield f"{wrong} in {kind.__name__}.{name}"
    elif type(value) is tuple:
        if len(value) > (bounds.max_length or MOST_ITEMS):
            yield f"{len(value):,} items"
        places = declared.items if declared and declared.items else ((),)
        for at, item in enumerate(value):
            yield from _out_of_range(item, places[at % len(places)], allowed, ranges)
    elif value is not None and not (
        _is_within(value, bounds) if allowed is None else value in allowed
    ):
        yield _shown(value)


def _is_within(value: int | str | bytes, bounds: msgspec.Meta) -> bool:
    if not isinstance(value, int):
        return len(value) <= MOST_CHARACTERS
    least = -LARGEST if bounds.ge is None else bounds.ge
    return least <= value <= (LARGEST if bounds.le is None else bounds.le)


def _check_census(t: Table) -> None:
    """Where chance chooses a game's pieces, there is no one count to hold a position to."""
    brought = [t.rules.brought_by(t, seat) for seat in t.seats]
    setup = replace(t.setup, parent=None)
    fresh, *others = (
        _census(_started(t.rules, setup, (), seed, brought).table) for seed in range(FRESH_GAMES)
    )
    if all(other == fresh for other in others):
        _compare(_census(t), fresh)


def _census(t: Table) -> Counter[Hashable]:
    counts_nothing = type(t.rules).census is Rules.census
    return Counter() if counts_nothing else t.rules.census(t)


def _compare(census: Counter[Hashable], fresh: Counter[Hashable]) -> None:
    for piece in [*census, *fresh]:
        if census[piece] != fresh[piece]:
            counts = f"{census[piece]:,} of {_shown(piece)}, and a game has {fresh[piece]:,}"
            raise _Fault(f"it has {counts}")


def _started(
    rules: Rules,
    setup: Setup,
    position: Iterable[Change],
    seed: int,
    brought: Sequence[Bring | None],
) -> Referee:
    referee, _ = Referee.create(rules, setup, chance.fixed_secret(seed), position)
    for seat, bring in enumerate(brought):
        referee.act(seat, Join("Trial", bring=bring))
    return referee


def _try_playing(rules: Rules, setup: Setup, position: Sequence[Change], seed: int) -> None:
    """Play on for a while: by defaults with seed 0, and otherwise at random."""
    referee, random = _started(rules, setup, position, seed, [None] * setup.seats), Random(seed)
    t = referee.table
    census = _census(t)
    for viewer in (SPECTATOR, *t.seats):
        rules.view(t.seen_by(viewer))
    for _ in range(TRIAL_STEPS):
        if t.over:
            break
        seat = min(t[WAITING])
        prompt = referee.prompt(seat)
        assert prompt is not None
        referee.act(seat, prompt.sample(random) if seed else prompt.moves[0])
    _compare(_census(t), census)
