"""How many planted blunders `kifu analyze` finds, and what a four-seat game costs it."""

import statistics
import time
from random import Random

from kifu_domain.bots.win_chance import win_chances
from kifu_domain.imagining import Knowledge
from kifu_domain.kit import WAITING
from kifu_replays.analysis import analyze
from kifu_replays.analysis.mistakes import mistakes_of
from kifu_replays.analysis.rollouts import Effort
from kifu_replays.replay import Replay
from tests.benchmarks.report import at_least, at_most, table
from tests.support.recording import GAME_ID, chained, playout, record_of

SMOKE = {"blunders": 1, "games": 4, "rounds": 1, "seats": 2}
COSTLY = 0.15


def true_cost(knowledge, prompt, good, bad, games, random):
    """By whole games between smart bots, which the win-chance model has no part in."""
    costs = []
    for _ in range(games):
        world_seed, seed, won = random.random(), random.getrandbits(32), []
        for move in (good, bad):
            referee = knowledge.imagine(prompt.table, Random(world_seed))
            t = referee.table
            bots = [t.rules.smart_bot(seed + seat) for seat in t.seats]
            referee.act(prompt.seat, move)
            while t[WAITING]:
                seat = min(t[WAITING])
                referee.act(seat, bots[seat].choose(referee.prompt(seat)))
            won.append(win_chances(t)[prompt.seat])
        costs.append(won[0] - won[1])
    return statistics.fmean(costs)


def is_found(seed, games, rounds):
    """Plant a random move in a game. None unless it costs enough, in two sets of games."""
    random, play = Random(seed), playout("rising-sun", 2, seed, "smart", {"rounds": str(rounds)})
    steps, playing = [*play.opening], play.steps()
    steps += [step for _, step in zip(range(random.randrange(15 * rounds)), playing, strict=False)]
    if play.table.over:
        return None
    prompt = play.referee.prompt(min(play.table[WAITING]))
    good, bad, knowledge = play.bots[prompt.seat].choose(prompt), prompt.sample(random), Knowledge()
    if good == bad:
        return None
    for step in Replay(GAME_ID, chained(steps, play.table.rules, 2), prompt.seat).steps:
        knowledge.hear(step.seen_by(prompt.seat))
    if any(
        true_cost(knowledge, prompt, good, bad, n, random) < COSTLY for n in (games // 4, games)
    ):
        return None
    steps.append(play.referee.act(prompt.seat, bad))
    replay = Replay(GAME_ID, chained(steps, play.table.rules, 2), prompt.seat)
    return bool(mistakes_of(replay, Effort(), {len(steps) - 1}).mistakes)


def measure(blunders=25, games=60, rounds=5, seats=4):
    found, seed = [], 0
    while len(found) < blunders:
        seed += 1
        if (result := is_found(seed, games, rounds)) is not None:
            found.append(result)
    record = record_of("rising-sun", seats, 1, "honest,treacherous", {"rounds": str(rounds)})
    began = time.process_time()
    analyze(record)
    return {
        "blunders": blunders,
        "found": sum(found) / blunders,
        "cpu": time.process_time() - began,
    }


def markdown(figures):
    found, cpu = figures["found"], figures["cpu"]
    return table(
        ("Rising Sun", "measured", "target", "verdict"),
        (
            f"planted blunders found, of {figures['blunders']}",
            f"{found:.0%}",
            "80%",
            at_least(found, 0.8),
        ),
        ("CPU seconds for a four-seat game, on one core", cpu, "30 s on two", at_most(cpu, 30)),
    )
