import os

import pytest

import bluff
from kifu_catalog import games
from kifu_service import logs

# Tests start hundreds of processes, and each would compile the source anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
games.register(bluff.RULES)
logs.configure("console", "warning")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the keys, tokens and database of whoever runs it."""
    monkeypatch.setenv("KIFU_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("KIFU_SERVER", raising=False)
