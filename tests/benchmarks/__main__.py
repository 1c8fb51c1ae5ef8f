"""Runs benchmarks, and prints their figures as Markdown. It exits with 1 if a target is missed.

A benchmark is a module here with `measure()`. Those of docs/performance.md also have
`markdown(figures)`, and run when none is named. `all` adds the long runs of bot games.
"""

import argparse
import gc
import importlib
import os
import pkgutil
import re
import time
from pathlib import Path

from tests.benchmarks import report

FOLDER = Path(__file__).parent
PAGE = FOLDER.parents[1] / "docs/performance.md"
QUIET_LOAD = 0.5  # for each core


def benchmarks():
    names = [each.name for each in pkgutil.iter_modules([FOLDER]) if not each.ispkg]
    names = [name for name in names if not name.startswith(("_", "test_"))]
    modules = {name: importlib.import_module(f"tests.benchmarks.{name}") for name in names}
    return {name: module for name, module in modules.items() if hasattr(module, "measure")}


def with_figures(page, name, text):
    """The page, with what stands between a benchmark's two marks replaced."""
    between = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    return between.sub(lambda _: f"{text}\n", page, count=1)


def main(arguments=None):
    known = benchmarks()
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"all, {', '.join(known)}")
    parser.add_argument("--write", action="store_true", help=f"put the figures in {PAGE.name}")
    given = parser.parse_args(arguments)
    if unknown := set(given.names) - {"all", *known}:
        parser.error(f"There is no benchmark {min(unknown)}; there are {', '.join(known)}.")
    names = given.names or [name for name in known if hasattr(known[name], "markdown")]

    def show(name, text):
        print(f"## {name}\n\n{text}\n", flush=True)
        if given.write:
            PAGE.write_text(with_figures(PAGE.read_text(), name, text))

    busy = os.getloadavg()[0]
    warning = (
        f" It was busy, with a load of {busy:.1f}." if busy > QUIET_LOAD * os.cpu_count() else ""
    )
    show("machine", f"{report.machine()}.{warning}")
    missed = []
    for name in known if "all" in names else names:
        gc.collect()
        gc.freeze()  # or walking what earlier benchmarks cached would be timed as this one's work
        began, module = time.monotonic(), known[name]
        report.progress(f"Running {name}: {module.__doc__.splitlines()[0]}")
        text = getattr(module, "markdown", report.as_json)(module.measure())
        report.progress(f"It took {time.monotonic() - began:.0f} s.")
        show(name, text)
        missed += [name] * (report.MISSED in text)
    if missed:
        report.progress(f"A target was missed in {', '.join(missed)}.")
    return int(bool(missed))


if __name__ == "__main__":
    raise SystemExit(main())
