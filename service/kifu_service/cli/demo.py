"""`kifu demo`."""

import shlex
import time
from pathlib import Path
from typing import Annotated

import typer

from kifu.v1.audit_pb2 import Audit
from kifu_catalog import games
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.kit import Weight, counted, plain
from kifu_replays.audit import audit, text
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_replays.story import Story, narrate
from kifu_service import logs, loop
from kifu_service.cli.options import Json, Options, command, read_options
from kifu_service.cli.output import print_json
from kifu_service.cli.table_setup import bots_of
from kifu_service.clients.demo import play_demo

app = command()
_OUT, _STORY_LINES = Path("demo.kifu"), 12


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
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to save the record.")] = _OUT,
    option: Options = None,
    as_json: Json = False,
) -> None:
    """Start a real server on a free port, let bots play a game over gRPC, and save the record."""
    rules = games.find(game) if game else games.default_game()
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
    played = f"{len(replay)} signed steps in {seconds:.1f} s"
    print(f"{rules.title}, on a server at {address}: {played}.")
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


def _print_story(replay: Replay) -> None:
    """How it began and how it ended."""
    lines = [line for line in narrate(Story(replay), Weight.HEADLINE) if line]
    half, skipped = _STORY_LINES // 2, len(lines) - _STORY_LINES
    if skipped > 1:
        lines[half:-half] = [f"     … {counted(skipped, 'more headline')} …"]
    for line in lines:
        margin = len(line) - len(line.lstrip(" 0123456789"))
        print(*text.hanging(line[:margin], line[margin:], text.terminal_width()), sep="\n")


def _print_betrayal(record: Record, file: str) -> None:
    report = audit(record, verdict="broken")
    if not report.deals:
        print("\nNobody broke a promise.")
        return
    print(f"\n{counted(len(report.deals), 'deal')} broke. From the audit:")
    worst = max(report.deals, key=_example_rank)
    report = audit(record, deal=worst.id)
    print(*text.deal_lines(report, report.deals[0], text.terminal_width(), file), sep="\n")


def _example_rank(deal: Audit.Deal) -> tuple[bool, bool]:
    """The best example has an outcome that the promise would have changed, and a bribe."""
    return any(term.evidence.hypothetical.would for term in deal.terms), bool(deal.payments)
