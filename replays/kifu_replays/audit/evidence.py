"""What a breach shows (D-12). It is all read from facts, but for the hypothetical."""

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.kit import By, Sight, counted, plain
from kifu_replays.audit.budget import Budget, sighting_cost
from kifu_replays.audit.deal_index import DealLog
from kifu_replays.audit.hypothetical import hypothetical
from kifu_replays.audit.seat_view import asked_of, sight_of, sighting_of
from kifu_replays.audit.ways_out import ways_out
from kifu_replays.replay import Replay

_STAND_INS = {"resigned": " It had resigned.", "bot": " A server's bot played for it."}


def breach_step(judgement: deals.Judgement) -> int:
    """The step of the move that broke a term, or else the one at which it lapsed."""
    return judgement.move_step or judgement.settled


def evidence(
    replay: Replay, log: DealLog, number: int, secret: bytes, budget: Budget
) -> Audit.Evidence:
    breach, ways, t = log.breaches[number], log.ways.get(number), replay.table
    judgement, step = breach.judgement, breach_step(breach.judgement)
    what = f"{judgement.why(t)}."
    if judgement.cause == "unpaid":
        what += f" It held {counted(breach.coins_held, 'coin')}."
    what += _STAND_INS.get(breach.by, "")
    # A seat that pays too little as coins are collected has made no choice.
    chose = judgement.cause != "shortfall"
    seen = sight_of(replay, judgement.term.debtor, step - 1) if chose else None
    if_kept = hypothetical(replay, ways, secret) if ways and judgement.term.binds_moves else None
    instead = ways_out(replay, breach, ways, seen)
    return Audit.Evidence(
        step=step,
        shown_step=judgement.settled,
        what=plain(what[0].upper() + what[1:]),
        alternatives=instead.labels,
        more_alternatives=instead.more,
        withheld=instead.withheld,
        instead=instead.sentence,
        received=map(plain, _received(t, log, breach)),
        by_clock=breach.by == By.CLOCK,
        betrayal_card=breach.betrayal_card,
        mutual=breach.mutual,
        hypothetical=if_kept,
        sighting=None if seen is None else _sighting(replay, seen, budget),
    )


def _sighting(replay: Replay, seen: Sight, budget: Budget) -> Audit.Sighting:
    """What the debtor saw, or once the budget is spent, only where to look it up."""
    if budget.left <= 0:
        return asked_of(seen)
    whole = sighting_of(replay, seen)
    budget.spend(sighting_cost(whole))
    return whole


def _received(t: Sight, log: DealLog, breach: deals.TermBroken) -> list[str]:
    debtor = breach.judgement.term.debtor
    coins = [
        f"{counted(paid.coins, 'coin')} from {t.name(paid.payer)} at step {paid.step}"
        for paid in breach.judgement.payments
        if paid.payee == debtor
    ]
    kept = [log.judgements[number] for number in breach.terms_received]
    return coins + [
        f"{t.name(each.term.debtor)}'s kept promise to {deals.duty(t, each.term)}"
        for each in kept
        if each.term.kind != "pay"
    ]
