"""Imagining a game from a seat's knowledge, beside cloning the real one."""

from functools import partial
from random import Random

from kifu_catalog import games
from kifu_domain.imagining import Knowledge
from kifu_domain.kit.secrecy import seen_step
from tests.benchmarks.report import RUNS, cpu_us, in_turns, table, times
from tests.support.recording import playout

SMOKE = {"steps": 10, "draws": 2, "runs": 1}


def follow(heard, sight):
    knowledge = Knowledge()
    for step in heard:
        knowledge.hear(step)
    knowledge.imagine(sight, Random(0))
    return knowledge


def measure_game(game, steps, draws, runs):
    seats = games.find(game).usual_seats
    length = sum(1 for _ in playout(game, seats, bots="smart").steps())
    play = playout(game, seats, bots="smart")
    taken = [step for _, step in zip(range(min(steps, length // 2)), play.steps(), strict=False)]
    heard, sight = [seen_step(step, 0) for step in play.opening + taken], play.table.seen_by(0)
    knowledge, random = follow(heard, sight), Random(0)
    works = {
        "follow": lambda: follow(heard, sight) and len(heard),
        "imagine": lambda: len([knowledge.imagine(sight, random) for _ in range(draws)]),
        "clone": lambda: len([play.table.clone() for _ in range(draws)]),
    }
    return in_turns({name: partial(cpu_us, work) for name, work in works.items()}, runs)


def measure(steps=1000, draws=300, runs=RUNS):
    """Microseconds, half way through a game between smart bots."""
    return {game: measure_game(game, steps, draws, runs) for game in games.names()}


def markdown(figures):
    rows = [
        [game, each["follow"], each["imagine"], times(each["imagine"] / each["clone"])]
        for game, each in figures.items()
    ]
    return table(("game", "µs to follow a step", "µs to imagine a game", "against a clone"), *rows)
