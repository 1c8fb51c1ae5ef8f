"""`kifu pack`: a start for a pack of one's own, and the check of it."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from kifu_catalog import games, packs
from kifu_domain.kit import counted, listed, plain
from kifu_service.cli.content import exit_code_of
from kifu_service.cli.options import Json, command
from kifu_service.cli.output import fail, print_json
from kifu_service.cli.pack_import import import_cards

app = command("Export, import and check content packs.")
app.command("import")(import_cards)


@app.command()
def export(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game whose pack to write.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder with no pack in it.")],
    json: Json = False,
) -> None:
    """Write a game's bundled pack, as a start for your own."""
    rules = games.find(game)
    try:
        files = [path.name for path in packs.write(rules, games.content_of(rules), folder)]
    except FileExistsError as error:
        fail(plain(f"Nothing was written to {folder}. {error.strerror}."))
    if json:
        cards = packs.count_cards(games.content_of(rules))
        report = {"game": rules.name, "cards": cards, "folder": str(folder), "files": files}
        print_json({"ok": True, **report})
    else:
        print(plain(f"Wrote {listed(files)} to {folder}."))
        print(plain(f"Edit them, then run: kifu pack check {shlex.quote(str(folder))}"))


@app.command()
def check(
    path: Annotated[
        Path, typer.Argument(metavar="PATH", help="A pack's folder, or any of its files.")
    ],
    cards: Annotated[bool, typer.Option("--cards", help="Show each card's printed text.")] = False,
    json: Json = False,
) -> None:
    """Report every fault in a pack, with its file, line and card."""
    try:
        rules, content = games.read_pack(path)
    except packs.PackError as error:
        if json:
            faults = [fault._asdict() for fault in error.faults]
            print_json({"ok": False, "cards": 0, "faults": faults})
        fail(str(error), exit_code_of(error))
    count = packs.count_cards(content)
    texts = dict(rules.glossary(rules.prepared(content))) if cards else {}
    if json:
        report = {"ok": True, "game": rules.name, "cards": count, "faults": []}
        print_json(report | {"texts": texts} if cards else report)
        return
    for name, text in texts.items():
        print(plain(f"{name}: {text}"))
    print(f"The pack is ready for {rules.title}: {counted(count, 'card')} and no faults.")
