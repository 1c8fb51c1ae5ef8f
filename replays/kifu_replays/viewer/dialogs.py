"""The viewer's dialogs: text to read, and a list to pick from by typing."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from kifu_domain.kit import plain
from kifu_replays.render.styles import DIM
from kifu_replays.spans import Spans
from kifu_replays.viewer.text_pane import TextPane

T = TypeVar("T")
MOST_CHOICES = 200


class TextDialog(ModalScreen[None]):
    """A dialog of lines to read. The arrows still step, to move along the score chart."""

    DEFAULT_CSS = """
    TextDialog { align: center middle; background: $background 70%; }
    TextDialog TextPane {
        width: 100%; max-width: 130; height: 100%; max-height: 34;
        border: round $accent; padding: 0 1; background: $surface;
    }
    TextDialog.small TextPane { max-width: 80; max-height: 24; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,enter,question_mark,s", "dismiss"),
        Binding("left", "app.step(-1)"),
        Binding("right", "app.step(1)"),
        Binding("up,pageup", "scroll(-1)"),
        Binding("down,pagedown", "scroll(1)"),
    ]

    def __init__(
        self, title: str, draw: Callable[[int, int], list[Spans]], classes: str = ""
    ) -> None:
        super().__init__(classes=classes)
        self.pane = TextPane(draw)
        self.pane.border_title, self.pane.border_subtitle = Text(title), "Esc closes"

    def compose(self) -> ComposeResult:
        yield self.pane

    def action_scroll(self, pages: int) -> None:
        self.pane.scroll_relative(y=pages * (self.pane.size.height // 2), animate=False)


class Choice(NamedTuple, Generic[T]):
    """An entry of a `Picker`."""

    label: str
    value: T
    detail: str = ""  # shown under the list while the choice is highlighted


def matching(choices: Iterable[Choice[T]], words: str) -> Iterable[Choice[T]]:
    """The choices whose labels hold all the words."""
    wanted = words.casefold().split()
    return (each for each in choices if all(word in each.label.casefold() for word in wanted))


class Picker(ModalScreen[T | None]):
    """A dialog that lists `find(what was typed)`, and gives the value picked or None."""

    DEFAULT_CSS = """
    Picker { align: center middle; background: $background 70%; }
    Picker > Vertical {
        width: 100%; max-width: 100; height: 100%; max-height: 26;
        border: round $accent; padding: 0 1; background: $surface;
    }
    Picker OptionList {
        height: 1fr; max-height: 100%; background: $surface; scrollbar-size: 1 1;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    Picker OptionList > .option-list--option-highlighted { text-style: bold reverse; }
    Picker #detail { height: 6; border-top: solid $panel-lighten-2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-10)"),
        Binding("pagedown", "move(10)"),
    ]

    def __init__(
        self, title: str, hint: str, find: Callable[[str], Iterable[Choice[T]]], typed: str = ""
    ) -> None:
        super().__init__()
        self._heading, self._find = title, find
        self.choices: Sequence[Choice[T]] = ()
        self._input = Input(typed, placeholder=hint, compact=True, max_length=200)
        self._list = OptionList(compact=True, markup=False)
        self._list.can_focus = False
        self._detail = Static(id="detail", markup=False)

    @property
    def typed(self) -> str:
        return self._input.value

    def compose(self) -> ComposeResult:
        box = Vertical(self._input, self._list, self._detail)
        box.border_title, box.border_subtitle = Text(self._heading), "↑↓ choose · Enter · Esc"
        yield box

    def on_mount(self) -> None:
        self._fill()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._fill()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if self._list.highlighted is not None:
            self.dismiss(self.choices[self._list.highlighted].value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.dismiss(self.choices[event.option_index].value)

    def action_move(self, by: int) -> None:
        if self._list.highlighted is not None:
            self._highlight(max(0, min(len(self.choices) - 1, self._list.highlighted + by)))

    def _fill(self) -> None:
        self.choices = list(islice(self._find(self.typed), MOST_CHOICES))
        self._list.set_options(Text(plain(choice.label)) for choice in self.choices)
        if self.choices:
            self._highlight(0)
        else:
            self._detail.update(Text("Nothing matches." if self.typed.strip() else "", DIM))

    def _highlight(self, at: int) -> None:
        self._list.highlighted = at
        detail = self.choices[at].detail or self.choices[at].label
        self._detail.update(Text("\n".join(map(plain, detail.split("\n")))))
