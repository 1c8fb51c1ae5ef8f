import importlib
import itertools
from pathlib import Path

import pytest

import bluff
from kifu_catalog import games

_numbers = itertools.count()


@pytest.fixture
def variant(tmp_path, monkeypatch):
    """Registers a copy of Bluff with some of its source replaced, and gives its name."""

    def make(*replacements, rules_md=None):
        name = f"bluff{next(_numbers)}"
        source = Path(bluff.__file__).read_text().replace('"bluff"', f'"{name}"')
        for old, new in replacements:
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        if rules_md is None:
            (tmp_path / f"{name}.py").write_text(source)
        else:
            (tmp_path / name).mkdir()
            (tmp_path / name / "__init__.py").write_text(source)
            (tmp_path / name / "rules.md").write_text(rules_md)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setitem(games._registered, name, importlib.import_module(name).RULES)
        return name

    return make
