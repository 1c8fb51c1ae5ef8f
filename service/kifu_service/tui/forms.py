"""What a player types: talk, offers, payments and disputes. Each is read as it is typed."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kifu_domain import deals
from kifu_domain.deals.limits import check_coins, check_text
from kifu_domain.deals.stakes import coins_of
from kifu_domain.deals.term_text import unbound
from kifu_domain.kit import (
    Action,
    Refusal,
    SeatNames,
    Sight,
    counted,
    invalid,
    listed,
)

_PAYMENT = re.compile(
    r"\s*(?:to\s+)?([^\s\d].{0,39}?)\s+([0-9]{1,6})(?:\s+coins?)?\s*", re.IGNORECASE
)
_OFFER_HELP = (
    "Type your own, or take an example with ↓ and change it. What it would bind each of you to is "
    "shown here before you send it."
)


class ParsedInput(NamedTuple):
    """The action that a text stands for, and sentences that say what it would do."""

    action: Action
    meaning: Sequence[str]


class Form(NamedTuple):
    """A kind of text that a player types.

    `read` and `examples` get the table as it is then. `read` raises a `Refusal`.
    """

    title: str
    hint: str
    read: Callable[[Sight, str], ParsedInput]
    examples: Callable[[Sight], Sequence[str]] = lambda t: ()
    preface: Sequence[str] = ()  # shown until something is typed
    opening: str = ""  # the text that it starts with


def talk() -> Form:
    def read(t: Sight, text: str) -> ParsedInput:
        said = deals.read_talk(t, t.viewer, text)
        return ParsedInput(said, [deals.who_will_see(t, said)])

    def examples(t: Sight) -> list[str]:
        names = [t.name(seat).lower() for seat in _others(t)]
        pair = [" and ".join(names[:2])] if len(names) > 2 else []
        return [f"to {each}: " for each in names + pair]

    return Form("Talk", 'Words for the table, or "to NAME: words" in private', read, examples)


def offer(counters: int = 0, old_terms: Sequence[str] = (), opening: str = "") -> Form:
    def read(t: Sight, text: str) -> ParsedInput:
        made, audience, warnings = deals.preview_deal(t, t.viewer, text, counters)
        cautions = [f"Warning: {warning}" for warning in warnings]
        return ParsedInput(made, [f"{audience}:", *term_texts(t, made.terms), *cautions])

    def examples(t: Sight) -> list[str]:
        old = t[deals.DEALS][counters]
        others = [seat for seat in old.parties if seat != t.viewer] if old else _others(t)
        found = [deals.examples(t, t.viewer, other) for other in others]
        # Every kind of example, with the seats taking turns.
        return [lines[at] for at in range(9) for lines in [found[at % len(found)]] if lines[at:]]

    title = f"Counter offer {counters}" if counters else "Make an offer"
    preface = ["In place of:", *old_terms] if counters else [_OFFER_HELP]
    return Form(title, "Who will do what, with ; between terms", read, examples, preface, opening)


def payment() -> Form:
    def read(t: Sight, text: str) -> ParsedInput:
        found = _PAYMENT.fullmatch(text)
        if not found:
            raise Refusal(f'Name a seat and a number of coins, such as "{examples(t)[0]}".')
        to, coins, held = _other_seat(t, found[1]), int(found[2]), coins_of(t, t.viewer)
        check_coins(coins)
        if coins > held:
            raise Refusal(f"You have only {counted(held, 'coin')}.")
        meaning = f"Hand {t.name(to)} {coins} of your {counted(held, 'coin')}."
        return ParsedInput(
            deals.Pay(to, coins), [meaning, "They count towards anything that is due."]
        )

    def examples(t: Sight) -> list[str]:
        return [f"{t.name(seat).lower()} 1" for seat in _others(t)]

    return Form("Pay coins", "A seat and a number", read, examples)


def dispute(deal: int = 0, step: int | None = None) -> Form:
    def read(t: Sight, text: str) -> ParsedInput:
        check_text(text, "A dispute", "D-16")
        meaning = "Everyone will see this, and it stays in the record for the arbiter to rule on."
        return ParsedInput(deals.Dispute(text.strip(), deal, step), [meaning])

    return Form(f"Dispute {f'deal {deal}' if deal else f'step {step}'}", "Your complaint", read)


def term_texts(t: Sight, terms: Sequence[deals.Term]) -> list[str]:
    """Who is bound to what, and who to nothing (D-4)."""
    texts = [f"{number}. {deals.describe(t, term)}." for number, term in enumerate(terms, 1)]
    if free := unbound(terms):
        texts.append(f"This binds {listed(map(t.name, free))} to nothing.")
    return texts


def _others(t: Sight) -> list[int]:
    return t.around(t.viewer)[1:]


def _other_seat(t: Sight, name: str) -> int:
    seat = SeatNames.of(t).find(name)
    if seat == t.viewer:
        raise invalid(f"{t.name(seat)} is your own seat.")
    return seat
