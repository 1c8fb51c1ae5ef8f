"""Where games and the referee call the deal mechanism."""

from collections.abc import Iterable, Sequence

from kifu_domain.deals.judging.conduct import (
    HARMFUL,
    bearing_of,
    binding,
    choices,
    conduct_of,
    plain_bearing,
)
from kifu_domain.deals.judging.judge import Judge
from kifu_domain.deals.offers.lifecycle import close_offer, lapse_if_chosen, make_deal
from kifu_domain.deals.offers.validate import scoped, widened
from kifu_domain.deals.state import (
    CARDS_OUT,
    DEALS,
    SCOPES,
    SECRET_CHOICES,
    SECRET_CONDUCT,
    Conduct,
    Deal,
    SecretChoice,
    open_deals,
)
from kifu_domain.deals.terms import Term
from kifu_domain.deals.wording import pledge
from kifu_domain.kit import (
    PHASE,
    ROUND,
    SPECTATOR,
    Move,
    Promise,
    Refusal,
    Scope,
    Secrecy,
    Sight,
    Table,
)
from kifu_domain.kit.prompt import Prompt

# For games


def open_scope(t: Table, scope: Scope) -> None:
    """A battle, turn or round begins. A game sets `ROUND` before it opens a round."""
    t.set(SCOPES, scope, True)


def close_scope(t: Table, scope: Scope) -> None:
    """A battle, turn or round has ended: its offers expire and its terms get their verdicts.

    Tell the facts of its outcome first.
    """
    t.drop(SCOPES, scope)
    if not t[DEALS]:
        return
    after_step(t)
    for deal in open_deals(t):
        if not deal.awaiting:
            with Judge(t, deal) as judge:
                judge.close(scope)
        elif any(term.ends_with(scope, t.value(ROUND)) for term in deal.terms):
            close_offer(t, deal, "expired")


def reveal(t: Table, seats: Iterable[int]) -> None:
    """These seats' sealed moves are shown together. Call it once they are on the public table."""
    secret = t[SECRET_CONDUCT]
    for seat in seats:
        t.shown[seat] = t.step
        t.drop(SECRET_CHOICES, seat)
        if seat in secret:
            t.noted += secret[seat]
            t.drop(SECRET_CONDUCT, seat)
    if t.noted:
        after_step(t)


def record_promise(t: Table, debtor: int, creditor: int, promise: Promise, scope: Scope) -> None:
    """The move being made is itself a public promise (D-9). Call it from `Question.answer`."""
    if t.step in t[DEALS]:
        raise RuntimeError("A move can make only one promise.")
    term = scoped(t, Term(debtor, creditor, "will", promise=promise, scope=widened(t, scope)))
    deal = Deal(t.step, (debtor, creditor), (term,), public=True, accepted=(t.step,))
    make_deal(t, deal, implied=True)


def staked(t: Sight, seat: int) -> int:
    """How many of a seat's betrayal cards are out of its hand, staked or spent."""
    return t[CARDS_OUT][seat]


# For the referee


def narrow(prompt: Prompt) -> None:
    """Cut a prompt's answers down to those that keep the seat's secured terms (D-8)."""
    t, stakes = prompt.table, prompt.table.rules.stakes
    if stakes is None:
        return
    for deal, number, term in binding(t, prompt.seat):
        if deal.secured_by is None:
            continue
        moves = [move for move in choices(prompt) if move not in (prompt.barred or ())]
        barred = [move for move in moves if bearing_of(prompt, move, term) in HARMFUL]
        if 0 < len(barred) < len(moves):
            refusal = Refusal(
                f"Deal {deal.id} is secured, and its term {number} binds you {pledge(t, term)}.",
                stakes.securing_clause,
            )
            prompt.barred = (prompt.barred or {}) | dict.fromkeys(barred, refusal)
            prompt.moves = [move for move in moves if move not in prompt.barred]
            prompt.selection = None


def observe(t: Table, prompt: Prompt, move: Move) -> None:
    """A legal move is about to be carried out. It is judged once it has been, and is shown."""
    seat, sealed = prompt.seat, move.secrecy is Secrecy.SEALED
    if sealed:
        moves = choices(prompt) if prompt.selection or prompt.barred else prompt.moves
        choice = SecretChoice(prompt.question, tuple(moves), move)
        t.set(SECRET_CHOICES, seat, (*t[SECRET_CHOICES][seat], choice))
    if not t[DEALS]:
        return
    noted: list[Conduct] = []
    for deal in open_deals(t):
        if not deal.awaiting:
            noted += _conduct(t, prompt, move, deal)
        elif sealed:
            lapse_if_chosen(t, deal)
    if not sealed:
        t.noted += noted
    elif noted:
        t.set(SECRET_CONDUCT, seat, (*t[SECRET_CONDUCT][seat], *noted))


def _conduct(t: Table, prompt: Prompt, move: Move, deal: Deal) -> Iterable[Conduct]:
    seat = prompt.seat
    for number, term, progress in deal.open_terms():
        condition = term.condition
        if progress.due:
            bound = term.debtor == seat and term.binds_moves
            if bound and (conduct := conduct_of(t, prompt, move, deal, number)):
                yield conduct
        elif condition and condition.seat == seat and (condition.promise or condition.pattern):
            plain = plain_bearing(prompt.table, seat, prompt.question, move, condition)
            yield Conduct(deal.id, number, True, seat, plain.value, move)


def after_step(t: Table) -> None:
    """Judge the moves that have been shown, and the outcomes that have been told."""
    shown: Sequence[Conduct] = t.noted
    t.noted = []
    for deal in open_deals(t):
        heard = [conduct for conduct in shown if conduct.deal == deal.id]
        outcomes = _outcomes(t, deal)
        if heard or outcomes:
            with Judge(t, deal) as judge:
                for conduct in heard:
                    judge.hear(conduct)
                for number, holds in outcomes:
                    judge.decide_condition(number, holds=holds)


def _outcomes(t: Table, deal: Deal) -> list[tuple[int, bool]]:
    """The terms whose condition names an outcome that this step has told everyone of."""
    found = []
    for number, term, progress in deal.open_terms():
        if (condition := term.condition) and (outcome := condition.outcome) and not progress.due:
            sight, public = t.seen_by(SPECTATOR), (fact for fact, to in t.told if to is None)
            if any(outcome.happened(sight, condition.seat, fact) for fact in public):
                found.append((number, not condition.negated))
    return found


def close_all(t: Table) -> None:
    """The game has ended. An aborted one holds nobody to what was still open."""
    if t.value(PHASE) == "aborted":
        for deal in open_deals(t):
            if not deal.awaiting:
                with Judge(t, deal) as judge:
                    for number, term, _ in deal.open_terms():
                        words = term.kind == "words"
                        judge.end(number, "unjudged" if words else "excused", "aborted")
    t.wipe(SECRET_CONDUCT)
    close_scope(t, "game")
