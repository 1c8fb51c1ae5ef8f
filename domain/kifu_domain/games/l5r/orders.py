"""Standing orders to pass (L5-30)."""

from typing import Literal, get_args

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.vocabulary import Trigger
from kifu_domain.games.l5r.wording import TRIGGERS
from kifu_domain.kit import (
    Action,
    Fact,
    Seats,
    Sight,
    Table,
    Weight,
    invalid,
    listed,
)

Occasion = Literal[Trigger, "other_phase", "other_battle", "other_lobby"]
OCCASIONS: dict[str, str] = {trigger: words.noun for trigger, words in TRIGGERS.items()} | {
    "other_phase": "another family's action phase",
    "other_battle": "a battle with no unit of one's own",
    "other_lobby": "another family's contest for the favor",
}


class StandingOrders(Action, frozen=True):
    """From the next window on, pass unasked on these occasions. It replaces earlier orders.

    An order names no card and no hand, so a pass that it makes says nothing of either.
    """

    occasions: tuple[Occasion, ...]

    def audience(self, t: Sight, seat: int) -> Seats:
        return (seat,)

    def perform(self, t: Table, seat: int) -> None:
        known = get_args(Occasion)
        if len(self.occasions) > len(known) or not set(self.occasions) <= set(known):
            message = f"Standing orders name each of these once at most: {listed(known)}."
            raise invalid(message, "L5-30")
        occasions = tuple(occasion for occasion in known if occasion in self.occasions)
        t.set(s.ORDERS, seat, occasions)
        t.tell(OrdersLeft(seat, occasions), (seat,))


class OrdersLeft(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    occasions: tuple[Occasion, ...]

    def story(self, t: Sight) -> str:
        passes = listed(OCCASIONS[occasion] for occasion in self.occasions)
        return f"{t.name(self.seat)} will pass unasked on {passes}."


def switches(t: Sight, seat: int) -> dict[str, Action]:
    """The orders that a menu offers: all, none, and each occasion turned the other way."""
    standing, known = t[s.ORDERS][seat], get_args(Occasion)
    offered: dict[str, Action] = {
        "Always pass, outside my own phases and battles": StandingOrders(known),
        "Always ask me": StandingOrders(()),
    }
    for occasion in known:
        if occasion in (*t.content.moments, "honor_loss", "other_battle", "other_lobby"):
            verb = "Ask me again" if occasion in standing else "Always pass"
            flipped = tuple(each for each in known if (each in standing) != (each == occasion))
            offered[f"{verb} on {OCCASIONS[occasion]}"] = StandingOrders(flipped)
    return offered
