import pytest

import bluff
from kifu_replays import catalog

catalog.register(bluff.RULES)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the keys, tokens and database of whoever runs it."""
    monkeypatch.setenv("KIFU_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("KIFU_SERVER", raising=False)
