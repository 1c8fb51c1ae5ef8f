"""Coins, and the permanent abilities that save or earn them."""

from kifu_domain.games.lacrimosa.cards import ActionCard, ScoreCard, coins, noun
from kifu_domain.games.lacrimosa.facts import CoinsGained
from kifu_domain.games.lacrimosa.state import ABILITIES, COINS, SPENT, Ability, Perk
from kifu_domain.kit import Sight, Table

_WORDS: dict[Perk, str] = {
    "discount": "pay {coins} less for each {card} in the market",
    "thrift": "pay {coins} less for each action card",
    "income": "gain {coins} as each round begins",
    "royalty": "gain {coins} with each new {card}",
    "lodging": "gain {coins} whenever an own pawn stops on a space",
    "brokerage": "gain {coins} whenever a rival buys a {card}",
}


def ability_words(ability: Ability) -> str:
    return _WORDS[ability.perk].format(coins=coins(ability.coins), card=noun(ability.pile))


def perk_of(t: Sight, seat: int, perk: Perk, pile: str = "") -> int:
    """The coins that a seat's abilities of one kind add up to."""
    total = 0
    for ability in t[ABILITIES][seat]:
        if ability.perk == perk and ability.pile in ("", pile):
            total += ability.coins
    return total


def cost_of(t: Sight, seat: int, card: ActionCard) -> int:
    return card.cost and max(0, card.cost - perk_of(t, seat, "thrift"))


def price_of(t: Sight, seat: int, card: ScoreCard, rebate: int = 0) -> int:
    return max(0, card.price - rebate - perk_of(t, seat, "discount", card.pile))


def gain(t: Table, seat: int, amount: int, perk: Perk | None = None) -> None:
    if amount:
        t.add(COINS, seat, amount)
        t.tell(CoinsGained(seat, amount, t[COINS][seat], perk))


def earn(t: Table, seat: int, perk: Perk, pile: str = "") -> None:
    """Pay a seat for something that has happened, if it has an ability for that."""
    if t[ABILITIES][seat]:
        gain(t, seat, perk_of(t, seat, perk, pile), perk)


def spend(t: Table, seat: int, amount: int) -> None:
    t.add(COINS, seat, -amount)
    t.add(SPENT, seat, amount)
