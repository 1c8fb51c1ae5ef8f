"""The games on offer: the bundled ones, and those that other packages register."""

import importlib
import importlib.util
import os
import pkgutil
from functools import cache
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from pathlib import Path

from kifu_catalog.packs import loading
from kifu_domain.kit import Datum, Refusal, Rules, invalid, listed, quoted, suggestion

ENTRY_POINTS = "kifu.games"
_BUNDLED = "kifu_domain.games"
_registered: dict[str, Rules] = {}


def register(rules: Rules) -> None:
    """Offer a game in this process, without installing it."""
    _registered[rules.name] = rules


def is_registered(name: str) -> bool:
    """Whether a game was given to `register`, so that no other process has it."""
    return name in _registered


@cache
def _bundled() -> dict[str, str]:
    spec = importlib.util.find_spec(_BUNDLED)
    assert spec is not None
    modules = pkgutil.iter_modules(spec.submodule_search_locations)
    return {module.name.replace("_", "-"): f"{_BUNDLED}.{module.name}" for module in modules}


@cache
def _installed() -> dict[str, metadata.EntryPoint]:
    return {point.name: point for point in metadata.entry_points(group=ENTRY_POINTS)}


def is_bundled(name: str) -> bool:
    """Whether a game comes with kifu, and so stays playable under every version of its rules."""
    return name in _bundled()


def names() -> list[str]:
    return sorted({*_bundled(), *_installed(), *_registered})


def find(name: str) -> Rules:
    """A game by its name. Only that game is imported."""
    if name in _registered:
        return _registered[name]
    if name not in _bundled() and name not in _installed():
        known = f"the games are {listed(names())}.{suggestion(name, names())}"
        raise invalid(f"There is no game {quoted(name[:40])}; {known}")
    module = _bundled().get(name)
    rules: Rules = importlib.import_module(module).RULES if module else _installed()[name].load()
    return rules


def default_game() -> Rules:
    """The game for demos and benchmarks: the first in which deals move coins."""
    return max(map(find, names()), key=lambda rules: rules.stakes is not None)


def files_of(rules: Rules) -> Traversable | None:
    """The folder of a game that is a package, which holds its `pack` and `rules.md`."""
    is_package = hasattr(importlib.import_module(rules.package), "__path__")
    return resources.files(rules.package) if is_package else None


@cache
def content_of(rules: Rules) -> Datum | None:
    """A game's bundled pack."""
    if rules.content_type is None:
        return None
    if (files := files_of(rules)) is None:
        raise Refusal(f"{rules.title} comes with no pack.")
    return loading.load_trusted(rules, Path(str(files)) / "pack")


def read_pack(path: str | os.PathLike[str]) -> tuple[Rules, Datum]:
    """The game and content of a user's pack, which can be for any game on offer."""
    return loading.load(path, names(), find)
