"""What Lacrimosa declares to the referee."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from kifu_domain import kit
from kifu_domain.bots import Bot
from kifu_domain.games.lacrimosa import promises, state  # noqa: F401  (declares the promises)
from kifu_domain.games.lacrimosa.bot.promise_worth import promise_worth
from kifu_domain.games.lacrimosa.bot.search_guide import Guide
from kifu_domain.games.lacrimosa.bot.smart import SmartBot
from kifu_domain.games.lacrimosa.bot.win_features import win_features
from kifu_domain.games.lacrimosa.bot.win_weights import WEIGHTS
from kifu_domain.games.lacrimosa.content.checks import faults_of
from kifu_domain.games.lacrimosa.content.index import Index
from kifu_domain.games.lacrimosa.content.schema import Content
from kifu_domain.games.lacrimosa.content.terms import PILES
from kifu_domain.games.lacrimosa.impact import impact
from kifu_domain.games.lacrimosa.orders import ORDERS, conditions, moves_to_queue
from kifu_domain.games.lacrimosa.play import contradictions
from kifu_domain.games.lacrimosa.play.ranges import ranges_of
from kifu_domain.games.lacrimosa.play.scoring import breakdown
from kifu_domain.games.lacrimosa.play.setup import set_up
from kifu_domain.games.lacrimosa.state import Sight, Table
from kifu_domain.games.lacrimosa.view import view_of
from kifu_domain.kit import Move, Question, SeenMove
from kifu_domain.kit.options import as_written
from kifu_domain.kit.ranges import Ranges

_PLACES = ("first", "second", "third", "fourth")


class Lacrimosa(kit.Rules):
    """The rules of rules.md, for 2 to 4 seats."""

    name, title = "lacrimosa", "Lacrimosa"
    summary = "Commit to a hidden plan each round, tour a track and build a musical collection."
    version, oldest_version = 1, 1
    seat_counts = range(2, 5)
    options = (state.TRACK, as_written("LA-13"))
    state = state.STATE
    content_type = Content
    messages = "kifu.v1.lacrimosa_pb2:Lacrimosa"
    board = "kifu_replays.render.boards.lacrimosa"
    orders = ORDERS
    scopes = ("turn", "round", "game")

    def start(self, t: Table) -> None:
        set_up(t)

    def contradicts(self, t: Sight, seen: SeenMove) -> bool:
        return contradictions.contradicts(t, seen)

    def view(self, t: Sight) -> kit.View:
        return view_of(t)

    def scores(self, t: Sight) -> Sequence[int]:
        return [sum(breakdown(t, seat)) for seat in t.seats]

    def census(self, t: Table) -> Counter[Hashable]:
        actions = (state.DECK, state.HAND, state.PLAN, state.EXECUTED, state.DISCARDS)
        scoring = (state.MARKET, state.AUDITIONING, state.HELD, state.RETIRED)
        found: Counter[Hashable] = Counter(t.items_in(*actions, *scoring, *state.STACKS.values()))
        for seat in t.seats:
            found["pawn", seat] = len(t[state.PAWNS][seat]) + t.value(state.FINISHERS).count(seat)
        return found

    def ranges(self, t: Table) -> Ranges:
        return ranges_of(t)

    def impact(self, t: Sight, seat: int, move: Move) -> Mapping[int, float]:
        return impact(t, seat, move)

    def order_conditions(self, t: Sight, seat: int) -> Mapping[str, bool]:
        return conditions(t, seat)

    def moves_to_queue(self, t: Sight, seat: int) -> Mapping[type[Question], Sequence[Move]]:
        return moves_to_queue(t, seat)

    def smart_bot(self, seed: int | None) -> Bot:
        return SmartBot(seed)

    def last_round(self, t: Sight) -> int:
        return state.ROUNDS

    def moves_to_come(
        self, t: Sight, seat: int, scope: kit.Scope, *, later: bool = False
    ) -> Sequence[kit.Move] | None:
        """Once the plans are laid, a player moves only in the turn of one of its cards."""
        turn = t.value(state.TURN)
        if later or scope == "game" or turn is None or seat == turn[1]:
            return None
        return None if scope == "round" and t.size(state.PLAN, seat) else ()

    promise_worth = staticmethod(promise_worth)
    win_features = staticmethod(win_features)
    win_weights = WEIGHTS
    search_guide = Guide()

    def traits(self, t: Table, seat: int) -> Mapping[str, str]:
        return {"opening turn": _PLACES[t.around(t.value(state.DRAWN_FIRST)).index(seat)]}

    def feats(self, t: Table) -> Mapping[str, int]:
        finishers = t.value(state.FINISHERS)
        best = max((breakdown(t, seat) for seat in t.seats), key=sum)
        return {
            "pawns that finish": len(finishers),
            "players who finish": len(set(finishers)),
            "score cards held": len(t.items_in(state.HELD)),
            **{f"top score: {name}": part for name, part in best._asdict().items()},
        }

    def check_content(self, content: Content) -> Iterator[kit.Fault]:
        return faults_of(content)

    def prepare(self, content: Content) -> Index:
        return Index(content)

    def glossary(self, content: Index) -> Mapping[str, str]:
        return content.texts

    def vocabulary(self, t: Sight, field: str) -> Mapping[str, Any]:
        if field in ("card", "cards"):
            return {name: name for name in t.content.texts}
        if field == "pile":
            return {f"{pile}{ending}": pile for ending in ("s", "") for pile in PILES}
        if field in ("space", "origin"):
            names = {space.name: number for number, space in t.content.spaces.items()}
            return names | {str(number): number for number in range(t.content.end + 1)}
        return {}
