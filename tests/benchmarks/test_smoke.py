"""Each benchmark runs, at a tiny size, and gives its table. No figure is judged."""

import pytest

from tests.benchmarks import __main__ as runner
from tests.benchmarks import report, throughput

TABLED = {name: each for name, each in runner.benchmarks().items() if hasattr(each, "markdown")}


@pytest.mark.parametrize("name", TABLED)
def test_it_gives_a_table_that_has_a_place_on_the_page(name):
    module = TABLED[name]
    text = module.markdown(module.measure(**module.SMOKE))
    head, _, *rows = text.split("\n\n")[0].splitlines()
    assert {row.count("|") for row in rows} == {head.count("|")}
    assert "NEW FIGURES" in runner.with_figures(runner.PAGE.read_text(), name, "NEW FIGURES")


@pytest.mark.parametrize("old", ["", "old figures\n"])
def test_writing_figures_leaves_the_rest_of_the_page(old):
    page = "<!-- one -->\n{}<!-- end -->\nWords.\n<!-- two -->\n<!-- end -->\n"
    assert runner.with_figures(page.format(old), "one", "new") == page.format("new\n")


@pytest.mark.parametrize(
    ("moves", "p99", "verdict"), [(99, 71, report.MISSED), (340, 50, "met"), (600, 20, "goal met")]
)
def test_the_verdicts_follow_the_ratios_to_the_peer(moves, p99, verdict):
    others = dict.fromkeys(("p50_ms", "server_cpu_us", "driver_cpu_us"), 1.0)
    ours = others | {"moves_per_second": moves, "p99_ms": p99, "told_p99_ms": p99}
    peer = others | {"moves_per_second": 100, "p99_ms": 100, "told_p99_ms": 100}
    rows = dict.fromkeys(throughput.CLIENTS, ours) | {throughput.PEERS["SQLite"]: peer}
    judged = throughput.markdown({"SQLite": rows}).split("\n\n")[1].splitlines()[2:]
    verdicts = [row.split("|")[-2].strip() for row in judged if throughput.BROWSER not in row]
    assert set(verdicts) == {verdict}


def test_works_take_turns_and_give_their_medians():
    results = iter([9, {"x": 1}, 1, {"x": 7}, 2, {"x": 3}])
    assert report.in_turns(dict.fromkeys("ab", results.__next__)) == {"a": 2, "b": {"x": 3}}
