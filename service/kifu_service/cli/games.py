"""`kifu games`."""

from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from kifu.addresses import Address
from kifu.errors import KifuError
from kifu.home import Home
from kifu.proofs import public_key
from kifu.v1.view_pb2 import PHASE_PLAYING, PHASE_SHARING, PHASE_UNSPECIFIED, Phase, Table
from kifu_domain.engine.ending import DRAW
from kifu_domain.kit import counted, plain, quoted
from kifu_domain.kit.durations import duration_text
from kifu_replays.record.chain import now_ms, utc
from kifu_service.cli.memberships import seats_to_take
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import print_json
from kifu_service.cli.servers import connect, own_servers

if TYPE_CHECKING:
    from kifu import Client

_BRIEF_SECONDS = 2.0  # the wait for one server of several, which may be long gone

app = command()


@app.command()
def games(
    game: Annotated[str, typer.Argument(metavar="[GAME]", help="Only tables of this game.")] = "",
    phase: Annotated[
        Literal["joining", "sharing", "playing", "finished", "aborted"] | None,
        typer.Option(help="Only tables in this phase."),
    ] = None,
    mine: Annotated[
        bool,
        typer.Option("--mine", help="Your own tables, on all your servers, yours to move first."),
    ] = False,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many to list.")] = 50,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """List a server's tables, newest first."""
    wanted = Phase.Value(f"PHASE_{phase.upper()}") if phase else PHASE_UNSPECIFIED
    listed: list[Table] = []
    skipped: dict[str, str] = {}
    servers = own_servers(server) if mine else [server]
    for each in servers:
        try:
            with connect(each, patience=_BRIEF_SECONDS) if servers[1:] else connect(each) as client:
                listed += _tables(client, game, wanted, limit, mine=mine)
        except KifuError as error:
            if len(skipped) + 1 == len(servers):
                raise
            skipped[Address.parse(each).target] = str(error)
    found: dict[str, Table] = {}
    for table in sorted(listed, key=_urgency):
        found.setdefault(table.game_id, table)
    tables = list(found.values())
    reports = [_report(table) for table in tables[:limit]]
    waiting = seats_to_take(server) if mine and not (game or phase) else []
    if as_json:
        seats = [{"league": own.name, "game_id": table.game_id} for own, table in waiting]
        more = len(tables) > limit
        print_json({"games": reports, "more": more, "seats_to_take": seats, "skipped": skipped})
        return
    for target, cause in skipped.items():
        print(f"Your tables at {plain(target)} are left out. {plain(cause)}")
    for own, fixture in waiting:
        print(f"{quoted(own.name)} has a seat for you. Take it: kifu play {fixture.game_id}")
    for report in reports:
        print(_line(report))
    if not (tables or waiting):
        print("There is no such table. Make one: kifu new GAME")
    elif len(tables) > limit:
        print("There are more: raise --limit.")


def _tables(
    client: "Client", game: str, phase: "Phase.ValueType", limit: int, *, mine: bool
) -> list[Table]:
    keys = [public_key(private) for private in Home().players().values()] if mine else [b""]
    listed: list[Table] = []
    for key in keys:
        listed += islice(client.tables(game, phase=phase, player_key=key), limit + 1)
        for unfinished in (PHASE_SHARING, PHASE_PLAYING) if mine else ():
            if phase in (PHASE_UNSPECIFIED, unfinished):  # an old game can wait for a move too
                listed += client.tables(game, phase=unfinished, player_key=key)
    return listed


def _urgency(table: Table) -> tuple[bool, float, int]:
    return not table.your_move, table.deadline_ms or inf, -table.created_ms


def _report(table: Table) -> dict[str, Any]:
    return {
        "game_id": table.game_id,
        "game": table.game,
        "phase": Phase.Name(table.phase).removeprefix("PHASE_").lower(),
        "paused": table.paused,
        "your_move": table.your_move,
        "deadline_ms": table.deadline_ms,
        "open": table.open,
        "created": utc(table.created_ms),
        "players": [seat.player.name if seat.HasField("player") else None for seat in table.seats],
        "winners": list(table.result.winners),
        "drawn": table.result.reason == DRAW and not table.voided,
        "voided": table.voided,
        "cancelled": _cancellation(table),
        "owe_shares": [number for number, seat in enumerate(table.seats) if seat.owes_share],
        "ejected": [number for number, seat in enumerate(table.seats) if seat.ejected],
    }


def _cancellation(table: Table) -> dict[str, Any] | None:
    if not table.HasField("cancelled"):
        return None
    return {"reason": table.cancelled.reason, "shares_shown": table.cancelled.shares_shown}


def _line(report: dict[str, Any]) -> str:
    free = "(open)" if report["open"] else "(free)"
    marks = {"winners": " (won)", "owe_shares": " (to show its share)", "ejected": " (ejected)"}
    players = [
        free
        if name is None
        else quoted(name) + "".join(marks[m] for m in marks if seat in report[m])
        for seat, name in enumerate(report["players"])
    ]
    states = (state for state in ("paused", "voided", "drawn", "cancelled") if report[state])
    phase = next(states, report["phase"])
    if report["cancelled"] and (shown := report["cancelled"]["shares_shown"]):
        players.append(f"after {counted(shown, 'share')} had been shown")
    game, made = plain(report["game"]), report["created"][:16]
    line = f"{report['game_id']}  {game:<11} {phase:<9} {made}  {', '.join(players)}"
    return f"{line}\n  {_your_move(report['deadline_ms'])}" if report["your_move"] else line


def _your_move(deadline_ms: int) -> str:
    if not deadline_ms:
        return "Your move, with no deadline."
    left = duration_text(max(0, deadline_ms - now_ms()) // 1000)
    return f"Your move, by {utc(deadline_ms)[:16]} UTC ({left} left)."
