"""Disputes, and the arbiter's rulings (D-16). Neither changes anything that came before."""

from typing import Literal

from kifu_domain import kit
from kifu_domain.deals.limits import MAX_OPEN_DISPUTES, check_text
from kifu_domain.deals.state import DEALS, PAST_DEALS
from kifu_domain.deals.verdicts import Verdict
from kifu_domain.kit import Fact, Refusal, Seats, Sight, Table, invalid, listed, quoted
from kifu_domain.kit.common import UNSEALED
from kifu_domain.kit.state import SHARED


class DisputeRaised(Fact, frozen=True):
    """A seat raised a dispute, whose id is this step's number."""

    weight = kit.Weight.HEADLINE
    dispute: int
    seat: int
    text: str
    deal: int = 0
    step: int | None = None

    def story(self, t: Sight) -> str:
        about = [f"deal {self.deal}"] if self.deal else []
        about += [] if self.step is None else [f"step {self.step}"]
        return (
            f"{t.name(self.seat)} raises dispute {self.dispute} about {listed(about)}: "
            f"{quoted(self.text)}"
        )


class Ruled(Fact, frozen=True):
    """The arbiter made a ruling."""

    weight = kit.Weight.HEADLINE
    text: str
    dispute: int = 0
    void: bool = False

    def story(self, t: Sight) -> str:
        about = f" on dispute {self.dispute}" if self.dispute else ""
        voids = ", and voids the result" if self.void else ""
        return f"The arbiter rules{about}{voids}: {quoted(self.text)}"


class VerdictSet(Fact, frozen=True):
    """The arbiter set a verdict beside the computed one. The latest counts in totals."""

    weight = kit.Weight.HEADLINE
    deal: int
    number: int
    verdict: Verdict

    def story(self, t: Sight) -> str:
        return f"The arbiter holds term {self.number} of deal {self.deal} to be {self.verdict}."


# The disputes that no ruling has closed.
DISPUTES: kit.Var[int, DisputeRaised | None] = SHARED.var("disputes", None, kit.PUBLIC)
VOID: kit.Var[None, bool] = SHARED.var("void", False, kit.PUBLIC)


class _Arbitration(kit.Action, frozen=True):
    """The base of disputes and rulings, which are allowed in a pause and after the end."""

    phases = ("playing", "finished", "aborted")
    while_paused = True
    text: str


class Dispute(_Arbitration, frozen=True):
    """Complain about a deal or a step. It is public, since the arbiter has the public view."""

    deal: int = 0
    step: int | None = None

    def perform(self, t: Table, seat: int) -> None:
        check_text(self.text, "A dispute", "D-16")
        if not self.deal and self.step is None:
            raise invalid("A dispute names a deal or a step.", "D-16")
        if self.step is not None and not 0 <= self.step < t.step:
            raise invalid(f"There is no step {self.step}: the last is {t.step - 1}.", "D-16")
        if self.deal and not _audience_and_size(t.seen_by(seat), self.deal):
            raise invalid(f"You know of no deal {self.deal}: dispute a step instead.", "D-16")
        if sum(bool(d and d.seat == seat) for d in t[DISPUTES].values()) >= MAX_OPEN_DISPUTES:
            message = f"A seat can have {MAX_OPEN_DISPUTES} disputes waiting for a ruling."
            raise Refusal(message, "D-16", kit.Reason.LIMIT)
        raised = DisputeRaised(t.step, seat, self.text, self.deal, self.step)
        t.set(DISPUTES, t.step, raised)
        t.tell(raised)


class Ruling(_Arbitration, frozen=True):
    """Rule, on a `dispute` or unasked. The text is public; a verdict is as private as its deal."""

    actors = (kit.By.ARBITER,)
    dispute: int = 0
    deal: int = 0
    number: int = 0
    verdict: Verdict | Literal[""] = ""
    void: bool = False

    def audience(self, t: Sight, seat: int) -> Seats:
        return () if self.deal and not _audience_and_size(t, self.deal) else None

    def perform(self, t: Table, seat: int) -> None:
        check_text(self.text, "A ruling", "D-16")
        if self.dispute and self.dispute not in t[DISPUTES]:
            waiting = listed(map(str, t[DISPUTES]), empty="none")
            raise invalid(f"There is no open dispute {self.dispute}. Open: {waiting}.", "D-16")
        if self.void and (t.value(kit.RESULT) is None or t.value(VOID)):
            message = "There is no result to void. A game in play can be aborted."
            raise Refusal(message, "D-16", kit.Reason.WRONG_PHASE)
        t.drop(DISPUTES, self.dispute)
        if self.void:
            t.put(VOID, True)
        t.tell(Ruled(self.text, self.dispute, self.void))
        if self.deal or self.number or self.verdict:
            self._set_verdict(t)

    def _set_verdict(self, t: Table) -> None:
        if not self.deal or not self.verdict or self.verdict == "open":
            raise invalid(
                "To set a verdict, name a deal, a term and a verdict other than open.", "D-16"
            )
        unsealed = t.over or self.deal <= t.value(UNSEALED)
        if not (made := _audience_and_size(t if unsealed else t.seen_by(kit.SPECTATOR), self.deal)):
            hint = "" if unsealed else " A private one can be seen after unsealing."
            raise invalid(f"You know of no deal {self.deal}.{hint}", "D-18")
        audience, terms = made
        if not 1 <= self.number <= terms:
            raise invalid(f"Deal {self.deal} has terms 1 to {terms}, not {self.number}.", "D-16")
        t.tell(VerdictSet(self.deal, self.number, self.verdict), audience)


def _audience_and_size(t: Sight, number: int) -> tuple[Seats, int] | None:
    """The audience and the count of terms of a deal that a viewer sees, open or past."""
    if past := t[PAST_DEALS][number]:
        return past.audience, len(past.verdicts)
    deal = t[DEALS][number]
    return (deal.audience, len(deal.terms)) if deal and not deal.awaiting else None
