"""Res Arcana: the central row, and each mage's stock and front line."""

from msgspec.structs import asdict

from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.content.index import Index
from kifu_domain.games.res_arcana.view import ResArcanaView, SeatView
from kifu_domain.kit import Sight, counted
from kifu_replays.render.boards.res_arcana_hints import HELP, targets
from kifu_replays.render.drawing import (
    Drawing,
    Face,
    Figure,
    Panel,
    Row,
    Tile,
    cards,
    pile,
    stack,
)

__all__ = ["HELP", "draw", "faces", "targets"]

PREAMBLE = r"^(?:(?:\w+|Price: [^.]*|Cost: [^.]*)\. )+"
_LEGEND = "g gold · e elixir · d death · p power · ♥ life · + what a card produces"
_REMARK = (
    "A card's corner has its cost to play. Its foot has its price while it is for sale, "
    "and after that its points and what it produces."
)
_STOCK = ("life", "power", "gold", "elixir", "death")
_SHORT = {"gold": "g", "elixir": "e", "death": "d", "power": "p", "life": "♥"}


def draw(view: ResArcanaView, t: Sight) -> Drawing:
    row = tuple(
        Tile(
            card.name,
            _short(card.price) or "free",
            card=card.name,
            figures=(Figure("buy"), *_figures(card.price, "to buy")),
        )
        for card in view.row
    )
    for_sale = Row("for sale", row, only="picture", remark=_REMARK)
    if view.row_gaps:
        row += (Tile(counted(view.row_gaps, "gap"), state="spent", key="gaps"),)
    deck = (stack(view.art_deck_size, counted(view.art_deck_size, "card")),)
    rows = (
        Row("for sale", row, legend=_LEGEND, only="text"),
        for_sale,
        Row("art deck", deck, "words", rank=2, look="pile"),
    )
    centre = Panel("Central row", rows)
    status = f"Round {view.round}" if view.round else "Setting up"
    if turn := view.turn:
        status += f" · {t.name(turn.seat)}'s turn"
    return Drawing(status, (centre, *(_mage(view, seat, t) for seat in view.seats)))


def faces(content: Index) -> dict[str, Face]:
    found = {
        name: Face("mage", "mage", _figures(m.cost, "to use")) for name, m in content.mages.items()
    }
    for name, card in content.cards.items():
        points = (Figure("points", card.points),) if card.points else ()
        made = tuple(f._replace(value=f"+{f.value}") for f in _figures(card.produces, "produced"))
        found[name] = Face(card.kind, card.kind, _figures(card.cost, "to play"), points + made)
    return found


def _figures(goods: Goods, purpose: str) -> tuple[Figure, ...]:
    amounts = asdict(goods).items()
    return tuple(Figure(f"{name} {purpose}", amount, name) for name, amount in amounts if amount)


def _short(goods: Goods) -> str:
    return "".join(f"{amount}{_SHORT[name]}" for name, amount in asdict(goods).items() if amount)


def _mage(view: ResArcanaView, seat: SeatView, t: Sight) -> Panel:
    front = tuple(
        Tile(
            card.name,
            f"+{_short(card.produces)}" if card.produces else "",
            state="spent" if card.used else "",
            card=card.name,
        )
        for card in seat.front
    )
    front += tuple(Tile(name, "face down", card=name) for name in seat.opener)
    hand = cards(seat.hand) + tuple(Tile(name, "just bought", card=name) for name in seat.bought)
    if seat.bought and (unseen := seat.hand_size - len(hand)):
        hand += (stack(unseen, counted(unseen, "card")),)
    turn = view.turn
    spent = turn is not None and turn.seat == seat.seat and turn.mage_uses_left <= 0
    mage = (Tile(seat.mage, state="spent" if spent else "", card=seat.mage),) if seat.mage else ()
    reserve = cards(seat.reserve + seat.retired)
    if hidden := seat.reserve_size - len(seat.reserve):
        reserve += (stack(hidden, counted(hidden, "card")),)
    is_own, seen = t.viewer == seat.seat, seat.hand + seat.bought
    rows = (
        Row("mage", mage, "words", inline=True, look="cards"),
        Row("front", front, only="text"),
        Row("front", tuple(tile._replace(note="") for tile in front), only="picture"),
        Row("hand", hand, rank=0 if is_own else 1, only="" if is_own else "text"),
        *(() if is_own else (pile("hand", seen, seat.hand_size - len(seen)),)),
        Row("reserve", reserve, "words", rank=2, look="pile"),
        Row("converted", cards(seat.converted), "words", rank=2, look="pile"),
        pile("deck", unseen=seat.deck_size),
    )
    stock = ((name, getattr(seat.stock, name)) for name in _STOCK)
    stats = (("points", seat.points), *stock, ("hand", seat.hand_size))
    return Panel(t.name(seat.seat), rows, stats, seat.seat)
