import gc
import itertools
import os

import pytest

import bluff
from kifu_catalog import games
from kifu_service import logs
from tests.support.programs import needs
from tests.support.repeatable import seed_tables
from tests.support.serving import client_of, running, stub_of

# Tests start hundreds of processes, and each would compile the source anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(20_000)  # as the kifu command does
games.register(bluff.RULES)
logs.configure("console", "warning")
_homes = itertools.count()


def pytest_collection_finish():
    gc.freeze()  # the collector need not walk every module and test again


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory):
    """No test reads or writes the keys, tokens and database of whoever runs it."""
    # pytest finds a folder's number by listing all the others.
    home = tmp_path_factory.getbasetemp() / "homes" / str(next(_homes))
    home.mkdir(0o700, parents=True)
    with pytest.MonkeyPatch.context() as patch:  # not the test's own, which it may undo
        patch.setenv("KIFU_HOME", str(home))
        patch.delenv("KIFU_SERVER", raising=False)
        yield


@pytest.fixture(autouse=True)
def same_games_every_run(request):
    """KIFU_TEST_SEED gives each test other games."""
    with pytest.MonkeyPatch.context() as patch:
        seed_tables(patch, request.node.nodeid + os.environ.get("KIFU_TEST_SEED", ""))
        yield


@pytest.fixture(autouse=True)
def quiet_log():
    """A command that ran in this process may have set another level, or a file that is closed."""
    yield
    logs.configure("console", "warning")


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


@pytest.fixture(scope="module")
def browser():
    """One for a module, since Playwright holds the thread's event loop while it is open."""
    from tests.replays.render.page import browser  # slow to import

    program = browser.HEADLESS_SHELL or browser.CHROMIUM or needs("chromium")
    # No page here lives long enough to repay the optimising compilers.
    with browser.chromium(program, ["--js-flags=--max-opt=1"]) as launched:
        yield launched
