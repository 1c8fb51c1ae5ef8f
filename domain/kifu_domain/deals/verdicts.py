"""How a term ended, with the steps and the evidence (D-10 to D-14)."""

from typing import Literal

from kifu_domain.deals.term_text import infinitive
from kifu_domain.deals.terms import Term
from kifu_domain.kit import Datum, Fact, Move, Sight, Weight, counted, listed

Verdict = Literal["open", "kept", "broken", "excused", "released", "unjudged"]
Cause = Literal[
    "move",  # kept or broken by a move
    "paid",  # kept
    "scope_ended",  # kept: nothing broke it; broken: its chances were passed up; or unjudged
    "unpaid",  # broken: not paid by the round's last prompt
    "shortfall",  # broken: a secured payment found too few coins
    "betrayal_card",  # broken by the card, or unjudged words of the deal that it ended
    "condition_failed",  # excused
    "no_chance",  # excused
    "other_side_broke",  # excused
    "aborted",  # excused, or unjudged
    "released",
    "ended_early",  # excused, or unjudged: by a draw, or as only one seat could still win
]


class Payment(Datum, frozen=True):
    """Coins paid at a step under the term with this number."""

    step: int
    number: int
    payer: int
    payee: int
    coins: int


class Judgement(Datum, frozen=True):
    """A term's verdict and its steps (D-11). The offer's step is `deal`.

    `move` settled the term, or was its last chance passed up, and was chosen at `move_step`.
    """

    deal: int
    number: int
    term: Term
    verdict: Verdict
    cause: Cause
    clause: str
    accepted: tuple[int, ...]
    payments: tuple[Payment, ...]  # under any term of the deal, so far
    settled: int
    move: Move | None = None
    move_label: str = ""
    move_step: int = 0
    breach_step: int = 0  # where the other side's breach was shown, if that is the excuse

    @property
    def steps(self) -> tuple[int, ...]:
        """Every step that the verdict cites, in order."""
        paid = (payment.step for payment in self.payments)
        cited = {self.deal, *self.accepted, *paid, self.move_step, self.breach_step, self.settled}
        return tuple(sorted(cited - {0}))

    def why(self, t: Sight) -> str:
        """The cause, as words that can follow a colon."""
        debtor = t.name(self.term.debtor)
        move = f"{self.move_label.removeprefix('Choose ')} at step {self.move_step}"
        paid = sum(payment.coins for payment in self.payments if payment.number == self.number)
        if self.verdict == "unjudged":
            return "words are for the arbiter to judge"
        if self.cause == "scope_ended" and self.verdict == "broken":
            return f"its time ran out, and {debtor}'s last chance went on {move}"
        return {
            "move": f"{debtor} chose {move}",
            "paid": "it was paid in full",
            "scope_ended": "its time ran out, and no move broke it",
            "unpaid": f"{debtor} had paid {paid} of {self.term.coins} when the round ended",
            "shortfall": f"only {paid} of {self.term.coins} could be collected",
            "betrayal_card": f"{debtor} played a betrayal card",
            "condition_failed": "its condition failed",
            "no_chance": "the chance never came",
            "other_side_broke": f"the other side broke the deal first, at step {self.breach_step}",
            "aborted": "the game was aborted",
            "ended_early": "the game ended early",
            "released": f"{t.name(self.term.creditor)} let it go",
        }[self.cause]


class TermJudged(Fact, frozen=True):
    """A term ended with any verdict but broken."""

    judgement: Judgement

    def story(self, t: Sight) -> str:
        ended = self.judgement
        term = ended.term
        return (
            f"{t.name(term.debtor)}'s promise {infinitive(t, term)} "
            f"(deal {ended.deal}, term {ended.number}) is {ended.verdict}: {ended.why(t)}."
        )


class TermBroken(Fact, frozen=True):
    """A breach, with the evidence that every party may see (D-12). `WaysToKeep` has the rest.

    `by` is who made the move: "seat", "bot", "clock" or "resigned", or nothing if none was made.
    """

    weight, mark = Weight.HEADLINE, "betrayal"
    judgement: Judgement
    by: str = ""
    coins_received: int = 0
    terms_received: tuple[int, ...] = ()  # the numbers of the terms already kept in its favour
    betrayal_card: bool = False
    secured: bool = False
    mutual: bool = False  # another party's breach was shown with it, or after it was chosen
    coins_held: int = 0  # when it left a payment unpaid

    def story(self, t: Sight) -> str:
        ended = self.judgement
        term = ended.term
        taken = (
            f", after taking {counted(self.coins_received, 'coin')}" if self.coins_received else ""
        )
        clock = " (a deadline made the move)" if self.by == "clock" else ""
        return (
            f"{t.name(term.debtor)} breaks its promise to {t.name(term.creditor)} "
            f"{infinitive(t, term)} (deal {ended.deal}, term {ended.number}){taken}: "
            f"{ended.why(t)}{clock}."
        )


class WaysToKeep(Fact, frozen=True):
    """The legal moves at `step` that would have kept a broken term: the first few of `count`.

    Where they could tell of hidden cards, only the debtor is told until disclosure (D-14).
    """

    weight = Weight.DETAIL
    deal: int
    number: int
    debtor: int
    step: int
    moves: tuple[Move, ...]
    labels: tuple[str, ...]
    count: int

    def story(self, t: Sight) -> str:
        term = f"term {self.number} of deal {self.deal}"
        if not self.count:
            return f"At step {self.step}, no legal move of {t.name(self.debtor)} kept {term}."
        more = self.count - len(self.labels)
        ways = listed([*self.labels, *([f"{more} more"] if more else [])], "or")
        aside = ", secured deals aside" if t.rules.stakes else ""
        return (
            f"At step {self.step}, these moves of {t.name(self.debtor)} would not have broken "
            f"{term}{aside}: {ways}."
        )


class DealEnded(Fact, frozen=True):
    """The last term of a deal has its verdict."""

    weight = Weight.DETAIL
    deal: int
    verdicts: tuple[Verdict, ...]

    def story(self, t: Sight) -> str:
        return f"Deal {self.deal} is over: {listed(self.verdicts)}."
