"""Standing orders to pass (L5-30)."""

from typing import get_args

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.vocabulary import Occasion
from kifu_domain.games.l5r.content.wording import OCCASIONS
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Action, Seats, invalid, listed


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
        t.tell(facts.OrdersLeft(seat, occasions), (seat,))


def switches(t: Sight, seat: int) -> dict[str, Action]:
    """The orders that a menu offers: all, none, and each occasion turned the other way."""
    standing, known = t[s.ORDERS][seat], get_args(Occasion)
    offered: dict[str, Action] = {
        "Always pass, outside my own phases and battles": StandingOrders(known),
        "Always ask me": StandingOrders(()),
    }
    for occasion in known:
        is_answerable = t.option(s.BY_HAND) or occasion in t.content.moments
        if is_answerable or occasion in ("honor_loss", "other_battle", "other_lobby"):
            verb = "Ask me again" if occasion in standing else "Always pass"
            flipped = tuple(each for each in known if (each in standing) != (each == occasion))
            offered[f"{verb} on {OCCASIONS[occasion]}"] = StandingOrders(flipped)
    return offered
