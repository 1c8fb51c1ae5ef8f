"""What a jump costs in a record of 1,000 steps and of 10,000, and how the page grows.

Both records are starts of one slow game of L5R between bots that make deals. A jump's CPU time is
the least of a few tries, which the records take in turns. The figure for a record is that of its
slowest jump.
"""

import asyncio
import json
import tempfile
import time
from collections import defaultdict
from itertools import chain, islice, product
from pathlib import Path
from random import Random

from kifu_catalog import games
from kifu_domain.bots import Bot
from kifu_domain.bots.characters import character
from kifu_domain.kit import ALL_SEEING
from kifu_replays.record import seal_record
from kifu_replays.render import boards
from kifu_replays.render.page import page_of
from kifu_replays.replay import CHECKPOINT_STEPS, Replay
from kifu_replays.viewer import Viewer
from kifu_sim.playout import Playout
from tests.replays.render.page.browser import CHROMIUM, chromium
from tests.support.recording import GAME_ID, SERVER_KEY, chained

SIZES, SEATS, JUMPS, TRIES = (1_000, 10_000), 4, 30, 5
_JUMP = """(step) => {
    const slider = document.querySelector("#slider");
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
}"""


class Dawdler(Bot):
    """Mostly passes, so that the game lasts."""

    def choose(self, prompt):
        return prompt.sample(self.random) if self.random.random() < 0.1 else prompt.moves[0]


def long_game(size=SIZES[-1], version=None):
    """The first steps of the first game that has so many."""
    rules, names = games.find("l5r"), ("honest", "treacherous")
    content, options = games.content_of(rules), {"max_turns": "10000"}
    for seed in range(1, 20):
        bots = [character(names[seat % 2], Dawdler(seat), seat) for seat in range(SEATS)]
        play = Playout(rules, content, bots, seed, options, version=version)
        steps = chained(islice(chain(play.opening, play.steps()), size), rules, SEATS)
        if len(steps) == size:
            return steps
    raise AssertionError(f"No game lasts {size} steps.")


def targets(size):
    """Steps anywhere, and steps as far from a checkpoint as can be."""
    anywhere = Random(1).sample(range(1, size), JUMPS // 2)
    return anywhere + [step - step % CHECKPOINT_STEPS + CHECKPOINT_STEPS - 1 for step in anywhere]


async def terminal_jumps(record):
    start = time.process_time()
    viewer = Viewer(Replay.open(record), 0)
    opening, times = time.process_time() - start, []
    async with viewer.run_test(size=(150, 42)) as pilot:
        await pilot.pause()
        for step in targets(len(record.steps)):
            viewer.go(0)
            start = time.process_time()
            viewer.go(step)
            viewer.screen._compositor.render_strips()
            times.append(1000 * (time.process_time() - start))
    return opening, times


def page_jumps(source, size):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        (path := Path(folder, "page.html")).write_text(source, "utf-8")
        page = browser.new_page()
        page.goto(path.as_uri())
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def cpu_ms():
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")

        def jump(step):
            page.evaluate(_JUMP, 0)
            start = cpu_ms()
            page.evaluate(_JUMP, step)
            return cpu_ms() - start

        return [jump(step) for step in targets(size)]


def slowest(tries):
    return max(map(min, zip(*tries, strict=True)))


def measure():
    steps, figures, sources = long_game(), {}, {}
    records = {size: seal_record(GAME_ID, steps[:size], SERVER_KEY) for size in SIZES}
    for size, record in records.items():
        sources[size] = page_of(record, ALL_SEEING, 0)
        figures[f"page_bytes_{size}"] = len(sources[size].encode())
    tries = defaultdict(list)
    for _, size in product(range(TRIES), SIZES):
        figures[f"open_seconds_{size}"], times = asyncio.run(terminal_jumps(records[size]))
        tries[f"jump_ms_{size}"].append(times)
        if CHROMIUM:
            tries[f"page_jump_ms_{size}"].append(page_jumps(sources[size], size))
    figures |= {name: slowest(each) for name, each in tries.items()}
    short, long = SIZES
    for name in ("jump", "page_jump") if CHROMIUM else ("jump",):
        figures[f"{name}_ratio"] = figures[f"{name}_ms_{long}"] / figures[f"{name}_ms_{short}"]
    replay = Replay.open(records[long])
    drawn = [json.dumps(boards.draw(replay.at(s)), separators=",:") for s in targets(long)]
    growth = (figures[f"page_bytes_{long}"] - figures[f"page_bytes_{short}"]) / (long - short)
    figures |= {
        "deals": len(Viewer(replay).position.story.marks["deal"]),
        "page_bytes_a_step": growth,
        "board_bytes": sum(map(len, drawn)) / len(drawn),
    }
    return {name: round(figure, 2) for name, figure in figures.items()}


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
