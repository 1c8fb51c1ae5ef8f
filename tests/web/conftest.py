import pytest

from tests.support.serving import running
from tests.web.people import Person


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("server") / "games.db", web="127.0.0.1:0") as up:
        yield up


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
