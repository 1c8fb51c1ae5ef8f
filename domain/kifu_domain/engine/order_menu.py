"""The orders that a seat can give now, worded for a menu (D-34)."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from kifu_domain.engine import orders, revisions
from kifu_domain.engine.orders import ORDERS, GiveOrder, Order, QueueMove
from kifu_domain.kit import PHASE, SPECTATOR, Action, Move, Sight
from kifu_domain.kit.secrecy import mask


class OrderChoice(NamedTuple):
    """An order that can be given: a label, a sentence that says what it does, and its action."""

    label: str
    text: str
    action: Action


def takes_orders(t: Sight, seat: int) -> bool:
    return t.follows(revisions.ORDERS) and t.value(PHASE) == "playing" and not t.resigned(seat)


def standing_choices(t: Sight, seat: int) -> list[OrderChoice]:
    """The game's own switches, and the standing orders that are not in force unconditionally."""
    if t.value(PHASE) != "playing" or t.resigned(seat):
        return []
    switches = t.rules.standing_orders(t, seat).items()
    found = [OrderChoice(label, f"{label}.", action) for label, action in switches]
    given = {order.name for order in t[ORDERS][seat] if not order.conditions}
    for name, text in orders.order_texts(t.rules).items() if takes_orders(t, seat) else ():
        if name not in given:
            sentence = f"{text}, until I cancel this. Ask me first if it goes against a promise."
            found.append(OrderChoice(text, sentence, GiveOrder(name)))
    return found


def queue_choices(t: Sight, seat: int) -> dict[str, list[OrderChoice]]:
    """The moves that a seat can queue, by the kind of prompt."""
    if not takes_orders(t, seat):
        return {}
    return {
        kind: [_queue_choice(t, kind, move) for move in dict.fromkeys(moves)]
        for kind, moves in moves_to_queue(t, seat).items()
        if moves
    }


def _queue_choice(t: Sight, kind: str, move: Move) -> OrderChoice:
    sentence = Order(0, kind, (), move=move).text(t)
    return OrderChoice(orders.move_text(t, move), sentence, QueueMove(kind, move))


def moves_to_queue(t: Sight, seat: int) -> Mapping[str, Sequence[Move]]:
    """Those that the game lists, or else the answers that each question would have now."""
    if (listed := t.rules.moves_to_queue(t, seat)) is not None:
        return {question.kind: moves for question, moves in listed.items()}
    found: dict[str, list[Move]] = {}
    for kind, questions in orders.questions_of(t.rules).items():
        for question in questions:
            with suppress(Exception):  # it has fields, or makes no sense before it is asked
                found.setdefault(kind, []).extend(question().moves(t, seat))
    return found


def condition_choices(t: Sight, seat: int) -> list[orders.OrderCondition]:
    """Each condition that a seat can name, and then each one's negation."""
    names = orders.conditions_of(mask(t, SPECTATOR), seat) if takes_orders(t, seat) else {}
    return [orders.OrderCondition(name, negated) for negated in (False, True) for name in names]
