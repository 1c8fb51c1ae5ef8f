"""The viewer with a seat in it: a desk to move from, and keys for talk and deals."""

import time
from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from kifu.errors import KifuError
from kifu_domain.kit import Action
from kifu_domain.kit.common import BOTS, PAUSED
from kifu_domain.prompt import prompt_of
from kifu_replays.render.drawing.spans import DIM, Spans
from kifu_replays.viewer.dialogs import Choice, Page, Picker, matching
from kifu_replays.viewer.keys import Key, bindings
from kifu_replays.viewer.prose import BAD
from kifu_replays.viewer.sheet import Sheet
from kifu_service.tui import forms, keys, menus, move_panel, news
from kifu_service.tui.connection import Link
from kifu_service.tui.dialogs import Composer, MenuDialog
from kifu_service.tui.forms import Form
from kifu_service.tui.layout import Room, Shares, show_seat
from kifu_service.tui.menus import Answer, Entry, Menu
from kifu_service.tui.situation import clock, situation
from kifu_service.tui.turn import Turn
from kifu_service.tui.watcher import Watcher

_BELL_SECONDS = 10  # a turn that comes after so long a wait rings the bell


class Player(Watcher):
    KEYS: ClassVar[Sequence[Key]] = keys.KEYS
    HINTS: ClassVar[Sequence[tuple[str, str]]] = keys.HINTS
    BINDINGS: ClassVar[list[BindingType]] = bindings(keys.PLAYING)

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.seat = link.replay.viewer
        self.turn: Turn | None = None
        self.sending: list[Action | Answer] = []
        self._drafts: dict[str, str] = {}  # by the title of their form
        self._moved = self._read = 0  # the steps of the last move, and of the last news read
        self._busy_at = time.monotonic()
        self._room = Room()
        self._shares: Shares | None = None
        self._take_stock()

    # Following

    def hear(self) -> None:
        was_asked = self.turn is not None
        self._take_stock()
        if self.turn and not was_asked and time.monotonic() - self._busy_at > _BELL_SECONDS:
            self.bell()
        super().hear()
        if self.turn and not self.turn.is_touched and self.following:
            self.call_after_refresh(show_seat, self.panes.board, self.link.table.name(self.seat))
        if isinstance(self.screen, Composer):
            self.screen.sheet.redraw()

    def _take_stock(self) -> None:
        t, seat = self.link.table, self.seat
        is_own = not (t.value(PAUSED) or t[BOTS][seat] or t.resigned(seat) or self.link.failure)
        prompt = prompt_of(t, seat) if is_own else None
        self.turn = Turn(prompt, self.turn) if prompt else None
        self._moved = news.last_move(self.link.replay)

    # Drawing

    def on_resize(self) -> None:
        self.call_later(self.hear)

    def redraw(self) -> None:
        """At the live end, the board marks all that has changed since the seat's last move."""
        if self.following:
            self.position.since = self._moved - 1 if self._moved else self.step
        self._share_room()
        super().redraw()

    def _share_room(self) -> bool:
        """Return whether the shares have changed."""
        shares = self._room.share(*self.size, self.position, self._open_turn)
        if shares == self._shares:
            return False
        self._shares = shares
        self.desk.styles.height, self.panes.story_lines = shares.desk, shares.story
        self.query_one("#timeline").display = shares.timeline
        return True

    def status(self) -> str:
        """A dialog can cover the desk, so the turn and its clock are told here too."""
        if self._open_turn is None:
            return super().status()
        left = self.link.seconds_left(self.seat)
        return "your move" if left is None else f"{clock(left)} left"

    def desk_lines(self, width: int, height: int) -> list[Spans]:
        link, seats, t = self.link, self.position.seats, self.link.table
        name, left = t.name(self.seat), link.seconds_left(self.seat)
        found = [*dict.fromkeys(news.alerts(link.replay, t, max(self._moved, self._read) + 1))]
        if turn := self._open_turn:
            title = "Your move" if left is None else f"Your move ({clock(left)})"
            alerts = move_panel.alert_lines(found, seats, width, max(1, height // 4))
            glossary = self.position.glossary
            return move_panel.turn_lines(turn, title, alerts, glossary, seats, width, height)
        style = f"bold {BAD}" if link.is_lost or link.failure else ""
        lines = [move_panel.rule(f"You are {name}", "", width)]
        lines += move_panel.paragraph(situation(link), width, 2, seats, style)
        lines += move_panel.paragraph(self._advice(), width, 2, (), DIM)
        return lines + move_panel.alert_lines(found, seats, width, height - len(lines))

    def _advice(self) -> str:
        if self.sending:
            return "What you did will be sent then." if self.link.is_lost else "Sending…"
        if not self.following:
            return "You are looking at an earlier step. Enter or End returns to the game."
        if self.link.table.over:
            eyes = ", v shows the others' secrets" if self.replay.viewer != self.seat else ""
            return f"← goes back through the game{eyes}, and q leaves."
        return news.advice(self.link.table)

    # Moving

    @property
    def _is_answering(self) -> bool:
        return any(isinstance(deed, Answer) for deed in self.sending)

    @property
    def _open_turn(self) -> Turn | None:
        """The turn, while the desk shows it."""
        is_shown = self.following and not (self.link.is_lost or self._is_answering)
        return self.turn if is_shown else None

    def action_cursor(self, by: int) -> None:
        if turn := self._open_turn:
            turn.point_at(turn.cursor + by)
            self._chosen()
        elif not self.following or self.link.table.over:
            self.action_event(by)

    def action_digit(self, digit: str) -> None:
        if turn := self._open_turn:
            turn.type_digit(digit)
            self._chosen()

    def action_tick(self) -> None:
        if turn := self._open_turn:
            self._chosen(turn.tick())
        elif not self.following or self.link.table.over:
            self.action_autoplay()

    def action_play(self) -> None:
        turn = self._open_turn
        if turn is None:
            self.action_last()
        elif (move := turn.move) is None:
            self.action_tick()
        elif fault := turn.fault(move):
            self.say(fault)
        elif cautions := turn.cautions(move):
            texts = [f"{move.label(turn.prompt.table)}.", *(f"✗ {each}" for each in cautions)]
            title = "Break your promise?" if any(c.breaks for c in cautions) else "Pass it up?"
            self.do(
                menus.confirmation(title, texts, "Play it anyway", Answer(move, turn.prompt.id))
            )
        else:
            self.do(Answer(move, turn.prompt.id))

    def action_find_move(self) -> None:
        turn, glossary = self._open_turn, self.position.glossary
        if turn is None:
            self.say("You have no move to make now.")
            return

        def find(typed: str) -> Iterable[Choice[int]]:
            return matching(move_panel.choices(turn, glossary), typed)

        def picked(at: int | None) -> None:
            if at is not None and self.turn and turn.rows[at] in self.turn.rows:
                self.turn.point_at(self.turn.rows.index(turn.rows[at]))
                self._chosen()

        self.push_screen(Picker("Find a move", "Words of the move", find), picked)

    def action_card(self, name: str = "") -> None:
        if not name and (turn := self._open_turn):
            name = next(iter(move_panel.cards_in(turn.row.label, self.position.glossary)), "")
        super().action_card(name)

    def on_sheet_clicked(self, message: Sheet.Clicked) -> None:
        """A click points at a row, and a second one plays or ticks it."""
        if not (isinstance(message.target, str) and message.target.startswith(move_panel.ROW)):
            return
        message.prevent_default()
        if turn := self._open_turn:
            at = int(message.target.removeprefix(move_panel.ROW))
            is_again = at == turn.cursor and turn.is_touched
            turn.point_at(at)
            self._chosen()
            if turn.row.move is None:
                self.action_tick()
            elif is_again:
                self.action_play()

    def _chosen(self, notice: str = "") -> None:
        self.say(notice)
        if self._share_room():
            self.panes.redraw()
        self.desk.redraw()

    # Talking and dealing

    def on_key(self, event: events.Key) -> None:
        """What is typed while a form is still opening belongs to it, like a first "to red:"."""
        if isinstance(self.screen, Composer) and event.is_printable and event.character:
            self.screen.append(event.character)

    def action_talk(self) -> None:
        self.do(forms.talk())

    def action_offer(self) -> None:
        self._deal(forms.offer())

    def action_offers(self) -> None:
        self._deal(menus.offers(self.link.table))

    def action_promises(self) -> None:
        self._deal(menus.promises(self.link.table))

    def action_menu(self) -> None:
        ledger = self._story_of(self.seat).ledger
        self.do(menus.everything(self.link.table, ledger, self.step))

    def action_news(self) -> None:
        self._read, since = self.link.table.step, self._moved
        title = "Since your last move" if since else "The game so far"
        self.push_screen(Page(title, lambda w, _: news.news_lines(self.position, since, w)))
        self.desk.redraw()

    def _deal(self, errand: Form | Menu) -> None:
        if refusal := menus.no_deals(self.link.table):
            self.say(refusal)
        else:
            self.do(errand)

    def do(self, errand: Action | Answer | Form | Menu | None) -> None:
        """Open a menu or a form, or send what one led to."""
        self.say("")
        if isinstance(errand, Form):
            self._compose_in(errand)
        elif isinstance(errand, Menu) and errand.entries:
            self.push_screen(MenuDialog(errand, self.position.seats), self._picked)
        elif isinstance(errand, Menu):
            self.say(" ".join(errand.texts))
        elif errand is not None:
            self._send(errand)

    def _picked(self, entry: Entry | None) -> None:
        self.do(entry.leads_to if entry else None)

    def _compose_in(self, form: Form) -> None:
        """What was typed is kept until the server has accepted it."""
        composer = Composer(form, lambda: self.link.table, self._drafts.get(form.title, ""))

        def closed(action: Action | None) -> None:
            self._drafts[form.title] = composer.typed
            if action is not None:
                self._send(action, form.title)

        self.push_screen(composer, closed)

    def _send(self, deed: Action | Answer, draft: str = "") -> None:
        typed = self._drafts.pop(draft, "")

        async def deliver() -> None:
            try:
                await (self.link.act(*deed) if isinstance(deed, Answer) else self.link.act(deed))
            except KifuError as error:
                self._drafts.setdefault(draft, typed)
                self.say(f"✗ {error}")
            finally:
                self.sending.remove(deed)
                self._busy_at = time.monotonic()
            self._title_bar.redraw()
            self._chosen(self._notice)

        self.sending.append(deed)
        self.desk.redraw()
        self.run_worker(deliver())
