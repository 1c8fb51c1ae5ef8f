"""`kifu demo`."""

import shlex
import time
from pathlib import Path
from typing import Annotated

import typer

from kifu_domain.kit import Rules, Weight, counted, plain
from kifu_replays import catalog
from kifu_replays.audit import audit, text
from kifu_replays.bots import CHARACTERS
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_replays.story import Story, narrate
from kifu_service import logs, loop
from kifu_service.cli.common import Json, Options, command, print_json, read_options
from kifu_service.cli.hosting import bots_of
from kifu_service.demo import play_demo

app = command()
_STORY_LINES = 24


@app.command()
def demo(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A name from `kifu rules`.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(min=1, max=99, metavar="N", help="How many seats.")
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**56, metavar="N", help="Another seed, another game.")
    ] = 1,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to save the record.")] = Path(
        "demo.kifu"
    ),
    option: Options = None,
    as_json: Json = False,
) -> None:
    """Start a real server on a free port, let bots play a game over gRPC, and save the record."""
    rules = catalog.find(game) if game else _showcase()
    bots = bots_of(players or rules.usual_seats, CHARACTERS[::-1])
    logs.configure("console", "warning")
    began = time.monotonic()
    record, address = loop.run(play_demo(rules, bots, seed, read_options(option)))
    seconds = time.monotonic() - began
    record.write(out)
    replay = Replay.open(record)
    if as_json:
        report = {"game": rules.name, "game_id": record.game_id, "steps": len(replay)}
        print_json(report | {"file": str(out), "seconds": round(seconds, 3)})
        return
    print(
        f"{rules.title}, on a server at {address}: {len(replay)} signed steps in {seconds:.1f} s."
    )
    print(", ".join(f"{replay.table.name(seat)} is {bot}" for seat, bot in enumerate(bots)) + ".\n")
    _print_story(replay)
    file = plain(shlex.quote(str(out)))
    _print_betrayal(record, file)
    print(f"\nThe record is in {file}. Try next:")
    suggestions = {
        f"kifu replay {file}": "step through it",
        f"kifu audit {file}": "every deal and its verdicts",
        f"kifu verify {file}": "check its proofs, with no server",
        f"kifu play {rules.name} --bots {len(bots) - 1}": "take a seat yourself",
    }
    for line, purpose in suggestions.items():
        print(f"  {line:<{max(map(len, suggestions))}}  {purpose}")


def _showcase() -> Rules:
    """The first game in which deals move coins, since it shows the most."""
    games = [catalog.find(name) for name in catalog.names()]
    return max(games, key=lambda rules: rules.stakes is not None)


def _print_story(replay: Replay) -> None:
    lines = list(narrate(Story(replay), Weight.HEADLINE))
    half, skipped = _STORY_LINES // 2, len(lines) - _STORY_LINES
    if skipped > 1:
        lines[half:-half] = [f"       … {counted(skipped, 'more headline')} …"]
    print(*lines, sep="\n")


def _print_betrayal(record: Record, file: str) -> None:
    broken = audit(record, verdict="broken").deals
    if not broken:
        print("\nNobody broke a promise.")
        return
    # One with coins paid and a battle that would have gone otherwise makes the best example.
    best = max(
        broken,
        key=lambda deal: (
            any(term.evidence.hypothetical.would for term in deal.terms),
            bool(deal.payments),
            deal.id,
        ),
    )
    print(f"\n{counted(len(broken), 'deal')} broke. The audit of one:\n")
    print(*text.lines(audit(record, deal=best.id), text.terminal_width(), file), sep="\n")
