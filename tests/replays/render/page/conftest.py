from functools import cache

import pytest

from kifu_domain.kit import ALL_SEEING
from kifu_replays.render.page import page_of
from tests.replays.render.page.browser import DESKTOP


@pytest.fixture(scope="session")
def page_files(tmp_path_factory):
    folder, records = tmp_path_factory.mktemp("pages"), {}

    @cache
    def written(key, viewer):
        path = folder / f"{key}.{viewer}.html"
        path.write_text(page_of(records[key], viewer, 0), "utf-8")
        return path.as_uri()

    def address_of(record, viewer):
        records[id(record)] = record
        return written(id(record), viewer)

    return address_of


@pytest.fixture
def visit(browser, page_files):
    """Opens a page offline. The test fails on any error, or any request but for the file."""
    addresses, requests, errors = [], [], []
    context = browser.new_context(offline=True, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(15_000)

    def open_page(record, viewport=DESKTOP, step=0, viewer=ALL_SEEING):
        addresses.append(page_files(record, viewer))
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        page.goto(f"{addresses[-1]}#step-{step}")
        return page

    yield open_page
    context.close()
    assert (requests, errors) == (addresses, [])
