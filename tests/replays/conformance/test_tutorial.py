import re
from pathlib import Path

from kifu_replays import conformance

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/new-game.md").read_text(encoding="utf-8")


def test_the_tutorial_quotes_the_example_as_it_is():
    files = [path for path in (ROOT / "examples/bluff").iterdir() if path.is_file()]
    sources = "".join(path.read_text(encoding="utf-8") for path in files)
    quotes = re.findall(r"```(?:python|toml)\n(.*?)```", PAGE, re.DOTALL)
    assert len(quotes) > 5
    assert [quote for quote in quotes if quote not in sources] == []


def test_the_tutorial_lists_every_check():
    listed = re.findall(r"^\| `([a-z_]+)` \|", PAGE, re.MULTILINE)
    assert listed == [check.__name__ for check in conformance.CHECKS]
