"""Coins and betrayal cards, in a game whose deals can move them (D-7). Everyone sees them move."""

from kifu_domain.deals.facts import BetrayalCardPlayed, CardReturned, CardStaked, CoinsPaid
from kifu_domain.deals.state import CARDS_OUT
from kifu_domain.kit import Refusal, Sight, Stakes, Table, counted, invalid


def stakes_of(t: Sight) -> Stakes:
    """The game's stakes, or a refusal if it has none."""
    if t.rules.stakes is None:
        raise invalid(f"In {t.rules.title} no coins change hands, and no deal binds.", "D-7")
    return t.rules.stakes


def coins_of(t: Sight, seat: int) -> int:
    return t[stakes_of(t).coins][seat]


def transfer_coins(t: Table, payer: int, payee: int, coins: int) -> None:
    stakes = stakes_of(t)
    if (held := coins_of(t, payer)) < coins:
        raise Refusal(
            f"{t.name(payer)} has {counted(held, 'coin')}, and cannot pay {coins}.",
            stakes.paying_clause,
        )
    t.add(stakes.coins, payer, -coins)
    t.add(stakes.coins, payee, coins)
    t.tell(CoinsPaid(payer, payee, coins))


def check_card(t: Sight, seat: int, clause: str) -> None:
    if not t[stakes_of(t).cards][seat]:
        raise Refusal(f"{t.name(seat)} has no betrayal card in hand.", clause)


def stake_card(t: Table, seat: int) -> None:
    check_card(t, seat, stakes_of(t).securing_clause)
    _take_from_hand(t, seat, 1)
    t.tell(CardStaked(seat))


def return_card(t: Table, seat: int) -> None:
    _take_from_hand(t, seat, -1)
    t.tell(CardReturned(seat))


def play_card(t: Table, seat: int, victim: int, honor: int) -> None:
    stakes = stakes_of(t)
    check_card(t, seat, stakes.betraying_clause)
    _take_from_hand(t, seat, 1)
    if honor:
        t.add(stakes.honor, victim, -honor)
        t.add(stakes.honor, seat, honor)
    t.tell(BetrayalCardPlayed(seat, victim, honor))


def _take_from_hand(t: Table, seat: int, cards: int) -> None:
    t.add(stakes_of(t).cards, seat, -cards)
    t.add(CARDS_OUT, seat, cards)
