"""The piles, perks and numbers that a pack names, and the words for them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from kifu_domain.kit import counted

Pile = Literal["composer", "work", "patron"]
AnyPile = Literal["", "composer", "work", "patron"]  # the empty word stands for all three
PILES: tuple[Pile, ...] = get_args(Pile)
Perk = Literal["discount", "thrift", "income", "royalty", "lodging", "brokerage"]

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Amount = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Copies = Annotated[int, Meta(ge=1, le=20)]

_WORDS: dict[Perk, str] = {
    "discount": "pay {coins} less for each {card} in the market",
    "thrift": "pay {coins} less for each action card",
    "income": "gain {coins} as each round begins",
    "royalty": "gain {coins} with each new {card}",
    "lodging": "gain {coins} whenever an own pawn stops on a space",
    "brokerage": "gain {coins} whenever a rival buys a {card}",
}


def coins(number: int) -> str:
    return counted(number, "coin")


def noun(label: str) -> str:
    """What a card is called that is of a pile, has a tag or, with no label, is any score card."""
    return label if label in PILES else f"{label or 'score'} card"


def perk_text(perk: Perk, amount: int, pile: AnyPile) -> str:
    """What a permanent ability lets its owner do."""
    return _WORDS[perk].format(coins=coins(amount), card=noun(pile))
