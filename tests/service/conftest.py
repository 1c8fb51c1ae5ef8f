import pytest

from tests.serving import client_of, running, stub_of


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("server") / "games.db") as up:
        yield up


@pytest.fixture
def client(server):
    with client_of(server) as client:
        yield client


@pytest.fixture
def stub(server):
    with stub_of(server) as stub:
        yield stub
