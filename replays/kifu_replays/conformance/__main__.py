"""`python -m kifu_replays.conformance GAME`: run the checks with no test runner."""

import argparse
import sys
import time

from kifu_catalog import games
from kifu_domain.kit import Refusal
from kifu_replays.conformance import CHECKS, Failure


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m kifu_replays.conformance")
    parser.add_argument("game", help="an installed game")
    parser.add_argument("--rounds", type=int, default=1, help="play this many times as much")
    parser.add_argument("--only", default="", help="run the checks whose names hold this")
    arguments = parser.parse_args()
    checks = [check for check in CHECKS if arguments.only in check.__name__]
    if not checks or arguments.rounds < 1:
        parser.error("--only takes part of a check's name, and --rounds at least 1.")
    try:
        games.find(arguments.game)
    except Refusal as refusal:
        parser.error(str(refusal))
    failed = False
    for check in checks:
        started = time.process_time()
        try:
            count = check(arguments.game, arguments.rounds)
        except Failure as failure:
            failed = True
            print(f"FAILED  {check.__name__}\n        {failure}", flush=True)
        else:
            seconds = time.process_time() - started
            verdict, name = "ok" if count else "skipped", check.__name__
            print(f"{verdict:7} {name:34} {count:8,} checked {seconds:6.1f} s", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
