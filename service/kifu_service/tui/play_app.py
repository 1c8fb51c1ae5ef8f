"""The screen of `kifu play`."""

import time
from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from kifu.addresses import web_link
from kifu.errors import KifuError
from kifu_domain.engine.before_play import Leave
from kifu_domain.kit import Action
from kifu_domain.kit.common import BOTS, PAUSED
from kifu_domain.prompt import prompt_of
from kifu_replays.render.seats import paragraphs
from kifu_replays.render.styles import DIM
from kifu_replays.spans import Spans
from kifu_replays.viewer.dialogs import Choice, Picker, TextDialog, matching
from kifu_replays.viewer.keys import Key, bindings
from kifu_replays.viewer.text_pane import TextPane
from kifu_service.tui import forms, keys, menus, move_panel, news
from kifu_service.tui.connection import GameConnection
from kifu_service.tui.dialogs import FormDialog, MenuDialog, typed_character
from kifu_service.tui.forms import Form
from kifu_service.tui.layout import Heights, ScreenLayout, show_seat
from kifu_service.tui.menus import Answer, Entry, Invite, Menu
from kifu_service.tui.move_chooser import MoveChooser
from kifu_service.tui.notices import Notices
from kifu_service.tui.order_menus import with_order_entries
from kifu_service.tui.status import clock, status_sentence
from kifu_service.tui.table_menus import with_table_entries
from kifu_service.tui.watch_app import WatchApp

_BELL_SECONDS = 10  # a turn that comes after so long a wait rings the bell


class PlayApp(WatchApp):
    """The live viewer for a seat, with a panel to move from and keys for talk and deals."""

    KEYS: ClassVar[Sequence[Key]] = keys.KEYS
    HINTS: ClassVar[Sequence[tuple[str, str]]] = keys.HINTS
    BINDINGS: ClassVar[list[BindingType]] = bindings(keys.PLAYING)

    def __init__(self, connection: GameConnection, web_url: str = "") -> None:
        super().__init__(connection)
        self._web_url = web_url
        self.seat = connection.replay.viewer
        self.chooser: MoveChooser | None = None
        self.sending: list[Action | Answer] = []
        self._drafts: dict[str, str] = {}  # by the title of their form
        self._moved = self._read = 0  # the steps of the last move, and of the last news read
        self._notices = Notices(connection.replay, news.last_move(connection.replay))
        self._busy_at = time.monotonic()
        self._screen_layout = ScreenLayout()
        self._heights: Heights | None = None
        self._update_prompt()

    # Following

    def sync(self) -> None:
        was_asked = self.chooser is not None
        self._update_prompt()
        if self.chooser and not was_asked and time.monotonic() - self._busy_at > _BELL_SECONDS:
            self.bell()
        super().sync()
        if self.chooser and not self.chooser.is_touched and self.following:
            self.call_after_refresh(
                show_seat, self.panes.board, self.connection.table.name(self.seat)
            )
        if isinstance(self.screen, FormDialog):
            self.screen.pane.redraw()

    def _update_prompt(self) -> None:
        t, seat = self.connection.table, self.seat
        is_own = not (
            t.value(PAUSED) or t[BOTS][seat] or t.resigned(seat) or self.connection.failure
        )
        prompt = prompt_of(t, seat) if is_own else None
        self.chooser = MoveChooser(prompt, self.chooser) if prompt else None
        self._moved = news.last_move(self.connection.replay)

    # Drawing

    def on_resize(self) -> None:
        self.call_later(self.sync)

    def redraw(self) -> None:
        """At the live end, the board marks all that has changed since the seat's last move."""
        if self.following:
            self.position.since = self._moved - 1 if self._moved else self.step
        self._update_heights()
        super().redraw()

    def _update_heights(self) -> bool:
        """Resize the parts of the screen, and return whether any has changed."""
        heights = self._screen_layout.heights(*self.size, self.position, self._shown_chooser)
        if heights == self._heights:
            return False
        self._heights = heights
        self.panel.styles.height, self.panes.story_lines = heights.panel, heights.story
        self.query_one("#timeline").display = heights.timeline
        return True

    def status(self) -> str:
        """Whose move it is and its clock, since a dialog can cover the move panel."""
        if self._shown_chooser is None:
            return super().status()
        left = self.connection.seconds_left(self.seat)
        return "your move" if left is None else f"{clock(left)} left"

    def panel_lines(self, width: int, height: int) -> list[Spans]:
        connection, seats, t = self.connection, self.position.seats, self.connection.table
        name, left = t.name(self.seat), connection.seconds_left(self.seat)
        unread = max(self._moved, self._read) + 1
        unseen = [("u", text) for text in self._notices.unseen(t)]
        found = [*dict.fromkeys([*unseen, *news.alerts(connection.replay, t, unread)])]
        least = min(len(found), 2 if unseen and height > 4 else 1)
        if chooser := self._shown_chooser:
            title = "Your move" if left is None else f"Your move ({clock(left)})"
            alerts = move_panel.alert_lines(found, seats, width, max(least, height // 4))
            glossary = self.position.glossary
            return move_panel.chooser_lines(chooser, title, alerts, glossary, seats, width, height)
        lines = [move_panel.rule(f"You are {name}", "", width)]
        lines += move_panel.paragraph(
            status_sentence(connection), width, 2, seats, self.status_style
        )
        lines += move_panel.paragraph(self._advice(), width, 2, (), DIM)
        lines = lines[: height - least]
        return lines + move_panel.alert_lines(found, seats, width, height - len(lines))

    def _advice(self) -> str:
        if self.sending:
            return "What you did will be sent then." if self.connection.is_lost else "Sending…"
        if not self.following:
            return "You are looking at an earlier step. Enter or End returns to the game."
        if self.connection.table.over:
            secrets = ", v shows the others' secrets" if self.replay.viewer != self.seat else ""
            return f"← goes back through the game{secrets}, and q leaves."
        return news.advice(self.connection.table)

    # Moving

    @property
    def _is_answering(self) -> bool:
        return any(isinstance(action, Answer) for action in self.sending)

    @property
    def _shown_chooser(self) -> MoveChooser | None:
        """The chooser, while the move panel shows it."""
        is_shown = self.following and not (self.connection.is_lost or self._is_answering)
        return self.chooser if is_shown else None

    def action_cursor(self, by: int) -> None:
        if chooser := self._shown_chooser:
            chooser.point_at(chooser.cursor + by)
            self._chosen()
        elif not self.following or self.connection.table.over:
            self.action_event(by)

    def action_digit(self, digit: str) -> None:
        if chooser := self._shown_chooser:
            chooser.type_digit(digit)
            self._chosen()

    def action_tick(self) -> None:
        if chooser := self._shown_chooser:
            self._chosen(chooser.tick())
        elif not self.following or self.connection.table.over:
            self.action_autoplay()

    def action_play(self) -> None:
        chooser = self._shown_chooser
        if chooser is None:
            self.action_last()
        elif (move := chooser.move) is None:
            self.action_tick()
        elif fault := chooser.fault(move):
            self.say(fault)
        elif cautions := chooser.cautions(move):
            texts = [f"{move.label(chooser.prompt.table)}.", *(f"✗ {each}" for each in cautions)]
            title = "Break your promise?" if any(c.breaks for c in cautions) else "Pass it up?"
            answer = Answer(move, chooser.prompt.id)
            self.do(menus.confirmation(title, texts, "Play it anyway", answer))
        else:
            self.do(Answer(move, chooser.prompt.id))

    def action_find_move(self) -> None:
        chooser, glossary = self._shown_chooser, self.position.glossary
        if chooser is None:
            self.say("You have no move to make now.")
            return

        def find(typed: str) -> Iterable[Choice[int]]:
            return matching(move_panel.choices(chooser, glossary), typed)

        def picked(at: int | None) -> None:
            if at is not None and self.chooser and chooser.rows[at] in self.chooser.rows:
                self.chooser.point_at(self.chooser.rows.index(chooser.rows[at]))
                self._chosen()

        self.push_screen(Picker("Find a move", "Words of the move", find), picked)

    def action_card(self, name: str = "") -> None:
        if not name and (chooser := self._shown_chooser):
            name = next(iter(move_panel.cards_in(chooser.row.label, self.position.glossary)), "")
        super().action_card(name)

    def on_text_pane_clicked(self, message: TextPane.Clicked) -> None:
        """A click points at a row, and a second one plays or ticks it."""
        if not (isinstance(message.target, str) and message.target.startswith(move_panel.ROW)):
            return
        message.prevent_default()
        if chooser := self._shown_chooser:
            at = int(message.target.removeprefix(move_panel.ROW))
            is_again = at == chooser.cursor and chooser.is_touched
            chooser.point_at(at)
            self._chosen()
            if chooser.row.move is None:
                self.action_tick()
            elif is_again:
                self.action_play()

    def _chosen(self, notice: str = "") -> None:
        self.say(notice)
        if self._update_heights():
            self.panes.redraw()
        self.panel.redraw()

    # Talking and dealing

    def on_key(self, event: events.Key) -> None:
        """What is typed while a form is still opening belongs to it, like a first "to red:"."""
        if isinstance(self.screen, FormDialog) and (character := typed_character(event)):
            self.screen.append(character)

    def action_talk(self) -> None:
        self.do(forms.talk())

    def action_offer(self) -> None:
        self._deal(forms.offer())

    def action_offers(self) -> None:
        self._notices.see_open_offers(self.connection.table)
        self._deal(menus.offers(self.connection.table))

    def action_promises(self) -> None:
        self._deal(menus.promises(self.connection.table))

    def action_menu(self) -> None:
        history = self._story_of(self.seat).deals
        t = self.connection.table
        self.do(
            with_table_entries(with_order_entries(menus.main_menu(t, history, self.step), t), t)
        )

    def action_news(self) -> None:
        self._read, since = self.connection.table.step, self._moved
        title = "Since your last move" if since else "The game so far"
        notices = self._notices.see_all(self.connection.table)

        def draw(width: int, height: int) -> list[Spans]:
            first = paragraphs(notices, width, self.position.seats)
            return [*first, *([[]] if first else []), *news.news_lines(self.position, since, width)]

        self.push_screen(TextDialog(title, draw))
        self.panel.redraw()

    def _deal(self, target: Form | Menu) -> None:
        if refusal := menus.no_deals(self.connection.table):
            self.say(refusal)
        else:
            self.do(target)

    def do(self, target: Action | Answer | Invite | Form | Menu | menus.LazyMenu | None) -> None:
        """Open a menu or a form, or send what one led to."""
        self.say("")
        if isinstance(target, menus.LazyMenu):
            target = target.make()
        if isinstance(target, Form):
            self._open_form(target)
        elif isinstance(target, Menu) and target.entries:
            self.push_screen(MenuDialog(target, self.position.seats), self._picked)
        elif isinstance(target, Menu):
            self.say(" ".join(target.texts))
        elif isinstance(target, Invite | Leave):
            self.run_worker(self._change_seat(target))
        elif target is not None:
            self._send(target)

    async def _change_seat(self, change: Invite | Leave) -> None:
        try:
            if isinstance(change, Leave):
                await self.connection.leave()
                self.exit()
                return
            invitation = await self.connection.invite(change.takeover)
        except KifuError as error:
            self.say(f"✗ {error}")
            return
        if self._web_url:
            invitation = web_link(self._web_url, invitation)
        self.copy_to_clipboard(invitation)
        where = "in a browser or with" if self._web_url else "with"
        about = (
            f"It is on your clipboard, if the terminal allows. It works once, {where}: kifu join"
        )

        def draw(width: int, height: int) -> list[Spans]:
            return paragraphs([invitation, about], width, self.position.seats)

        self.push_screen(TextDialog("Your invitation", draw))

    def _picked(self, entry: Entry | None) -> None:
        self.do(entry.leads_to if entry else None)

    def _open_form(self, form: Form) -> None:
        """Open a form. What was typed is kept until the server has accepted it."""
        dialog = FormDialog(form, lambda: self.connection.table, self._drafts.get(form.title, ""))

        def closed(action: Action | None) -> None:
            self._drafts[form.title] = dialog.typed
            if action is not None:
                self._send(action, form.title)

        self.push_screen(dialog, closed)

    def _send(self, action: Action | Answer, draft: str = "") -> None:
        typed = self._drafts.pop(draft, "")

        async def deliver() -> None:
            try:
                await (
                    self.connection.act(*action)
                    if isinstance(action, Answer)
                    else self.connection.act(action)
                )
            except KifuError as error:
                self._drafts.setdefault(draft, typed)
                self.say(f"✗ {error}")
            finally:
                self.sending.remove(action)
                self._busy_at = time.monotonic()
            self._title_bar.redraw()
            self._chosen(self._notice)

        self.sending.append(action)
        self.panel.redraw()
        self.run_worker(deliver())
