"""What `--pack` means to the commands that take it."""

from pathlib import Path

from kifu_catalog import games, packs
from kifu_domain.kit import Datum, Rules
from kifu_service.cli.output import BAD_USAGE, FAILED, bad_usage, fail


def exit_code_of(error: packs.PackError) -> int:
    return BAD_USAGE if isinstance(error, packs.UnreadablePack) else FAILED


def load_pack(path: Path, game: str | None) -> tuple[Rules, Datum]:
    """A pack and its game, which has to be `game` if that is given. A fault ends the command."""
    try:
        rules, content = games.read_pack(path)
    except packs.PackError as error:
        fail(str(error), exit_code_of(error))
    if game is not None and games.find(game) is not rules:
        bad_usage(f"That pack is for {rules.name}, not {game}.")
    return rules, content
