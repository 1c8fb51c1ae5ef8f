"""Pieces on the map, the control of regions, and what they are worth (RS-10, RS-37)."""

from kifu_domain.games.rising_sun.content.index import realm
from kifu_domain.games.rising_sun.facts import ControlTaken
from kifu_domain.games.rising_sun.state import (
    CONTROL,
    HONOR,
    LEADER,
    NOBODY,
    ON_MAP,
    SAMURAI,
    SHIPS,
    SPARE,
    SPARE_SAMURAI,
    Piece,
    some,
)
from kifu_domain.kit import Sight, Table

SHIP_BONUS = 1


def has_piece(t: Sight, seat: int, region: str) -> bool:
    return region in t[SAMURAI][seat] or region in t[SHIPS][seat] or region in t[LEADER][seat]


def can_settle(t: Sight, seat: int, region: str) -> bool:
    """Whether a piece that arrives in a region takes control of it."""
    if region in t[CONTROL]:
        return False
    return not any(has_piece(t, other, region) for other in t.seats if other != seat)


def take_control(t: Table, seat: int, region: str) -> None:
    former = t[CONTROL][region]
    if former != seat:
        t.set(CONTROL, region, seat)
        t.tell(ControlTaken(seat, region, realm(t).worth[region], some(former)))


def arrive(t: Table, seat: int, region: str) -> None:
    if can_settle(t, seat, region):
        take_control(t, seat, region)


def deploy(t: Table, seat: int, piece: Piece, region: str) -> None:
    """Put a piece from the clan's supply on the map."""
    t.add(SPARE[piece], seat, -1)
    t.place(ON_MAP[piece], seat, region)


def recall_samurai(t: Table, seat: int, region: str, count: int) -> None:
    """Return samurai from a region to their owner's supply."""
    left = list(t[SAMURAI][seat])
    for _ in range(count):
        left.remove(region)
    t.fill(SAMURAI, seat, left)
    t.add(SPARE_SAMURAI, seat, count)


def regions_of(t: Sight, seat: int) -> list[str]:
    return [region for region, controller in t[CONTROL].items() if controller == seat]


def held_with(t: Sight, seat: int, piece: Piece) -> int:
    """How many regions a clan controls with such a piece of its own in them."""
    control = t[CONTROL]
    return sum(control[region] == seat for region in set(t[ON_MAP[piece]][seat]))


def worth_to(t: Sight, seat: int, region: str) -> int:
    """The honor that controlling a region gives a clan, as its ships lie now."""
    if seat == NOBODY:
        return 0
    return realm(t).worth[region] + SHIP_BONUS * (region in t[SHIPS][seat])


def total_honor(t: Sight) -> list[int]:
    """Each clan's final honor, if the game ended now."""
    totals = [t[HONOR][seat] for seat in t.seats]
    for region, seat in t[CONTROL].items():
        totals[seat] += worth_to(t, seat, region)
    return totals
