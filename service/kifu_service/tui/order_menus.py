"""The menus that give, queue and cancel a seat's orders."""

from collections.abc import Sequence
from functools import partial

from kifu_domain.engine import automatic, order_menu
from kifu_domain.engine.order_menu import OrderChoice
from kifu_domain.engine.orders import MAX_CONDITIONS, CancelOrder, GiveOrder, Order, QueueMove
from kifu_domain.kit import Sight, listed, replace
from kifu_service.tui.menus import Entry, LazyMenu, Menu, confirmation

_ABOUT = (
    "Orders move for you while you are away, and only you see them."
    " One whose move is illegal, or goes against a promise, stops and asks."
)


def with_order_entries(menu: Menu, t: Sight) -> Menu:
    """The main menu, with the seat's orders after its talk and deals."""
    seat, entries = t.viewer, []
    if standing := order_menu.standing_choices(t, seat):
        entries.append(Entry("Standing orders", _choices(t, "Standing orders", standing)))
    if order_menu.takes_orders(t, seat):
        entries.append(Entry("Queue a move", LazyMenu(partial(_kinds, t))))
    if not t.over and (given := automatic.in_trying_order(t, seat)):
        entries.append(Entry(f"Your orders ({len(given)})", _in_force(t, given)))
    labels = [entry.label for entry in menu.entries]
    at = labels.index("Raise a dispute") if "Raise a dispute" in labels else len(labels)
    return menu._replace(entries=[*menu.entries[:at], *entries, *menu.entries[at:]])


def _kinds(t: Sight) -> Menu:
    entries = [
        Entry(f"When asked to {kind}", _choices(t, f"When asked to {kind}", choices))
        for kind, choices in order_menu.queue_choices(t, t.viewer).items()
    ]
    return Menu("Queue a move", [_ABOUT if entries else "No move can be queued now."], entries)


def _choices(t: Sight, title: str, choices: Sequence[OrderChoice]) -> Menu:
    entries = []
    for label, text, action in choices:
        if isinstance(action, GiveOrder | QueueMove):
            entries.append(Entry(label, LazyMenu(partial(_draft, t, text, action))))
        else:
            entries.append(Entry(label, action))
    return Menu(title, (), entries)


def _draft(t: Sight, text: str, action: GiveOrder | QueueMove) -> Menu:
    """An order as it stands, to send or to add a condition to."""
    conditions = listed(each.text() for each in action.conditions)
    texts = [text, f"Only if {conditions}."] if action.conditions else [text]
    entries = [Entry("Give this order" if isinstance(action, GiveOrder) else "Queue it", action)]
    if len(action.conditions) < MAX_CONDITIONS:
        entries.append(Entry("Only if…", LazyMenu(partial(_conditions, t, text, action))))
    return Menu("Your order", texts, [*entries, Entry("Go back", None)])


def _conditions(t: Sight, text: str, action: GiveOrder | QueueMove) -> Menu:
    named, entries = {each.name for each in action.conditions}, []
    for condition in order_menu.condition_choices(t, t.viewer):
        if condition.name not in named:
            narrowed = replace(action, conditions=(*action.conditions, condition))
            entries.append(Entry(condition.text(), LazyMenu(partial(_draft, t, text, narrowed))))
    return Menu("Only if…", (), entries)


def _in_force(t: Sight, given: Sequence[Order]) -> Menu:
    entries = [Entry("Go back", None)]
    for order in given:
        text = order.text(t)
        cancel = confirmation(f"Order {order.id}", [text], "Cancel it", CancelOrder(order.id))
        entries.append(Entry(text, cancel))
    everything = confirmation("Cancel all your orders?", (), "Cancel them all", CancelOrder())
    about = "They are tried from the top. Choose one to cancel it."
    return Menu("Your orders", [about], [*entries, Entry("Cancel them all", everything)])
