"""Effects for which the player picks something: what can be picked, and what a pick does.

Whether a seat is asked rests on public facts alone: hidden cards are offered all or not at all.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana import moves as m
from kifu_domain.games.res_arcana.content import effects as fx
from kifu_domain.games.res_arcana.play import piles
from kifu_domain.games.res_arcana.play.effects import apply, exposed_rivals, give, harm
from kifu_domain.games.res_arcana.state import Sight, Table
from kifu_domain.kit import Handlers, Move, Question

_PICKS = (m.PickGoods, m.PickOwn, m.PickHidden, m.PickFromRow, m.PickRival, m.PickRivalCard)

targets: Handlers[[Sight, int], Sequence[Move]] = Handlers(fx.Targeted, "targets")
hit: Handlers[[Table, int, str, Any], None] = Handlers(fx.Targeted, "hit")


@apply.on(*fx.Targeted.__subclasses__())
def _ask(effect: fx.Targeted, t: Table, seat: int, source: str) -> None:
    if targets(effect, t, seat):
        t.ask(seat, WhichTarget(source, effect))
    else:
        t.tell(facts.Lapsed(seat, source))


class WhichTarget(Question, frozen=True):
    """The question of a `Targeted` effect. `source` is the card or mage that prints it."""

    clause, kind = "RA-12", "choose for an effect"
    answers = (m.Decline, *_PICKS)
    source: str
    effect: fx.Targeted

    def text(self, t: Sight, seat: int) -> str:
        return f"{self.source}: {self.effect.text()}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        picks = targets(self.effect, t, seat)
        return [m.Decline(), *picks] if self.effect.optional else picks

    def is_forced(self, t: Sight, seat: int) -> bool:
        is_hidden = isinstance(self.effect, fx.Retrieve | fx.Shelve)
        return not is_hidden and len(self.moves(t, seat)) == 1

    def answer(self, t: Table, seat: int, move: Move) -> None:
        if not isinstance(move, m.Decline):
            hit(self.effect, t, seat, self.source, move)


def _distinct(t: Sight, cards: Iterable[str], kind: str | None = None) -> list[str]:
    return [card for card in dict.fromkeys(cards) if kind in (None, t.content.kinds[card])]


def _cards_of(t: Sight, rivals: list[int], kind: str | None = None) -> list[m.PickRivalCard]:
    fronts = t[state.FRONT]
    return [m.PickRivalCard(r, card) for r in rivals for card in _distinct(t, fronts[r], kind)]


@targets.on(fx.GainOneOf)
def _choices(effect: fx.GainOneOf, t: Sight, seat: int) -> Sequence[Move]:
    return [m.PickGoods(goods) for goods in dict.fromkeys(effect.choices)]


@targets.on(fx.Take, fx.Bury)
def _row_cards(effect: fx.Take | fx.Bury, t: Sight, seat: int) -> Sequence[Move]:
    kind = effect.kind if isinstance(effect, fx.Take) else None
    return [m.PickFromRow(card) for card in _distinct(t, t.value(state.ROW), kind)]


@targets.on(fx.Recall, fx.Withdraw)
def _played_cards(effect: fx.Recall | fx.Withdraw, t: Sight, seat: int) -> Sequence[Move]:
    zone = state.RETIRED if isinstance(effect, fx.Recall) else state.FRONT
    return [m.PickOwn(card) for card in _distinct(t, t[zone][seat], effect.kind)]


@targets.on(fx.Retrieve, fx.Shelve)
def _hidden_cards(effect: fx.Retrieve | fx.Shelve, t: Sight, seat: int) -> Sequence[Move]:
    zone = state.RESERVE if isinstance(effect, fx.Retrieve) else state.HAND
    return [m.PickHidden(card) for card in _distinct(t, t[zone][seat])]


@targets.on(fx.Harvest)
def _own_producers(effect: fx.Harvest, t: Sight, seat: int) -> Sequence[Move]:
    return [m.PickOwn(c) for c in _distinct(t, t[state.FRONT][seat]) if c in t.content.produces]


@targets.on(fx.Ready)
def _used_cards(effect: fx.Ready, t: Sight, seat: int) -> Sequence[Move]:
    used = [card for card in _distinct(t, t[state.FRONT][seat]) if t[state.USES][card]]
    return [m.PickOwn(card) for card in used if card not in t.content.readiers]


@targets.on(fx.Mimic)
def _rival_producers(effect: fx.Mimic, t: Sight, seat: int) -> Sequence[Move]:
    return [pick for pick in _cards_of(t, t.around(seat)[1:]) if pick.card in t.content.produces]


@targets.on(fx.Banish)
def _exposed_cards(effect: fx.Banish, t: Sight, seat: int) -> Sequence[Move]:
    return _cards_of(t, exposed_rivals(t, seat), effect.kind)


@targets.on(fx.Strike, fx.Steal)
def _rivals(effect: fx.Strike | fx.Steal, t: Sight, seat: int) -> Sequence[Move]:
    return [m.PickRival(rival) for rival in exposed_rivals(t, seat)]


@hit.on(fx.GainOneOf)
def _gain_one_of(effect: fx.GainOneOf, t: Table, seat: int, source: str, pick: m.PickGoods) -> None:
    give(t, seat, source, pick.goods)


@hit.on(fx.Take)
def _take(effect: fx.Take, t: Table, seat: int, source: str, pick: m.PickFromRow) -> None:
    piles.acquire(t, seat, pick.card, source=source)


@hit.on(fx.Bury)
def _bury(effect: fx.Bury, t: Table, seat: int, source: str, pick: m.PickFromRow) -> None:
    t.take(state.ROW, None, pick.card)
    t.fill(state.ART_DECK, None, (pick.card, *t.value(state.ART_DECK)))
    t.tell(facts.Buried(seat, source, pick.card))


@hit.on(fx.Recall)
def _recall(effect: fx.Recall, t: Table, seat: int, source: str, pick: m.PickOwn) -> None:
    t.move(pick.card, state.RETIRED, seat, state.FRONT, seat)
    t.add(state.USES, pick.card, state.allowance(t, pick.card))  # it rests this turn (RA-15)
    t.tell(facts.Recalled(seat, source, pick.card))


@hit.on(fx.Retrieve)
def _retrieve(effect: fx.Retrieve, t: Table, seat: int, source: str, pick: m.PickHidden) -> None:
    t.move(pick.card, state.RESERVE, seat, state.HAND, seat)
    t.tell(facts.Retrieved(seat, source))
    t.tell(facts.CardsSeen(seat, (pick.card,)), (seat,))


@hit.on(fx.Shelve)
def _shelve(effect: fx.Shelve, t: Table, seat: int, source: str, pick: m.PickHidden) -> None:
    piles.set_aside(t, seat, (pick.card,))
    give(t, seat, source, effect.reward)


@hit.on(fx.Withdraw)
def _withdraw(effect: fx.Withdraw, t: Table, seat: int, source: str, pick: m.PickOwn) -> None:
    piles.retire(t, seat, pick.card)
    give(t, seat, source, effect.reward)


@hit.on(fx.Harvest, fx.Mimic)
def _produce(effect: fx.Harvest | fx.Mimic, t: Table, seat: int, source: str, pick: Any) -> None:
    give(t, seat, source, t.content.produces[pick.card])


@hit.on(fx.Ready)
def _ready(effect: fx.Ready, t: Table, seat: int, source: str, pick: m.PickOwn) -> None:
    t.add(state.USES, pick.card, -1)
    t.tell(facts.Readied(seat, source, pick.card))


@hit.on(fx.Strike, fx.Steal)
def _strike(effect: fx.Strike | fx.Steal, t: Table, seat: int, source: str, pick: Any) -> None:
    lost = harm(t, seat, source, pick.rival, effect.goods)
    if isinstance(effect, fx.Steal):
        give(t, seat, source, lost)


@hit.on(fx.Banish)
def _banish(effect: fx.Banish, t: Table, seat: int, source: str, pick: m.PickRivalCard) -> None:
    piles.leave_front(t, pick.rival, pick.card, state.RETIRED)
    t.tell(facts.Banished(seat, source, pick.rival, pick.card))
