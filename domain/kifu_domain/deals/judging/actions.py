"""The actions that end a term without a move: paying, releasing, and the betrayal card."""

import kifu_domain.deals.revisions as revisions
from kifu_domain.deals.judging.betrayal import betrayal_honor, note_score
from kifu_domain.deals.judging.judge import Judge
from kifu_domain.deals.limits import check_coins, check_recipients
from kifu_domain.deals.stakes import play_card, stakes_of, transfer_coins
from kifu_domain.deals.state import DEALS, Deal, due_payments, excusing_step, owed_by
from kifu_domain.deals.terms import Term
from kifu_domain.kit import Action, Reason, Refusal, Seats, Sight, Table, counted, listed, replace


class Pay(Action, frozen=True):
    """Hand over coins. They count towards what is due to that seat: under `deal`, or any.

    Under a `deal` they also count towards a payment that waits only for its time.
    """

    to: int
    coins: int
    deal: int = 0

    def audience(self, t: Sight, seat: int) -> Seats:
        return tuple(sorted({seat, self.to}))

    def perform(self, t: Table, seat: int) -> None:
        clause = stakes_of(t).paying_clause
        _check_playing(t, seat)
        check_recipients(t, seat, (self.to,), clause)
        check_coins(self.coins)
        debts = [
            (deal.id, number, left)
            for deal, number, term, left in due_payments(t, seat)
            if term.creditor == self.to and self.deal in (0, deal.id)
        ]
        debts += [
            (deal.id, number, term.coins - progress.paid)
            for deal, number, term, progress in owed_by(t, seat)
            if (deal.id, term.kind, term.creditor) == (self.deal, "pay", self.to)
            and not (progress.due or deal.undecided(number))
        ]
        if self.deal and self.coins > (due := sum(left for _, _, left in debts)):
            owed = f"{counted(due, 'coin')} due to {t.name(self.to)}"
            raise Refusal(f"Under deal {made_deal(t, seat, self.deal).id} you have {owed}.", clause)
        transfer_coins(t, seat, self.to, self.coins)
        coins = self.coins
        for deal_id, number, left in debts:
            # Paying one term can lead to a shortfall that excuses the next.
            if share := min(coins, left, _left_to_pay(t, deal_id, number)):
                with Judge(t, made_deal(t, seat, deal_id)) as judge:
                    judge.pay(number, share)
                coins -= share


def _left_to_pay(t: Sight, deal_id: int, number: int) -> int:
    deal = t[DEALS][deal_id]
    if deal is None or deal.progress[number - 1].verdict != "open":
        return 0
    return deal.terms[number - 1].coins - deal.progress[number - 1].paid


class _OnDeal(Action, frozen=True):
    """The base of actions on an open deal, which its audience sees."""

    deal: int

    def audience(self, t: Sight, seat: int) -> Seats:
        return made_deal(t, seat, self.deal).audience


class Release(_OnDeal, frozen=True):
    """Release the term with this `number`, or all that the deal owes this seat."""

    number: int = 0

    def perform(self, t: Table, seat: int) -> None:
        deal = made_deal(t, seat, self.deal)
        owed = [n for n, term, _ in deal.open_terms() if term.creditor == seat]
        if not (numbers := [number for number in owed if self.number in (0, number)]):
            raise Refusal(
                f"Only a creditor releases a term. The open ones that deal {deal.id} owes you: "
                f"{listed(map(str, owed), empty='none')}.",
                "D-10",
            )
        if t.follows(revisions.RELEASE_EXCUSES_NOTHING):
            _check_nobody_else_waits(t, seat, deal, numbers)
        with Judge(t, deal) as judge:
            for number in numbers:
                judge.end(number, "released", "released")


def _check_nobody_else_waits(t: Sight, seat: int, deal: Deal, numbers: list[int]) -> None:
    """Refuse a release that would decide what another seat owes."""
    for number, term, _ in deal.open_terms():
        awaited = [part.kept for _, part in deal.undecided(number) if part.kept in numbers]
        if awaited and term.debtor != seat and number not in numbers:
            raise Refusal(
                f"What {t.name(term.debtor)} owes under term {number} depends on term "
                f"{awaited[0]}, so {t.name(term.creditor)} has to release term {number} first.",
                "D-10",
            )


class Betray(_OnDeal, frozen=True):
    """Play a betrayal card, which breaks all that the seat owes under a deal.

    The `victim` is by default the first seat owed against which the card scores.
    """

    victim: int | None = None

    def perform(self, t: Table, seat: int) -> None:
        clause = stakes_of(t).betraying_clause
        _check_playing(t, seat)
        deal = made_deal(t, seat, self.deal)
        judged = [(number, term) for number, term, _ in deal.open_terms() if term.kind != "words"]
        owed = [term.creditor for _, term in judged if term.debtor == seat]
        if not owed:
            raise Refusal(f"Under deal {deal.id} you owe nothing, or only words.", clause)
        honor = {other: betrayal_honor(t, deal, seat, other) for other in owed}
        victim = max(honor, key=honor.__getitem__) if self.victim is None else self.victim
        if victim not in owed:
            names = listed(map(t.name, dict.fromkeys(owed)), "or")
            raise Refusal(f"The card takes honor from a seat that you owe: {names}.", clause)
        play_card(t, seat, victim, honor[victim])
        if honor[victim]:
            note_score(t, seat, victim)
        with Judge(t, deal) as judge:
            for number, term in judged:
                if term.debtor == seat:
                    judge.end(number, "broken", "betrayal_card")
            for number, term, _ in judge.deal.open_terms():
                if term.debtor != seat and not _is_ended_by(t, judge.deal, term, seat):
                    continue
                if term.kind == "words":
                    judge.end(number, "unjudged", "betrayal_card")
                else:
                    judge.end(number, "excused", "other_side_broke")


def _is_ended_by(t: Sight, deal: Deal, term: Term, betrayer: int) -> bool:
    """Whether a betrayer's breach, apart from any other, excuses another seat's term."""
    own = tuple(breach for breach in deal.breaches if breach[0] == betrayer)
    return bool(excusing_step(t, replace(deal, breaches=own), term))


def made_deal(t: Sight, seat: int, number: int) -> Deal:
    """An open deal that a seat is party to. Those of others are refused like any other number."""
    deal = t[DEALS][number]
    if deal is None or seat not in deal.parties:
        raise Refusal(f"You have no open deal {number}: it has ended, or never was.", "D-10")
    if deal.awaiting:
        raise Refusal(f"Offer {number} is not a deal until all have accepted it.", "D-2")
    return deal


def _check_playing(t: Sight, seat: int) -> None:
    if t.resigned(seat):
        raise Refusal("This seat has resigned.", reason=Reason.FORBIDDEN)
