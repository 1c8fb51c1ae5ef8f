"""The functions that the referee calls: at a prompt, a move, the game's end and a fork."""

from collections.abc import Iterable

import kifu_domain.deals.judging.conduct as conduct
import kifu_domain.deals.state as state
from kifu_domain.deals.game_hooks import close_scope
from kifu_domain.deals.judging.conduct import HARMFUL, bearing_of, binding_terms, choices
from kifu_domain.deals.judging.judge import Judge
from kifu_domain.deals.offers.lifecycle import lapse_if_chosen, lapse_if_overtaken
from kifu_domain.deals.state import DEALS, SECRET_CHOICES, Conduct, Deal, SecretChoice
from kifu_domain.deals.term_text import infinitive
from kifu_domain.deals.verdicts import Cause
from kifu_domain.kit import PHASE, Move, Refusal, Secrecy, Sight, Table
from kifu_domain.kit.prompt import Prompt
from kifu_domain.kit.step import Change

# The shared variables that `inherit` can set. It also sets the game's own betrayal cards.
INHERITED = (state.SCOPES, SECRET_CHOICES, state.CARDS_OUT, state.SCORED)


def narrow(prompt: Prompt) -> None:
    """Cut a prompt's answers down to those that keep the seat's secured terms (D-8)."""
    t, stakes = prompt.table, prompt.table.rules.stakes
    if stakes is None:
        return
    for deal, number, term in binding_terms(t, prompt.seat):
        if deal.secured_by is None:
            continue
        moves = [move for move in choices(prompt) if move not in (prompt.barred or ())]
        barred = [move for move in moves if bearing_of(prompt, move, term) in HARMFUL]
        if 0 < len(barred) < len(moves):
            refusal = Refusal(
                f"Deal {deal.id} is secured, "
                f"and its term {number} binds you {infinitive(t, term)}.",
                stakes.securing_clause,
            )
            prompt.barred = (prompt.barred or {}) | dict.fromkeys(barred, refusal)
            prompt.moves = [move for move in moves if move not in prompt.barred]
            prompt.selection = None


def observe(t: Table, prompt: Prompt, move: Move) -> None:
    """Note a legal move before it is carried out. It is judged afterwards, once it is shown."""
    seat, sealed = prompt.seat, move.secrecy is Secrecy.SEALED
    if sealed:
        moves = choices(prompt) if prompt.selection or prompt.barred else prompt.moves
        choice = SecretChoice(prompt.question, tuple(moves), move)
        t.set(SECRET_CHOICES, seat, (*t[SECRET_CHOICES][seat], choice))
    if not t[DEALS]:
        return
    noted: list[Conduct] = []
    for deal in state.open_deals(t):
        if not deal.awaiting:
            noted += _conduct(t, prompt, move, deal)
        elif sealed:
            lapse_if_chosen(t, deal)
        elif move.secrecy is Secrecy.OPEN:
            lapse_if_overtaken(t, deal, prompt, move)
    if not sealed:
        t.noted += noted
    elif noted:
        t.set(state.SECRET_CONDUCT, seat, (*t[state.SECRET_CONDUCT][seat], *noted))


def _conduct(t: Table, prompt: Prompt, move: Move, deal: Deal) -> Iterable[Conduct]:
    seat = prompt.seat
    for number, term, progress in deal.open_terms():
        if progress.due:
            bound = term.debtor == seat and term.binds_moves
            bound = bound and not conduct.may_resist(prompt.table, deal, seat, term)
            if bound and (found := conduct.conduct_of(t, prompt, move, deal, number)):
                yield found
        for place, part in deal.watched(number):
            is_own = part.seat == seat and not part.outcome
            if is_own and not conduct.may_resist(prompt.table, deal, seat, part):
                raw = conduct.raw_bearing(prompt.table, seat, prompt.question, move, part)
                yield Conduct(deal.id, number, True, seat, raw.value, move, part=place)


def close_all(t: Table) -> None:
    """Close every deal at the game's end. An aborted game excuses what was still open."""
    if t.value(PHASE) == "aborted":
        excuse_all(t, "aborted")
    t.wipe(state.SECRET_CONDUCT)
    close_scope(t, "game")


def excuse_all(t: Table, cause: Cause) -> None:
    """Excuse the open terms of a game that is cut short, but not by their debtor's resigning."""
    for deal in state.open_deals(t):
        if not deal.awaiting:
            with Judge(t, deal) as judge:
                for number, term, _ in deal.open_terms():
                    if cause == "aborted" or not t.resigned(term.debtor):
                        judge.end(number, "unjudged" if term.kind == "words" else "excused", cause)


def inherit(t: Sight) -> list[Change]:
    """What a fork keeps of a whole table's deals: to go after the rest of its position.

    The scopes under way and the secret choices stay. No offer, deal or dispute does, since the
    fork's players made none of them, so staked cards go back to their owners.
    """
    changes: list[Change] = [(state.SCOPES, *each) for each in t[state.SCOPES].items()]
    changes += [(SECRET_CHOICES, *each) for each in t[SECRET_CHOICES].items()]
    changes += [(state.SCORED, *each) for each in t[state.SCORED].items()]
    if stakes := t.rules.stakes:
        owners = [deal.secured_by for deal in state.open_deals(t) if not deal.awaiting]
        for seat in t.seats:
            changes.append((stakes.cards, seat, t[stakes.cards][seat] + owners.count(seat)))
            changes.append((state.CARDS_OUT, seat, t[state.CARDS_OUT][seat] - owners.count(seat)))
    return changes
