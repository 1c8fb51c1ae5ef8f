"""`kifu export`."""

from pathlib import Path
from typing import Annotated

import typer

from kifu_domain.kit import counted, plain
from kifu_replays.record import Record
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command, viewer_among
from kifu_service.cli.output import print_json
from kifu_service.cli.servers import connect
from kifu_service.cli.tickets import GameId, best_witness, game_id_in, names_at, server_of

app = command()


@app.command()
def export(
    game: GameId,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="By default, GAME_ID.kifu.")
    ] = None,
    seen_by: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Redact it to what a seat, or the public, saw."),
    ] = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Save a game's sealed record, with all that you may see of it."""
    game_id, viewer = game_id_in(game), None
    with connect(server_of(game, server)) as client:
        if seen_by is not None:
            viewer = viewer_among(seen_by, names_at(client, game_id))
        record = Record.decode(best_witness(client, game_id, viewer).export(viewer))
    path, seal = out or Path(f"{game_id}.kifu"), record.statement
    record.write(path)
    is_whole = seal.whole_steps == seal.steps
    if as_json:
        print_json({"game_id": game_id, "file": str(path), "steps": seal.steps, "whole": is_whole})
        return
    saw = f"seat {seal.seat}" if seal.HasField("seat") else "the public"
    unsealed = f" from step {seal.whole_steps} on" if seal.whole_steps else ""
    holds = "with every secret" if is_whole else f"as {saw} saw them{unsealed}"
    print(f"Saved {counted(seal.steps, 'step')}, {holds}, to {plain(str(path))}.")
