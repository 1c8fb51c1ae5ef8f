import os

import pytest

from kifu_domain.kit import ALL_SEEING, plain, quoted
from kifu_replays.render import boards
from kifu_replays.render.diff import changes, keyed_rows
from kifu_replays.render.page import page_of
from kifu_replays.replay import Replay
from tests.replays.render.page.browser import CHROMIUM, chromium
from tests.replays.sample_records import GAMES, NASTY_NAMES, bot_game, disputed_game

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        if os.environ.get("CI"):
            pytest.fail("CI needs chromium on the PATH.")
        pytest.skip("The page's tests need chromium on the PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page offline. The test fails on any error, or any request but for the file."""
    path, requests, errors = tmp_path / "page.html", [], []
    context = browser.new_context(offline=True, has_touch=True)

    def open_page(record, viewport=DESKTOP, step=0, address=""):
        path.write_text(page_of(record, ALL_SEEING, step), "utf-8")
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    context.close()
    assert (requests, errors) == ([path.as_uri()], [])


def step_of(page):
    return int(page.input_value("#slider"))


def test_names_and_messages_full_of_html_stay_text(visit):
    record, at = disputed_game()
    page = visit(record, step=at["ruling"])
    assert page.locator("#board .player").all_text_contents() == list(map(plain, NASTY_NAMES))
    for name in NASTY_NAMES:
        assert quoted(name) in page.text_content("#audit table")
    for part in ("#story", "#audit"):
        assert "</script><!--<svg onload=hit()>" in page.text_content(part)
        assert "{{7*7}}" in page.text_content(part)
    assert page.locator("img, [onload], [onerror], #audit b, #story b").count() == 0
    assert page.locator("script").count() == 2


def test_keys_and_the_slider_move_through_the_game(visit):
    record, at = disputed_game()
    page = visit(record, address="#step-2")
    visited = []
    for key in ("ArrowRight", "ArrowLeft", "d", "x", "Shift+D", "End", "Home"):
        page.keyboard.press(key)
        visited.append(step_of(page))
    assert visited == [3, 2, at["deal"], at["breach"], at["deal"], len(record.steps) - 1, 0]
    for step, state in ((at["offer"], "offered"), (at["bid"], "open"), (at["breach"], "broken")):
        page.fill("#slider", str(step))
        assert page.text_content("#deals .verdict") == state
    assert page.locator("#chart .line").count() == 3
    page.keyboard.press("Space")
    page.wait_for_selector(f"#story [aria-current][data-step='{at['ruling']}']")


def test_the_audits_evidence_links_to_its_steps_on_a_phone(visit):
    record, at = disputed_game()
    page = visit(record, PHONE)
    assert page.get_attribute("#audit .answer a", "href").startswith("#step-")
    page.locator("#audit dt:text-is('breach') + dd a").first.tap()
    assert step_of(page) == at["bid"]
    assert "Red, in secret: Bid" in page.inner_text("#caption")
    assert page.evaluate("scrollY") == 0
    page.get_by_label("Step forward").tap()
    assert step_of(page) == at["bid"] + 1
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("game", GAMES)
def test_the_page_draws_the_same_board_as_the_terminal(visit, game):
    record = bot_game(game, 2)
    page, replay = visit(record, PHONE), Replay.open(record)
    for step in (len(replay) - 1, len(replay) // 3, len(replay) // 2):
        page.fill("#slider", str(step))
        drawing = boards.draw(replay.at(step))
        changed = changes(boards.draw(replay.at(step - 1)), drawing)
        tiles = [each for p in drawing.panels for _, row in keyed_rows(p) for each in row]
        names = page.locator("#board .name").all_text_contents()
        assert all(name.endswith(tile.name) for name, (_, tile) in zip(names, tiles, strict=True))
        stats = [str(value) for panel in drawing.panels for _, value in panel.stats]
        assert page.locator("#board dd").all_text_contents() == stats
        marked = page.locator("#board .changed:is(.tile, .region)").count()
        assert marked == sum(path in changed for path, _ in tiles)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    card = page.locator("#board [data-card][tabindex]").first
    card.press("Enter")
    glossary = replay.rules.glossary(replay.table.content)
    assert page.text_content("#card[open] #card-text") == glossary[card.get_attribute("data-card")]
