import pytest

from kifu_catalog import games
from tests.catalog.packs.helpers import MANIFEST, RULES


@pytest.fixture
def pack(tmp_path, monkeypatch):
    """Writes a Menagerie pack from the text or bytes of its cards, and gives its folder."""
    monkeypatch.setitem(games._registered, RULES.name, RULES)

    def write(cards, manifest=MANIFEST, name="cards.csv"):
        for file, data in {"pack.toml": manifest, name: cards}.items():
            (tmp_path / file).write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path

    return write
