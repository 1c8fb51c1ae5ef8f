"""The position that a fork starts from."""

from collections.abc import Iterable

from kifu_domain import deals
from kifu_domain.kit import PHASE, Rules, Sight, invalid
from kifu_domain.kit.common import AGENDA, BROUGHT, QUESTIONS, ROUND
from kifu_domain.kit.step import Change

# The shared variables that belong to the position. The rest are about who plays and with what seed.
_CARRIED = (QUESTIONS, AGENDA, ROUND, BROUGHT)


def position_of(t: Sight) -> list[Change]:
    """All that a new game needs to go on from a whole table."""
    if t.value(PHASE) != "playing":
        when = "over" if t.over else "not started"
        raise invalid(
            f"A fork starts from a game in play, and at step {t.step} this one is {when}."
        )
    carried = [*t.rules.state.vars.values(), *_CARRIED]
    kept: list[Change] = [(var, key, value) for var in carried for key, value in t[var].items()]
    return [*kept, *deals.inherit(t)]


def check_position(rules: Rules, position: Iterable[Change]) -> None:
    """Refuse a position that sets what only joining and playing may."""
    allowed = {*rules.state.vars, *_CARRIED, *deals.INHERITED}
    for name, _, _ in position:
        if name not in allowed:
            raise invalid(f"A fork's position cannot set {name[:40]!r}.")
