"""`kifu store`. Each of these is safe while servers run."""

from typing import Annotated

import typer

from kifu_domain.kit import counted, plain
from kifu_service import logs
from kifu_service.cli.options import Db, Json, command, location_of
from kifu_service.cli.output import FAILED, print_json
from kifu_service.server.check_store import damaged_games
from kifu_service.storage import copying, open_database
from kifu_service.storage.leagues import LeagueRepository
from kifu_service.storage.projections import Projections

app = command("Back up, move, check or rebuild a server's database.")


@app.callback()
def _log_only_errors() -> None:
    logs.configure("console", "error")


@app.command("backup")
@app.command("copy")
def copy(
    target: Annotated[
        str, typer.Argument(metavar="TARGET", help="A new SQLite file, or a postgresql:// URL.")
    ],
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Copy every game and league and the server's keys to a new database, of either kind."""
    with (
        open_database(location_of(db), read_only=True) as source,
        open_database(target, new_format=source.format) as new,
    ):
        steps = copying.copy(source, new)
    if as_json:
        print_json({"steps": steps, "target": new.name})
    else:
        print(plain(f"Copied {counted(steps, 'step')} to {new.name}."))


@app.command()
def rebuild(db: Db = None, as_json: Json = False) -> None:
    """Make the lobby, disputes, standings and list of leagues again from the events."""
    with open_database(location_of(db), create=False) as database:
        projections = Projections(database)
        projections.rebuild()
        LeagueRepository(database).rebuild()
        games = projections.lobby.count()
    if as_json:
        print_json({"games": games})
    else:
        print(f"Rebuilt the projections of {counted(games, 'game')}.")


@app.command()
def check(db: Db = None, as_json: Json = False) -> None:
    """Load every game and league, check its hashes and read its values. Name the damaged."""
    with open_database(location_of(db), read_only=True) as database:
        games, damaged = damaged_games(database)
        repository = LeagueRepository(database)
        leagues = len(repository.ids())
        damaged |= repository.damaged()
    if as_json:
        report = {"ok": not damaged, "games": games, "damaged": damaged}
        print_json(report | {"leagues": leagues} if leagues else report)
    else:
        for game_id, problem in damaged.items():
            print(plain(f"{game_id}: {problem}"))
        also = f" and {counted(leagues, 'league')}" if leagues else ""
        print(f"Checked {counted(games, 'game')}{also}: {len(damaged) or 'none'} damaged.")
    raise typer.Exit(FAILED if damaged else 0)
