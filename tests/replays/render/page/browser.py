"""The machine's own Chromium, for the page's tests and benchmark."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts.screenshots import FLAGS
from tests.support.programs import lacking

CHROMIUM = shutil.which("chromium")
# Chromium without the toolbars and menus that it would draw for each profile.
HEADLESS_SHELL = shutil.which("chromium-headless-shell")
PHONE, DESKTOP = {"width": 390, "height": 720}, {"width": 1280, "height": 800}
WEB = Path(__file__).parents[4] / "web"


@contextmanager
def chromium(program=CHROMIUM, flags=()):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags])
        yield browser
        browser.close()


def step_of(page):
    return int(page.input_value("#slider"))


def go(page, step):
    page.fill("#slider", str(step))


def installed(path):
    """A file of one of web/'s packages."""
    if not (file := WEB / "node_modules" / path).exists():
        lacking("Run npm install in web/ for this test.")
    return file


def serious_faults(page, part="body"):
    """What axe finds that is serious or worse."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(installed("axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("(part) => axe.run(part, {resultTypes: ['violations']})", part)
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in found["violations"]
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]
