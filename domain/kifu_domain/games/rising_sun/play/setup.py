"""Choosing clans, and setting them up (RS-1 to RS-7)."""

from kifu_domain.games.rising_sun.content.index import realm
from kifu_domain.games.rising_sun.facts import ClanChosen, ClanSettled
from kifu_domain.games.rising_sun.play import cards
from kifu_domain.games.rising_sun.state import (
    BETRAYAL_CARDS,
    CLAN,
    CLANS,
    COINS,
    CONTROL,
    FIRST,
    LEADER,
    SAMURAI,
    SHIPS,
    SPARE_SAMURAI,
    SPARE_SHIPS,
    Clan,
)
from kifu_domain.kit import (
    Bring,
    Reason,
    Refusal,
    Sight,
    Table,
    invalid,
    listed,
)

ALL_SAMURAI, ALL_SHIPS = 10, 4
STARTING_SAMURAI, STARTING_COINS = 2, 7
ALL_BETRAYAL_CARDS = 10


class ClanChoice(Bring, frozen=True):
    clan: Clan


def free_clans(t: Sight) -> list[Clan]:
    return [clan for clan in CLANS if clan not in t[CLAN].values()]


def check_choice(t: Sight, choice: object) -> None:
    free = free_clans(t)
    if not isinstance(choice, ClanChoice) or choice.clan not in CLANS:
        raise invalid(f"A player brings a clan: {listed(free, 'or')}.", "RS-1")
    if choice.clan not in free:
        message = f"The {choice.clan} clan is taken. Choose {listed(free, 'or')}."
        raise Refusal(message, "RS-1", Reason.FORBIDDEN)


def claim(t: Table, seat: int, clan: Clan) -> None:
    t.set(CLAN, seat, clan)
    t.tell(ClanChosen(seat, clan))


def set_up(t: Table) -> None:
    lots = t.shuffled(free_clans(t))
    for seat in t.seats:
        _settle(t, seat, t[CLAN][seat] or lots.pop())
    cards.deal(t)
    t.put(FIRST, t.roll(len(t.seats)))


def _settle(t: Table, seat: int, clan: Clan) -> None:
    home, betrayal_cards = realm(t).homes[clan], ALL_BETRAYAL_CARDS // len(t.seats)
    t.set(CLAN, seat, clan)
    t.set(CONTROL, home.region, seat)
    t.place(LEADER, seat, home.region)
    t.fill(SAMURAI, seat, [home.region] * STARTING_SAMURAI)
    t.place(SHIPS, seat, home.harbor)
    t.set(SPARE_SAMURAI, seat, ALL_SAMURAI - STARTING_SAMURAI)
    t.set(SPARE_SHIPS, seat, ALL_SHIPS - 1)
    t.set(COINS, seat, STARTING_COINS)
    t.set(BETRAYAL_CARDS, seat, betrayal_cards)
    t.tell(ClanSettled(seat, clan, home.region, home.harbor, STARTING_COINS, betrayal_cards))
