"""The table as one viewer sees it, ready to be drawn."""

from typing import Literal

from kifu_domain import kit
from kifu_domain.games.lacrimosa import state
from kifu_domain.games.lacrimosa.content.schema import ScoreCard, Space
from kifu_domain.games.lacrimosa.content.terms import PILES, Pile, perk_text
from kifu_domain.games.lacrimosa.play.scoring import breakdown, card_worth, cards_of
from kifu_domain.games.lacrimosa.state import Sight
from kifu_domain.kit import Datum


class CardFace(Datum, frozen=True):
    """A face-up score card. `worth` is what it scores its holder now, or its printed points."""

    name: str
    pile: Pile
    price: int
    points: int
    worth: int
    text: str


class MarketRow(Datum, frozen=True):
    """One pile's cards on sale, and how many lie face down behind them."""

    pile: Pile
    cards: tuple[CardFace, ...]
    pile_size: int


class PlayerBoard(Datum, frozen=True):
    """One seat's pieces. `hand` and `plan` are empty for a viewer who may not see them."""

    seat: int
    score: int
    coins: int
    spent: int
    gained: int
    track_points: int
    pawns: tuple[int, ...]
    finished: int
    opened: tuple[int, ...]
    score_cards: tuple[CardFace, ...]
    abilities: tuple[str, ...]
    hand_size: int
    hand: tuple[str, ...]
    plan_size: int
    plan: tuple[str, ...]
    executed: tuple[str, ...]
    discards: tuple[str, ...]


class LacrimosaView(kit.View, frozen=True):
    """The whole table. `track` holds spaces 1 and up, without the start and the end."""

    round: int
    stage: Literal["planning", "execution", "over"]
    first: int
    priority: int | None
    active: int | None
    shared_track: bool
    track: tuple[Space, ...]
    end_points: int
    finishers: tuple[int, ...]
    market: tuple[MarketRow, ...]
    auditioning: tuple[CardFace, ...]
    retired: tuple[str, ...]
    deck_size: int
    players: tuple[PlayerBoard, ...]


def _face(t: Sight, card: ScoreCard, worth: int) -> CardFace:
    text = t.content.texts[card.name]
    return CardFace(card.name, card.pile, card.price, card.points, worth, text)


def _unheld(t: Sight, names: tuple[str, ...]) -> tuple[CardFace, ...]:
    cards = [t.content.score_cards[name] for name in names]
    return tuple(_face(t, card, card.points) for card in cards)


def _board(t: Sight, seat: int) -> PlayerBoard:
    held, spent, sources = cards_of(t, seat), t[state.SPENT][seat], breakdown(t, seat)
    return PlayerBoard(
        seat=seat,
        score=sum(sources),
        coins=sources.coins,
        spent=spent,
        gained=t[state.GAINED][seat],
        track_points=sources.track,
        pawns=t[state.PAWNS][seat],
        finished=t.value(state.FINISHERS).count(seat),
        opened=t[state.OPENED][seat],
        score_cards=tuple(_face(t, card, card_worth(card, held, spent)) for card in held),
        abilities=tuple(perk_text(a.perk, a.coins, a.pile) for a in t[state.ABILITIES][seat]),
        hand_size=t.size(state.HAND, seat),
        hand=t[state.HAND][seat],
        plan_size=t.size(state.PLAN, seat),
        plan=t[state.PLAN][seat],
        executed=t[state.EXECUTED][seat],
        discards=t[state.DISCARDS][seat],
    )


def view_of(t: Sight) -> LacrimosaView:
    turn = t.value(state.TURN)
    return LacrimosaView(
        round=t.value(kit.ROUND),
        stage="over" if t.over else "execution" if turn else "planning",
        first=t.value(state.FIRST),
        priority=turn[0] if turn else None,
        active=turn[1] if turn else None,
        shared_track=t.option(state.TRACK) == "shared",
        track=tuple(t.content.spaces.values()),
        end_points=t.content.end_points,
        finishers=t.value(state.FINISHERS),
        market=tuple(
            MarketRow(pile, _unheld(t, t[state.MARKET][pile]), t.size(state.STACKS[pile]))
            for pile in PILES
        ),
        auditioning=_unheld(t, t.value(state.AUDITIONING)),
        retired=t.value(state.RETIRED),
        deck_size=t.size(state.DECK),
        players=tuple(_board(t, seat) for seat in t.seats),
    )
