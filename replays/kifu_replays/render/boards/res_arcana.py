"""Res Arcana: the central row, and each mage's stock and front line."""

from msgspec.structs import asdict

from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.view import ResArcanaView, SeatView
from kifu_domain.kit import Sight, counted
from kifu_replays.render.drawing import Drawing, Panel, Row, Tile, cards, facedown

PREAMBLE = r"^(?:(?:\w+|Price: [^.]*|Cost: [^.]*)\. )+"
_LEGEND = "g gold · e elixir · d death · p power · ♥ life · + what a card produces"
_STOCK = ("life", "power", "gold", "elixir", "death")
_SHORT = {"gold": "g", "elixir": "e", "death": "d", "power": "p", "life": "♥"}


def draw(view: ResArcanaView, t: Sight) -> Drawing:
    row = tuple(Tile(card.name, _short(card.price) or "free", card=card.name) for card in view.row)
    if view.row_gaps:
        row += (Tile(counted(view.row_gaps, "gap"), state="spent", key="gaps"),)
    deck = (facedown(counted(view.art_deck_size, "card")),)
    rows = (Row("for sale", row, legend=_LEGEND), Row("art deck", deck, "words", rank=2))
    centre = Panel("Central row", rows)
    status = f"Round {view.round}" if view.round else "Setting up"
    if turn := view.turn:
        status += f" · {t.name(turn.seat)}'s turn"
    return Drawing(status, (centre, *(_mage(view, seat, t) for seat in view.seats)))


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
        hand += (facedown(counted(unseen, "card")),)
    turn = view.turn
    spent = turn is not None and turn.seat == seat.seat and turn.mage_uses_left <= 0
    mage = (Tile(seat.mage, state="spent" if spent else "", card=seat.mage),) if seat.mage else ()
    reserve = cards(seat.reserve + seat.retired)
    if hidden := seat.reserve_size - len(seat.reserve):
        reserve += (facedown(counted(hidden, "card")),)
    rows = (
        Row("mage", mage, "words", inline=True),
        Row("front", front),
        Row("hand", hand, rank=0 if t.viewer == seat.seat else 1),
        Row("reserve", reserve, "words", rank=2),
        Row("converted", cards(seat.converted), "words", rank=2),
    )
    stock = ((name, getattr(seat.stock, name)) for name in _STOCK)
    stats = (("points", seat.points), *stock, ("hand", seat.hand_size))
    return Panel(t.name(seat.seat), rows, stats, seat.seat)
