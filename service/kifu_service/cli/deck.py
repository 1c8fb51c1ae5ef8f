"""`kifu deck`: the ready-made decks of a game whose players bring lists, and the check of one."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from kifu_catalog import games, packs
from kifu_catalog.decks import takes_lists
from kifu_domain.kit import Datum, Rules, counted, listed, plain, quoted, suggestion
from kifu_service.cli.content import load_pack
from kifu_service.cli.options import Json, command
from kifu_service.cli.output import bad_usage, fail, print_json

MOST_BYTES = 512 * 1024

app = command("List, show and check decks.")

Game = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="The game, if more than one has decks."),
]
Pack = Annotated[
    Path | None, typer.Option("--pack", metavar="PATH", help="Use this pack's cards and decks.")
]
Cards = Annotated[bool, typer.Option("--cards", help="Add each card's printed text.")]


def _choose(game: str | None, pack: Path | None) -> tuple[Rules, Any]:
    """The game that is meant, and its prepared pack."""
    content: Datum | None
    if pack is not None:
        rules, content = load_pack(pack, game)
    else:
        if game is None:
            names = [name for name in games.names() if takes_lists(games.find(name))]
            if len(names) != 1:
                bad_usage(f"Say which game with --game: {listed(names, 'or', 'none has decks')}.")
            game = names[0]
        rules = games.find(game)
        content = games.content_of(rules)
    if not takes_lists(rules):
        bad_usage(f"Players of {rules.title} bring no decks.")
    return rules, rules.prepared(content)


def _texts(rules: Rules, content: Any, cards: dict[str, int]) -> dict[str, str]:
    glossary = rules.glossary(content)
    return {name: glossary[name] for name in cards if name in glossary}


def _print_texts(texts: dict[str, str]) -> None:
    """As comments, so that the output can still be read as a list."""
    for name, text in texts.items():
        print(plain(f"# {name}: {text}"))


@app.command("list")
def list_decks(game: Game = None, pack: Pack = None, json: Json = False) -> None:
    """Name the ready-made decks."""
    rules, content = _choose(game, pack)
    names = list(rules.ready_made(content))
    if json:
        print_json({"game": rules.name, "decks": names})
    else:
        print("\n".join(map(plain, names)))


@app.command()
def show(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A ready-made deck.")],
    cards: Cards = False,
    game: Game = None,
    pack: Pack = None,
    json: Json = False,
) -> None:
    """Write a ready-made deck as a list, to save and change."""
    rules, content = _choose(game, pack)
    decks = rules.ready_made(content)
    found = next((each for each in decks if each.casefold() == name.strip().casefold()), None)
    if found is None:
        hint = suggestion(name, decks) or f" The decks are {listed(decks)}."
        bad_usage(plain(f"There is no deck {quoted(name[:80])}.{hint}"))
    text = rules.write_list(content, decks[found])
    listing = rules.read_list(content, text)
    counts = dict(listing.cards)
    texts = _texts(rules, content, counts) if cards else {}
    if json:
        report = {"name": found, "legal": not listing.faults, "cards": counts, "list": text}
        print_json(report | {"texts": texts} if cards else report)
    else:
        print(text, end="\n" if texts else "")
        _print_texts(texts)


def _read(file: Path) -> str:
    if str(file) == "-":
        data = sys.stdin.buffer.read(MOST_BYTES + 1)
    else:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        bad_usage(plain(f"{file} is over the limit of {MOST_BYTES // 1024} KiB."))
    text = packs.decode_text(data)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        bad_usage(plain(f"{file} is not plain text. Save the list as a .txt file."))
    return text


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A deck list, or - for stdin.")],
    cards: Cards = False,
    game: Game = None,
    pack: Pack = None,
    json: Json = False,
) -> None:
    """Report every unknown name in a list, and every limit that the deck breaks."""
    text = _read(file)
    rules, content = _choose(game, pack)
    listing = rules.read_list(content, text)
    counts = dict(sorted(listing.cards.items()))
    texts = _texts(rules, content, counts) if cards else {}
    if json:
        report = {
            "legal": not listing.faults,
            "cards": counts,
            "faults": list(listing.faults),
            "notes": list(listing.notes),
        }
        print_json(report | {"texts": texts} if cards else report)
    else:
        _print_texts(texts)
        for note in listing.notes:
            print(plain(note))
    if listing.faults:
        fail("\n".join(map(plain, listing.faults)))
    if not json:
        print(f"The deck is legal: {counted(sum(counts.values()), 'card')} for {rules.title}.")
