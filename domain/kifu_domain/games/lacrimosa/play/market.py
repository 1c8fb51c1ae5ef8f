"""The face-up score cards, and buying them (LA-1, LA-8)."""

from collections.abc import Sequence

from kifu_domain.games.lacrimosa import facts, state
from kifu_domain.games.lacrimosa.content.effects import Purchase, Refresh
from kifu_domain.games.lacrimosa.content.terms import PILES, Pile, coins
from kifu_domain.games.lacrimosa.moves import BuyCard, BuyNothing, RefreshRow
from kifu_domain.games.lacrimosa.play import money
from kifu_domain.games.lacrimosa.play.effects import possible, question
from kifu_domain.games.lacrimosa.play.score_cards import gain_card, put_under, stocked
from kifu_domain.games.lacrimosa.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task, quoted

BUY_NOTHING = BuyNothing()


def on_sale(t: Sight) -> tuple[str, ...]:
    rows = t[state.MARKET]
    return rows["composer"] + rows["work"] + rows["patron"]


def fill_row(t: Table, pile: Pile, kept: Sequence[str] = ()) -> None:
    cards = t.draw(state.STACKS[pile], None, state.MARKET_ROW - len(kept))
    t.fill(state.MARKET, pile, (*kept, *cards))
    if cards:
        t.tell(facts.MarketFilled(pile, cards))


class VisitMarket(Task, frozen=True):
    """A turn's purchase. All are asked, since lack of coins excuses no promise (D-10)."""

    seat: int

    def run(self, t: Table) -> None:
        if on_sale(t):
            t.ask(self.seat, _AT_PRINTED_PRICES)


class WhatToBuy(Question, frozen=True):
    """The market's question, for a turn's purchase or for a `Purchase` with its rebate."""

    clause, kind, answers = "LA-8", "buy a market card or pass", (BuyNothing, BuyCard)
    open_moves = True
    rebate: int = 0

    def text(self, t: Sight, seat: int) -> str:
        less = f", for {coins(self.rebate)} less" if self.rebate else ""
        return f"You have {coins(t[state.COINS][seat])}. You may buy one market card{less}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        moves: list[Move] = [BUY_NOTHING]
        means = t[state.COINS][seat] + self.rebate
        rows, cards = t[state.MARKET], t.content.score_cards
        for pile in PILES:
            most = means + state.perk_of(t, seat, "discount", pile)
            for name in rows[pile]:
                if cards[name].price <= most and (move := BuyCard(name)) not in moves:
                    moves.append(move)
        return moves

    def why_not(self, t: Sight, seat: int, move: BuyCard) -> Refusal:
        if move.card not in on_sale(t):
            return Refusal(f"{quoted(move.card[:40])} is not in the market.", self.clause)
        price = state.price_of(t, seat, t.content.score_cards[move.card], self.rebate)
        held = t[state.COINS][seat]
        return Refusal(f"{move.card} costs you {coins(price)}, and you have {held}.", self.clause)

    def answer(self, t: Table, seat: int, move: BuyCard | BuyNothing) -> None:
        if isinstance(move, BuyNothing):
            return
        card = t.content.score_cards[move.card]
        price = state.price_of(t, seat, card, self.rebate)
        money.spend(t, seat, price)
        gain_card(t, seat, card.name, price)
        row = list(t[state.MARKET][card.pile])
        row.remove(card.name)
        fill_row(t, card.pile, row)
        for rival in t.around(seat)[1:]:
            money.earn(t, rival, "brokerage", card.pile)


_AT_PRINTED_PRICES = WhatToBuy()


@question.on(Purchase)
def _what_to_buy(effect: Purchase) -> Question:
    return WhatToBuy(effect.rebate)


@possible.on(Purchase)
def _can_purchase(effect: Purchase, t: Sight, seat: int) -> bool:
    return bool(on_sale(t))


@question.on(Refresh)
def _which_row(effect: Refresh) -> Question:
    return WhichRow()


class WhichRow(Question, frozen=True):
    """The question of a `Refresh`, which offers the rows whose piles have cards."""

    clause, kind, answers = "LA-19", "replace a row of the market", (RefreshRow,)
    open_moves = True

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [RefreshRow(pile) for pile in stocked(t)]

    def why_not(self, t: Sight, seat: int, move: RefreshRow) -> Refusal:
        return Refusal(f"The {move.pile}s' pile has no cards to replace its row.", self.clause)

    def answer(self, t: Table, seat: int, move: RefreshRow) -> None:
        row = t[state.MARKET][move.pile]
        put_under(t, move.pile, row)
        t.tell(facts.MarketCleared(seat, move.pile, row))
        fill_row(t, move.pile)
