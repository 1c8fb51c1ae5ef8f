"""Pieces on the map, the control of regions, and what they are worth (RS-10, RS-37)."""

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.state import LEADER, SAMURAI, SHIPS, Piece, Sight, Table

SHIP_BONUS = 1


def has_piece(t: Sight, seat: int, region: str) -> bool:
    return region in t[SAMURAI][seat] or region in t[SHIPS][seat] or region in t[LEADER][seat]


def can_occupy(t: Sight, seat: int, region: str) -> bool:
    """Whether a piece that arrives in a region takes control of it."""
    if region in t[state.CONTROL]:
        return False
    return not any(has_piece(t, other, region) for other in t.seats if other != seat)


def take_control(t: Table, seat: int, region: str) -> None:
    former = t[state.CONTROL][region]
    if former != seat:
        t.set(state.CONTROL, region, seat)
        t.tell(facts.ControlTaken(seat, region, t.content.worth[region], state.some(former)))


def occupy(t: Table, seat: int, region: str) -> None:
    if can_occupy(t, seat, region):
        take_control(t, seat, region)


def remove_samurai(t: Table, seat: int, region: str, count: int) -> None:
    """Return samurai from a region to their owner's supply."""
    left = list(t[SAMURAI][seat])
    for _ in range(count):
        left.remove(region)
    t.fill(SAMURAI, seat, left)
    t.add(state.SPARE_SAMURAI, seat, count)


def regions_with(t: Sight, seat: int, piece: Piece) -> int:
    """How many regions a clan controls with such a piece of its own in them."""
    control = t[state.CONTROL]
    return sum(control[region] == seat for region in set(t[state.ON_MAP[piece]][seat]))


def worth_to(t: Sight, seat: int, region: str) -> int:
    """The honor that controlling a region gives a clan, as its ships lie now."""
    if seat == state.NOBODY:
        return 0
    return t.content.worth[region] + (SHIP_BONUS if region in t[SHIPS][seat] else 0)


def total_honor(t: Sight) -> list[int]:
    """Each clan's final honor, if the game ended now."""
    totals = [t[state.HONOR][seat] for seat in t.seats]
    worth, ships = t.content.worth, t[SHIPS]
    for region, seat in t[state.CONTROL].items():
        if seat != state.NOBODY:
            totals[seat] += worth[region] + (SHIP_BONUS if region in ships[seat] else 0)
    return totals
