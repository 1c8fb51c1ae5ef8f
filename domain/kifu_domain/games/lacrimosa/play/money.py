"""Gaining and spending coins."""

from kifu_domain.games.lacrimosa import facts
from kifu_domain.games.lacrimosa.state import ABILITIES, COINS, SPENT, Perk, Table, perk_of


def gain(t: Table, seat: int, amount: int, perk: Perk | None = None) -> None:
    if amount:
        t.add(COINS, seat, amount)
        t.tell(facts.CoinsGained(seat, amount, t[COINS][seat], perk))


def earn(t: Table, seat: int, perk: Perk, pile: str = "") -> None:
    """Pay a seat for something that has happened, if it has an ability for that."""
    if t[ABILITIES][seat]:
        gain(t, seat, perk_of(t, seat, perk, pile), perk)


def spend(t: Table, seat: int, amount: int) -> None:
    t.add(COINS, seat, -amount)
    t.add(SPENT, seat, amount)
