"""The clauses of each game and of deals, from the text that ships with them."""

import re
from collections.abc import Iterator
from importlib import resources

from kifu_catalog import games
from kifu_domain.kit import Rules

DEALS = "deals"
_CLAUSE = re.compile(r"^- \*\*([A-Z0-9]+-\d+)\*\* (.+(?:\n  .+)*)", re.MULTILINE)


def text_of(rules: Rules | None) -> str:
    """A game's rules in Markdown, or with None, those of deals."""
    if rules is None:
        return resources.files(__package__).joinpath("deal_rules.md").read_text("utf-8")
    if (folder := games.files_of(rules)) and (folder / "rules.md").is_file():
        return (folder / "rules.md").read_text("utf-8")
    return f"# {rules.title}\n\n{rules.summary}\n"


def clauses_in(text: str) -> dict[str, str]:
    return {clause: " ".join(words.split()) for clause, words in _CLAUSE.findall(text)}


def all_clauses() -> Iterator[tuple[str, str, str]]:
    """Each clause's game, id and text."""
    for name in (DEALS, *games.names()):
        text = text_of(None if name == DEALS else games.find(name))
        for clause, words in clauses_in(text).items():
            yield name, clause, words
