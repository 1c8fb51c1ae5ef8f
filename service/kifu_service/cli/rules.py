"""`kifu rules`."""

import re
import shutil
import textwrap
from typing import Annotated, Any

import typer

from kifu_catalog import games, rulebook
from kifu_domain.kit import Rules, quoted
from kifu_service.cli.options import Json, command
from kifu_service.cli.output import bad_usage, print_json

app = command()
_CLAUSE = re.compile(r"([a-z]\d|[a-z]+)[- ]?0*(\d+)", re.IGNORECASE)


@app.command()
def rules(
    topic: Annotated[
        str, typer.Argument(metavar="[GAME or CLAUSE]", help="A game, `deals`, or a clause's id.")
    ] = "",
    as_json: Json = False,
) -> None:
    """Print a game's rules and options, or one clause. With no argument, list the games."""
    topic = topic.strip().lower()
    if not topic:
        _print_games(as_json)
    elif topic not in games.names() and (found := _CLAUSE.fullmatch(topic)):
        _print_clause(found[1].upper(), found[2], as_json)
    else:
        _print_rules(None if topic == rulebook.DEALS else games.find(topic), as_json)


def _print_games(as_json: bool) -> None:
    offered = [games.find(name) for name in games.names()]
    if as_json:
        print_json({"games": [_report(game) for game in offered]})
        return
    for game in offered:
        seats = f"{game.seat_counts[0]} to {game.seat_counts[-1]} seats"
        _wrap(f"{game.name:<12}{game.title}, {seats}. {game.summary}", 12)
    _wrap(f"{rulebook.DEALS:<12}Offers, verdicts, disputes and proof, in every game.", 12)


def _print_clause(prefix: str, number: str, as_json: bool) -> None:
    wanted, family = f"{prefix}-{number}", []
    for game, clause, text in rulebook.all_clauses():
        if clause == wanted:
            if as_json:
                print_json({"game": game, "clause": clause, "text": text.replace("*", "")})
            else:
                _wrap(f"{clause:<7}{text}", 7)
            return
        if clause.startswith(f"{prefix}-"):
            family.append(clause)
    hint = "`kifu rules` lists the games."
    if family:
        hint = f"They go from {family[0]} to {family[-1]}."
    bad_usage(f"There is no clause {quoted(wanted[:40])}. {hint}")


def _print_rules(game: Rules | None, as_json: bool) -> None:
    text = rulebook.text_of(game)
    if as_json:
        found = rulebook.clauses_in(text).items()
        clauses = {clause: words.replace("*", "") for clause, words in found}
        print_json((_report(game) if game else {}) | {"clauses": clauses})
        return
    for line in re.sub(r"\n  +", " ", text).splitlines():
        clause = re.match(r"- \*\*(\S+)\*\* (.*)", line)
        _wrap(f"{clause[1]:<7}{clause[2]}" if clause else line.lstrip("# "), 7 if clause else 0)
    if game:
        print("\nOptions, for --option NAME=VALUE\n")
        for option in game.all_options:
            values = f"{option.allowed()}; by default {option.default}"
            _wrap(f"{option.name}: {values}. {option.help} ({option.clause})", 4)


def _report(game: Rules) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "summary": game.summary,
        "seats": list(game.seat_counts),
        "options": {
            option.name: {
                "default": option.default,
                "allowed": option.allowed(),
                "help": option.help,
            }
            for option in game.all_options
        },
    }


def _wrap(text: str, indent: int) -> None:
    width = max(40, min(100, shutil.get_terminal_size((100, 24)).columns))
    text = text.replace("*", "")
    print(textwrap.fill(text, width, subsequent_indent=" " * indent, break_on_hyphens=False))
