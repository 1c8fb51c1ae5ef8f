"""The stated limits of talk and deals. docs/deals.md lists them."""

from kifu_domain.kit import Reason, Refusal, invalid

MAX_TEXT = 500  # characters of a message, of words, of a dispute or of a ruling
MAX_TYPED = 1000  # characters of a typed deal
MAX_TERMS = 8
MAX_FIELD_LIMITS = 4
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
        raise Refusal(
            f"{what} can have at most {most} characters, not {len(text)}.", clause, Reason.LIMIT
        )
    if not text.strip():
        raise invalid(f"{what} cannot be empty.", clause)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise invalid(f"{what} must be valid Unicode text.", clause) from None
