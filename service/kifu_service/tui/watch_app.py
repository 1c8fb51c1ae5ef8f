"""The screen of `kifu watch`."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from kifu_domain.kit import counted, plain
from kifu_domain.kit.options import DEADLINE
from kifu_replays.render.seats import coloured, paragraphs
from kifu_replays.render.styles import BAD
from kifu_replays.spans import Spans, cut, wrapped
from kifu_replays.viewer import Viewer, keys
from kifu_replays.viewer.dialogs import TextDialog
from kifu_replays.viewer.text_pane import TextPane
from kifu_service.tui.connection import GameConnection
from kifu_service.tui.status import player_list, status_sentence, status_word

PLAYERS_KEY = keys.Key("i", "who is at the table", {"i": "players"})


class WatchApp(Viewer):
    """The viewer on a live game. It shows each new step, unless the user has stepped back."""

    CSS = """
    #move-panel { height: 1; overflow: hidden hidden; }
    #alarm { dock: top; height: 2; overflow: hidden hidden; display: none; }
    """
    KEYS: ClassVar[Sequence[keys.Key]] = (PLAYERS_KEY, *keys.KEYS)
    HINTS: ClassVar[Sequence[tuple[str, str]]] = (
        ("←→", "step"),
        ("End", "live"),
        ("i", "players"),
        *(hint for hint in keys.HINTS if hint[0] not in ("←→", "Space")),
    )
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings([PLAYERS_KEY])

    def __init__(self, connection: GameConnection) -> None:
        super().__init__(connection.replay)
        self.connection = connection
        self.panel = TextPane(self.panel_lines, "move-panel")
        self.alarm = TextPane(self._alarm_lines, "alarm")

    def compose_extra(self) -> Iterable[Widget]:
        yield self.panel
        yield self.alarm

    def on_mount(self) -> None:
        self.connection.on_change = self.sync
        self.run_worker(self.connection.run())
        self._show_alarm()
        if self.connection.table.option(DEADLINE):
            self.set_interval(0.5, self._tick)

    def _tick(self) -> None:
        self._title_bar.redraw()
        self.panel.redraw()

    def sync(self) -> None:
        """Redraw, since the game has gone on or the connection has changed."""
        self._show_alarm()
        disclosed = self.connection.disclosed
        if disclosed and len(disclosed) == len(self.connection.replay):
            self.replay = disclosed
        if len(self.replay) == len(self.connection.replay):
            self.catch_up()

    def _show_alarm(self) -> None:
        if self.connection.tampered and not self.alarm.display:
            self.alarm.display = True
            self.bell()

    def _alarm_lines(self, width: int, height: int) -> list[Spans]:
        message = plain(self.connection.tampered.message) if self.connection.tampered else ""
        lines = [*wrapped(f"ALERT {message}", width)][:height]
        return [coloured(line, (), f"bold reverse {BAD}") for line in lines]

    def status(self) -> str:
        behind = self.position.last - self.step
        own = f"{counted(behind, 'step')} back" if behind else status_word(self.connection)
        return super().status() or own

    def shown(self) -> None:
        self.panel.redraw()

    def panel_lines(self, width: int, height: int) -> list[Spans]:
        text = f" {status_sentence(self.connection)}"
        return [cut(coloured(text, self.position.seats, self.status_style), width)]

    @property
    def status_style(self) -> str:
        return f"bold {BAD}" if self.connection.is_lost or self.connection.failure else ""

    def action_players(self) -> None:
        def draw(width: int, height: int) -> list[Spans]:
            texts = [*player_list(self.connection.table), status_sentence(self.connection)]
            texts += [plain(str(self.connection.tampered))] if self.connection.tampered else []
            return paragraphs(texts, width, self.position.seats)

        self.push_screen(TextDialog(f"Table {self.replay.game_id}", draw, "small"))
