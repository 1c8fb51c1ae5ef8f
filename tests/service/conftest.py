import pytest

from tests.support.postgres import Postgres, require


@pytest.fixture(scope="session")
def cluster():
    require()
    # Small log files let a limit on files be small. Processes crash here, and never the machine.
    with Postgres("--wal-segsize=1", fsync="off") as started:
        yield started


@pytest.fixture
def postgres(cluster):
    """A test's databases go with it: files that have reached the disk are slow to delete."""
    yield cluster
    for (name,) in cluster.run("SELECT datname FROM pg_database WHERE datname LIKE 'games%'"):
        cluster.run(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """What --db takes, for an empty store of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    return request.getfixturevalue("postgres").new_database()
