"""The limits of talk and deals, which docs/deals.md lists, and checks of input against them."""

from kifu_domain.kit import Reason, Refusal, Sight, invalid

MAX_TEXT = 500  # characters of a message, of words, of a dispute or of a ruling
MAX_TYPED = 1000  # characters of a typed deal
MAX_TERMS = 8
MAX_FIELD_LIMITS = 4
MAX_CONDITIONS = 4  # joined by "and" or "or"
MAX_COINS = 99  # in one term or payment
MAX_NUMBER = 999  # a round, or a value in a pattern or promise
MAX_WORD = 60  # characters of a value in a pattern
MAX_OPEN_OFFERS = 5  # of one seat's own
MAX_OPEN_DEALS = 20  # offers and deals that one seat has made or accepted
MAX_OPEN_DISPUTES = 5  # of one seat
MAX_WAYS = 12  # moves listed as evidence of one breach


def check_text(text: str, what: str, clause: str, most: int = MAX_TEXT) -> None:
    """Refuse a text that is too long, empty, or not Unicode that a record can hold."""
    if len(text) > most:
        message = f"{what} can have at most {most} characters, not {len(text)}."
        raise Refusal(message, clause, Reason.LIMIT)
    if not text.strip():
        raise invalid(f"{what} cannot be empty.", clause)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise invalid(f"{what} must be valid Unicode text.", clause) from None


def check_seat(t: Sight, seat: int) -> None:
    if seat not in t.seats:
        raise invalid(f"There is no seat {seat}: they go from 0 to {t.seats[-1]}.", "D-2")


def check_coins(coins: int) -> None:
    if not 1 <= coins <= MAX_COINS:
        reason = Reason.LIMIT if coins > 0 else Reason.INVALID
        raise Refusal(f"A payment is 1 to {MAX_COINS} coins, not {coins}.", "D-7", reason)


def check_recipients(t: Sight, seat: int, to: tuple[int, ...], clause: str) -> None:
    if len(to) >= len(t.seats) or len(set(to)) < len(to) or seat in to:
        raise invalid("Name other seats than your own, each at most once.", clause)
    for other in to:
        check_seat(t, other)
