"""The game's declaration. It imports `effects` and `reactions` for the handlers they register."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from kifu_domain import kit
from kifu_domain.bots import Bot
from kifu_domain.games.l5r import promises, view  # noqa: F401  (declares the promises)
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.deck_guesses import guess_decks
from kifu_domain.games.l5r.bot.promise_worth import promise_worth
from kifu_domain.games.l5r.bot.search_guide import Guide
from kifu_domain.games.l5r.bot.smart import SmartBot
from kifu_domain.games.l5r.bot.win_features import win_features
from kifu_domain.games.l5r.bot.win_weights import WEIGHTS
from kifu_domain.games.l5r.content import checks, deck_lists
from kifu_domain.games.l5r.content.decks import Deck
from kifu_domain.games.l5r.content.index import Index
from kifu_domain.games.l5r.content.schema import Pack
from kifu_domain.games.l5r.impact import impact
from kifu_domain.games.l5r.orders import ORDERS, conditions, moves_to_queue
from kifu_domain.games.l5r.play import contradictions, effects, orders, reactions, setup  # noqa: F401
from kifu_domain.games.l5r.play.ranges import deck_by_lot, ranges_of
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Action, Bring, Fault, Listing, Move, Question, SeenMove, invalid
from kifu_domain.kit.ranges import Ranges
from kifu_domain.kit.rules import DeckGuess


class FiveRings(kit.Rules):
    """The rules as the engine sees them. `rules.md` has the clauses."""

    name, title = "l5r", "Legend of the Five Rings"
    summary = "Lords with their own decks contend for the throne by war, honor or enlightenment."
    version, oldest_version = 1, 1
    seat_counts = range(2, 7)
    state = s.STATE
    options = (s.MAX_TURNS, s.HAND_LIMIT, s.FAVOR_REQUESTS, s.AS_WRITTEN, s.BY_HAND)
    content_type = Pack
    messages = "kifu.v1.l5r_pb2:FiveRings"
    board = "kifu_replays.render.boards.l5r"
    orders = ORDERS
    scopes = ("battle", "turn", "round", "game")
    score_name = "honor"

    def start(self, t: Table) -> None:
        setup.set_up(t)

    def table_notes(self, t: Sight) -> Sequence[str]:
        warning = setup.ignored_texts(t)
        return [warning.story(t)] if warning else []

    def contradicts(self, t: Sight, seen: SeenMove) -> bool:
        return contradictions.contradicts(t, seen)

    def view(self, t: Sight) -> kit.View:
        return view.view_of(t)

    def scores(self, t: Sight) -> Sequence[int]:
        return [t[s.HONOR][seat] for seat in t.seats]

    def is_out(self, t: Sight, seat: int) -> bool:
        return t[s.OUT][seat]

    def census(self, t: Table) -> Counter[Hashable]:
        in_play = [s.card_of(t, piece) for piece in t[s.CONTROLLER]]
        cards = [card.title for card in in_play if not card.token]
        return Counter([*cards, *t.items_in(*s.PILES, s.FACE_UP, s.REMOVED)])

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

    promise_worth = staticmethod(promise_worth)
    win_features = staticmethod(win_features)
    win_weights = WEIGHTS
    search_guide = Guide()

    def standing_orders(self, t: Sight, seat: int) -> Mapping[str, Action]:
        return orders.switches(t, seat)

    def traits(self, t: Table, seat: int) -> Mapping[str, str]:
        return {"faction": str(s.card_of(t, t[s.STRONGHOLD][seat]).faction)}

    def feats(self, t: Table) -> Mapping[str, int]:
        totals: Counter[str] = Counter(duels_won=0, battles_won=0, provinces_destroyed=0)
        for (_, deed), count in t[s.DEEDS].items():
            if deed in totals:
                totals[deed] += count
        return {"turns": t.value(s.TURN)} | {d.replace("_", " "): n for d, n in totals.items()}

    def is_eliminated(self, t: Sight, seat: int) -> bool:
        return seat in t[s.OUT]

    def check_content(self, content: Pack) -> Iterator[Fault]:
        return checks.faults(content)

    def prepare(self, content: Pack) -> Index:
        return Index(content)

    def glossary(self, content: Index) -> Mapping[str, str]:
        return {title: card.text() for title, card in content.cards.items()}

    def vocabulary(self, t: Sight, field: str) -> Mapping[str, Any]:
        if field == "card":
            return {title: title for title in t.content.cards}
        if field in ("piece", "personality", "performer", "target"):
            return {s.named(t, piece): piece for piece in sorted(t[s.CONTROLLER])}
        return {}

    def ready_made(self, content: Index) -> Mapping[str, Bring]:
        return deck_lists.ready_made(content)

    def sample_bring(self, content: Index, random: Random) -> Bring:
        if not content.pack.decks:
            raise invalid("This pack has no ready-made deck for a bot to play.", "L5-4")
        return random.choice(list(deck_lists.ready_made(content).values()))

    def guess_decks(
        self,
        t: Sight,
        seat: int,
        seen: Mapping[str, Counter[Any]],
        unseen: Mapping[str, int],
        random: Random,
    ) -> Sequence[DeckGuess]:
        return guess_decks(t, seat, seen, unseen, random)

    def read_list(self, content: Index, text: str) -> Listing:
        return deck_lists.read(content, text)

    def write_list(self, content: Index, bring: Deck) -> str:
        return deck_lists.write(content, bring)

    def brought_by(self, t: Table, seat: int) -> Any:
        return t[kit.BROUGHT][seat] or deck_by_lot(t, seat)

    def check_bring(self, t: Table, seat: int, bring: Deck | None) -> None:
        if bring is None and not t.content.pack.decks:
            raise invalid("This table's pack has no ready-made deck. Bring a deck list.", "L5-4")
        if bring is not None and (faults := bring.faults(t.content)):
            raise invalid(" ".join(["That deck is not legal.", *faults]))
