"""What Res Arcana declares to the referee."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from kifu_domain import kit
from kifu_domain.bots import Bot
from kifu_domain.games.res_arcana import facts, moves, promises, state  # noqa: F401  (declares promises)
from kifu_domain.games.res_arcana.bot.promise_worth import promise_worth
from kifu_domain.games.res_arcana.bot.search_guide import Guide
from kifu_domain.games.res_arcana.bot.smart import SmartBot
from kifu_domain.games.res_arcana.bot.win_features import win_features
from kifu_domain.games.res_arcana.bot.win_weights import WEIGHTS
from kifu_domain.games.res_arcana.content.checks import faults_of
from kifu_domain.games.res_arcana.content.index import Index
from kifu_domain.games.res_arcana.content.schema import Pack
from kifu_domain.games.res_arcana.impact import impact
from kifu_domain.games.res_arcana.orders import ORDERS, conditions, moves_to_queue
from kifu_domain.games.res_arcana.play import scoring, setup
from kifu_domain.games.res_arcana.play.ranges import ranges_of
from kifu_domain.games.res_arcana.state import Sight, Table
from kifu_domain.games.res_arcana.view import view_of
from kifu_domain.kit import Move, Question
from kifu_domain.kit.ranges import Ranges


class ResArcana(kit.Rules):
    """The rules of rules.md, for 2 to 5 seats."""

    name, title = "res-arcana", "Res Arcana"
    summary = "Rival mages turn a line of five cards into resources, and those into 10 points."
    version, oldest_version = 1, 1
    seat_counts = range(2, 6)
    options = (
        state.MAGES,
        state.ACTIVATION,
        state.REFILL_HAND,
        state.FINISH,
        state.FIRST_PLAYER,
        state.AS_WRITTEN,
    )
    state = state.STATE
    content_type = Pack
    messages = "kifu.v1.res_arcana_pb2:ResArcana"
    board = "kifu_replays.render.boards.res_arcana"
    orders = ORDERS
    scopes = ("turn", "round", "game")

    def start(self, t: Table) -> None:
        setup.set_up(t)

    def contradicts(self, t: Sight, seen: kit.SeenMove) -> bool:
        picks_in_secret = isinstance(seen.first_fact, facts.Buried | facts.Retrieved)
        return picks_in_secret and isinstance(seen.move, moves.Decline)

    def view(self, t: Sight) -> kit.View:
        return view_of(t)

    def scores(self, t: Sight) -> Sequence[int]:
        return [t[state.POINTS][seat] for seat in t.seats]

    def census(self, t: Table) -> Counter[Hashable]:
        """The decks that nobody has taken are counted in the box."""
        boxed = [card for deck in setup.free_decks(t) for card in t.content.decks[deck]]
        return Counter([*boxed, *t.items_in(state.ART_DECK, state.ROW, *state.OWN_ZONES)])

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
        return state.LAST_ROUND

    def moves_to_come(
        self, t: Sight, seat: int, scope: kit.Scope, *, later: bool = False
    ) -> Sequence[kit.Move] | None:
        """A mage moves only in its own turn, and has one a round."""
        active = t.value(state.ACTIVE)
        if later or scope == "game" or active is None:
            return None
        order = t.around(t.value(state.FIRST))
        left = [active] if scope == "turn" else order[order.index(active) :]
        return None if seat in left else ()

    promise_worth = staticmethod(promise_worth)
    win_features = staticmethod(win_features)
    win_weights = WEIGHTS
    search_guide = Guide()

    def traits(self, t: Table, seat: int) -> Mapping[str, str]:
        first = t[state.FIRST_AT_START].get(None, t.value(state.FIRST))
        place = t.around(first).index(seat) + 1
        mage, deck = t[state.MAGE][seat], t[state.DECK_NAME][seat]
        return {"mage": mage, "deck": deck, "turn order": str(place)}

    def feats(self, t: Table) -> Mapping[str, int]:
        """The last three split the winner's points by their kind (RA-25)."""
        result = t.value(kit.RESULT)
        winner = result.winners[:1] if result else ()
        return {
            "rounds": t.value(kit.ROUND),
            "winner's printed points": sum(t[state.PRINTED][seat] for seat in winner),
            "winner's conditional points": sum(scoring.conditional_points(t, s) for s in winner),
            "winner's end points": sum(scoring.end_points(t, seat) for seat in winner),
        }

    def check_content(self, content: Pack) -> Iterator[kit.Fault]:
        return faults_of(content)

    def prepare(self, content: Pack) -> Index:
        return Index(content)

    def glossary(self, content: Index) -> Mapping[str, str]:
        cards = {name: card.text() for name, card in content.cards.items()}
        return cards | {name: mage.text() for name, mage in content.mages.items()}

    def vocabulary(self, t: Sight, field: str) -> Mapping[str, Any]:
        index = t.content
        tables = {"card": [*index.cards], "mage": [*index.mages], "deck": [*index.decks]}
        return {name: name for name in tables.get(field, ())}
