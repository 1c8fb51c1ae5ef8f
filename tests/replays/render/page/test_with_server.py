"""The board and the replay on a real server's API, under its content policy."""

import subprocess
from pathlib import Path

import pytest

from tests.replays.render.page.browser import WEB, installed, serious_faults
from tests.support.serving import client_of, play_on, running, seated


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("board") / "games.db", web="127.0.0.1:0") as up:
        yield up


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    if not (WEB / "src" / "gen").exists():
        subprocess.run(["node", WEB / "build.mjs", "--check"], check=True)
    out = tmp_path_factory.mktemp("harness") / "app.js"
    options = ["--bundle", "--loader=tsx", "--jsx=automatic", "--jsx-import-source=preact"]
    command = [installed(".bin/esbuild"), *options, "--preserve-symlinks", f"--outfile={out}"]
    source = Path(__file__).with_name("harness.tsx").read_bytes()
    subprocess.run(command, input=source, cwd=WEB, check=True)
    return out


@pytest.fixture
def page(browser, server, bundle):
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: "Security Policy" in message.text and errors.append(message))
    page.route("**/app.js", lambda route: route.fulfill(path=bundle))
    page.route("**/app.css", lambda route: route.fulfill(path=bundle.with_suffix(".css")))
    page.goto(f"http://127.0.0.1:{server.web_port}/")
    yield page
    page.close()
    assert errors == []


def test_the_board_reports_touches_and_the_replay_shows_past_views(server, page):
    with client_of(server) as client:
        made, players = seated(client, "rising-sun", guest=True, seed=1)
        play_on(players, moves=2)  # both pick War
        seat = players[players[0].view().waiting[0].seat]
        regions = [choice.label.split()[3] for choice in seat.view().prompt.choices]
        given = [made.table.game_id, seat.token]
        page.evaluate("(given) => showBoard(...given)", given)
        lit = page.locator(".kb-region.touchable")
        names = [each.get_attribute("aria-label").split(",")[0] for each in lit.all()]
        assert sorted(names) == sorted(regions)
        lit.first.click()
        lit.last.press("Enter")
        assert page.evaluate("touched") == [f"Map/regions/{names[at]}" for at in (0, -1)]
        assert page.locator(".kb-region[aria-pressed=true]").count() == 2
        assert serious_faults(page) == []
        page.locator(".kb-region:not(.touchable)").first.click()
        assert "It borders" in page.inner_text("dialog[open]")
        assert len(page.evaluate("touched")) == 2
        page.keyboard.press("Escape")

        play_on(players, moves=2)
        page.evaluate("(given) => showReplay(...given)", given)
        page.wait_for_selector(".kb-battle")
        assert "declares war" in page.inner_text(".kr-story")
        page.keyboard.press("ArrowLeft")
        page.wait_for_selector(".kb-battle", state="detached")
        page.wait_for_selector(".kr-chart .line[d^=M]", state="attached")


@pytest.mark.parametrize(
    "positions",
    [
        [(0, 0)],
        [(3, 3)] * 4,
        [(0, 0), (100, 0), (200, 0), (900, 50)],
        [(x, x * x % 7) for x in range(40)],
    ],
    ids=["one", "in one place", "far apart", "scattered"],
)
def test_any_regions_make_an_island(page, positions):
    last = len(positions) - 1
    places = [{"x": x, "y": y, "borders": [last - at]} for at, (x, y) in enumerate(positions)]
    layout = {"places": places, "seas": [{"name": "Only", "coasts": [0, last]}]}
    island = page.evaluate("(layout) => growIsland(layout)", layout)
    assert "nan" not in str(island).lower()
    holders = page.evaluate(
        """(regions) => {
            const canvas = document.createElement("canvas").getContext("2d");
            const holds = (r, [x, y]) => canvas.isPointInPath(new Path2D(r.outline), x, y);
            const holders = (point) => regions.flatMap((r, at) => holds(r, point) ? [at] : []);
            return regions.map((region) => holders(region.centre));
        }""",
        island["regions"],
    )
    assert holders == [[at] for at in range(len(positions))]
    if positions[-1] == (900, 50):
        assert len(island["roads"]) == 1  # to the one that touches no other
