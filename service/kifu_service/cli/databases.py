"""The --db option."""

from typing import Annotated

import typer

from kifu.home import Home

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="KIFU_DB",
        metavar="PATH or URL",
        help="A SQLite file or a postgresql:// URL. By default, server.db in your data folder.",
    ),
]


def location_of(db: str | None) -> str:
    if db is not None:
        return db
    folder = Home().path
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return str(folder / "server.db")
