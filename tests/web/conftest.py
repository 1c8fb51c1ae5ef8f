import pytest

from tests.replays.render.page.browser import chromium
from tests.support.programs import needs
from tests.support.serving import client_of, running
from tests.web.people import Person


@pytest.fixture(scope="module")
def browser():
    """One for a module, since Playwright holds the thread's event loop while it is open."""
    needs("chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("server") / "games.db", web="127.0.0.1:0") as up:
        yield up


@pytest.fixture
def client(server):
    with client_of(server) as client:
        yield client


@pytest.fixture
def person(browser, server):
    """Makes people, each with a browser profile. None may meet a script error or a violation."""
    people = []

    def make(**options):
        people.append(Person(browser, server.web_url, **options))
        return people[-1]

    yield make
    for each in people:
        each.context.close()
    assert [fault for each in people for fault in each.faults] == []
