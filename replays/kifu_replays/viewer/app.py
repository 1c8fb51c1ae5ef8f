"""The viewer: a board, its story and its deals, at a step that keys move."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from textwrap import wrap
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.theme import Theme
from textual.timer import Timer
from textual.widget import Widget

from kifu.v1.analysis_pb2 import Analysis
from kifu_domain.kit import Weight
from kifu_replays.analysis.text import chances_at, notes_of
from kifu_replays.render.styles import ACCENT, STRONG
from kifu_replays.replay import Replay, viewers_of
from kifu_replays.spans import Span, Spans, span
from kifu_replays.story import Story
from kifu_replays.viewer import bars, keys, search
from kifu_replays.viewer.chart import chart_lines
from kifu_replays.viewer.dialogs import Picker, TextDialog
from kifu_replays.viewer.panes import Panes
from kifu_replays.viewer.position import Position
from kifu_replays.viewer.text_pane import TextPane

SPEEDS = (0.5, 1, 2, 4, 8, 16)  # events a second
_THEME = Theme(
    "kifu",
    primary=ACCENT,
    accent=ACCENT,
    foreground="#e4e6eb",
    background="#14171d",
    surface="#1b1f27",
    panel="#262b36",
)


class Viewer(App[None]):
    """The app that shows a replay, which may grow: after `replay.add(…)`, call `catch_up()`.

    A subclass adds keys through `KEYS`, `HINTS` and `BINDINGS`, widgets through `compose_extra`,
    and words in the title bar through `status`. `shown` is called after each redraw.
    """

    CSS_PATH = Path(__file__).with_name("viewer.tcss")
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]  # noqa: RUF012
    KEYS: ClassVar[Sequence[keys.Key]] = keys.KEYS
    HINTS: ClassVar[Sequence[tuple[str, str]]] = keys.HINTS
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.KEYS)

    def __init__(
        self, replay: Replay, step: int | None = None, analysis: Analysis | None = None
    ) -> None:
        """Opens at a step, or by default at the last, from where it follows a growing replay."""
        super().__init__()
        self.replay, self._analysis = replay, analysis
        self.title = replay.rules.title
        self.animation_level = "none"
        self._stories = {replay.viewer: Story(replay)}
        glossary = replay.rules.glossary(replay.table.content)
        step = len(replay) - 1 if step is None else step
        replay.check(step)
        self.position = Position(self._stories[replay.viewer], step, glossary)
        self._searched = self._notice = ""
        self._speed = SPEEDS.index(2)
        self._autoplay: Timer | None = None
        self.panes = Panes(lambda: self.position)
        self._title_bar = TextPane(self._title_lines, "title")
        self._timeline = TextPane(lambda w, _: [bars.timeline(self.position, w)], "timeline")
        self._hints = TextPane(self._hint_lines, "hints")

    # For subclasses

    @property
    def step(self) -> int:
        return self.position.step

    @property
    def following(self) -> bool:
        """Whether the last step is shown, so that new ones will be."""
        return self.step == self.position.last

    def catch_up(self) -> None:
        """Take in the steps added to `replay`. A user who has stepped back stays where they are."""
        following = self.following
        story = self._story_of(self.position.story.replay.viewer)
        self._show(story, len(story.told) - 1 if following else self.step)

    def go(self, step: int | None) -> None:
        """Show a step, or the nearest that there is."""
        if step is not None:
            self._notice = ""
            self._show(self.position.story, max(0, min(self.position.last, step)))

    def say(self, notice: str) -> None:
        """Put a sentence in place of the hints, until the user goes to another step."""
        self._notice = notice
        self._hints.redraw()

    def compose_extra(self) -> Iterable[Widget]:
        """Widgets to lay between the panes and the timeline."""
        return ()

    def status(self) -> str:
        """A word or two for the title bar."""
        return f"playing ×{SPEEDS[self._speed]:g}" if self._autoplay else ""

    def shown(self) -> None:
        """Called whenever `position` has been drawn."""

    # Drawing

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield self.panes
        yield from self.compose_extra()
        yield self._timeline
        yield self._hints

    def on_mount(self) -> None:
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.redraw()

    def redraw(self) -> None:
        for part in (self._title_bar, self.panes, self._timeline, self._hints):
            part.redraw()
        if isinstance(self.screen, TextDialog):
            self.screen.pane.redraw()
        self.shown()

    def _show(self, story: Story, step: int) -> None:
        if (story, step) != (self.position.story, self.step):
            self.position = Position(story, step, self.position.glossary)
            self.panes.deals.scroll_y = 0
        if self.is_running and self.screen_stack:
            self.redraw()

    def _story_of(self, viewer: int) -> Story:
        steps = self.replay.encoded_steps
        if viewer not in self._stories:
            self._stories[viewer] = Story(Replay(self.replay.game_id, steps, viewer))
        story = self._stories[viewer]
        for step in steps[len(story.replay) :]:
            story.replay.add(step)
        story.catch_up()
        return story

    def _title_lines(self, width: int, height: int) -> list[Spans]:
        return [bars.title_bar(self.position, self.status(), width)]

    def _hint_lines(self, width: int, height: int) -> list[Spans]:
        if self._notice:
            return [[span(f" {self._notice}", STRONG)]]
        return [bars.hint_bar(self.HINTS, width)]

    # Moving

    def action_step(self, by: int) -> None:
        self.go(self.step + by)

    def action_event(self, way: int) -> None:
        told, step = self.position.story.told, self.step + way
        while 0 < step < len(told) - 1 and all(ln.weight is Weight.DETAIL for ln in told[step]):
            step += way
        self.go(step)

    def action_first(self) -> None:
        self.go(0)

    def action_last(self) -> None:
        self.go(self.position.last)

    def action_marked(self, mark: str, forward: bool) -> None:
        step = self.position.story.marked(mark, self.step, forward)
        if step is None:
            self.say(f"There is no {'later' if forward else 'earlier'} {mark}.")
        self.go(step)

    def action_go_to(self) -> None:
        hint = 'A step\'s number, or "round 3", "battle", "deal", "betrayal"'
        find = partial(search.destinations, self.position.story)
        self.push_screen(Picker("Go to", hint, find), self.go)

    def action_search(self) -> None:
        picker = Picker("Search the story", "Words to find", partial(search.matches, self.position))

        def picked(step: int | None) -> None:
            self._searched = picker.typed.strip() or self._searched
            self.go(step)

        self.push_screen(picker, picked)

    def action_again(self, way: int) -> None:
        if not self._searched:
            self.action_search()
            return
        story = self.position.story
        steps = range(self.step + way, len(story.told) if way > 0 else -1, way)
        step = next((step for step in steps if story.line_with(step, self._searched)), None)
        if step is None:
            self.say(f"No {'later' if way > 0 else 'earlier'} line has: {self._searched}")
        self.go(step)

    def action_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None
        else:
            self._autoplay = self.set_interval(1 / SPEEDS[self._speed], self._play_on)
            self.go(0 if self.following and self.position.table.over else self.step)
        self._title_bar.redraw()

    def _play_on(self) -> None:
        self.action_event(1)
        if self.following and self._autoplay:
            self.action_autoplay()

    def action_speed(self, by: int) -> None:
        self._speed = max(0, min(len(SPEEDS) - 1, self._speed + by))
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = self.set_interval(1 / SPEEDS[self._speed], self._play_on)
        self.say(f"Autoplay shows {SPEEDS[self._speed]:g} a second.")

    def on_text_pane_clicked(self, message: TextPane.Clicked) -> None:
        if isinstance(message.target, int):
            self.go(message.target)
        elif message.target in self.position.glossary:
            self.action_card(message.target)

    # Looking

    def action_viewer(self, way: int) -> None:
        viewers, now = viewers_of(self.replay.encoded_steps), self.position.story.replay.viewer
        self._notice = "This record holds only the public's view." if len(viewers) == 1 else ""
        self._show(self._story_of(viewers[(viewers.index(now) + way) % len(viewers)]), self.step)

    def action_card(self, name: str = "") -> None:
        if not self.position.glossary:
            self.say("This game has no card texts.")
            return
        find = partial(search.cards, self.position)
        self.push_screen(Picker("Cards", "A card's name, or words of its text", find, name))

    def action_scores(self) -> None:
        title = f"{self.replay.rules.score_name.capitalize()} over time"
        self.push_screen(
            TextDialog(title, partial(chart_lines, self.position, self.position.story.scores))
        )

    def action_win_chances(self) -> None:
        if (analysis := self._analysis) is None:
            self.say("Win chances need a finished game, opened with kifu replay --analyze.")
            return
        every = chances_at(analysis, len(self.replay))
        percents = [[round(100 * chance) for chance in chances] for chances in every]
        notes = [f"Step {at}, {kind}: {text}" for at, kind, text in notes_of(analysis)]

        def lines(width: int, height: int) -> list[Spans]:
            told = (wrap(text, width) for text in (*analysis.skipped, analysis.caveat, *notes))
            chart = chart_lines(self.position, percents, width, max(8, height * 2 // 3))
            return [*chart, *([Span(line)] for wrapped in told for line in wrapped)]

        self.push_screen(TextDialog("Chance to win, in percent", lines))

    def action_keys(self) -> None:
        def lines(width: int, height: int) -> list[Spans]:
            return keys.help_lines(self.KEYS, self.position.drawing, width)

        self.push_screen(TextDialog("Keys", lines, "small"))

    def action_zoom(self) -> None:
        self.panes.zoom()

    def action_page(self, way: int) -> None:
        self.panes.page(way)
