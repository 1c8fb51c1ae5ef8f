"""Every lie about the first step of each kind, in each game, in full, live and redacted exports."""

import json
from collections import Counter

from kifu_catalog import games
from tests.benchmarks import report
from tests.support import lies
from tests.support.busy_games import busy_game, finish

EXPORTS = ("full", "actor", "public")


def measure(moves=40, seed=2):
    """How many lies were caught, marked as the server's word, or missed, and which were missed."""
    figures = {}
    for name in filter(games.is_bundled, games.names()):
        game, outcomes, missed = (
            finish(busy_game(name, seed, moves, talk=0.55)),
            Counter(),
            Counter(),
        )
        for true in lies.first_of_each_kind(game):
            for lie in [*lies.lies_about(true, game.chain.codec)]:
                for export in EXPORTS:
                    if outcome := lies.outcome(game, true, lie, export):
                        outcomes[outcome] += 1
                    if outcome == "missed":
                        missed[
                            f"{export}: {type(true.step.action).__name__}, {lie.about} {lie.what}"
                        ] += 1
        figures[name] = {**outcomes, "missed_lies": dict(missed)}
        report.progress(f"{name}: {json.dumps(figures[name])}")
    return figures
