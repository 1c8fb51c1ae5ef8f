"""Buy: a samurai or a ship (RS-17)."""

from collections.abc import Sequence
from typing import Literal

from kifu_domain.games.rising_sun.content.index import realm, statutes
from kifu_domain.games.rising_sun.facts import MandateUnused, PieceBought
from kifu_domain.games.rising_sun.moves import BuyNothing, BuySamurai, BuyShip
from kifu_domain.games.rising_sun.play.territory import arrive, deploy
from kifu_domain.games.rising_sun.state import COINS, CONTROL, SPARE, pay_bank
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, counted

Recruit = Literal["samurai", "ship"]


def can_buy(t: Sight, seat: int, piece: Recruit) -> bool:
    return t[SPARE[piece]][seat] > 0 and t[COINS][seat] >= statutes(t).price(piece)


def _piece_of(move: BuySamurai | BuyShip) -> Recruit:
    return "samurai" if isinstance(move, BuySamurai) else "ship"


class WhatToBuy(Question, frozen=True):
    clause, kind, answers = "RS-17", "buy a piece", (BuyNothing, BuySamurai, BuyShip)
    open_moves = True
    bought: Recruit | None = None  # already, under a law that allows both

    def text(self, t: Sight, seat: int) -> str:
        wares = {None: "a samurai or a ship", "samurai": "a ship too", "ship": "a samurai too"}
        return f"Buy {wares[self.bought]}, or nothing. You have {counted(t[COINS][seat], 'coin')}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        moves: list[Move] = [BuyNothing()]
        controller = t[CONTROL].get
        if self.bought != "samurai" and can_buy(t, seat, "samurai"):
            moves += [BuySamurai(at) for at in realm(t).regions if controller(at, seat) == seat]
        if self.bought != "ship" and can_buy(t, seat, "ship"):
            moves += [BuyShip(at) for at in realm(t).coast if controller(at, seat) == seat]
        return moves

    def why_not(self, t: Sight, seat: int, move: BuySamurai | BuyShip) -> Refusal:
        piece, region = _piece_of(move), move.region
        price, coins = statutes(t).price(piece), t[COINS][seat]
        if unknown := realm(t).unknown(region, self.clause):
            return unknown
        if piece == self.bought:
            return Refusal(f"You have already bought a {piece} this round.", self.clause)
        if not t[SPARE[piece]][seat]:
            return Refusal(f"You have no {piece} left in your supply.", "RS-1")
        if coins < price:
            message = f"A {piece} costs {counted(price, 'coin')}, and you have {coins}."
        elif piece == "ship" and region not in realm(t).coast:
            message = f"{region} is not on the coast."
        else:
            message = f"{t.name(t[CONTROL][region])} controls {region}."
        return Refusal(message, self.clause)

    def answer(self, t: Table, seat: int, move: BuyNothing | BuySamurai | BuyShip) -> None:
        if isinstance(move, BuyNothing):
            if self.bought is None:
                t.tell(MandateUnused(seat, "buy"))
            return
        piece, laws = _piece_of(move), statutes(t)
        price = laws.price(piece)
        pay_bank(t, seat, price)
        deploy(t, seat, piece, move.region)
        t.tell(PieceBought(seat, piece, move.region, price))
        arrive(t, seat, move.region)
        if laws.buy_both and self.bought is None:
            t.ask(seat, WhatToBuy(piece))
