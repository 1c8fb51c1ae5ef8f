"""Every class has a docstring, and the examples in docstrings run."""

import ast
import doctest
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = {
    ".".join(path.relative_to(ROOT / folder).with_suffix("").parts): path.read_text("utf-8")
    for folder in ("proto", "domain", "replays", "service")
    for path in sorted((ROOT / folder).rglob("*.py"))
    if "_pb2" not in path.name
}
MODULES = [name.removesuffix(".__init__") for name, text in SOURCES.items() if ">>> " in text]


@pytest.mark.parametrize("name", MODULES)
def test_each_gives_what_it_shows(name):
    results = doctest.testmod(importlib.import_module(name))
    assert results.attempted and not results.failed


def test_every_class_has_a_docstring():
    assert not [
        f"{name}.{node.name}"
        for name, text in SOURCES.items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.ClassDef) and not ast.get_docstring(node)
    ]
