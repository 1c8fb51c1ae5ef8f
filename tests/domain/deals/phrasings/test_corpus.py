"""Deals as people type them. Run as a module, it scores the file that it is given."""

import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from kifu_domain import deals
from kifu_domain.deals.offers.validate import validate_terms
from kifu_domain.kit import Refusal
from tests.domain.deals.phrasings import corpus

HERE = Path(__file__).parent
RESULTS = ("right", "refused", "wrong with a warning", "wrong in silence")


@cache
def table_of(game):
    return corpus.scenario_of(game).t.seen_by(0)


def result_of(game, typed, notation):
    """How a line is read, as one of `RESULTS`, and what its writer would be shown."""
    t = table_of(game)
    try:
        preview = deals.preview_deal(t, 0, f"to blue: {typed}")
    except Refusal as refusal:
        return "refused", refusal.message
    shown = " ".join([deals.describe_all(t, preview.offer.terms), *preview.warnings])
    for terms in corpus.readings(t, notation):
        with suppress(Refusal):
            if corpus.meaning(validate_terms(t, terms)) == corpus.meaning(preview.offer.terms):
                return "right", shown
    return "wrong with a warning" if preview.warnings else "wrong in silence", shown


def score(path):
    """How many of a file's lines had each result, and a report of each that was not right."""
    counts, misses = Counter(dict.fromkeys(RESULTS, 0)), []
    for game, typed, notation in corpus.lines_of(path):
        result, shown = result_of(game, typed, notation)
        counts[result] += 1
        if result != "right":
            misses.append(f"{result}: [{game}] {typed}\n    {shown}")
    return counts, misses


@pytest.mark.parametrize("name", ["building.txt", "first_tries.txt", "variations.txt"])
def test_each_line_gives_its_terms(name):
    counts, misses = score(HERE / name)
    assert counts["right"] and not misses, "\n".join(misses)


def test_lines_that_it_was_not_built_on_give_their_terms_or_say_otherwise():
    counts, misses = score(HERE / "held_out.txt")
    assert counts["right"] >= 85 and not counts["wrong in silence"], "\n".join(misses)


def test_the_score_tells_the_four_results_apart(tmp_path):
    lines = ["I pay you 1 => R>B pay 1", "I frown => R>B pay 1", "I pay you 99 => R>B pay 1"]
    (tmp_path / "lines").write_text("\n".join(["[rising-sun]", *lines, "I pay you 1 => B>R pay 1"]))
    assert score(tmp_path / "lines")[0] == dict.fromkeys(RESULTS, 1)


if __name__ == "__main__":
    counts, misses = score(sys.argv[1])
    print(*misses, dict(counts), sep="\n")
