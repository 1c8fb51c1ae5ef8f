"""What must hold even of the facts and changes that cannot be played again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from kifu_domain import deals
from kifu_domain.deals.state import CARDS_OUT
from kifu_domain.engine import revisions
from kifu_domain.engine.before_play import BEFORE_PLAY, BringChanged
from kifu_domain.engine.holders import UNHELD
from kifu_domain.engine.seating import Joined
from kifu_domain.kit import (
    PHASE,
    RESULT,
    ROUND,
    WAITING,
    Action,
    By,
    Fact,
    Rules,
    common,
)
from kifu_domain.kit.state import OWNER, PARTIES, PUBLIC, SHARED
from kifu_domain.kit.step import GONE, Change
from kifu_replays.codec.steps import Header
from kifu_replays.verify.partial.steps import (
    STAKE_FACTS,
    Mismatch,
    SeenStep,
    Told,
    first_difference,
    is_seating_var,
    is_shared,
    needs_command,
    quote,
    unequal_facts,
)
from kifu_replays.verify.partial.table import PartialTable

_FLOW = (PHASE, RESULT, ROUND, WAITING)


def stake_vars(rules: Rules) -> tuple[str, ...]:
    """The variables that a deal changes in public, even if it is private."""
    stakes = rules.stakes
    return (stakes.coins, stakes.cards, CARDS_OUT) if stakes else ()


@cache
def has_own_actions(rules: Rules) -> bool:
    return any(issubclass(kind, Action) for kind in rules.datums)


def check_audiences(t: PartialTable, step: SeenStep) -> None:
    """Fail unless each change lies in the part that its variable belongs in."""
    for public, changes in ((True, step.public), (False, step.own)):
        for name, key, value in changes:
            audience = t.rules.vars[name].audience if name in t.rules.vars else None
            if audience is PARTIES:
                held = t[t.rules.vars[name]][key] if value is GONE else value
                fits = held is None or (held.audience is None) == public
            else:
                own = t.holder < 0 or (audience is OWNER and key == t.holder)
                fits = audience is not None and (audience is PUBLIC) == public and (public or own)
            if not fits:
                raise Mismatch(f"its change to {name[:40]} lies in the wrong part")


def check_rest(t: PartialTable, rest: SeenStep, concluded: SeenStep) -> None:
    """Fail on anything that only a command could bring about, or the referee as it `concluded`."""
    due, found = ([e for e in step.told if needs_command(e.fact)] for step in (concluded, rest))
    due = [each for each in due if not isinstance(each.fact, deals.TermPaid)]
    if (at := first_difference(due, found, whole=True)) is not None:
        raise unequal_facts(due, found, at, t)
    ours, theirs = ([c for c in step.public if is_seating_var(c[0])] for step in (concluded, rest))
    if (at := first_difference(ours, theirs, whole=True)) is not None:
        raise Mismatch(
            f"it changes {(theirs[at:] or ours[at:])[0][0]} otherwise than its command does"
        )
    for name, _, value in rest.public:
        if name == PHASE and value not in ("sharing", "playing", "finished"):
            raise Mismatch(f"it changes {name}, which its command does not")


def without_hidden_command(t: PartialTable, header: Header, step: SeenStep) -> SeenStep:
    """A hidden action's step, less what bringing a deck or a private ruling shows everyone."""
    first = step.told[0] if step.told else None
    told, changes = step.told[1:], list[Change]()
    match first:
        case Told(Joined(seat, player, bot), True) if t.value(PHASE) == "joining":
            if (
                seat != header.seat
                or seat in t[common.PLAYERS]
                or bool(bot) != (header.by is By.BOT)
            ):
                return step
            changes.append((common.PLAYERS, seat, player))
            changes += [(common.BOTS, seat, bot)] if bot else []
            changes += [(UNHELD, seat, "bot")] if bot and t.follows(revisions.VOTING) else []
        case Told(BringChanged(seat), True) if seat == header.seat and _is_before_play(t):
            pass
        case Told(deals.Ruled(_, dispute, void), True) if header.by is By.ARBITER:
            if not t.over and t.value(common.UNSEALED) < 0:
                return step
            changes += [(deals.DISPUTES, dispute, GONE)] if dispute else []
            changes += [(deals.VOID, None, True)] if void else []
            if told and isinstance(told[0].fact, deals.VerdictSet) and not told[0].public:
                told = told[1:]
        case _:
            return step
    if step.public[: len(changes)] != changes:
        raise Mismatch(f"its changes are not those of {quote(first.fact, t)}")
    return SeenStep(told, step.public[len(changes) :], step.own)


def _is_before_play(t: PartialTable) -> bool:
    return t.value(PHASE) in BEFORE_PLAY


def check_hidden_action(t: PartialTable, header: Header, rest: SeenStep) -> None:
    """Fail unless a hidden step that is no move does just what its coins and cards show."""
    if header.by not in (By.SEAT, By.BOT, By.ARBITER):
        raise Mismatch(f"the {header.by} takes no secret action")
    stakes, moved = t.rules.stakes, Counter[tuple[str, int]]()
    for fact in rest.facts:
        if not is_shared(fact) and not has_own_actions(t.rules):
            raise Mismatch(f"it tells {quote(fact, t)}, but nobody moved")
        if stakes and isinstance(fact, deals.CoinsPaid):
            moved[stakes.coins, fact.payer] -= fact.coins
            moved[stakes.coins, fact.payee] += fact.coins
        elif stakes and isinstance(fact, STAKE_FACTS) and not isinstance(fact, deals.CoinsPaid):
            out = -1 if isinstance(fact, deals.CardReturned) else 1
            moved[stakes.cards, fact.seat] -= out
            moved[CARDS_OUT, fact.seat] += out
            if isinstance(fact, deals.BetrayalCardPlayed):
                moved[stakes.honor, fact.seat] += fact.honor
                moved[stakes.honor, fact.victim] -= fact.honor
    staked = (*stake_vars(t.rules), stakes.honor) if stakes else ()
    after = {(name, key): value for name, key, value in rest.changes if name in staked}
    for name, key in {*after, *moved}:
        before = t[t.rules.vars[name]][key]
        if after.get((name, key), before) != before + moved[name, key]:
            raise Mismatch(f"its change to {name} is not what its facts tell")
    for name, _, _ in rest.changes:
        is_games = name not in SHARED.vars and name not in staked
        if name in (*_FLOW, deals.SCOPES) or (is_games and not has_own_actions(t.rules)):
            raise Mismatch(f"it changes {name}, but nobody moved")


def check_stakes(
    t: PartialTable,
    step: SeenStep,
    unexplained: Sequence[Fact],
    before: Mapping[int, Any],
    unseen: Counter[int],
    hidden_actor: int | None,
    *,
    is_move: bool,
) -> None:
    """Fail on coins or cards that moved with no deal to move them, seen or unseen.

    `unseen` counts the cards that each seat has staked on deals that the viewer cannot see.
    """
    facts, viewer = step.facts, t.holder
    paid = Counter((f.payer, f.payee, f.coins) for f in facts if isinstance(f, deals.TermPaid))
    ended = [before.get(fact.deal) for fact in facts if isinstance(fact, deals.DealEnded)]
    returnable = unseen + Counter(deal.secured_by for deal in ended if deal)
    acts_unseen = hidden_actor is not None and not is_move
    for fact in unexplained:
        match fact:
            case deals.CoinsPaid(payer, payee, coins):
                paid[payer, payee, coins] -= 1
                in_secret = acts_unseen or payer == hidden_actor or unseen.total()
                fits = paid[payer, payee, coins] >= 0 or (
                    in_secret and viewer not in (payer, payee)
                )
                fits = fits and coins > 0 and payer != payee and {payer, payee} <= {*t.seats}
            case deals.CardStaked(seat):
                returnable[seat] += 1
                fits = acts_unseen and seat != viewer
            case deals.CardReturned(seat):
                returnable[seat] -= 1
                fits = returnable[seat] >= 0
            case deals.BetrayalCardPlayed(seat, victim):
                fits = acts_unseen and seat == hidden_actor and victim != viewer
            case _:
                continue
        if not fits or t.rules.stakes is None:
            raise Mismatch(f"it tells {quote(fact, t)}, which no command or deal accounts for")
    if hidden_actor is not None:
        moved = Counter((f.payer, f.payee) for f in facts if isinstance(f, deals.CoinsPaid))
        for fact in facts:
            if isinstance(fact, deals.TermPaid) and not moved[fact.payer, fact.payee]:
                raise Mismatch(f"it tells {quote(fact, t)}, but no coins moved")
