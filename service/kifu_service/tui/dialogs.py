"""A player's dialogs: a menu to choose from, and a form to type in."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from kifu_domain.deals import Misread
from kifu_domain.deals.limits import MAX_TYPED
from kifu_domain.kit import Action, Refusal, Sight, plain
from kifu_replays.render.seats import SeatStyle, paragraphs, seats_of
from kifu_replays.render.styles import BAD, DIM, FAINT, GOOD, STRONG
from kifu_replays.spans import Span, Spans, cut, span, wrapped
from kifu_replays.viewer.text_pane import TextPane
from kifu_service.tui.forms import Form, ParsedInput
from kifu_service.tui.menus import Entry, Menu

# They lie at the foot of the screen and dim nothing, since the board is what a deal is about.
_CSS = """
{name} {{ align: center bottom; background: transparent; }}
{name} > Vertical {{
    width: 100%; max-width: 110; height: auto; max-height: 100%;
    border: round $accent; padding: 0 1; background: $surface;
}}
{name} TextPane {{ height: 1; }}
"""


def typed_character(key: events.Key) -> str:
    """What a key adds to a text. Textual leaves out joiners, direction marks and wide spaces."""
    character = key.character or ""
    return character if plain(character) == character else ""


class LineInput(Input):
    """A line to type in, which takes the ordinary text of every script."""

    def on_key(self, event: events.Key) -> None:
        if not event.is_printable and (character := typed_character(event)):
            event.stop()
            self.replace(character, *self.selection)


def _box(title: str, keys: str, *parts: TextPane | Input) -> Vertical:
    box = Vertical(*parts)
    box.border_title, box.border_subtitle = Text(plain(title)), keys
    return box


class MenuDialog(ModalScreen[Entry | None]):
    """A dialog that shows a `Menu`. A digit or Enter chooses."""

    DEFAULT_CSS = _CSS.format(name="MenuDialog")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "dismiss"),
        Binding("up,k", "move(-1)"),
        Binding("down,j", "move(1)"),
        Binding("enter", "choose"),
        *(Binding(str(digit), f"choose({digit - 1})") for digit in range(1, 10)),
    ]

    def __init__(self, menu: Menu, seats: Sequence[SeatStyle]) -> None:
        super().__init__()
        self.menu, self._seats, self._cursor = menu, seats, 0
        self.pane = TextPane(self._lines)

    def compose(self) -> ComposeResult:
        yield _box(self.menu.title, "↑↓ Enter, or a number · Esc", self.pane)

    def action_move(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self.menu.entries)
        self.pane.redraw()

    def action_choose(self, at: int | None = None) -> None:
        at = self._cursor if at is None else at
        if at < len(self.menu.entries):
            self.dismiss(self.menu.entries[at])

    def on_text_pane_clicked(self, message: TextPane.Clicked) -> None:
        message.stop()
        self.action_choose(int(message.target))

    def _lines(self, width: int, height: int) -> list[Spans]:
        width, most = self.pane.content_size.width, self.app.size.height - 2
        lines = paragraphs(self.menu.texts, width, self._seats)
        lines += [[]] if lines else []
        room = max(3, min(most - len(lines) - 1, 14))
        first = self._cursor // room * room
        for at, entry in list(enumerate(self.menu.entries))[first : first + room]:
            here = at == self._cursor
            gutter = Span(f"{'▶' if here else ' '}{at + 1:>2} ", STRONG if here else FAINT, at)
            label = span(entry.label, "bold reverse" if here else "", at)
            lines.append(cut([gutter, label], width))
        if (more := len(self.menu.entries) - first - room) > 0:
            lines.append([span(f"    ↓ {more} more", FAINT)])
        self.pane.styles.height = max(height, min(most, len(lines)))
        return lines


class FormDialog(ModalScreen[Action | None]):
    """A dialog for a `Form`: a line to type, what it would do or what is wrong, and examples."""

    DEFAULT_CSS = _CSS.format(name="FormDialog")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("up", "example(-1)"),
        Binding("down,tab", "example(1)"),
    ]

    def __init__(self, form: Form, table: Callable[[], Sight], typed: str = "") -> None:
        super().__init__()
        self.form, self._table = form, table
        self._examples, self._example = form.examples(table()), -1
        self._input = LineInput(
            typed or form.opening,
            form.hint,
            compact=True,
            max_length=MAX_TYPED,
            select_on_focus=False,
        )
        self.pane = TextPane(self._lines)

    @property
    def typed(self) -> str:
        return self._input.value

    def compose(self) -> ComposeResult:
        keys = f"{'↑↓ examples · ' if self._examples else ''}Enter sends · Esc"
        yield _box(self.form.title, keys, self._input, self.pane)

    def on_screen_resume(self, _: events.ScreenResume) -> None:
        self._input.cursor_position = len(self.typed)

    def append(self, text: str) -> None:
        self._input.value += text
        self._input.cursor_position = len(self.typed)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.pane.redraw()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if isinstance(parsed := self._parse(), ParsedInput):
            self.dismiss(parsed.action)
        else:
            self.app.bell()

    def action_example(self, by: int) -> None:
        if self._examples:
            self._example = (max(self._example, -by) + by) % len(self._examples)
            if by < 0 and self.typed not in self._examples:
                self._example = len(self._examples) - 1
            self._input.value = self._examples[self._example]
            self._input.cursor_position = len(self.typed)

    def _parse(self) -> ParsedInput | Refusal:
        try:
            return self.form.read(self._table(), self.typed)
        except Refusal as refusal:
            return refusal

    def _lines(self, width: int, height: int) -> list[Spans]:
        width = self.pane.content_size.width
        is_blank = not self.typed.strip()
        lines = paragraphs(self.form.preface, width, ()) if is_blank else self._feedback(width)
        lines += [[]] * ((4 if self.form.preface else 2) - len(lines))
        most = self.app.size.height - 3
        examples = self._examples[: max(0, min(most, 13) - len(lines) - 1)]
        lines += [[Span("─ Examples ".ljust(width, "─"), FAINT)]] if examples else []
        for text in examples:
            here = text == self.typed
            lines.append(cut([Span("▶ " if here else "  ", STRONG), span(text, DIM)], width))
        self.pane.styles.height = max(height, min(most, len(lines)))
        return lines

    def _feedback(self, width: int) -> list[Spans]:
        parsed = self._parse()
        if isinstance(parsed, ParsedInput):
            lines = paragraphs(parsed.meaning, width - 2, seats_of(self._table()))
            return [[Span("  " if at else "✓ ", GOOD), *line] for at, line in enumerate(lines)]
        is_unfinished = isinstance(parsed, Misread) and not parsed.text[parsed.start :].strip()
        sign, style = ("… ", DIM) if is_unfinished else ("✗ ", BAD)
        said = enumerate(wrapped(str(parsed), width - 2))
        lines = [[Span("  " if at else sign, style), Span(text, style)] for at, text in said]
        return _pointer(parsed, width, style) + lines if isinstance(parsed, Misread) else lines


def _pointer(misread: Misread, width: int, style: str) -> list[Spans]:
    """Carets under the words at fault. A line that has scrolled is shown again around them."""
    text, start = misread.text, misread.start
    first = 0 if cell_len(text) < width else max(0, start - width // 2)
    before, fault = plain(text[first:start]), plain(text[start : misread.end])
    carets = cut([Span(" " * cell_len(before) + "^" * max(1, cell_len(fault)), style)], width)
    return [carets] if cell_len(text) < width else [cut([span(text[first:], DIM)], width), carets]
