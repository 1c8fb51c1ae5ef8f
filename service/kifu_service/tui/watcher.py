"""The viewer, following a live game."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from kifu_domain.kit import counted
from kifu_domain.kit.options import DEADLINE
from kifu_replays.render.drawing.spans import Spans, cut, wrapped
from kifu_replays.viewer import Viewer, keys
from kifu_replays.viewer.dialogs import Page
from kifu_replays.viewer.prose import BAD, coloured
from kifu_replays.viewer.sheet import Sheet
from kifu_service.tui.connection import Link
from kifu_service.tui.situation import roll_call, situation, state

WHO = keys.Key("i", "who is at the table", {"i": "roll_call"})


class Watcher(Viewer):
    """Shows each step as it comes, unless the user has stepped back. End returns to the game."""

    CSS = "#desk { height: 1; overflow: hidden hidden; }"
    KEYS: ClassVar[Sequence[keys.Key]] = (WHO, *keys.KEYS)
    HINTS: ClassVar[Sequence[tuple[str, str]]] = (
        ("←→", "step"),
        ("End", "live"),
        ("i", "players"),
        *(hint for hint in keys.HINTS if hint[0] not in ("←→", "Space")),
    )
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings([WHO])

    def __init__(self, link: Link) -> None:
        super().__init__(link.replay)
        self.link = link
        self.desk = Sheet(self.desk_lines, "desk")

    def compose_extra(self) -> Iterable[Widget]:
        yield self.desk

    def on_mount(self) -> None:
        self.link.on_news = self.hear
        self.run_worker(self.link.keep_up())
        if self.link.table.option(DEADLINE):
            self.set_interval(0.5, self._tick)

    def _tick(self) -> None:
        self._title_bar.redraw()
        self.desk.redraw()

    def hear(self) -> None:
        """The game has gone on, or the connection has changed."""
        disclosed = self.link.disclosed
        if disclosed and len(disclosed) == len(self.link.replay):
            self.replay = disclosed
        if len(self.replay) == len(self.link.replay):
            self.catch_up()

    def status(self) -> str:
        behind = self.position.last - self.step
        return super().status() or (
            f"{counted(behind, 'step')} back" if behind else state(self.link)
        )

    def shown(self) -> None:
        self.desk.redraw()

    def desk_lines(self, width: int, height: int) -> list[Spans]:
        return [cut(self.situation_line(f" {situation(self.link)}"), width)]

    def situation_line(self, text: str) -> Spans:
        is_amiss = self.link.is_lost or self.link.failure
        return coloured(text, self.position.seats, f"bold {BAD}" if is_amiss else "")

    def action_roll_call(self) -> None:
        def draw(width: int, height: int) -> list[Spans]:
            texts = [*roll_call(self.link.table), situation(self.link)]
            lines = (line for text in texts for line in wrapped(text, width))
            return [coloured(line, self.position.seats, "") for line in lines]

        self.push_screen(Page(f"Table {self.replay.game_id}", draw, "small"))
