"""Checking that each move made under an order's name has a signed order behind it (D-34).

It has no game's rules, so it cannot tell which move a standing order gives, nor whether a
condition held. Another seat's orders are secret, and so are not checked.
"""

from typing import Any

from kifu.checks.steps import FalseStep, OpenedStep, reconcile, shared_name
from kifu.v1 import orders_pb2, seating_pb2
from kifu.v1.record_pb2 import ACTOR_ORDER, ACTOR_SEAT

_DEPARTURES: dict[str, Any] = {
    "SeatTakenOver": seating_pb2.SeatTakenOver,
    "Ejected": seating_pb2.Ejected,
}


class OrderCheck:
    """Follows the orders that a viewer can see, from their seats' own commands."""

    def __init__(self) -> None:
        # By seat and step: a queued move, or None for a standing order.
        self._orders: dict[int, dict[int, Any]] = {}
        self._may_have_orders: set[int] = set()  # the seats that have taken a hidden step

    def add(self, step: OpenedStep) -> None:
        """Check the next step, or raise a `FalseStep`."""
        header = step.header
        if header.by == ACTOR_SEAT:
            self._note_command(step)
        elif header.by == ACTOR_ORDER:
            self._check_move(step)
        for fact in step.facts:
            if (name := shared_name(fact)) == "OrdersEnded":
                ended = orders_pb2.OrdersEnded.FromString(fact.value)
                for order in ended.orders:
                    self._orders.get(ended.seat, {}).pop(order, None)
            elif name in _DEPARTURES:
                seat = _DEPARTURES[name].FromString(fact.value).seat
                self._orders.pop(seat, None)
                self._may_have_orders.discard(seat)

    def _note_command(self, step: OpenedStep) -> None:
        seat, number = step.header.seat, step.header.number
        if step.command is None:
            self._may_have_orders.add(seat)
            return
        action, orders = step.command.action, self._orders.setdefault(seat, {})
        if (name := shared_name(action)) == "GiveOrder":
            orders[number] = None
        elif name == "QueueMove":
            orders[number] = orders_pb2.QueueMove.FromString(action.value).move
        elif name == "CancelOrder":
            cancelled = orders_pb2.CancelOrder.FromString(action.value).order
            for order in [cancelled] if cancelled else list(orders):
                orders.pop(order, None)

    def _check_move(self, step: OpenedStep) -> None:
        seat = step.header.seat
        orders = self._orders.get(seat, {})
        if not (step.is_whole or step.seat == seat):
            if not (orders or seat in self._may_have_orders):
                raise FalseStep(f"follows an order, though seat {seat} can have given none")
            return
        told = [fact for fact in step.facts if shared_name(fact) == "OrderFollowed"]
        named = orders_pb2.OrderFollowed.FromString(told[0].value).order if told else 0
        if named not in orders or step.command is None:
            raise FalseStep(f"follows an order that seat {seat} does not have in force")
        if orders[named] is not None and not reconcile(orders.pop(named), step.command.action):
            raise FalseStep(f"plays another move than seat {seat} queued at step {named}")
