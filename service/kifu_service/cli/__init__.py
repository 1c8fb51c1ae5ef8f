"""The `kifu` command. Each subcommand is a module with a Typer `app`, imported when it is used."""

import atexit
import gc
import importlib
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from kifu_service.cli.encoding import refuse_bad_text

GROUPS = {
    "For a player": {
        "demo": "Watch bots play a whole game on a real server.",
        "play": "Play a game yourself, against people or bots.",
        "join": "Take a seat with an invitation.",
        "seat": "Speak, deal, vote, resign, leave, link a device, or replace a lost token.",
        "games": "List a server's tables.",
        "watch": "Follow a live game.",
        "dispute": "Raise a dispute, or list the open ones.",
        "rules": "Print a game's rules, or one clause.",
        "deck": "List, show and check decks.",
    },
    "After a game": {
        "replay": "Go through a game step by step.",
        "audit": "Report who promised what, and who broke it.",
        "analyze": "Estimate win chances, mistakes, and what each betrayal cost.",
        "verify": "Check that records are whole, signed and played by the rules.",
        "export": "Save a game's record to a file.",
        "fork": "Start a new game from a step of a record.",
    },
    "For an organiser or an arbiter": {
        "new": "Make a table and print its invitations.",
        "host": "Before play: remove a player, seat a bot, or cancel your table.",
        "league": "Run a league of scheduled seasons, or play in one.",
        "standings": "Count each player's wins, and promises kept and broken.",
        "arbiter": "Rule, ask, penalise or eject; pause, abort or unseal a game.",
        "investigate": "Find players who favour each other, and search talk and deals.",
    },
    "For an author of bots or packs": {
        "bot": "Let a bot play a seat.",
        "simulate": "Play many bot games in process, and print the figures.",
        "dataset": "Turn records into tables of moves, talk, terms and results.",
        "pack": "Export, import and check content packs.",
    },
    "For an operator": {
        "serve": "Run a server.",
        "key": "Show your player keys, or show or rotate a server's.",
        "store": "Back up, move, check or rebuild a server's database.",
        "bench": "Measure a server under load.",
    },
}
COMMANDS = {name: summary for group in GROUPS.values() for name, summary in group.items()}


class _LazyGroup(TyperGroup):
    """The group of `COMMANDS`, which imports a command's module only to run it."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name}")
        command = typer.main.get_command(module.app)
        command.name = cmd_name
        refuse_bad_text(command)
        return command

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from kifu_domain.kit import quoted, suggestion

            ctx.fail(f"There is no command {quoted(args[0])}.{suggestion(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, group in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in group.items()])

    def shell_complete(self, ctx: Any, incomplete: str) -> Any:
        if incomplete.startswith("-"):
            return super().shell_complete(ctx, incomplete)
        stubs = TyperGroup(name=self.name)
        for name, summary in COMMANDS.items():
            stubs.add_command(TyperGroup(name=name, short_help=summary))
        return stubs.shell_complete(ctx, incomplete)


app = typer.Typer(
    cls=_LazyGroup,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"kifu {version('kifu')}")
        raise typer.Exit


@app.callback()
def _kifu(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A referee for tabletop games of hidden information and negotiation.

    Start with `kifu demo`.
    """
    from kifu_service.cli.options import COMMAND_SCOPE

    context.with_resource(COMMAND_SCOPE)


def main() -> None:
    # At its defaults, the collector walks the imported modules many times, and again at the exit.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its errors reach us as exceptions
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="kifu")
    except Exception as error:
        from kifu_service.cli.output import explain

        sys.exit(explain(error))
