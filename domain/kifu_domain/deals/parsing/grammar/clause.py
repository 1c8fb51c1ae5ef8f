"""A clause: who does what, for whom and when, as it was said and before it becomes terms."""

from dataclasses import dataclass
from typing import Literal

from kifu_domain.deals.parsing.grammar.names import Seats
from kifu_domain.deals.parsing.grammar.times import When
from kifu_domain.deals.terms import MovePattern
from kifu_domain.kit import Outcome
from kifu_domain.kit.promises import Phrase


@dataclass(frozen=True)
class Clause:
    """One clause. It has `acts`, `coins`, `words` or `kept`, or it `repeats` the one before."""

    start: int = 0
    end: int = 0
    links: frozenset[str] = frozenset()  # the names of the `english.LINKS` before it
    subjects: Seats = ()
    said_of: Seats = ()  # the subject as spoken, where that is whom it is owed: "you get 2"
    negated: bool = False
    is_refusal: bool = False  # it was said with "not", even if that names a promise such as peace
    acts: tuple[Phrase | MovePattern, ...] = ()
    coins: int | None = None
    words: str | None = None
    kept: int | None = None  # a term's number, or 0 for the one before
    # "You do the same" repeats it whole, and "you don't" repeats its verb alone.
    repeats: Literal["", "whole", "verb"] = ""
    to: Seats = ()
    when: When | None = None
    bracket: When | None = None  # a scope in brackets, which is the whole term's
    is_condition: bool = False
    is_command: bool = False
    is_future: bool = False
    is_literal: bool = False  # it is in an offer's own wording, and so is read word for word
    has_leading_time: bool = False
    is_reciprocal: bool = False  # it says "each other", or is a pact
    is_to_each: bool = False  # a payment that says "each"
    shares_subject: bool = False  # with the clause before
    notes: tuple[str, ...] = ()

    @property
    def is_payment(self) -> bool:
        return self.coins is not None

    @property
    def is_event(self) -> bool:
        """Whether it is something that can only be waited for, and not promised."""
        return self.kept is not None or any(isinstance(act, Outcome) for act in self.acts)

    @property
    def is_now(self) -> bool:
        return bool(self.when and self.when.is_now)

    def noting(self, note: str) -> tuple[str, ...]:
        return (*self.notes, note) if note else self.notes
