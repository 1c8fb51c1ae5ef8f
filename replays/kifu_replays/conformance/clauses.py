"""Checks that a game's rules are written down by clause, and that each clause has a test."""

import re
from pathlib import Path

from kifu_catalog import games, rulebook
from kifu_domain.kit import RESULT, Fact, Question, listed
from kifu_replays.conformance.harness import played_games, require

_CLAUSE = re.compile(r"^- \*\*(\w+-\d+)\*\*", re.MULTILINE)
_TEST = re.compile(r"^\s*(?:async )?def (test_\w+)", re.MULTILINE)
_DEAL_CLAUSE = re.compile(r"D-\d+")


def cited_clauses_exist(game: str, rounds: int = 1) -> int:
    """The clauses that questions, options, facts and results cite are in the game's `rules.md`."""
    rules = games.find(game)
    folder = games.files_of(rules)
    if folder is None:  # a game in one module has nowhere to keep them
        return 0
    require((folder / "rules.md").is_file(), f"{game} has no rules.md.")
    written = _CLAUSE.findall(rulebook.text_of(rules))
    require(len(set(written)) == len(written), f"{game}: rules.md has a clause twice.")
    cited = {option.clause for option in rules.options}
    cited |= {getattr(kind, "clause", "") for kind in rules.datums if issubclass(kind, Question)}
    cited |= {kind.discloses for kind in rules.datums if issubclass(kind, Fact)}
    cited |= {
        end.clause for played in played_games(game, rounds) if (end := played.end.value(RESULT))
    }
    unknown = sorted(c for c in cited - {"", *written} if not _DEAL_CLAUSE.fullmatch(c))
    require(not unknown, f"{game} cites {listed(unknown)}, which its rules.md does not have.")
    return len(cited)


def clauses_have_tests(rules_text: str, tests: Path) -> int:
    """For each clause such as RS-14, a test under a folder has `_rs_14_` in its name."""
    clauses = _CLAUSE.findall(rules_text)
    require(clauses, "The rules have no clause, such as `- **RS-14** The rule.`")
    sources = [path.read_text(encoding="utf-8") for path in tests.rglob("test_*.py")]
    names = " ".join(f"{name}_" for source in sources for name in _TEST.findall(source))
    untested = [each for each in clauses if f"_{each.lower().replace('-', '_')}_" not in names]
    require(not untested, f"No test is named for {listed(untested)}.")
    return len(clauses)
