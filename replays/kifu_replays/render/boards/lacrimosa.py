"""Lacrimosa: the track, the market, and each player's plan and score cards."""

from kifu_domain.games.lacrimosa.view import CardFace, LacrimosaView, PlayerBoard
from kifu_domain.kit import Sight, counted
from kifu_replays.render.drawing import Drawing, Panel, Piece, Row, Tile, cards, facedown

PREAMBLE = r"^[^.]*\. (?:\d+ points?\. )?"
_REWARDS = {"coins": "{}¢", "score_card": "card", "extra_move": "→{}"}
_LEGEND = "¢ coins · ★ points · → an extra move · "


def draw(view: LacrimosaView, t: Sight) -> Drawing:
    whose = "pawns share the track" if view.shared_track else "each seat has its own track"
    track = Row("spaces", _spaces(view), "track", legend=_LEGEND + whose)
    market = [Row(f"{row.pile}s", tuple(map(_for_sale, row.cards))) for row in view.market]
    piles = [Tile(f"{row.pile}s", str(row.pile_size)) for row in view.market]
    market += [
        Row("audition", tuple(map(_for_sale, view.auditioning))),
        Row("piles", (*piles, Tile("actions", str(view.deck_size))), "words", rank=2),
    ]
    status = f"Round {view.round} · planning, {t.name(view.first)} first"
    if view.active is not None:
        status = f"Round {view.round} · {t.name(view.active)}'s card {view.priority}"
    seats = (_player(player, t) for player in view.players)
    return Drawing(status, (Panel("Track", (track,)), Panel("Market", tuple(market)), *seats))


def _spaces(view: LacrimosaView) -> tuple[Tile, ...]:
    def pawns(counts: list[int]) -> tuple[Piece, ...]:
        return tuple(Piece(seat, "●", "pawn", count) for seat, count in enumerate(counts) if count)

    names = [("Start", "")]
    names += [(space.name, _REWARDS[space.reward].format(space.amount)) for space in view.track]
    spaces = [
        Tile(name, reward, pieces=pawns([p.pawns.count(at) for p in view.players]), key=str(at))
        for at, (name, reward) in enumerate(names)
    ]
    end = Tile("End", f"{view.end_points}★", pieces=pawns([p.finished for p in view.players]))
    return (*spaces, end)


def _for_sale(card: CardFace) -> Tile:
    return Tile(card.name, f"{card.price}¢ {card.points}★", card=card.name)


def _player(player: PlayerBoard, t: Sight) -> Panel:
    plan = [Tile(name, state="spent", card=name) for name in player.executed]
    plan += cards(player.plan) or [facedown()] * player.plan_size
    held = tuple(Tile(card.name, f"{card.worth}★", card=card.name) for card in player.score_cards)
    unseen = (facedown(counted(player.hand_size, "card")),) if player.hand_size else ()
    hand = Row("hand", unseen, "words", rank=2)
    if player.hand:
        hand = Row("hand", cards(player.hand), rank=0 if t.viewer == player.seat else 1)
    rows = (
        Row("plan", tuple(plan), "words", inline=True),
        Row("holds", held),
        hand,
        Row("abilities", tuple(map(Tile, player.abilities)), "words", rank=2),
        Row("discards", cards(player.discards), "words", rank=2),
    )
    stats = (("points", player.score), ("coins", player.coins), ("spent", player.spent))
    return Panel(t.name(player.seat), rows, stats, player.seat)
