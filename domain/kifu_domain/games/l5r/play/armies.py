"""The two sides of an attack: their units, their forces, and moving them."""

from collections.abc import Iterable

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play import family, pieces, stats
from kifu_domain.games.l5r.state import Sight, Table

SIDES: tuple[s.Side, ...] = ("attack", "defense")


def campaign(t: Sight) -> s.Campaign:
    current = t[s.CAMPAIGN][None]
    assert current is not None
    return current


def is_called_off(t: Sight) -> bool:
    """An attack stops when either of its leaders is out."""
    out = t[s.OUT]
    return bool(out) and (campaign(t).attacker in out or campaign(t).defender in out)


def ready(t: Sight, seat: int, *, cavalry: bool) -> list[int]:
    """The personalities that a seat can still assign in a step."""
    bowed, assigned, free = t[s.BOWED], t[s.ASSIGNED], []
    for piece in t[s.PEOPLE][seat]:
        if not (piece in bowed or piece in assigned) and (
            not cavalry or stats.is_cavalry(t, piece)
        ):
            free.append(piece)
    return free


def forces(t: Sight, province: int) -> tuple[int, int]:
    """The force of the attack at a province, and of the defense."""
    totals: dict[s.Side | None, int] = {"attack": 0, "defense": 0, None: 0}
    for piece, where in t[s.ASSIGNED].items():
        if where == province:
            totals[t[s.SIDE][t[s.CONTROLLER][piece]]] += stats.unit_force(t, piece)
    return totals["attack"], totals["defense"]


def summary(t: Sight, province: int) -> str:
    attacking, defending = forces(t, province)
    strength = stats.province_strength(t, campaign(t).defender)
    return f"Province {province}: attack {attacking}, defense {defending}, strength {strength}."


def send(t: Table, personality: int, province: int) -> None:
    """Put a unit at a province. An ally's first one earns its honor (L5-33)."""
    t.set(s.ASSIGNED, personality, province)
    seat, current = t[s.CONTROLLER][personality], campaign(t)
    if seat not in (current.attacker, current.defender) and seat not in t[s.HELPED]:
        t.set(s.HELPED, seat, True)
        family.change_honor(t, seat, max(0, stats.rule(t, seat, "ally_honor")), "helping an ally")


def withdraw(t: Table, personalities: Iterable[int]) -> None:
    """Bring units home, all bowed but the defender's own (L5-42)."""
    defender = campaign(t).defender
    for piece in personalities:
        seat = t[s.CONTROLLER][piece]
        bowed = seat != defender and stats.rule(t, seat, "returns_bowed") > 0
        pieces.go_home(t, piece, bowed=bowed)
