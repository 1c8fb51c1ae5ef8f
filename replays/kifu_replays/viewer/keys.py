"""The viewer's keys. One table makes both the bindings and the help."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textual.binding import Binding, BindingType

from kifu_replays.render.drawing import Drawing
from kifu_replays.render.styles import DIM, STRONG
from kifu_replays.spans import Span, Spans, beside, wrapped


class Key(NamedTuple):
    """A line of the help, with the actions of its keys."""

    shown: str
    does: str
    actions: dict[str, str]


def _marked(letter: str, mark: str) -> Key:
    actions = {letter: f"marked('{mark}', True)", letter.upper(): f"marked('{mark}', False)"}
    return Key(f"{letter} {letter.upper()}", f"next, previous {mark}", actions)


KEYS = (
    Key("→ ←", "a step forward, back", {"right,l": "step(1)", "left,h": "step(-1)"}),
    Key("↓ ↑", "the same, skipping passes", {"down,j": "event(1)", "up,k": "event(-1)"}),
    Key(
        "] [", "ten steps", {"right_square_bracket": "step(10)", "left_square_bracket": "step(-10)"}
    ),
    Key("Home End", "the first step, the last", {"home": "first", "end,G": "last"}),
    Key("g", "go to a step, round, deal…", {"g": "go_to"}),
    _marked("r", "round"),
    _marked("t", "turn"),
    _marked("b", "battle"),
    _marked("d", "deal"),
    _marked("x", "betrayal"),
    Key("Space", "autoplay, or stop", {"space": "autoplay"}),
    Key("+ -", "faster, slower", {"plus,equals_sign": "speed(1)", "minus": "speed(-1)"}),
    Key("/", "search the story", {"slash": "search"}),
    Key("n N", "next, previous match", {"n": "again(1)", "N": "again(-1)"}),
    Key("c", "look at a card", {"c": "card"}),
    Key("v V", "next, previous eyes", {"v": "viewer(1)", "V": "viewer(-1)"}),
    Key("s", "the score over time", {"s": "scores"}),
    Key("%", "win chances and mistakes", {"percent_sign": "win_chances"}),
    Key("z", "zoom: board, story, deals", {"z": "zoom"}),
    Key("PgDn PgUp", "scroll what does not fit", {"pagedown": "page(1)", "pageup": "page(-1)"}),
    Key("?", "these keys", {"question_mark": "keys"}),
    Key("q", "quit", {"q": "quit"}),
)
HINTS = (
    ("←→", "step"),
    ("Space", "play"),
    ("g", "go to"),
    ("/", "search"),
    ("c", "card"),
    ("v", "eyes"),
    ("s", "score"),
    ("z", "zoom"),
    ("r", "round"),
    ("d", "deal"),
    ("x", "betrayal"),
    ("?", "keys"),
    ("q", "quit"),
)
_SIGNS = (
    "* changed by this step · ▶ waited for · (Card) bowed or used · ▒▒ face down · "
    "»Place« fought over · ✕ destroyed · R:Place held by the seat with that initial · "
    "✓ kept · ✗ broken · ○ open"
)
_MOUSE = "Click a line, a card or the timeline to go there."


def bindings(keys: Iterable[Key]) -> list[BindingType]:
    return [Binding(*pair, show=False) for key in keys for pair in key.actions.items()]


def help_lines(keys: Sequence[Key], drawing: Drawing, width: int) -> list[Spans]:
    lines = [[Span(f"{key.shown:>9} ", STRONG), Span(key.does)] for key in keys]
    if width >= 72:
        half = -(-len(lines) // 2)
        lines = beside([lines[:half], lines[half:]], width // 2, 0)
    legends = dict.fromkeys(row.legend for panel in drawing.panels for row in panel.rows)
    notes = [line for text in (_SIGNS, *legends, _MOUSE) for line in wrapped(text, width)]
    return [*lines, [], *([Span(line, DIM)] for line in notes)]
