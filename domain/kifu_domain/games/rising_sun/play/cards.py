"""The bushido and weapon cards: dealing and drawing them (RS-5, RS-6, RS-36)."""

from typing import Any, NamedTuple

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.state import NOBODY, Sight, Table, Weapon
from kifu_domain.kit import Zone

HAND_SIZE, FAVORED_HAND_SIZE, WEAPONS_DEALT = 5, 6, 2


class Deck(NamedTuple):
    """One kind of card: its full set, its draw pile, and where used cards go."""

    name: facts.DeckName
    cards: tuple[Any, ...]
    pile: Zone[None, Any]
    aside: Zone[None, Any]


BUSHIDO_DECK = Deck("bushido", (1, 2, 3, 4, 5) * 5, state.BUSHIDO_PILE, state.BUSHIDO_ASIDE)
WEAPON_DECK = Deck("weapon", state.WEAPON_KINDS * 4, state.WEAPON_PILE, state.WEAPONS_ASIDE)


def draw(t: Table, deck: Deck, count: int) -> tuple[Any, ...]:
    """Up to `count` cards. A pile that runs out is remade from the cards set aside."""

    def remake() -> None:
        if aside := t[deck.aside][None]:
            t.fill(deck.aside, None, ())
            t.fill(deck.pile, None, t.shuffled(aside))
            t.tell(facts.PileRemade(deck.name, len(aside)))

    return t.draw(deck.pile, None, count, remake)


def give_cards(t: Table, seat: int, bushido: tuple[int, ...], weapons: tuple[Weapon, ...]) -> None:
    if bushido:
        t.place(state.BUSHIDO, seat, *bushido)
    if weapons:
        t.place(state.WEAPONS, seat, *weapons)
    if bushido or weapons:
        t.tell(facts.CardsDrawn(seat, bushido, weapons), (seat,))


def deal(t: Table) -> None:
    bushido, weapons = t.shuffled(BUSHIDO_DECK.cards), t.shuffled(WEAPON_DECK.cards)
    for seat in t.seats:
        hand = tuple(bushido.pop() for _ in range(HAND_SIZE))
        give_cards(t, seat, hand, tuple(weapons.pop() for _ in range(WEAPONS_DEALT)))
    t.fill(state.BUSHIDO_PILE, None, bushido)
    t.fill(state.WEAPON_PILE, None, weapons)


def refill_hands(t: Table) -> None:
    order = state.turn_order(t)
    drawers = _bushido_drawers(t, order)
    bushido: dict[int, tuple[int, ...]] = dict.fromkeys(order, ())
    for seat, card in zip(drawers, draw(t, BUSHIDO_DECK, len(drawers)), strict=False):
        bushido[seat] += (card,)
    weapons = draw(t, WEAPON_DECK, len(order))
    for place, seat in enumerate(order):
        give_cards(t, seat, bushido[seat], weapons[place : place + 1])
    t.drop(state.FAVORED, None)


def _bushido_drawers(t: Sight, order: list[int]) -> list[int]:
    """Who gets each card: first the clan that Benzaiten owes (RS-20), then one each in turn."""
    hands, favored = t[state.BUSHIDO], t[state.FAVORED][None]
    first = [] if favored == NOBODY else [favored] * (FAVORED_HAND_SIZE - len(hands[favored]))
    short = {seat: HAND_SIZE - len(hands[seat]) for seat in order if seat != favored}
    laps = range(max(short.values()))
    return first + [seat for lap in laps for seat, lack in short.items() if lack > lap]
