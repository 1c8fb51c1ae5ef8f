"""Giving and cancelling standing orders and queued moves, which only their seat sees (D-34)."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar

from kifu_domain import deals
from kifu_domain.engine import revisions
from kifu_domain.kit import (
    OWNER,
    ROUND,
    SPECTATOR,
    Action,
    By,
    Datum,
    Fact,
    Move,
    Question,
    Reason,
    Refusal,
    Rules,
    Seats,
    Sight,
    Table,
    Var,
    Weight,
    invalid,
    listed,
    quoted,
    spaced,
    suggestion,
)
from kifu_domain.kit.state import SHARED

MAX_ORDERS, MAX_CONDITIONS = 60, 8
DEFAULT = "default: "  # with a prompt's kind, the name of the order that plays its default
PAY_DEBTS = "pay debts"
_ROUNDS_AHEAD = 3


class OrderCondition(Datum, frozen=True):
    """A public fact that an order waits for, named by its wording."""

    name: str
    negated: bool = False

    def text(self) -> str:
        return f"it is not so that {self.name}" if self.negated else self.name


class Order(Datum, frozen=True):
    """A standing order, which has a `name`, or a queued `move`. Its id is the step that gave it."""

    id: int
    kind: str  # of the prompts that it answers
    conditions: tuple[OrderCondition, ...]
    name: str = ""
    move: Move | None = None

    def text(self, t: Sight) -> str:
        if self.move is None:
            does = order_texts(t.rules).get(self.name, quoted(self.name))
        else:
            does = f"When next asked to {self.kind}: {move_text(t, self.move)}"
        conditions = listed(each.text() for each in self.conditions)
        return f"{does}, if {conditions}." if self.conditions else f"{does}."


ORDERS: Var[int, tuple[Order, ...]] = SHARED.var("orders", (), OWNER)


@cache
def questions_of(rules: Rules) -> dict[str, list[type[Question]]]:
    """A game's questions, by their kinds. One that words its kind by its fields is left out."""
    found: dict[str, list[type[Question]]] = {}
    for each in rules.datums:
        if issubclass(each, Question) and isinstance(getattr(each, "kind", None), str):
            found.setdefault(each.kind, []).append(each)
    return found


@cache
def order_kinds(rules: Rules) -> dict[str, str]:
    """The kind of prompt that each standing order answers, by name."""
    own = {name: order.question.kind for name, order in rules.orders.items()}
    debts = {PAY_DEBTS: deals.SettleDebts.kind} if rules.stakes else {}
    return own | debts | {DEFAULT + kind: kind for kind in questions_of(rules)}


@cache
def order_texts(rules: Rules) -> dict[str, str]:
    texts = {name: f"Play the default when asked to {k}" for name, k in order_kinds(rules).items()}
    debts = {PAY_DEBTS: "Pay whatever I owe when a round ends"} if rules.stakes else {}
    return texts | debts | {name: order.text for name, order in rules.orders.items()}


def move_text(t: Sight, move: Move) -> str:
    """The label of a move that nobody is asked for yet, or failing that, its name and fields."""
    try:
        return move.label(t).removesuffix(".")
    except Exception:  # a label is written for a legal move, and may read a battle that is not on
        fields = (quoted(str(getattr(move, name))[:40]) for name in move.__struct_fields__)
        return " ".join([spaced(type(move).__name__).capitalize(), *fields])


def conditions_of(public: Sight, seat: int) -> dict[str, bool]:
    """Each condition that a seat's orders can name, and whether it holds now."""
    now, scores = public.value(ROUND), public.rules.scores(public)
    last = min(public.rules.last_round(public) or now + _ROUNDS_AHEAD, now + _ROUNDS_AHEAD)
    found = {f"it is round {each}": each == now for each in range(max(1, now), last + 1) if now}
    for each in public.seats:
        who = "I am" if each == seat else f"{public.name(each)} is"
        found[f"{who} in the lead"] = scores.count(max(scores)) == 1 and scores[each] == max(scores)
    return found | dict(public.rules.order_conditions(public, seat))


class OrderGiven(Fact, frozen=True):
    """A seat gave a standing order or queued a move."""

    seat: int
    order: Order

    def story(self, t: Sight) -> str:
        does = "gives the standing order" if self.order.move is None else "queues a move, as order"
        return f"{t.name(self.seat)} {does} {self.order.id}. {self.order.text(t)}"


class OrderFollowed(Fact, frozen=True):
    """An order made this step's move. A queued move is then used up."""

    weight: ClassVar[Weight] = Weight.DETAIL
    seat: int
    order: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} moves by its order {self.order}."


class OrdersEnded(Fact, frozen=True):
    """Orders were cancelled, or can no longer apply."""

    seat: int
    orders: tuple[int, ...]

    def story(self, t: Sight) -> str:
        ids = listed(map(str, self.orders))
        ended = f"orders {ids} are" if len(self.orders) > 1 else f"order {ids} is"
        return f"{t.name(self.seat)}'s {ended} no longer in force."


class _OrderAction(Action, frozen=True):
    """An action that changes a seat's own orders."""

    actors: ClassVar[tuple[By, ...]] = (By.SEAT,)
    while_paused = True
    revision = revisions.ORDERS

    def audience(self, t: Sight, seat: int) -> Seats:
        return (seat,)


class GiveOrder(_OrderAction, frozen=True):
    """Give a standing order, which answers prompts until it is cancelled."""

    name: str
    conditions: tuple[OrderCondition, ...] = ()

    def perform(self, t: Table, seat: int) -> None:
        kinds = order_kinds(t.rules)
        _check_known("standing order", self.name, kinds)
        if any((o.name, o.conditions) == (self.name, self.conditions) for o in t[ORDERS][seat]):
            raise Refusal("That order is already in force.", "D-34", Reason.WRONG_PHASE)
        _add(t, seat, Order(t.step, kinds[self.name], self.conditions, self.name))


class QueueMove(_OrderAction, frozen=True):
    """Queue a move, which answers the next prompt of a kind at which its conditions hold."""

    kind: str
    move: Move | None
    conditions: tuple[OrderCondition, ...] = ()

    def perform(self, t: Table, seat: int) -> None:
        questions = questions_of(t.rules)
        _check_known("kind of prompt", self.kind, questions)
        answers = tuple(dict.fromkeys(a for each in questions[self.kind] for a in each.answers))
        if not isinstance(self.move, answers):
            names = listed((each.__name__ for each in answers), "or")
            raise invalid(f"A move to {self.kind} is {names}.", "D-34")
        _add(t, seat, Order(t.step, self.kind, self.conditions, move=self.move))


class CancelOrder(_OrderAction, frozen=True):
    """Cancel a standing order or a queued move, or with 0, all of the seat's."""

    order: int = 0

    def perform(self, t: Table, seat: int) -> None:
        ended = [each for each in t[ORDERS][seat] if self.order in (0, each.id)]
        if not ended:
            which = f"order {self.order}" if self.order else "orders"
            raise Refusal(f"You have no {which} in force.", "D-34", Reason.WRONG_PHASE)
        end_orders(t, seat, ended)


def _check_known(what: str, name: str, known: Mapping[str, object]) -> None:
    if name not in known:
        message = f"There is no {what} {quoted(name[:60])} here." + suggestion(name[:60], known)
        raise invalid(message, "D-34")


def _add(t: Table, seat: int, order: Order) -> None:
    if t.resigned(seat):
        raise Refusal("This seat has resigned.", "D-34", Reason.FORBIDDEN)
    if len(t[ORDERS][seat]) >= MAX_ORDERS:
        message = f"A seat has at most {MAX_ORDERS} orders and queued moves. Cancel one."
        raise Refusal(message, "D-34", Reason.LIMIT)
    if len(order.conditions) > MAX_CONDITIONS:
        raise Refusal(f"An order has at most {MAX_CONDITIONS} conditions.", "D-34", Reason.LIMIT)
    known = conditions_of(t.seen_by(SPECTATOR), seat)
    for condition in order.conditions:
        _check_known("public condition", condition.name, known)
    t.set(ORDERS, seat, (*t[ORDERS][seat], order))
    t.tell(OrderGiven(seat, order), (seat,))


def remove_orders(t: Table, seat: int, removed: Sequence[Order]) -> None:
    if left := tuple(each for each in t[ORDERS][seat] if each not in removed):
        t.set(ORDERS, seat, left)
    else:
        t.drop(ORDERS, seat)


def end_orders(t: Table, seat: int, ended: Sequence[Order]) -> None:
    remove_orders(t, seat, ended)
    t.tell(OrdersEnded(seat, tuple(each.id for each in ended)), (seat,))
