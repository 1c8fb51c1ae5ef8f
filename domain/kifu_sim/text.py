"""A game as text, for a player that reads: the rules, the table, the news and the legal moves."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict

from kifu_catalog import rulebook
from kifu_domain import deals
from kifu_domain.kit import PHASE, RESULT, WAITING, Datum, Fact, Sight, counted, plain, spaced
from kifu_domain.prompt import Prompt, prompt_of

NEWS_STEPS = 30  # the latest steps, whose facts are told
_BLANKS = (None, "", ())


def describe(t: Sight, news: Iterable[Fact], *, rules: bool = True) -> str:
    """All that the viewer of a table needs for its next move, in Markdown."""
    seat = t.viewer
    prompt = prompt_of(t, seat) if seat in t.seats else None
    has_begun = t.value(PHASE) in ("playing", "finished")
    board = list(_fields(t.rules.view(t), "")) if has_begun else []
    story = [f"- {fact.story(t)}" for fact in news]
    asked = list(_question(prompt) if prompt else _status(t))
    sections = {
        f"{t.rules.title}, step {t.step}": list(_seats(t, has_begun)),
        "The table": board,
        "Cards": list(_cards(t, "\n".join([*board, *story, *asked]))),
        "Open offers and deals": list(_deals(t)),
        "What happened last": story,
        "Your move" if prompt else "Now": asked,
    }
    parts = [rulebook.text_of(t.rules).strip(), rulebook.text_of(None).strip()] if rules else []
    for title, lines in sections.items():
        if lines:
            parts.append("\n".join([f"# {title}", "", *map(plain, lines)]))
    return "\n\n".join(parts) + "\n"


def _seats(t: Sight, has_begun: bool) -> Iterator[str]:
    for seat in t.seats:
        you = " (you)" if seat == t.viewer else ""
        score = f", with {t.rules.scores(t)[seat]} {t.rules.score_name}" if has_begun else ""
        yield f"- Seat {seat} is {t.name(seat)}{you}{score}."


def _fields(datum: Datum, indent: str) -> Iterator[str]:
    """A line for each field. A list of large values has a line or a block for each."""
    for name, value in asdict(datum).items():
        if isinstance(value, tuple) and value and isinstance(value[0], Datum):
            yield f"{indent}- {spaced(name)}:"
            for item in value:
                if any(_is_a_list_of_values(part) for part in asdict(item).values()):
                    first, *rest = _fields(item, indent + "    ")
                    yield from (f"{indent}  {first.lstrip()}", *rest)
                else:
                    yield f"{indent}  - {_words(item)[1:-1]}"
        elif value not in _BLANKS:
            yield f"{indent}- {spaced(name)}: {_words(value)}"


def _is_a_list_of_values(value: Any) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Datum)


def _words(value: Any) -> str:
    if isinstance(value, Datum):
        fields = asdict(value).items()
        said = [f"{spaced(name)}: {_words(part)}" for name, part in fields if part not in _BLANKS]
        return f"({', '.join(said) or spaced(type(value).__name__)})"
    if isinstance(value, tuple):
        return f"[{'; '.join(map(_words, value))}]"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _cards(t: Sight, mentions: str) -> Iterator[str]:
    """The text of each card that is named elsewhere."""
    mentions = mentions.casefold()
    for name, text in t.rules.glossary(t.content).items():
        key = name.casefold()
        if key in mentions and re.search(rf"(?<!\w){re.escape(key)}(?!\w)", mentions):
            yield f"- {name}: {text}"


def _deals(t: Sight) -> Iterator[str]:
    dealings = deals.dealings(t, t.viewer)
    for offer in dealings.offers:
        yours = ", which you can accept or decline" if t.viewer in offer.awaiting else ""
        yield f"- Offer {offer.deal} from {t.name(offer.parties[0])}{yours}: {offer.text}"
    for deal in dealings.deals:
        yield f"- Deal {deal.deal}{'' if deal.secured_by is None else ', secured'}:"
        yield from (f"  - {term.text} ({term.verdict})" for term in deal.terms)


def _question(prompt: Prompt) -> Iterator[str]:
    yield from (prompt.text, "", "Answer with one of these labels:")
    warnings = deals.warnings(prompt)
    for move in prompt.moves:
        yield f"- {move.label(prompt.table)}"
        yield from (f"  - Warning: {warning}" for warning in warnings.get(move, ()))
    if limits := prompt.selection:
        span = f"{limits.least} to " if limits.least != limits.most else ""
        order = ", in order" if limits.ordered else ""
        need = f", that give {limits.need} or more" if limits.weights and limits.need else ""
        count = counted(limits.most, "item")
        yield from ("", f"Or with {span}{count} of these{order}{need}, with semicolons between:")
        yield from (f"- {limits.label(item)}" for item in limits.items)
        if limits.groups:
            yield from ("", "Of items that are about the same piece, choose one at most.")


def _status(t: Sight) -> Iterator[str]:
    if result := t.value(RESULT):
        winners = ", ".join(map(t.name, result.winners)) or "nobody"
        yield f"The game is over ({result.reason}), and was won by {winners}."
    elif t.over:
        yield "The game was aborted."
    for seat, (_, kind) in sorted(t[WAITING].items()):
        yield f"The game waits for {t.name(seat)} to {kind}."
