"""Bluff: each round, all seats bid a card in secret, and the highest bid scores."""

from collections import Counter
from collections.abc import Hashable, Sequence

from kifu_domain import deals, kit
from kifu_domain.bots import Bot
from kifu_domain.kit import ROUND, Bearing, Move, Question, Sight, Table
from kifu_domain.prompt import Prompt

CARDS, ROUNDS = range(1, 16), 3

STATE = kit.State()
DECK: kit.Zone[None, int] = STATE.zone("deck", kit.REFEREE, pool="cards")
HAND: kit.Zone[int, int] = STATE.zone("hand", kit.OWNER, pool="cards")
LAID: kit.Zone[int, int] = STATE.zone("laid", kit.OWNER)
SHOWN: kit.Zone[int, int] = STATE.zone("shown", kit.PUBLIC)
POINTS: kit.Var[int, int] = STATE.var("points", 0, kit.PUBLIC)


class Bid(Move, frozen=True):
    secrecy = kit.Secrecy.SEALED
    card: int

    def label(self, t: Sight) -> str:
        return f"Bid {self.card}"


class RoundWon(kit.Fact, frozen=True):
    weight, mark = kit.Weight.HEADLINE, "outcome"
    seat: int
    bids: tuple[int, ...]

    def story(self, t: Sight) -> str:
        return f"The bids are {kit.listed(map(str, self.bids))}: {t.name(self.seat)} scores."


class BluffView(kit.View, frozen=True):
    round: int
    points: tuple[int, ...]
    hand: tuple[int, ...]


class BidLow(kit.Promise, frozen=True):
    phrases, needs_a_move, scope = ("bid low",), True, "round"

    def words(self, t: Sight) -> str:
        return "bid 7 or less"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return Bearing.KEEPS if isinstance(move, Bid) and move.card <= 7 else Bearing.BREAKS


class WhichCard(Question, frozen=True):
    clause, kind, answers = "BL-2", "bid a card", (Bid,)

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Bid(card) for card in sorted(t[HAND][seat])]

    def answer(self, t: Table, seat: int, move: Bid) -> None:
        t.move(move.card, HAND, seat, LAID, seat)


class NewRound(kit.Task, frozen=True):
    def run(self, t: Table) -> None:
        if t.value(ROUND) == ROUNDS:
            t.finish({seat: t[POINTS][seat] for seat in t.seats}, "points", "BL-3")
            return
        t.add(ROUND, None, 1)
        deals.open_scope(t, "round")
        for seat in t.seats:
            t.ask(seat, WhichCard())
        t.then(Showdown(), NewRound())


class Showdown(kit.Task, frozen=True):
    def run(self, t: Table) -> None:
        bids = tuple(t[LAID][seat][0] for seat in t.seats)
        for seat, card in enumerate(bids):
            t.move(card, LAID, seat, SHOWN, seat)
        winner = bids.index(max(bids))
        t.add(POINTS, winner, t.value(ROUND))
        t.tell(RoundWon(winner, bids))
        deals.reveal(t, t.seats)
        deals.close_scope(t, "round")


class Thrifty(Bot):
    def choose(self, prompt: Prompt) -> Move:
        return prompt.moves[0]  # later rounds score more, so the high cards wait


class Bluff(kit.Rules):
    name, title, summary = "bluff", "Bluff", "Three secret bids; round N scores N points."
    seat_counts = range(2, 5)
    state = STATE
    scopes = ("round", "game")
    board = "bluff_board"

    def start(self, t: Table) -> None:
        t.fill(DECK, None, t.shuffled(CARDS))
        for seat in t.seats:
            t.fill(HAND, seat, t.draw(DECK, None, ROUNDS))
        t.then(NewRound())

    def view(self, t: Sight) -> kit.View:
        return BluffView(t.value(ROUND), tuple(self.scores(t)), t[HAND][t.viewer])

    def scores(self, t: Sight) -> Sequence[int]:
        return [t[POINTS][seat] for seat in t.seats]

    def census(self, t: Table) -> Counter[Hashable]:
        return Counter(t.items_in(DECK, HAND, LAID, SHOWN))

    def smart_bot(self, seed: int | None) -> Bot:
        return Thrifty(seed)


RULES = Bluff()
