"""Make the pictures in docs/images, from games with fixed seeds. It needs Chromium.

With `--every FOLDER` it draws every board instead, in the terminal and the page, small and
large, at the fewest and the most seats. The page is drawn early in the light, and late in the dark.
"""

import argparse
import asyncio
import itertools
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from playwright.sync_api import Browser, sync_playwright

from kifu import Client, Seat
from kifu.addresses import web_link
from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain.kit import chance
from kifu_replays.record import Chain, Record, seal_record
from kifu_replays.render.page import page_of
from kifu_replays.replay import Replay
from kifu_replays.story import Story
from kifu_replays.viewer import Viewer
from kifu_service import logs, loop
from kifu_service.server.app import Server, Settings, serving
from kifu_sim.playout import Playout

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FLAGS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SMALL, LARGE, PHONE, DESKTOP = (80, 24), (150, 42), (390, 720), (1280, 800)
BOTS, SEED = ("treacherous", "honest", "opportunist"), 1
APP_SEED = 1
# How the moves start that each of the two people makes if it can.
LIKED = (("Pick Buy", "Buy", "Join"), ("Pick War", "Declare war in Hara", "Join", "Fight"))


class Shot(NamedTuple):
    """One picture to take."""

    name: str
    game: str
    seats: int
    size: tuple[int, int]  # characters for the terminal, or pixels for the page
    seen_by: int | None = None
    is_dark: bool = False
    is_early: bool = False


SHOTS = (
    Shot("terminal-rising-sun", "rising-sun", 5, LARGE),
    Shot("terminal-small", "rising-sun", 5, SMALL, seen_by=0),
    Shot("terminal-res-arcana", "res-arcana", 2, LARGE),
    Shot("terminal-lacrimosa", "lacrimosa", 2, LARGE),
    Shot("terminal-l5r", "l5r", 2, LARGE),
    Shot("page", "rising-sun", 5, DESKTOP),
    Shot("page-phone", "rising-sun", 5, PHONE, seen_by=0, is_dark=True),
    Shot("page-l5r", "l5r", 2, DESKTOP, is_dark=True),
)


def every_board(names: Sequence[str]) -> Iterator[Shot]:
    for game in names:
        counts = games.find(game).seat_counts
        for seats in (counts[0], counts[-1]):
            for size in (SMALL, LARGE, PHONE, DESKTOP):
                seen_by = 0 if size in (SMALL, PHONE) else None
                yield Shot(f"{game}-{seats}-{size[0]}", game, seats, size, seen_by, is_dark=True)
                if size in (PHONE, DESKTOP):
                    name = f"{game}-{seats}-{size[0]}-early"
                    yield Shot(name, game, seats, size, seen_by, is_early=True)


def played(shot: Shot) -> Record:
    rules = games.find(shot.game)
    bots = [load_bot(BOTS[seat % len(BOTS)], rules, seat) for seat in range(shot.seats)]
    play = Playout(rules, games.content_of(rules), bots, SEED)
    chain = Chain.start("example", rules, shot.seats)
    steps = [chain.add(step)[0].encode() for step in [*play.opening, *play.steps()]]
    secret = chance.fixed_secret(SEED)
    return seal_record("example", steps, Ed25519PrivateKey.generate(), secret=secret)


def interesting_step(story: Story) -> int:
    """A short step in the game's second half: a betrayal if there is one, or else an outcome."""
    count = len(story.told)
    marked = (step for mark in ("betrayal", "outcome", "deal") for step in story.marks[mark])
    fitting = (s for s in marked if 0.4 < s / count < 0.9 and len(story.told[s]) < 9)
    return next((s for s in fitting if s not in story.marks["round"]), count // 2)


async def terminal(replay: Replay, step: int, shot: Shot) -> str:
    viewer = Viewer(replay, step)
    async with viewer.run_test(size=shot.size) as pilot:
        await pilot.pause()
        svg = viewer.export_screenshot(title=f"kifu replay {shot.game}.kifu")
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.S).replace(
        "Fira Code", "DejaVu Sans Mono"
    )


def html_of(shot: Shot) -> str:
    record = played(shot)
    replay = Replay.open(record, shot.seen_by)
    step = len(replay) // 8 if shot.is_early else interesting_step(Story(replay))
    if shot.size in (PHONE, DESKTOP):
        return page_of(record, replay.viewer, step)
    svg = asyncio.run(terminal(replay, step, shot))
    return f'<meta charset="utf-8"><body style="margin: 0">{svg}'


def capture(browser: Browser, shot: Shot, source: Path, folder: Path) -> None:
    is_page = shot.size in (PHONE, DESKTOP)
    width, height = shot.size if is_page else (shot.size[0] * 11, shot.size[1] * 24)
    page = browser.new_page(
        viewport={"width": width, "height": height},
        color_scheme="dark" if shot.is_dark else "light",
        reduced_motion="reduce",
    )
    page.on("pageerror", lambda error: print(f"{shot.name}: {error}", file=sys.stderr))
    page.goto(source.as_uri())
    path = folder / f"{shot.name}.png"
    if not is_page:
        page.locator("svg").first.screenshot(path=path, omit_background=True)
    else:
        page.screenshot(path=path)
    page.close()
    print(path)


def play_to_a_battle(ann: Seat, bo: Seat) -> None:
    """Play until Ann can take a side in a battle of the second round or later."""
    for seat in itertools.cycle((ann, bo)):
        seat.show_share()
        view = seat.view()
        labels = [choice.label for choice in view.prompt.choices]
        if view.table.HasField("result"):
            sys.exit("That game has no battle to show: change APP_SEED.")
        if seat is ann and "Support Blue" in labels and view.round > 1:
            return
        if labels:
            liked = [at for at, label in enumerate(labels) if label.startswith(LIKED[seat.number])]
            seat.act(view.prompt.choices[min(liked, default=0)])


def capture_app(browser: Browser, server: Server) -> None:
    width, height = DESKTOP
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    with Client(str(server.local), home=None) as client:
        made = client.create_table("rising-sun", 4, bots=["smart", "smart"], seed=APP_SEED)
        ann = client.join(made.invitations[0], "Ann", bring="red")
        bo = client.join(made.invitations[1], "Bo", bring="blue")
        page.goto(web_link(server.web_url, ann.invite()))
        page.get_by_role("button", name="Link this device").click()
        page.wait_for_url("**/#/game/*")
        play_to_a_battle(ann, bo)
        bo.say("to red: Back me up here, and I will make it worth your while")
    page.locator(".whisper").wait_for()
    page.reload()  # so that nothing is marked as just changed
    page.get_by_role("button", name="Support Blue", exact=True).click()
    page.locator(".log .kb-card-name").first.wait_for()  # the cards' texts have come
    page.locator(".stage").evaluate("(stage) => stage.scrollTo(0, 0)")
    page.screenshot(path=IMAGES / "browser.png")
    print(IMAGES / "browser.png")


async def serve_app(chromium: str) -> None:
    """The picture of the live app, which needs a server."""

    def capture_from(server: Server) -> None:
        with sync_playwright() as playwright:
            capture_app(playwright.chromium.launch(executable_path=chromium, args=FLAGS), server)

    with tempfile.TemporaryDirectory() as scratch:
        settings = Settings(f"{scratch}/games.db", "127.0.0.1:0", web="127.0.0.1:0")
        async with serving(settings) as server:
            await asyncio.to_thread(capture_from, server)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=Path, metavar="FOLDER")
    parser.add_argument("--page", action="store_true", help="leave out the terminal")
    parser.add_argument("games", nargs="*", help="only these games")
    parser.add_argument("--app", action="store_true", help="only the live app")
    given = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on the PATH.")
    names = given.games or games.names()
    if "rising-sun" in names and not given.every:
        logs.configure("console", "warning")
        loop.run(serve_app(chromium), shares_grpc=True)
    if given.app:
        return
    shots = [*every_board(names)] if given.every else [s for s in SHOTS if s.game in names]
    shots = [shot for shot in shots if shot.size in (PHONE, DESKTOP) or not given.page]
    folder = given.every or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        sources = [Path(scratch, f"{shot.name}.html") for shot in shots]
        for shot, source in zip(shots, sources, strict=True):
            source.write_text(html_of(shot), "utf-8")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
            for shot, source in zip(shots, sources, strict=True):
                capture(browser, shot, source, folder)


if __name__ == "__main__":
    main()
