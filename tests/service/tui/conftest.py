import pytest

from tests.support.serving import client_of, running


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("table") / "server.db") as up:
        yield up


@pytest.fixture
def client(server):
    with client_of(server) as opened:
        yield opened
