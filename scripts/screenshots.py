"""Make the pictures in docs/images, from bot games with fixed seeds. It needs Chromium.

With `--every FOLDER` it draws every board instead, in the terminal and the page, small and
large, at the fewest and the most seats.
"""

import argparse
import asyncio
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from playwright.sync_api import Browser, sync_playwright

from kifu_domain.bots.playout import Playout
from kifu_domain.kit import chance
from kifu_replays import catalog
from kifu_replays.bots import load_bot
from kifu_replays.page import page_of
from kifu_replays.record import Chain, Record, seal_record
from kifu_replays.replay import Replay
from kifu_replays.story import Story
from kifu_replays.viewer import Viewer

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FLAGS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SMALL, LARGE, PHONE, DESK = (80, 24), (150, 42), (375, 740), (1280, 800)
BOTS = "treacherous,honest,opportunist"


class Shot(NamedTuple):
    name: str
    game: str
    seats: int
    size: tuple[int, int]  # characters for the terminal, or pixels for the page
    seen_by: int | None = None
    keys: Sequence[str] = ()
    seed: int = 1


SHOTS = (
    Shot("viewer", "rising-sun", 4, LARGE),
    Shot("viewer-small", "rising-sun", 5, SMALL, seen_by=0),
    Shot("res-arcana", "res-arcana", 3, LARGE),
    Shot("lacrimosa", "lacrimosa", 3, LARGE),
    Shot("l5r", "l5r", 2, LARGE),
    Shot("page", "rising-sun", 4, DESK),
    Shot("page-phone", "rising-sun", 4, PHONE, seen_by=0),
)


def every_board(games: Sequence[str]) -> Iterator[Shot]:
    for game in games:
        counts = catalog.find(game).seat_counts
        for seats in (counts[0], counts[-1]):
            for size in (SMALL, LARGE, PHONE, DESK):
                seen_by = 0 if size in (SMALL, PHONE) else None
                yield Shot(f"{game}-{seats}-{size[0]}", game, seats, size, seen_by)


def played(shot: Shot) -> Record:
    rules, names = catalog.find(shot.game), BOTS.split(",")
    bots = [load_bot(names[seat % len(names)], rules, seat) for seat in range(shot.seats)]
    play = Playout(rules, catalog.content_of(rules), bots, shot.seed)
    chain = Chain.start("example", rules, shot.seats)
    steps = [chain.add(step)[0].encode() for step in [*play.opening, *play.steps()]]
    secret = chance.fixed_secret(shot.seed)
    return seal_record("example", steps, Ed25519PrivateKey.generate(), secret=secret)


def lively_step(story: Story) -> int:
    """A step a little past the middle: a betrayal if there is one, or else a battle's end."""
    middle = len(story.told) * 3 // 5
    near = (story.marked(mark, middle) for mark in ("betrayal", "outcome", "deal"))
    return next((step for step in near if step and step < len(story.told) * 0.9), middle)


async def terminal(replay: Replay, step: int, shot: Shot) -> str:
    viewer = Viewer(replay, step)
    async with viewer.run_test(size=shot.size) as pilot:
        await pilot.press(*shot.keys)
        await pilot.pause()
        svg = viewer.export_screenshot(title=f"kifu replay {shot.game}.kifu")
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.S).replace(
        "Fira Code", "DejaVu Sans Mono"
    )


def html_of(shot: Shot) -> str:
    record = played(shot)
    replay = Replay.open(record, shot.seen_by)
    step = lively_step(Story(replay))
    if shot.size in (PHONE, DESK):
        return page_of(record, replay.viewer, step)
    svg = asyncio.run(terminal(replay, step, shot))
    return f'<meta charset="utf-8"><body style="margin: 0">{svg}'


def photograph(browser: Browser, shot: Shot, source: Path, folder: Path, whole: bool) -> None:
    is_page = shot.size in (PHONE, DESK)
    width, height = shot.size if is_page else (shot.size[0] * 11, shot.size[1] * 24)
    page = browser.new_page(viewport={"width": width, "height": height})
    page.on("pageerror", lambda error: print(f"{shot.name}: {error}", file=sys.stderr))
    page.goto(source.as_uri())
    path = folder / f"{shot.name}.png"
    if not is_page:
        page.locator("svg").first.screenshot(path=path, omit_background=True)
    elif whole and shot.size == PHONE:
        page.locator("#replay").screenshot(path=path)
    else:
        page.screenshot(path=path)
    page.close()
    print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=Path, metavar="FOLDER")
    parser.add_argument("games", nargs="*", help="only these games")
    given = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on the PATH.")
    games = given.games or catalog.names()
    shots = [*every_board(games)] if given.every else [s for s in SHOTS if s.game in games]
    folder = given.every or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        sources = [Path(scratch, f"{shot.name}.html") for shot in shots]
        for shot, source in zip(shots, sources, strict=True):
            source.write_text(html_of(shot), "utf-8")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
            for shot, source in zip(shots, sources, strict=True):
                photograph(browser, shot, source, folder, whole=bool(given.every))


if __name__ == "__main__":
    main()
