"""The face-up score cards, and buying them (LA-1, LA-8)."""

from collections.abc import Sequence

from kifu_domain.games.lacrimosa import purse
from kifu_domain.games.lacrimosa.cards import PILES, Amount, Effect, Pile, coins
from kifu_domain.games.lacrimosa.collection import gain_card, put_under, stocked
from kifu_domain.games.lacrimosa.facts import MarketCleared, MarketFilled
from kifu_domain.games.lacrimosa.moves import BuyCard, BuyNothing, RefreshRow
from kifu_domain.games.lacrimosa.state import COINS, MARKET, MARKET_ROW, STACKS
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, Task, quoted

BUY_NOTHING = BuyNothing()


def on_sale(t: Sight) -> tuple[str, ...]:
    rows = t[MARKET]
    return rows["composer"] + rows["work"] + rows["patron"]


def fill_row(t: Table, pile: Pile, kept: Sequence[str] = ()) -> None:
    cards = t.draw(STACKS[pile], None, MARKET_ROW - len(kept))
    t.fill(MARKET, pile, (*kept, *cards))
    if cards:
        t.tell(MarketFilled(pile, cards))


class VisitMarket(Task, frozen=True):
    """A seat is asked even if it can afford nothing: that excuses no promise (D-10)."""

    seat: int

    def run(self, t: Table) -> None:
        if on_sale(t):
            t.ask(self.seat, _AT_PRINTED_PRICES)


class WhatToBuy(Question, frozen=True):
    clause, kind, answers = "LA-8", "buy a market card or pass", (BuyNothing, BuyCard)
    open_moves = True
    rebate: int = 0

    def text(self, t: Sight, seat: int) -> str:
        less = f", for {coins(self.rebate)} less" if self.rebate else ""
        return f"You have {coins(t[COINS][seat])}. You may buy one market card{less}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        moves: list[Move] = [BUY_NOTHING]
        means, rows, cards = t[COINS][seat] + self.rebate, t[MARKET], t.content.score_cards
        for pile in PILES:
            most = means + purse.perk_of(t, seat, "discount", pile)
            for name in rows[pile]:
                if cards[name].price <= most and (move := BuyCard(name)) not in moves:
                    moves.append(move)
        return moves

    def why_not(self, t: Sight, seat: int, move: BuyCard) -> Refusal:
        if move.card not in on_sale(t):
            return Refusal(f"{quoted(move.card[:40])} is not in the market.", self.clause)
        price = purse.price_of(t, seat, t.content.score_cards[move.card], self.rebate)
        return Refusal(
            f"{move.card} costs you {coins(price)}, and you have {t[COINS][seat]}.", self.clause
        )

    def answer(self, t: Table, seat: int, move: BuyCard | BuyNothing) -> None:
        if isinstance(move, BuyNothing):
            return
        card = t.content.score_cards[move.card]
        price = purse.price_of(t, seat, card, self.rebate)
        purse.spend(t, seat, price)
        gain_card(t, seat, card.name, price)
        row = list(t[MARKET][card.pile])
        row.remove(card.name)
        fill_row(t, card.pile, row)
        for rival in t.around(seat)[1:]:
            purse.earn(t, rival, "brokerage", card.pile)


_AT_PRINTED_PRICES = WhatToBuy()


class Purchase(Effect, frozen=True):
    """A purchase beside the turn's own."""

    asks_for = (BuyCard,)
    rebate: Amount = 0

    def words(self) -> str:
        less = f" for {coins(self.rebate)} less" if self.rebate else ""
        return f"make an extra purchase{less}"

    def possible(self, t: Sight, seat: int) -> bool:
        return bool(on_sale(t))

    def apply(self, t: Table, seat: int) -> None:
        t.ask(seat, WhatToBuy(self.rebate))


class Refresh(Effect, frozen=True):
    asks_for = (RefreshRow,)

    def words(self) -> str:
        return "replace a row of the market"

    def possible(self, t: Sight, seat: int) -> bool:
        return bool(stocked(t))

    def apply(self, t: Table, seat: int) -> None:
        t.ask(seat, WhichRow())


class WhichRow(Question, frozen=True):
    clause, kind, answers = "LA-19", "replace a row of the market", (RefreshRow,)
    open_moves = True

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [RefreshRow(pile) for pile in stocked(t)]

    def why_not(self, t: Sight, seat: int, move: RefreshRow) -> Refusal:
        return Refusal(f"The {move.pile}s' pile has no cards to replace its row.", self.clause)

    def answer(self, t: Table, seat: int, move: RefreshRow) -> None:
        row = t[MARKET][move.pile]
        put_under(t, move.pile, row)
        t.tell(MarketCleared(seat, move.pile, row))
        fill_row(t, move.pile)
