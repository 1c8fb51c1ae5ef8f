"""The examples in the README and in the client's guide run as they are printed."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from kifu_service.server.errors import CODES
from tests.support.programs import lacking, needs
from tests.support.serving import kifu, running
from tests.support.terminal import in_a_terminal

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=150)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def in_a_users_shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


@pytest.fixture
def server(tmp_path, monkeypatch):
    with running(tmp_path / "games.db") as up:
        monkeypatch.setenv("KIFU_SERVER", up.local.target)
        yield up


def test_the_readmes_commands_for_a_record():
    demo, tests, uses, _ = blocks("README.md", "sh")
    assert demo.endswith("kifu demo\n") and "pytest" in tests  # CI runs these two
    kifu("demo")
    *reports, play = uses.splitlines()
    briefly = (line.replace("kifu analyze", "kifu analyze --seconds 1") for line in reports)
    printed = [run("bash", "-c", line) for line in briefly]
    assert "Final honor" in printed[0] and "BROKEN" in printed[2] and Path("demo.html").exists()
    for line in (reports[0], play):
        with in_a_terminal(shlex.split(line, comments=True), COLUMNS="100", LINES="30") as terminal:
            terminal.wait_for("Rising Sun")


def test_the_readmes_server_and_bot(monkeypatch):
    serve, new, games = blocks("README.md", "sh")[-1].splitlines()
    (bot,) = blocks("README.md", "python")
    monkeypatch.setenv("KIFU_LISTEN", "127.0.0.1:0")
    command = shlex.split(serve.partition("&")[0])
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            monkeypatch.setenv(
                "KIFU_SERVER", re.search(r"[\d.]+:\d+", process.stdout.readline().decode())[0]
            )
            assert run("bash", "-c", new).count("kifu://") == 2
            assert "lacrimosa" in run("bash", "-c", games)
            assert "Final honor" in run(sys.executable, "-c", bot)
        finally:
            process.terminate()
    assert len(bot.splitlines()) <= 20


def test_the_async_client(server):
    assert "Final honor" in run(sys.executable, "-c", blocks("docs/client.md", "python")[0])


def test_a_users_own_bot(server):
    needs("jq")
    Path("greedy.py").write_text(blocks("docs/client.md", "python")[1])
    assert "Final honor" in run("bash", "-ec", blocks("docs/client.md", "sh")[0])


def test_the_bots_that_deal(server, capsys):
    with_client, dealer = blocks("docs/client.md", "python")[2:]
    exec(with_client, {})
    assert re.fullmatch(r"\[-?\d+, -?\d+\]\n", capsys.readouterr().out)
    Path("dealer.py").write_text(dealer)
    Path("talker.py").write_text(dealer.replace("has_offered = True", "has_offered = False"))
    simulate = ("simulate", "rising-sun", "--games", "1", "--players", "2", "--bots")
    assert "Finished 1 of 1" in kifu(*simulate, "dealer:Dealer,honest").stdout
    stopped = kifu(*simulate, "talker:Dealer,honest", check=False)
    assert "negotiated 200 times in a row" in stopped.stderr


def test_the_bots_guide(server):
    in_process, search, chances, training, reading = blocks("docs/bots.md", "python")
    assert len(search.splitlines()) <= 30
    Path("search.py").write_text(search)
    printed = run(sys.executable, "-c", in_process + chances + training + reading).splitlines()
    assert "1" in printed[0] and printed[2].startswith("The game is over")
    assert sum(map(float, re.findall(r"0\.\d+", printed[1]))) == pytest.approx(1)
    rated, tabled = (run("bash", "-ec", block) for block in blocks("docs/bots.md", "sh"))
    assert re.search(r"95% interval\n.*\n", rated) and "Finished 4 of 4" in rated
    assert "Read 3 records.\n" in tabled


def test_the_grpcurl_walk_through(server):
    needs("grpcurl", "jq")
    printed = run("bash", "-eo", "pipefail", "-c", blocks("docs/client.md", "sh")[1])
    assert "lacrimosa" in printed and "Final honor" in printed


def test_the_node_client_plays_a_game_with_a_deal_in_it(server):
    needs("node")
    example = ROOT / "examples" / "node"
    if not (example / "node_modules").exists():
        lacking("This test needs `npm install` in examples/node.")
    outcome, payment, promise = run("node", example / "client.js", server.local.target).splitlines()
    assert "Final honor" in outcome and payment.startswith("kept") and "peace" in promise
    assert kifu("verify", outcome.split()[1].rstrip(".")).returncode == 0


def test_the_guide_lists_every_reason_with_its_status():
    rows = re.findall(
        r"^\| `([A-Z_]+)` \| `([A-Z_]+)` \|", (ROOT / "docs/client.md").read_text(), re.M
    )
    assert dict(rows) == CODES


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
