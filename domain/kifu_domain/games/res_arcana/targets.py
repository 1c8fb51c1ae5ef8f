"""Effects for which the player picks something.

Whether a seat is asked rests on public facts alone: hidden cards are offered all or not at all.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from kifu_domain.games.res_arcana import facts, piles
from kifu_domain.games.res_arcana.effects import Effect, exposed_rivals, give, harm
from kifu_domain.games.res_arcana.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.moves import (
    Decline,
    PickFromRow,
    PickGoods,
    PickHidden,
    PickOwn,
    PickRival,
    PickRivalCard,
)
from kifu_domain.games.res_arcana.state import (
    ART_DECK,
    FRONT,
    HAND,
    RESERVE,
    RETIRED,
    ROW,
    USES,
)
from kifu_domain.games.res_arcana.tallies import Kind, a_card
from kifu_domain.kit import Move, Question, Sight, Table, listed


class Targeted(Effect, frozen=True):
    pauses = True
    optional: ClassVar[bool] = True

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        raise NotImplementedError

    def hit(self, t: Table, seat: int, source: str, pick: Any) -> None:
        raise NotImplementedError

    def happen(self, t: Table, seat: int, source: str) -> None:
        if self.targets(t, seat, source):
            t.ask(seat, WhichTarget(source, self))
        else:
            t.tell(facts.Lapsed(seat, source))


class WhichTarget(Question, frozen=True):
    clause, kind = "RA-12", "choose for an effect"
    answers = (Decline, PickGoods, PickOwn, PickHidden, PickFromRow, PickRival, PickRivalCard)
    source: str
    effect: Targeted

    def text(self, t: Sight, seat: int) -> str:
        return f"{self.source}: {self.effect.text()}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        targets = self.effect.targets(t, seat, self.source)
        return [Decline(), *targets] if self.effect.optional else targets

    def answer(self, t: Table, seat: int, move: Move) -> None:
        if not isinstance(move, Decline):
            self.effect.hit(t, seat, self.source, move)


def _distinct(t: Sight, cards: Iterable[str], kind: str | None = None) -> list[str]:
    return [card for card in dict.fromkeys(cards) if kind in (None, t.content.kinds[card])]


def _for(reward: Goods) -> str:
    return f" to gain {reward}" if reward else ""


class GainOneOf(Targeted, frozen=True):
    optional = False
    choices: Annotated[tuple[Goods, ...], Meta(min_length=2, max_length=8)]

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickGoods(goods) for goods in dict.fromkeys(self.choices)]

    def hit(self, t: Table, seat: int, source: str, pick: PickGoods) -> None:
        give(t, seat, source, pick.goods)

    def text(self) -> str:
        return f"gain {listed(map(str, self.choices), 'or')}"


class Take(Targeted, frozen=True):
    kind: Kind | None = None

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickFromRow(card) for card in _distinct(t, t.value(ROW), self.kind)]

    def hit(self, t: Table, seat: int, source: str, pick: PickFromRow) -> None:
        piles.acquire(t, seat, pick.card, source=source)

    def text(self) -> str:
        return f"you may take {a_card(self.kind)} from the central row for nothing"


class Bury(Targeted, frozen=True):
    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickFromRow(card) for card in _distinct(t, t.value(ROW))]

    def hit(self, t: Table, seat: int, source: str, pick: PickFromRow) -> None:
        t.take(ROW, None, pick.card)
        t.fill(ART_DECK, None, (pick.card, *t.value(ART_DECK)))
        t.tell(facts.Buried(seat, source, pick.card))

    def text(self) -> str:
        return "you may put a card from the central row under the central deck"


class Recall(Targeted, frozen=True):
    kind: Kind | None = None

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickOwn(card) for card in _distinct(t, t[RETIRED][seat], self.kind)]

    def hit(self, t: Table, seat: int, source: str, pick: PickOwn) -> None:
        t.move(pick.card, RETIRED, seat, FRONT, seat)
        t.add(USES, pick.card, t.content.allowance(t, pick.card))  # it rests this turn (RA-15)
        t.tell(facts.Recalled(seat, source, pick.card))

    def text(self) -> str:
        return f"you may move a played {self.kind or 'card'} from your reserve to your front line"


class Retrieve(Targeted, frozen=True):
    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickHidden(card) for card in _distinct(t, t[RESERVE][seat])]

    def hit(self, t: Table, seat: int, source: str, pick: PickHidden) -> None:
        t.move(pick.card, RESERVE, seat, HAND, seat)
        t.tell(facts.Retrieved(seat, source))
        t.tell(facts.CardsSeen(seat, (pick.card,)), (seat,))

    def text(self) -> str:
        return "you may move a never-played card from your reserve to your hand"


class Shelve(Targeted, frozen=True):
    reward: Goods = NOTHING

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickHidden(card) for card in _distinct(t, t[HAND][seat])]

    def hit(self, t: Table, seat: int, source: str, pick: PickHidden) -> None:
        piles.set_aside(t, seat, (pick.card,))
        give(t, seat, source, self.reward)

    def text(self) -> str:
        return f"you may move a card from your hand to your reserve{_for(self.reward)}"


class Withdraw(Targeted, frozen=True):
    reward: Goods = NOTHING
    kind: Kind | None = None

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickOwn(card) for card in _distinct(t, t[FRONT][seat], self.kind)]

    def hit(self, t: Table, seat: int, source: str, pick: PickOwn) -> None:
        piles.retire(t, seat, pick.card)
        give(t, seat, source, self.reward)

    def text(self) -> str:
        card, reward = a_card(self.kind), _for(self.reward)
        return f"you may move {card} from your front line to your reserve{reward}"


class Harvest(Targeted, frozen=True):
    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        producers = t.content.produces
        return [PickOwn(card) for card in _distinct(t, t[FRONT][seat]) if card in producers]

    def hit(self, t: Table, seat: int, source: str, pick: PickOwn) -> None:
        give(t, seat, source, t.content.produces[pick.card])

    def text(self) -> str:
        return "you may gain what one card in your front line produces"


class Ready(Targeted, frozen=True):
    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        used = [card for card in _distinct(t, t[FRONT][seat]) if t[USES][card]]
        return [PickOwn(card) for card in used if card not in t.content.readiers]

    def hit(self, t: Table, seat: int, source: str, pick: PickOwn) -> None:
        t.add(USES, pick.card, -1)
        t.tell(facts.Readied(seat, source, pick.card))

    def text(self) -> str:
        return "you may ready a used card for one more activation, unless it readies cards itself"


class Mimic(Targeted, frozen=True):
    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [
            PickRivalCard(rival, card)
            for rival in t.around(seat)[1:]
            for card in _distinct(t, t[FRONT][rival])
            if card in t.content.produces
        ]

    def hit(self, t: Table, seat: int, source: str, pick: PickRivalCard) -> None:
        give(t, seat, source, t.content.produces[pick.card])

    def text(self) -> str:
        return "you may gain what one card in a rival's front line produces"


class Strike(Targeted, frozen=True):
    goods: Goods

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickRival(rival) for rival in exposed_rivals(t, seat)]

    def hit(self, t: Table, seat: int, source: str, pick: PickRival) -> None:
        harm(t, seat, source, pick.rival, self.goods)

    def text(self) -> str:
        return f"you may make one rival lose {self.goods}"


class Steal(Targeted, frozen=True):
    goods: Goods

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [PickRival(rival) for rival in exposed_rivals(t, seat)]

    def hit(self, t: Table, seat: int, source: str, pick: PickRival) -> None:
        give(t, seat, source, harm(t, seat, source, pick.rival, self.goods))

    def text(self) -> str:
        return f"you may take up to {self.goods} from one rival"


class Banish(Targeted, frozen=True):
    kind: Kind | None = None

    def targets(self, t: Sight, seat: int, source: str) -> Sequence[Move]:
        return [
            PickRivalCard(rival, card)
            for rival in exposed_rivals(t, seat)
            for card in _distinct(t, t[FRONT][rival], self.kind)
        ]

    def hit(self, t: Table, seat: int, source: str, pick: PickRivalCard) -> None:
        piles.leave_front(t, pick.rival, pick.card, RETIRED)
        t.tell(facts.Banished(seat, source, pick.rival, pick.card))

    def text(self) -> str:
        return f"you may move {a_card(self.kind)} from a rival's front line to their reserve"
