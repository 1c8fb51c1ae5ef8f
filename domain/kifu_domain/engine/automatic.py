"""The moves that play themselves: by a seat's orders, or because they are forced (D-33, D-34)."""

from typing import NamedTuple

from kifu_domain import deals
from kifu_domain.deals.judging.settlement import PayWhatIsDue
from kifu_domain.deals.judging.warnings import cautions
from kifu_domain.engine import orders
from kifu_domain.engine.orders import ORDERS, Order
from kifu_domain.kit import SPECTATOR, By, Move, Reason, Refusal, Sight, Table
from kifu_domain.kit.common import BOTS
from kifu_domain.kit.options import FORCED_MOVES
from kifu_domain.kit.secrecy import mask
from kifu_domain.prompt import Prompt

AUTOMATIC = (By.ORDER, By.FORCED)


class Answer(NamedTuple):
    """The order that applies to a prompt, its move, and why it stops and asks, if it does."""

    order: Order
    move: Move
    stopped: str


def in_trying_order(t: Sight, seat: int) -> list[Order]:
    """A seat's queued moves and then its standing orders, the oldest first."""
    return sorted(t[ORDERS][seat], key=lambda order: order.move is None)


def answer_of(t: Sight, prompt: Prompt) -> Answer | None:
    """The first of a seat's orders that applies to its prompt."""
    seat, kind = prompt.seat, prompt.question.kind
    fitting = [order for order in in_trying_order(t, seat) if order.kind == kind]
    public = t.seen_by(SPECTATOR) if isinstance(t, Table) else mask(t, SPECTATOR)
    holding = orders.conditions_of(public, seat) if any(o.conditions for o in fitting) else {}
    for order in fitting:
        if all(holding.get(each.name, False) != each.negated for each in order.conditions):
            move = order.move or _pick(public, prompt, order.name)
            if move is not None:
                return Answer(order, move, _why_stop(prompt, move))
    return None


def _pick(public: Sight, prompt: Prompt, name: str) -> Move | None:
    if name == orders.PAY_DEBTS and PayWhatIsDue() in prompt.moves:
        return PayWhatIsDue()
    if name not in public.rules.orders:
        return prompt.moves[0]
    question, seat = prompt.question, prompt.seat
    moves = question.moves(public, seat) if question.open_moves else ()
    return public.rules.orders[name].pick(public, seat, moves)


def _why_stop(prompt: Prompt, move: Move) -> str:
    try:
        prompt.check(move)
    except Refusal as refusal:
        return f"Its move is not legal. {refusal.message}"
    found = cautions(prompt, move)
    if not found and isinstance(move, PayWhatIsDue) and _is_short(prompt):
        return "You cannot pay all that you owe."
    return " ".join(map(str, found))


def _is_short(prompt: Prompt) -> bool:
    t, seat = prompt.table, prompt.seat
    assert t.rules.stakes is not None
    owed = sum(left for *_, left in deals.state.due_payments(t, seat))
    return owed > t[t.rules.stakes.coins][seat]


def is_forced(t: Table, prompt: Prompt) -> bool:
    """Whether the table plays forced moves, and a spectator can tell that this one is."""
    if not t.option(FORCED_MOVES) or len(prompt.moves) > 1 or prompt.barred:
        return False
    return prompt.question.is_forced(t.seen_by(SPECTATOR), prompt.seat)


def automatic_move(t: Table, prompt: Prompt) -> tuple[Move, By] | None:
    """The move that is played for a person's seat without asking, and on whose authority."""
    if t[BOTS][prompt.seat] or t.resigned(prompt.seat):
        return None
    answer = answer_of(t, prompt) if t[ORDERS][prompt.seat] else None
    if answer and not answer.stopped:
        return answer.move, By.ORDER
    return (prompt.moves[0], By.FORCED) if is_forced(t, prompt) else None


def check(t: Table, prompt: Prompt, move: Move, by: By) -> None:
    """Refuse a move that claims to be forced or ordered, and is not."""
    if by is By.FORCED and not is_forced(t, prompt):
        raise Refusal("That move is not forced on public facts.", "D-33", Reason.FORBIDDEN)
    if automatic_move(t, prompt) != (move, by):
        raise Refusal("That is not the move that the seat's orders give.", "D-34", Reason.FORBIDDEN)


def note_move(t: Table, prompt: Prompt, by: By) -> None:
    """Use up the queued move that is played, and end the orders that can no longer apply."""
    seat, answer = prompt.seat, answer_of(t, prompt)
    overtaken: list[Order] = []
    if answer and by is By.ORDER:
        t.tell(orders.OrderFollowed(seat, answer.order.id), (seat,))
        if answer.order.move:
            orders.remove_orders(t, seat, [answer.order])
    elif answer and answer.order.move:  # the plan has failed, unless there was no choice
        overtaken = [answer.order] if by is By.FORCED else [o for o in t[ORDERS][seat] if o.move]
    left = t[ORDERS][seat]
    known = orders.conditions_of(t.seen_by(SPECTATOR), seat) if left else {}
    ended = [
        order
        for order in left
        if order in overtaken or any(not (c.negated or c.name in known) for c in order.conditions)
    ]
    if ended:
        orders.end_orders(t, seat, ended)
