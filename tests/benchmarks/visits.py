"""How often a player must come back to a slow game, with and without orders.

A visit is a stretch of prompts that a player answers without waiting for anyone else. Every
player is the `smart` bot. One who uses orders gives a few standing ones, and each time it leaves,
imagines how the game goes on from what it has seen, and queues its own moves in that game. It
names only the moves and conditions that the menu offers.
"""

from collections import Counter
from random import Random

from kifu_catalog import games
from kifu_domain.engine import order_menu, orders
from kifu_domain.engine.orders import CancelOrder, GiveOrder, OrderCondition, QueueMove
from kifu_domain.imagining import Knowledge
from kifu_domain.kit import RESULT, ROUND, SPECTATOR, WAITING, By
from kifu_domain.kit.secrecy import seen_step
from kifu_sim.playout import Playout
from tests.benchmarks.report import MISSED, table

GAMES = ("rising-sun", "lacrimosa", "res-arcana", "l5r")
SEATS = 4
SMOKE = {"count": 1, "names": ("lacrimosa",), "lone_games": 0}
STANDING = {
    "rising-sun": [
        *("pay debts", "pass ahead", "defend", "fight alone", "fight for own"),
        *("default: give the winner a card", "default: kill a samurai"),
    ],
    "lacrimosa": ["pay"],
    "res-arcana": ["retire least", "default: cut the hand down to five"],
    "l5r": [
        *("no open actions", "no distant battles", "invite all"),
        *("default: react or pass", "default: choose the next battle"),
    ],
}
# How many of its own turns a player plans, each being a stretch of its prompts.
TURNS_AHEAD = {"rising-sun": 1, "lacrimosa": 3, "res-arcana": 2, "l5r": 0}


def guards(t, seat, move):
    """The conditions that tie a planned move to the moment that it was meant for."""
    holding = [name for name, holds in orders.conditions_of(t, seat).items() if holds]
    moments = ("it is round", "the battle is for", "my card of priority")
    if t.rules.name == "res-arcana":
        can = {"UseMage": "I can use my mage", "Channel": "I can channel"}.get(type(move).__name__)
        can = can or f"I can {type(move).__name__.lower()} {getattr(move, 'card', '')}"
        return [name for name in holding if name == can or name.startswith(moments)]
    wanted = f"I can afford {getattr(move, 'card', '')} in the market"
    is_buy = type(move).__name__ == "BuyCard"
    return [name for name in holding if name.startswith(moments) or (is_buy and name == wanted)]


class SlowGame:
    """One game in which the `users` leave orders, and the others answer every prompt."""

    def __init__(self, name, seed, users, *, forced):
        rules = games.find(name)
        self.name, self.users, self.random = name, users, Random(seed)
        self.bots = [rules.smart_bot(seed * SEATS + seat) for seat in range(SEATS)]
        self.planner = rules.smart_bot(seed)
        options = {"forced_moves": "play" if forced else "ask"}
        playout = Playout(rules, games.content_of(rules), self.bots, seed, options)
        self.referee, self.t = playout.referee, playout.table
        self.knowledge = {seat: Knowledge() for seat in users if TURNS_AHEAD[name]}
        self.counts = Counter()
        for step in playout.opening:
            self._hear(step)

    def _hear(self, step):
        for seat, knowledge in self.knowledge.items():
            knowledge.hear(seen_step(step, seat))

    def _act(self, seat, action, by=By.SEAT):
        self._hear(self.referee.act(seat, action, by))

    def play(self):
        t = self.t
        for seat in self.users:
            for name in STANDING[self.name]:
                self._act(seat, GiveOrder(name))
        while t[WAITING]:
            seat = min(t[WAITING], key=lambda each: (t[WAITING][each][0], each))
            self.counts["visits"] += 1
            self._visit(seat)
        self.counts["wins"] = sum(seat in self.users for seat in t.value(RESULT).winners)
        self.counts["wins"] /= max(1, len(t.value(RESULT).winners))
        return self.counts

    def _visit(self, seat):
        t = self.t
        while seat in t[WAITING]:
            self.counts["moves"] += 1
            self._act(seat, self.bots[seat].choose(self.referee.prompt(seat)))
            self._play_automatic_moves()
        if seat in self.knowledge and not t.over:
            self._plan(seat)

    def _play_automatic_moves(self):
        referee = self.referee
        while due := [s for s in sorted(self.t[WAITING]) if referee.automatic_move(s)]:
            move, by = referee.automatic_move(due[0])
            self.counts["moves"] += 1
            self.counts[by] += 1
            self.counts["differ"] += move != self.bots[due[0]].choose(referee.prompt(due[0]))
            self._act(due[0], move, by)

    def _plan(self, seat):
        sight = self.t.seen_by(seat)
        for order in sight[orders.ORDERS][seat]:
            if order.move:
                self._act(seat, CancelOrder(order.id))
        offered = order_menu.moves_to_queue(sight, seat)
        nameable = orders.conditions_of(self.t.seen_by(SPECTATOR), seat)
        for kind, move, names in list(self._imagined_moves(seat)):
            is_full = len(sight[orders.ORDERS][seat]) == orders.MAX_ORDERS
            if move in offered.get(kind, ()) and not is_full:
                conditions = tuple(OrderCondition(name) for name in names if name in nameable)
                self._act(seat, QueueMove(kind, move, conditions))
                self.counts["queued"] += 1

    def _imagined_moves(self, seat):
        world = self.knowledge[seat].imagine(self.t.seen_by(seat), self.random)
        t, turns, last = world.table, 0, None
        while t[WAITING]:
            mover = last if last in t[WAITING] else min(t[WAITING])
            prompt = world.prompt(mover)
            move = self.planner.choose(prompt)
            if mover == seat:
                turns += last != seat
                is_new_hand = self.name == "lacrimosa" and t.value(ROUND) > self.t.value(ROUND)
                if turns > TURNS_AHEAD[self.name] or is_new_hand:
                    return
                ordered = world.automatic_move(seat)
                if not ordered or ordered[0] != move:
                    yield prompt.question.kind, move, guards(t.seen_by(SPECTATOR), seat, move)
            world.act(mover, move)
            last = mover


def totals(name, count, users, *, forced):
    found = Counter()
    for seed in range(count):
        found.update(SlowGame(name, seed, users(seed), forced=forced).play())
    return found


def measure_game(name, count, lone_games):
    plain, forced = (totals(name, count, lambda _: (), forced=each) for each in (False, True))
    slow = totals(name, count, lambda _: range(SEATS), forced=True)
    lone = totals(name, lone_games, lambda seed: (seed % SEATS,), forced=True)
    return {
        "visits": [each["visits"] / count / SEATS for each in (plain, forced, slow)],
        "ordered": slow[By.ORDER] / slow["moves"],
        "differ": slow["differ"] / slow[By.ORDER],
        "wins": f"{lone['wins']:g} of {lone_games}",
    }


def measure(count=8, names=GAMES, lone_games=24):
    """Visits for each player in `count` games, and the wins of one who alone uses orders."""
    return {name: measure_game(name, count, lone_games) for name in names}


def markdown(figures):
    rows = []
    for name, each in figures.items():
        ratio = each["visits"][-1] / each["visits"][0]
        verdict = f"{ratio:.2f}, {'met' if ratio <= 0.5 else MISSED}"
        shares = [f"{each[share]:.0%}" for share in ("ordered", "differ")]
        rows.append([name, *(f"{n:.1f}" for n in each["visits"]), verdict, *shares, each["wins"]])
    visits = ("visits", "with forced moves", "with orders too", "ratio")
    return table(("game", *visits, "moves by order", "of them, differ", "a lone user wins"), *rows)
