"""The table as one viewer sees it. Card text is in the glossary, by name."""

from kifu_domain.games.res_arcana import race, state
from kifu_domain.games.res_arcana.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.library import Library
from kifu_domain.games.res_arcana.tallies import Kind
from kifu_domain.kit import ROUND, Datum, Sight, View


class FrontCard(Datum, frozen=True):
    name: str
    kind: Kind
    produces: Goods
    used: bool  # it has no activation left this turn


class RowCard(Datum, frozen=True):
    name: str
    kind: Kind
    price: Goods
    cost: Goods
    points: int


class SeatView(Datum, frozen=True):
    """`hand`, `reserve` and `opener` are empty unless the viewer may see them."""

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
    seat: int
    actions: int
    plays_left: int
    mage_uses_left: int
    channelled: bool


class ResArcanaView(View, frozen=True):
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
    library: Library = t.content
    uses = dict(t[state.USES]) if seat == t.value(state.ACTIVE) else {}
    cards = []
    for name in t[state.FRONT][seat]:
        uses[name] = uses.get(name, 0) - library.allowance(t, name)
        used = uses[name] >= 0 and name in library.activations
        cards.append(
            FrontCard(name, library.kinds[name], library.produces.get(name, NOTHING), used)
        )
    return tuple(cards)


def _seat(t: Sight, seat: int) -> SeatView:
    return SeatView(
        seat=seat,
        mage=t[state.MAGE][seat],
        deck=t[state.DECK_NAME][seat],
        stock=t[state.STOCK][seat],
        points=t[state.POINTS][seat],
        printed_points=t[state.PRINTED][seat],
        end_points=race.end_points(t, seat),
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
