"""Warnings that a move would go against a promise of the seat that makes it."""

from typing import NamedTuple

from kifu_domain.deals.judging.conduct import HARMFUL, bearing_of, binding_terms
from kifu_domain.deals.judging.settlement import PayNothing, SettleDebts
from kifu_domain.deals.state import Deal, due_payments
from kifu_domain.deals.term_text import infinitive
from kifu_domain.deals.terms import Term
from kifu_domain.kit import Bearing, Move, Sight
from kifu_domain.kit.prompt import Prompt


class Caution(NamedTuple):
    """A warning that a move `breaks` a term, or else passes up a chance to keep it."""

    deal: int
    number: int
    breaks: bool
    text: str

    def __str__(self) -> str:
        return self.text


def warnings(prompt: Prompt) -> dict[Move, list[Caution]]:
    """Each listed move that would go against a promise of the seat, with which and why."""
    terms = list(binding_terms(prompt.table, prompt.seat))
    if not terms and type(prompt.question) is not SettleDebts:
        return {}
    return {move: found for move in prompt.moves if (found := _cautions(prompt, move, terms))}


def cautions(prompt: Prompt, move: Move) -> list[Caution]:
    """The same for one move, which can be from the prompt's selection."""
    return _cautions(prompt, move, list(binding_terms(prompt.table, prompt.seat)))


def _cautions(prompt: Prompt, move: Move, terms: list[tuple[Deal, int, Term]]) -> list[Caution]:
    t = prompt.table
    if type(move) is PayNothing:
        debts = due_payments(t, prompt.seat)
        return [_caution(t, deal, number, term, True) for deal, number, term, _ in debts]
    return [
        _caution(t, deal, number, term, bearing is Bearing.BREAKS)
        for deal, number, term in terms
        if (bearing := bearing_of(prompt, move, term)) in HARMFUL
    ]


def _caution(t: Sight, deal: Deal, number: int, term: Term, breaks: bool) -> Caution:
    does = "breaks" if breaks else "passes up a chance to keep"
    text = (
        f"This {does} your promise to {t.name(term.creditor)} {infinitive(t, term)} "
        f"(deal {deal.id}, term {number})."
    )
    return Caution(deal.id, number, breaks, text)
