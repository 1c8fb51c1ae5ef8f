"""The table as one viewer sees it. Card text is in the glossary, by name."""

from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.content.tallies import Kind
from kifu_domain.games.res_arcana.play import scoring
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import ROUND, Datum, View


class FrontCard(Datum, frozen=True):
    """One copy of a card in a front line, with what a board shows of it."""

    name: str
    kind: Kind
    produces: Goods
    used: bool  # it has no activation left this turn


class RowCard(Datum, frozen=True):
    """A card in the central row, at its printed price and cost."""

    name: str
    kind: Kind
    price: Goods
    cost: Goods
    points: int


class SeatView(Datum, frozen=True):
    """One seat's pieces. `hand`, `reserve` and `opener` are empty unless they may be seen."""

    seat: int
    mage: str
    deck: str
    stock: Goods
    points: int
    printed_points: int
    end_points: int  # as things stand; they are part of `points` once the game is over
    front: tuple[FrontCard, ...]
    hand: tuple[str, ...]
    hand_size: int  # with `bought`
    bought: tuple[str, ...]
    reserve: tuple[str, ...]
    reserve_size: int  # without `retired`
    retired: tuple[str, ...]
    converted: tuple[str, ...]
    opener: tuple[str, ...]
    deck_size: int


class TurnView(Datum, frozen=True):
    """What the active seat has done this turn, and may still do."""

    seat: int
    actions: int
    plays_left: int
    mage_uses_left: int
    channelled: bool


class ResArcanaView(View, frozen=True):
    """The whole table. `turn` is None during the set-up and between rounds."""

    round: int
    first: int
    turn: TurnView | None
    row: tuple[RowCard, ...]
    row_gaps: int
    art_deck_size: int
    seats: tuple[SeatView, ...]
    reached: tuple[int, ...]  # the seats that have reached 10 points, in order


def view_of(t: Sight) -> ResArcanaView:
    row = [t.content.cards[name] for name in t.value(state.ROW)]
    return ResArcanaView(
        round=t.value(ROUND),
        first=t.value(state.FIRST),
        turn=_turn(t),
        row=tuple(RowCard(c.name, c.kind, c.price, c.cost, c.points) for c in row),
        row_gaps=len(t.seats) + 1 - len(row),
        art_deck_size=t.size(state.ART_DECK),
        seats=tuple(_seat(t, seat) for seat in t.seats),
        reached=t.value(state.REACHED),
    )


def _turn(t: Sight) -> TurnView | None:
    seat = t.value(state.ACTIVE)
    if seat is None:
        return None
    mage = t.content.mages[t[state.MAGE][seat]]
    return TurnView(
        seat=seat,
        actions=t.value(state.ACTIONS),
        plays_left=t.value(state.PLAYS_LEFT),
        mage_uses_left=mage.uses - t[state.USES][mage.name],
        channelled=t.value(state.CHANNELLED),
    )


def _front(t: Sight, seat: int) -> tuple[FrontCard, ...]:
    uses = dict(t[state.USES]) if seat == t.value(state.ACTIVE) else {}
    cards = []
    for name in t[state.FRONT][seat]:
        uses[name] = uses.get(name, 0) - state.allowance(t, name)
        used = uses[name] >= 0 and name in t.content.activatable
        card = t.content.cards[name]
        cards.append(FrontCard(name, card.kind, card.produces, used))
    return tuple(cards)


def _seat(t: Sight, seat: int) -> SeatView:
    return SeatView(
        seat=seat,
        mage=t[state.MAGE][seat],
        deck=t[state.DECK_NAME][seat],
        stock=t[state.STOCK][seat],
        points=t[state.POINTS][seat],
        printed_points=t[state.PRINTED][seat],
        end_points=scoring.end_points(t, seat),
        front=_front(t, seat),
        hand=t[state.HAND][seat],
        hand_size=t.size(state.HAND, seat) + t.size(state.BOUGHT, seat),
        bought=t[state.BOUGHT][seat],
        reserve=t[state.RESERVE][seat],
        reserve_size=t.size(state.RESERVE, seat),
        retired=t[state.RETIRED][seat],
        converted=t[state.CONVERTED][seat],
        opener=t[state.OPENER][seat],
        deck_size=t.size(state.DECK, seat),
    )
