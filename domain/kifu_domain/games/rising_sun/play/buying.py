"""Buy: a samurai or a ship (RS-17)."""

from collections.abc import Sequence
from typing import Literal

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.moves import BuyNothing, BuySamurai, BuyShip
from kifu_domain.games.rising_sun.play.territory import occupy
from kifu_domain.games.rising_sun.state import COINS, Sight, Table, active_laws
from kifu_domain.kit import Move, Question, Refusal, counted

Buyable = Literal["samurai", "ship"]


def can_buy(t: Sight, seat: int, piece: Buyable) -> bool:
    return t[state.SPARE[piece]][seat] > 0 and t[COINS][seat] >= active_laws(t).price(piece)


def _piece_of(move: BuySamurai | BuyShip) -> Buyable:
    return "samurai" if isinstance(move, BuySamurai) else "ship"


class WhatToBuy(Question, frozen=True):
    """The Buy mandate's question. It is asked twice under a law that allows both pieces."""

    clause, kind, answers = "RS-17", "buy a piece", (BuyNothing, BuySamurai, BuyShip)
    open_moves = True
    bought: Buyable | None = None  # already, under a law that allows both

    def text(self, t: Sight, seat: int) -> str:
        left = {None: "a samurai or a ship", "samurai": "a ship too", "ship": "a samurai too"}
        return f"Buy {left[self.bought]}, or nothing. You have {counted(t[COINS][seat], 'coin')}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        legal: list[Move] = [BuyNothing()]
        controller = t[state.CONTROL].get
        if self.bought != "samurai" and can_buy(t, seat, "samurai"):
            legal += [BuySamurai(at) for at in t.content.regions if controller(at, seat) == seat]
        if self.bought != "ship" and can_buy(t, seat, "ship"):
            legal += [BuyShip(at) for at in t.content.coast if controller(at, seat) == seat]
        return legal

    def why_not(self, t: Sight, seat: int, move: BuySamurai | BuyShip) -> Refusal:
        piece, region = _piece_of(move), move.region
        price, coins = active_laws(t).price(piece), t[COINS][seat]
        if unknown := t.content.unknown_region(region, self.clause):
            return unknown
        if piece == self.bought:
            return Refusal(f"You have already bought a {piece} this round.", self.clause)
        if not t[state.SPARE[piece]][seat]:
            return Refusal(f"You have no {piece} left in your supply.", "RS-1")
        if coins < price:
            message = f"A {piece} costs {counted(price, 'coin')}, and you have {coins}."
        elif piece == "ship" and region not in t.content.coast:
            message = f"{region} is not on the coast."
        else:
            message = f"{t.name(t[state.CONTROL][region])} controls {region}."
        return Refusal(message, self.clause)

    def answer(self, t: Table, seat: int, move: BuyNothing | BuySamurai | BuyShip) -> None:
        if isinstance(move, BuyNothing):
            if self.bought is None:
                t.tell(facts.MandateUnused(seat, "buy"))
            return
        piece, laws = _piece_of(move), active_laws(t)
        price = laws.price(piece)
        state.pay_bank(t, seat, price)
        t.add(state.SPARE[piece], seat, -1)
        t.place(state.ON_MAP[piece], seat, move.region)
        t.tell(facts.PieceBought(seat, piece, move.region, price))
        occupy(t, seat, move.region)
        if laws.buy_both and self.bought is None:
            t.ask(seat, WhatToBuy(piece))
