"""Driving the live screens in a test."""

import asyncio
import math
import time
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from kifu import AsyncClient
from kifu_catalog.bots import load_bot
from kifu_service.tui.connection import GameConnection
from kifu_service.tui.dialogs import MenuDialog
from kifu_service.tui.menus import own_offers
from kifu_service.tui.play_app import PlayApp
from kifu_service.tui.watch_app import WatchApp


@asynccontextmanager
async def playing(ticket, size=(80, 24), address=None):
    async with AsyncClient(address or ticket.server, patience=math.inf) as client:
        app = PlayApp(await GameConnection.open(client.seat(ticket)))
        async with app.run_test(size=size) as pilot:
            yield User(app, pilot)


@asynccontextmanager
async def watching(server, game_id, size=(80, 24)):
    async with AsyncClient(str(server.local), patience=math.inf) as client:
        app = WatchApp(await GameConnection.open(client.spectate(game_id)))
        async with app.run_test(size=size) as pilot:
            yield User(app, pilot)


class User:
    """A test's stand-in for a person: it presses keys, and reads the screen."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def table(self):
        return self.app.connection.table

    @property
    def screen(self):
        """The text that is on the screen, with whatever lies under a dialog left blank."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    def post(self, key):
        character = key if len(key) == 1 else " " if key == "space" else None
        name = _character_to_key(key) if len(key) == 1 else key
        self.app.post_message(events.Key(name, character))

    async def press(self, *keys):
        """As `Pilot.press`, which also waits for the whole process, and so its server, to idle."""
        for key in keys:
            self.post(key)
            for _ in range(3):
                await self.pilot._wait_for_screen()

    async def type(self, text):
        self.app.post_message(events.Paste(text))
        await self.until(lambda: self.app.screen.typed.endswith(text))

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.025)

    async def see(self, text):
        """Wait until some words are on the screen, on one line or wrapped."""
        await self.until(lambda: text in " ".join(self.screen.translate(_EDGES).split()))

    async def pick(self, words):
        """Choose the entry of the open menu that has these words."""
        await self.see(words)
        labels = [entry.label for entry in self.app.screen.menu.entries]
        at = next(at for at, label in enumerate(labels) if words in label)
        await self.press(*([str(at + 1)] if at < 9 else ["down"] * at + ["enter"]))

    async def settled(self):
        await self.until(lambda: not self.app.sending)

    async def choose(self, move):
        """Point at a move, or tick its items."""
        chooser = self.app.chooser
        if chooser.prompt.selection is None or not chooser.prompt.selection.covers(move):
            await self.go_to(chooser.prompt.moves.index(move))
            return
        items = list(chooser.prompt.selection.items)
        chosen = getattr(move, chooser.prompt.selection.field)
        if not chosen:
            await self.go_to(chooser.prompt.moves.index(move))
        for item in chosen:
            item_index = items.index(item)
            items[item_index] = None
            await self.go_to(len(chooser.prompt.moves) + item_index)
            await self.press("space")

    async def go_to(self, row):
        if self.app.chooser.cursor != row:
            await self.press(*str(row + 1))
        assert self.app.chooser.cursor == row

    async def play_on(self, until=lambda: False, seed=1):
        """Play what the smart bot would, by the keys, and decline every offer. Count the moves."""
        app, bot, moves = self.app, load_bot("smart", self.table.rules, seed), 0
        while True:
            await self.settled()
            await self.until(lambda: app.chooser or self.table.over or self.is_offered() or until())
            if self.table.over or until():
                return moves
            if self.is_offered():
                await self.press("a")
                while isinstance(app.screen, MenuDialog):
                    labels = [entry.label for entry in app.screen.menu.entries]
                    await self.pick("Decline") if "Decline" in labels else await self.press("1")
                continue
            await self.choose(bot.choose(app.chooser.prompt))
            await self.press("enter")
            if isinstance(app.screen, MenuDialog):
                await self.pick("Play it anyway")
            moves += 1

    def is_offered(self):
        return any(self.app.seat in offer.awaiting for offer in own_offers(self.table))


_EDGES = str.maketrans("│▌", "  ")
