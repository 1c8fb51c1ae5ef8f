"""The check that a game is deterministic across processes. `main` is the other process."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from hashlib import sha256

from kifu_catalog import games
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import By, Datum, Move, Refusal, Rules, chance
from kifu_domain.kit.common import Setup
from kifu_replays.conformance.harness import Failure, played_games, require

_Transcript = tuple[Setup, int, Sequence[tuple[int, Datum, By]]]  # with the seed, and each action


def games_repeat_in_another_process(game: str, rounds: int = 1) -> int:
    """With strings hashed another way, each step and each list of moves is still the same."""
    all_played, rules = played_games(game, rounds), games.find(game)
    scripts: list[_Transcript] = [
        (played.setup, played.spec.seed, [(s.seat, s.action, s.by) for s in played.steps[1:]])
        for played in all_played
    ]
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    env = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", f"from {__name__} import main; main()"]
    job = pickle.dumps((type(rules), scripts))
    other = subprocess.run(command, input=job, capture_output=True, check=False, env=env)
    require(not other.returncode, f"{game}: the other process failed:\n{other.stderr.decode()}")
    for played, script, line in zip(all_played, scripts, other.stdout.splitlines(), strict=True):
        theirs = line.decode().split()
        for number, digest in enumerate(_digests(rules, script), 1):
            if [digest] != theirs[number - 1 : number]:
                with played.reporting(number):
                    raise Failure(
                        "another process lists other moves, or takes another step. Do the rules"
                        " use `random`, or go through a set of strings or datums?"
                    )
    return sum(len(played.steps) for played in all_played)


def _digests(rules: Rules, script: _Transcript) -> Iterator[str]:
    setup, seed, actions = script
    referee, _ = Referee.create(rules, setup, chance.fixed_secret(seed))
    for seat, action, by in actions:
        prompt = referee.prompt(seat) if isinstance(action, Move) else None
        try:
            step = referee.act(seat, action, by)
        except Refusal:
            return
        changes = [(var, key, new) for var, key, _, new in step.edits]
        offered = [*prompt.moves] if prompt else []
        yield sha256(repr((changes, step.told, offered)).encode()).hexdigest()[:12]


def main() -> None:
    kind, scripts = pickle.load(sys.stdin.buffer)
    rules = kind()
    for script in scripts:
        print(*_digests(rules, script))
