"""`kifu pack import`."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from kifu_catalog import games, packs
from kifu_domain.kit import counted, listed, plain
from kifu_service.cli.options import Json
from kifu_service.cli.output import bad_usage, fail, print_json

_EXAMPLES = 3
_REVEALED = (
    "A table's pack is public, so this one shows everyone which cards those decks hold."
    " To keep decks secret, import a whole --pool."
)


def import_cards(
    game: Annotated[str, typer.Argument(metavar="GAME", help="Only l5r has a card database.")],
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="The Oracle of the Void's JSON.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder with no pack in it.")
    ] = None,
    pool: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this format or set. Repeat it for more."),
    ] = None,
    deck: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Only this list's cards, which reveals them. Repeat it for more."
        ),
    ] = None,
    over_bundled: Annotated[
        bool, typer.Option("--over-bundled", help="Keep the bundled cards and decks too.")
    ] = False,
    list_pools: Annotated[
        bool, typer.Option("--list-pools", help="Only name the formats and sets.")
    ] = False,
    json: Json = False,
) -> None:
    """Make a pack from a card database that you have."""
    from kifu_catalog.importers import l5r

    rules = games.find(game)
    if rules.name != "l5r":
        bad_usage(
            f"Only l5r has a card database to import. Start from: kifu pack export {rules.name}"
        )
    if out is None and not list_pools:
        bad_usage("Name a folder for the pack with --out.")
    cards = [card for path in files for card in l5r.read_cards(path)]
    if out is None or list_pools:
        _print_pools(dict(sorted(l5r.pool_sizes(cards).items())), json)
        return
    lists = [packs.decode_text(path.read_bytes()) for path in deck or ()]
    made = l5r.make_pack(
        l5r.in_pools(cards, pool) if pool else cards, lists=lists, over_bundled=over_bundled
    )
    try:
        packs.write(rules, made.pack, out)
    except FileExistsError as error:
        fail(plain(f"Nothing was written to {out}. {error.strerror}."))
    warnings = [_REVEALED] if deck else []
    if json:
        report = {"ok": True, "game": rules.name, "cards": made.cards, "folder": str(out)}
        print_json(
            report | {"left_out": made.left_out, "changed": made.changed, "warnings": warnings}
        )
        return
    print(plain(f"Imported {made.cards:,} of {counted(len(cards), 'card')} into {out}."))
    _print_reasons("Left out", made.left_out)
    _print_reasons("Taken, but with", made.changed)
    print(*warnings, sep="\n", end="\n" if warnings else "")
    print("Their texts are printed, and the referee does not carry them out: the players do.")
    print(plain(f"  kifu new l5r --pack {shlex.quote(str(out))} --option by_hand=true"))


def _print_pools(sizes: Mapping[str, int], json: bool) -> None:
    if json:
        print_json({"pools": sizes})
    else:
        print("\n".join(f"{size:6,}  {plain(name)}" for name, size in sizes.items()))


def _print_reasons(heading: str, titles_by_reason: Mapping[str, Sequence[str]]) -> None:
    if titles_by_reason:
        print(f"{heading}:")
    for reason, titles in sorted(titles_by_reason.items(), key=lambda each: -len(each[1])):
        more = [f"{len(titles) - _EXAMPLES:,} more"] if titles[_EXAMPLES:] else []
        print(plain(f"{len(titles):6,}  {reason}: {listed([*titles[:_EXAMPLES], *more])}"))
