"""Paying gold (L5-22)."""

from collections.abc import Sequence

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.index import Card
from kifu_domain.games.l5r.moves import PayGold
from kifu_domain.games.l5r.play import pieces, stats
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, Selection


def producers(t: Sight, seat: int) -> dict[int, int]:
    """The gold that each of a seat's unbowed cards would give."""
    bowed, found = t[s.BOWED], {}
    for piece in t[s.ESTATE][seat]:
        if piece not in bowed and (gold := stats.gold(t, piece)):
            found[piece] = gold
    return found


def funds(t: Sight, seat: int) -> int:
    return sum(producers(t, seat).values())


def price(t: Sight, seat: int, card: Card, discount: int = 0) -> int:
    return max(0, card.cost + stats.rule(t, seat, card.cost_rule) - discount)


def restriction(t: Sight, card: Card, cost: int, available: int) -> tuple[str, str] | None:
    """Why a card cannot be bought, with the clause, if it cannot."""
    if cost > available:
        return "You cannot raise the gold for that card.", "L5-22"
    if pieces.is_barred(t, card):
        return "A copy of that card is in play, and there can be only one.", "L5-25"
    return None


def suggested(t: Sight, sources: dict[int, int], cost: int) -> tuple[int, ...]:
    """The payment that wastes least, sparing cards with actions of their own where it can."""
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for piece, gold in sources.items():
        loss = 10 if s.card_of(t, piece).usable else 1
        for total, (lost, bowed) in list(best.items()):
            if total < cost and (total + gold not in best or lost + loss < best[total + gold][0]):
                best[total + gold] = (lost + loss, (*bowed, piece))
    enough = [total for total in best if total >= cost]
    return best[min(enough, key=lambda total: total * 6 + best[total][0])][1]


def charge(t: Table, seat: int, cost: int, card: str) -> None:
    """Have a seat pay what it can afford. It is asked how, unless everything has to be bowed."""
    if cost:
        sources = producers(t, seat)
        if sum(sources.values()) - min(sources.values(), default=0) < cost:
            _pay(t, seat, cost, tuple(sources))
        else:
            t.ask(seat, HowToPay(cost, card))


def _pay(t: Table, seat: int, cost: int, bowed: tuple[int, ...]) -> None:
    given = sum([stats.gold(t, piece) for piece in bowed])
    pieces.bow(t, *bowed)
    t.tell(facts.GoldPaid(seat, cost, given, pieces.titles(t, bowed)))


class HowToPay(Question, frozen=True):
    """Which cards to bow for a cost. The default wastes least."""

    clause, kind, answers = "L5-22", "pay gold", (PayGold,)
    open_moves = True
    cost: int
    card: str

    def text(self, t: Sight, seat: int) -> str:
        return f"Pay {self.cost} gold for {self.card}. Any excess is lost."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [PayGold(suggested(t, producers(t, seat), self.cost))]

    def selection(self, t: Sight, seat: int) -> Selection:
        sources = producers(t, seat)
        return Selection(
            PayGold(()),
            "pieces",
            list(sources),
            1,
            len(sources),
            lambda piece: f"{s.named(t, piece)} ({sources[piece]} gold)",
            weights=list(sources.values()),
            need=self.cost,
        )

    def answer(self, t: Table, seat: int, move: PayGold) -> None:
        _pay(t, seat, self.cost, move.pieces)
