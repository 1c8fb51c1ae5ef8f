"""The bushido and weapon cards: dealing and drawing them (RS-5, RS-6, RS-36)."""

from typing import Any, NamedTuple

from kifu_domain.games.rising_sun.facts import CardsDrawn, DeckName, PileRemade
from kifu_domain.games.rising_sun.state import (
    BUSHIDO,
    BUSHIDO_ASIDE,
    BUSHIDO_PILE,
    FAVORED,
    NOBODY,
    WEAPON_KINDS,
    WEAPON_PILE,
    WEAPONS,
    WEAPONS_ASIDE,
    Weapon,
    turn_order,
)
from kifu_domain.kit import Sight, Table, Zone

HAND_SIZE, FAVORED_HAND_SIZE, WEAPONS_DEALT = 5, 6, 2


class Deck(NamedTuple):
    name: DeckName
    cards: tuple[Any, ...]
    pile: Zone[None, Any]
    aside: Zone[None, Any]


BUSHIDO_DECK = Deck("bushido", (1, 2, 3, 4, 5) * 5, BUSHIDO_PILE, BUSHIDO_ASIDE)
WEAPON_DECK = Deck("weapon", WEAPON_KINDS * 4, WEAPON_PILE, WEAPONS_ASIDE)


def draw(t: Table, deck: Deck, count: int) -> tuple[Any, ...]:
    """Up to `count` cards. A pile that runs out is remade from the cards set aside."""

    def remake() -> None:
        if aside := t[deck.aside][None]:
            t.fill(deck.aside, None, ())
            t.fill(deck.pile, None, t.shuffled(aside))
            t.tell(PileRemade(deck.name, len(aside)))

    return t.draw(deck.pile, None, count, remake)


def hand_over(t: Table, seat: int, bushido: tuple[int, ...], weapons: tuple[Weapon, ...]) -> None:
    if bushido:
        t.place(BUSHIDO, seat, *bushido)
    if weapons:
        t.place(WEAPONS, seat, *weapons)
    if bushido or weapons:
        t.tell(CardsDrawn(seat, bushido, weapons), (seat,))


def deal(t: Table) -> None:
    bushido, weapons = t.shuffled(BUSHIDO_DECK.cards), t.shuffled(WEAPON_DECK.cards)
    for seat in t.seats:
        hand = tuple(bushido.pop() for _ in range(HAND_SIZE))
        hand_over(t, seat, hand, tuple(weapons.pop() for _ in range(WEAPONS_DEALT)))
    t.fill(BUSHIDO_PILE, None, bushido)
    t.fill(WEAPON_PILE, None, weapons)


def refill_hands(t: Table) -> None:
    order = turn_order(t)
    drawers = _bushido_drawers(t, order)
    bushido: dict[int, tuple[int, ...]] = dict.fromkeys(order, ())
    for seat, card in zip(drawers, draw(t, BUSHIDO_DECK, len(drawers)), strict=False):
        bushido[seat] += (card,)
    weapons = draw(t, WEAPON_DECK, len(order))
    for place, seat in enumerate(order):
        hand_over(t, seat, bushido[seat], weapons[place : place + 1])
    t.drop(FAVORED, None)


def _bushido_drawers(t: Sight, order: list[int]) -> list[int]:
    """Who gets each card: first the clan that Benzaiten owes (RS-20), then one each in turn."""
    hands, favored = t[BUSHIDO], t[FAVORED][None]
    first = [] if favored == NOBODY else [favored] * (FAVORED_HAND_SIZE - len(hands[favored]))
    short = {seat: HAND_SIZE - len(hands[seat]) for seat in order if seat != favored}
    laps = range(max(short.values()))
    return first + [seat for lap in laps for seat, lack in short.items() if lack > lap]
