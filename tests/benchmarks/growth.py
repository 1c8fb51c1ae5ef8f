"""What a move costs the server at step 10,000, against step 100."""

import itertools
import time

from kifu.v1.record_pb2 import Command
from kifu.v1.service_pb2 import CreateTableRequest, JoinRequest
from kifu_domain import deals
from kifu_domain.kit import WAITING
from kifu_service.server.api import commands, create_table, seats
from kifu_service.server.api.access import digest_of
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
        self.match = create_table.plan(request, "host" * 6).found(Limits())
        tokens = [f"seat-{seat}" * 4 for seat in range(4)]
        for token in tokens:
            seats.join(self.match, JoinRequest(name="Guest"), token)
        self._digests = [digest_of(self.match.id, token) for token in tokens]

    def act(self, seat, action, prompt_id=0):
        match = self.match
        key, packed = f"key {match.length}", match.codec.pack(action)
        command = Command(action=packed, prompt_id=prompt_id, idempotency_key=key)
        step = commands.act(match, self._digests[seat], command)
        for event in match.game.collect_events():
            StepMapper().to_stored_event(event)
        return step

    def move(self):
        seat = min(self.match.table[WAITING])
        prompt = self.match.referee.prompt(seat)
        self.act(seat, prompt.moves[0], prompt.id)

    def haggle(self):
        """Five steps: a whisper, an offer that is declined, and a deal that is made and kept."""
        seat = self.match.length % 4
        other = (seat + 1) % 4
        name = self.match.table.name(other)
        self.act(seat, deals.Say(f"Offer {self.match.length}.", (other,)))
        for answer in (deals.Decline, deals.Accept):
            offer = self.act(seat, deals.Propose(f"I pay {name} 1; {name} pays me 1"))
            self.act(other, answer(offer))


HISTORIES = {
    "l5r, after moves alone": ("l5r", {"max_turns": "10000", "hand_limit": "8"}, Served.move),
    "rising-sun, after talk and deals": ("rising-sun", {"rounds": "20"}, Served.haggle),
}


def costs(game, options, pass_time, late, moves):
    """Microseconds a move in a young game and in an old one, which move in turns."""
    games, took = {}, {"early": 0.0, "late": 0.0}
    for name, length in (("early", EARLY), ("late", late)):
        games[name] = Served(game, options)
        while games[name].match.length < length:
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
