"""The arguments and options that several commands take, and how they are read."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from kifu.addresses import DEFAULT_SERVER as DEFAULT_SERVER
from kifu.home import Home
from kifu_domain.kit import ALL_SEEING, SPECTATOR, Refusal, SeatNames, Sight, listed, quoted
from kifu_service.cli.output import bad_usage

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Server = Annotated[
    str,
    typer.Option("--server", envvar="KIFU_SERVER", metavar="HOST:PORT", help="The server to call."),
]
Text = Annotated[str, typer.Argument(metavar="TEXT")]
ServerBot = Annotated[str, typer.Option("--bot", metavar="NAME", help="One of the server's bots.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="K=V", help="A table option. Repeat it for more."),
]
Pack = Annotated[Path | None, typer.Option(metavar="PATH", help="Play with your own content pack.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Processes.  [default: cores]")
]
Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="KIFU_DB",
        metavar="PATH or URL",
        help="A SQLite file or a postgresql:// URL. By default, server.db in your data folder.",
    ),
]
# What is entered here lasts until the command ends.
COMMAND_SCOPE = ExitStack()


def command(help: str | None = None) -> typer.Typer:
    """The `app` of a command's module."""
    return typer.Typer(
        help=help,
        add_completion=False,
        no_args_is_help=help is not None,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def read_options(pairs: Sequence[str] | None) -> dict[str, str]:
    options = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            bad_usage(f"An option is written NAME=VALUE, not {quoted(pair)}.")
        options[name.strip()] = value
    return options


def read_viewer(text: str, table: Sight) -> int:
    return viewer_among(text, SeatNames.of(table))


def viewer_among(text: str, names: SeatNames) -> int:
    """The viewer that `--as` means: `public`, `all`, or a seat by its number or any name."""
    viewer = {"public": SPECTATOR, "all": ALL_SEEING}.get(text.strip().lower())
    return seat_among(text, names, "--as", "public", "all") if viewer is None else viewer


def seat_among(text: str, names: SeatNames, option: str = "--seat", *others: str) -> int:
    """The seat that an option means, by its number, its name or its player's."""
    try:
        return names.find(text)
    except Refusal as refusal:
        choices = [f"a seat from 0 to {len(names.seats) - 1}", "a name", *others]
        bad_usage(f"{option} takes {listed(choices, 'or')}. {refusal.message}")


def location_of(db: str | None) -> str:
    if db is not None:
        return db
    folder = Home().path
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return str(folder / "server.db")
