"""What a mage can leave to be played while it is away: above all, whole turns (D-34)."""

from collections.abc import Mapping, Sequence

from kifu_domain.games.res_arcana import moves as m
from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.content.effects import GainOneOf
from kifu_domain.games.res_arcana.play.setup import WhichOpener
from kifu_domain.games.res_arcana.play.targets import WhichTarget
from kifu_domain.games.res_arcana.play.turn import WHICH_ACTION, WhichAction, WhichToRetire
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import Move, Question, StandingOrder


def _public_actions(t: Sight, seat: int) -> Sequence[Move]:
    """A seat's legal actions but for playing from its hand, which a spectator's sight lacks."""
    return WHICH_ACTION.moves(t, seat) if t.value(state.ACTIVE) == seat else ()


def _buy_points(t: Sight, seat: int, moves: Sequence[Move]) -> Move | None:
    cards = t.content.cards
    buys = [move for move in _public_actions(t, seat) if isinstance(move, m.Buy)]
    best = max(buys, key=lambda buy: cards[buy.card].points, default=None)
    return best if best and cards[best.card].points else None


def _retire_least(t: Sight, seat: int, moves: Sequence[Move]) -> Move:
    return m.MakeRoom(min(t[state.FRONT][seat], key=lambda name: t.content.cards[name].points))


ORDERS = {
    "buy points": StandingOrder(
        "Buy the card with most printed points that I can afford", WhichAction, _buy_points
    ),
    "retire least": StandingOrder(
        "Make room with my oldest card of fewest printed points", WhichToRetire, _retire_least
    ),
}


def conditions(t: Sight, seat: int) -> Mapping[str, bool]:
    legal = _public_actions(t, seat)
    found = {"I can use my mage": m.UseMage() in legal, "I can channel": m.Channel() in legal}
    for name in t.value(state.ROW):
        found[f"I can buy {name}"] = m.Buy(name) in legal
    for name in t[state.FRONT][seat]:
        if name in t.content.activatable:
            found[f"I can activate {name}"] = m.Activate(name) in legal
    return found


def moves_to_queue(t: Sight, seat: int) -> Mapping[type[Question], Sequence[Move]]:
    """The actions and picks that a seat's cards, its mage and the row may come to allow."""
    index, hand, row = t.content, t[state.HAND][seat], t.value(state.ROW)
    hidden, rivals = [*hand, *t[state.RESERVE][seat]], t.around(seat)[1:]
    own = [*t[state.FRONT][seat], *t[state.OPENER][seat], *hidden, *t[state.BOUGHT][seat]]
    own += t[state.RETIRED][seat]
    effects = [effect for name in (*own, *row) for effect in index.cards[name].effects()]
    if mage := index.mages.get(t[state.MAGE][seat]):
        effects += mage.effects()
    goods = [each for effect in effects if isinstance(effect, GainOneOf) for each in effect.choices]
    return {
        WhichOpener: [*map(m.OpenWith, hand)] if t.value(state.ACTIVE) is None else [],
        WhichAction: [
            *(m.EndTurn(), m.UseMage(), m.Channel(), *map(m.Play, own), *map(m.Buy, row)),
            *(m.Activate(name) for name in own if name in index.activatable),
            *map(m.Convert, own),
        ],
        WhichTarget: [
            *(m.Decline(), *map(m.PickGoods, goods), *map(m.PickRival, rivals)),
            *(*map(m.PickOwn, own), *map(m.PickHidden, hidden), *map(m.PickFromRow, row)),
            *(m.PickRivalCard(rival, name) for rival in rivals for name in t[state.FRONT][rival]),
        ],
        WhichToRetire: [*map(m.MakeRoom, own)],
    }
