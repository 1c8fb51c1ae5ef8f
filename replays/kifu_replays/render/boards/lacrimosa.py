"""Lacrimosa: the track, the market, and each player's plan and score cards."""

from kifu_domain.games.lacrimosa.content import effects
from kifu_domain.games.lacrimosa.content.index import Index
from kifu_domain.games.lacrimosa.content.schema import ActionCard
from kifu_domain.games.lacrimosa.view import CardFace, LacrimosaView, PlayerBoard
from kifu_domain.kit import Sight, counted
from kifu_replays.render.boards.lacrimosa_hints import HELP, targets
from kifu_replays.render.drawing import (
    Drawing,
    Face,
    Figure,
    Panel,
    Piece,
    Row,
    Tile,
    cards,
    facedown,
    pile,
    stack,
)

__all__ = ["HELP", "draw", "faces", "targets"]

PREAMBLE = r"^[^.]*\. (?:\d+ points?\. )?"
_REWARDS = {"coins": "{}¢", "score_card": "card", "extra_move": "→{}"}
_REWARD_ICONS = {"coins": "coins", "score_card": "card", "extra_move": "move"}
_LEGEND = "¢ coins · ★ points · → an extra move · "


def draw(view: LacrimosaView, t: Sight) -> Drawing:
    whose = "pawns share the track" if view.shared_track else "each seat has its own track"
    track = Row(
        "spaces", _spaces(view), "track", legend=_LEGEND + whose, remark=f"{whose.capitalize()}."
    )
    market = [Row(f"{row.pile}s", tuple(map(_for_sale, row.cards))) for row in view.market]
    piles = [Tile(f"{row.pile}s", str(row.pile_size)) for row in view.market]
    market += [
        Row("audition", tuple(map(_for_sale, view.auditioning))),
        Row("piles", (*piles, Tile("actions", str(view.deck_size))), "words", rank=2, only="text"),
        *(pile(f"{row.pile} pile", unseen=row.pile_size) for row in view.market),
        pile("actions", unseen=view.deck_size),
        pile("out of the game", view.retired),
    ]
    status = f"Round {view.round} · planning, {t.name(view.first)} first"
    if view.active is not None:
        status = f"Round {view.round} · {t.name(view.active)}'s card {view.priority}"
    seats = (_player(player, t) for player in view.players)
    return Drawing(status, (Panel("Track", (track,)), Panel("Market", tuple(market)), *seats))


def faces(content: Index) -> dict[str, Face]:
    found = {
        name: Face(_kind(card), _kind(card), (Figure("coins", card.cost),) if card.cost else ())
        for name, card in content.actions.items()
    }
    for name, scoring in content.score_cards.items():
        price, points = Figure("coins", scoring.price), Figure("points", scoring.points)
        found[name] = Face(scoring.pile, scoring.pile, (price,), (points,))
    return found


def _kind(card: ActionCard) -> str:
    """An action card is drawn by what it does first."""
    match card.effects[:1]:
        case (effects.Advance() | effects.Revisit(),):
            return "pawn"
        case (effects.Gain() | effects.GainPer() | effects.Levy() | effects.Sell(),):
            return "coins"
        case (effects.Take() | effects.Purchase(),):
            return "card"
    return "action"


def _spaces(view: LacrimosaView) -> tuple[Tile, ...]:
    def pawns(counts: list[int]) -> tuple[Piece, ...]:
        return tuple(Piece(seat, "●", "pawn", count) for seat, count in enumerate(counts) if count)

    def on(at: int) -> tuple[Piece, ...]:
        return pawns([player.pawns.count(at) for player in view.players])

    spaces = [Tile("Start", pieces=on(0), key="0", icon="flag")]
    for at, space in enumerate(view.track, 1):
        reward = Figure(space.reward.replace("_", " "), space.amount, _REWARD_ICONS[space.reward])
        note = _REWARDS[space.reward].format(space.amount)
        spaces.append(Tile(space.name, note, pieces=on(at), key=str(at), figures=(reward,)))
    finished, points = pawns([p.finished for p in view.players]), Figure("points", view.end_points)
    end = Tile(
        "End", f"{view.end_points}★", pieces=finished, key=str(len(spaces)), figures=(points,)
    )
    return (*spaces, end)


def _for_sale(card: CardFace) -> Tile:
    return Tile(
        card.name,
        f"{card.price}¢ {card.points}★",
        card=card.name,
        figures=(Figure("points", card.points),),
    )


def _player(player: PlayerBoard, t: Sight) -> Panel:
    plan = [Tile(name, state="spent", card=name) for name in player.executed]
    plan += cards(player.plan) or [facedown()] * player.plan_size
    held = tuple(
        Tile(card.name, f"{card.worth}★", card=card.name, figures=(Figure("points", card.worth),))
        for card in player.score_cards
    )
    unseen = (
        (stack(player.hand_size, counted(player.hand_size, "card")),) if player.hand_size else ()
    )
    hand = Row("hand", unseen, "words", rank=2)
    if player.hand:
        hand = Row("hand", cards(player.hand), rank=0 if t.viewer == player.seat else 1)
    rows = (
        Row("plan", tuple(plan), "words", inline=True, look="cards"),
        Row("holds", held),
        hand._replace(look="cards" if t.viewer == player.seat else "pile"),
        Row("abilities", tuple(map(Tile, player.abilities)), "words", rank=2),
        Row("discards", cards(player.discards), "words", rank=2, look="pile"),
    )
    stats = (("points", player.score), ("coins", player.coins), ("spent", player.spent))
    return Panel(t.name(player.seat), rows, stats, player.seat)
