"""What a move costs the server at step 10,000, against step 100."""

import itertools
import time

from kifu.v1.record_pb2 import Command
from kifu.v1.service_pb2 import CreateTableRequest, JoinRequest
from kifu_domain import deals
from kifu_domain.kit import WAITING
from kifu_service.server.access import digest_of
from kifu_service.server.commands import acting, create_table, seats
from kifu_service.server.limits import Limits
from kifu_service.storage.events import StepMapper
from tests.benchmarks.opening import forget
from tests.benchmarks.report import RUNS, at_most, in_turns, table, times

SMOKE = {"late": 150, "moves": 10, "runs": 1}
EARLY, MUST, GOAL = 100, 1.2, 1
NOISE = 0.03  # two timings of the same work differ by this much


class Served:
    """A game that takes commands as the server does, up to the bytes that it would store."""

    def __init__(self, game, options):
        request = CreateTableRequest(game=game, seats=4, options=options, seed=1, open=True)
        self.game = create_table.check_request(request, "host" * 6).create(Limits())
        tokens = [f"seat-{seat}" * 4 for seat in range(4)]
        for token in tokens:
            seats.join(self.game, JoinRequest(name="Guest"), token)
        self._digests = [digest_of(self.game.id, token) for token in tokens]

    def act(self, seat, action, prompt_id=0):
        game = self.game
        key, packed = f"key {game.length}", game.codec.pack(action)
        command = Command(action=packed, prompt_id=prompt_id, idempotency_key=key)
        step = acting.act(game, self._digests[seat], command)
        for event in game.collect_events():
            StepMapper().to_stored_event(event)
        return step.step

    def move(self):
        seat = min(self.game.table[WAITING])
        prompt = self.game.referee.prompt(seat)
        self.act(seat, prompt.moves[0], prompt.id)

    def negotiate(self):
        """Five steps: a whisper, an offer that is declined, and a deal that is made and kept."""
        seat = self.game.length % 4
        other = (seat + 1) % 4
        name = self.game.table.name(other)
        self.act(seat, deals.Say(f"Offer {self.game.length}.", (other,)))
        for answer in (deals.Decline, deals.Accept):
            offer = self.act(seat, deals.Propose(f"I pay {name} 1; {name} pays me 1"))
            self.act(other, answer(offer))


HISTORIES = {
    "l5r, after moves alone": ("l5r", {"max_turns": "10000", "hand_limit": "8"}, Served.move),
    "rising-sun, after talk and deals": ("rising-sun", {"rounds": "20"}, Served.negotiate),
}


def costs(game, options, pass_time, late, moves):
    """Microseconds a move in a young game and in an old one, which move in turns."""
    games, took = {}, {"early": 0.0, "late": 0.0}
    for name, length in (("early", EARLY), ("late", late)):
        games[name] = Served(game, options)
        while games[name].game.length < length:
            pass_time(games[name])
    forget(game)  # or the young game would find its steps encoded already, by the old one
    orders = itertools.cycle([("early", "late"), ("late", "early")])
    for order in itertools.islice(orders, moves):
        for name in order:
            began = time.process_time()
            games[name].move()
            took[name] += time.process_time() - began
    return {name: seconds / moves * 1e6 for name, seconds in took.items()}


def measure(late=10_000, moves=200, runs=RUNS):
    works = {name: lambda how=how: costs(*how, late, moves) for name, how in HISTORIES.items()}
    return in_turns(works, runs)


def markdown(figures):
    rows = []
    for name, each in figures.items():
        ratio = each["late"] / each["early"]
        verdict = at_most(ratio, MUST, GOAL + NOISE)
        rows.append([name, *each.values(), times(ratio), f"{MUST}×", f"{GOAL}×", verdict])
    costs = ("µs a move from step 100", "from step 10,000", "ratio")
    return table(("game", *costs, "at most", "goal", "verdict"), *rows)
