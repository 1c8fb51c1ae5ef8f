"""Bluff's board: each seat's points, its hand, and the cards that it has bid."""

from bluff import HAND, ROUNDS, SHOWN, BluffView
from kifu_domain.kit import Sight
from kifu_replays.render.drawing import Drawing, Panel, Row, Tile, facedown


def draw(view: BluffView, t: Sight) -> Drawing:
    panels = []
    for seat in t.seats:
        hand = [Tile(str(card)) for card in sorted(t[HAND][seat])]
        hand += [facedown()] * (t.size(HAND, seat) - len(hand))
        bids = [Tile(str(card), state="spent") for card in t[SHOWN][seat]]
        rows = (Row("hand", tuple(hand), "words"), Row("bids", tuple(bids), "words"))
        panels.append(Panel(t.name(seat), rows, (("points", view.points[seat]),), seat))
    return Drawing(f"Round {view.round} of {ROUNDS}", tuple(panels))
