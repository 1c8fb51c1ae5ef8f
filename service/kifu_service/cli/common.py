"""What the commands share: their options, their output and their exit codes."""

import json
import sys
from collections.abc import Sequence
from typing import Annotated, Any, NoReturn

import typer

from kifu.addresses import DEFAULT_SERVER as DEFAULT_SERVER
from kifu.errors import KifuError
from kifu_domain.kit import ALL_SEEING, SPECTATOR, Reason, Refusal, Sight, listed, plain, quoted
from kifu_replays.record.file import RecordError

FAILED, BAD_USAGE = 1, 2

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Server = Annotated[
    str,
    typer.Option("--server", envvar="KIFU_SERVER", metavar="HOST:PORT", help="The server to call."),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="K=V", help="A table option. Repeat it for more."),
]


def command(help: str | None = None) -> typer.Typer:
    """The `app` of a command's module."""
    return typer.Typer(
        help=help,
        add_completion=False,
        no_args_is_help=help is not None,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def fail(message: str, code: int = FAILED) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(code)


def explain(error: Exception) -> int:
    """Print an expected error as a sentence and give its exit code. Raise any other again."""
    if isinstance(error, Refusal):
        message, code = str(error), BAD_USAGE if error.reason is Reason.INVALID else FAILED
    elif isinstance(error, KifuError):
        message, code = str(error), BAD_USAGE if error.reason == Reason.INVALID else FAILED
    elif isinstance(error, RecordError):
        message, code = str(error), BAD_USAGE
    elif type(error).__module__ == "eventsourcing.persistence":
        message, code = f"The database failed: {str(error).splitlines()[0]}.", FAILED
    elif isinstance(error, OSError) and error.strerror:
        about = f": {error.filename}" if error.filename else ""
        message, code = f"{error.strerror}{about}.", BAD_USAGE
    else:
        raise error
    print("\n".join(map(plain, message.split("\n"))), file=sys.stderr)
    return code


def print_json(report: Any) -> None:
    print(json.dumps(report, indent=2))


def read_options(pairs: Sequence[str] | None) -> dict[str, str]:
    options = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            fail(f"An option is written NAME=VALUE, not {quoted(pair)}.", BAD_USAGE)
        options[name.strip()] = value
    return options


def read_viewer(text: str, table: Sight) -> int:
    return viewer_among(text, [table.name(seat) for seat in table.seats])


def viewer_among(text: str, names: Sequence[str]) -> int:
    """Whose eyes `--as` means: a seat's number or name, `public` or `all`."""
    known = {name.lower(): seat for seat, name in enumerate(names)}
    known |= {"public": SPECTATOR, "all": ALL_SEEING}
    viewer = (known | {str(seat): seat for seat in range(len(names))}).get(text.strip().lower())
    if viewer is None:
        choices = listed([f"a seat from 0 to {len(names) - 1}", *known], "or")
        fail(f"--as takes {choices}, not {quoted(text)}.", BAD_USAGE)
    return viewer
