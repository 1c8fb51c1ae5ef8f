"""Choosing clans, and setting them up (RS-1 to RS-7)."""

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.play import cards
from kifu_domain.games.rising_sun.state import Clan, Sight, Table
from kifu_domain.kit import Bring, Reason, Refusal, invalid, listed

ALL_SAMURAI, ALL_SHIPS = 10, 4
STARTING_SAMURAI, STARTING_COINS = 2, 7
ALL_BETRAYAL_CARDS = 10


class ClanChoice(Bring, frozen=True):
    """The clan that a player asks for on joining (RS-1)."""

    clan: Clan


def free_clans(t: Sight) -> list[Clan]:
    return [clan for clan in state.CLANS if clan not in t[state.CLAN].values()]


def check_choice(t: Sight, choice: object) -> None:
    free = free_clans(t)
    if not isinstance(choice, ClanChoice) or choice.clan not in state.CLANS:
        raise invalid(f"A player brings a clan: {listed(free, 'or')}.", "RS-1")
    if choice.clan not in free:
        message = f"The {choice.clan} clan is taken. Choose {listed(free, 'or')}."
        raise Refusal(message, "RS-1", Reason.FORBIDDEN)


def claim(t: Table, seat: int, clan: Clan) -> None:
    t.set(state.CLAN, seat, clan)
    t.tell(facts.ClanChosen(seat, clan))


def set_up(t: Table) -> None:
    lots = t.shuffled(free_clans(t))
    for seat in t.seats:
        _set_up_clan(t, seat, t[state.CLAN][seat] or lots.pop())
    cards.deal(t)
    t.put(state.FIRST, t.roll(len(t.seats)))


def _set_up_clan(t: Table, seat: int, clan: Clan) -> None:
    home, betrayal_cards = t.content.homes[clan], ALL_BETRAYAL_CARDS // len(t.seats)
    t.set(state.CLAN, seat, clan)
    t.set(state.CONTROL, home.region, seat)
    t.place(state.LEADER, seat, home.region)
    t.fill(state.SAMURAI, seat, [home.region] * STARTING_SAMURAI)
    t.place(state.SHIPS, seat, home.harbor)
    t.set(state.SPARE_SAMURAI, seat, ALL_SAMURAI - STARTING_SAMURAI)
    t.set(state.SPARE_SHIPS, seat, ALL_SHIPS - 1)
    t.set(state.COINS, seat, STARTING_COINS)
    t.set(state.BETRAYAL_CARDS, seat, betrayal_cards)
    t.tell(facts.ClanSettled(seat, clan, home.region, home.harbor, STARTING_COINS, betrayal_cards))
