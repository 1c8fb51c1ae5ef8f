"""A real server with its workers: a game that runs away, bots that think, and hostile tables."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kifu.v1 import seating_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Change, Parent, Value
from kifu.v1.view_pb2 import PHASE_ABORTED
from kifu_replays.codec.wire import nested
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_service.cli.fork import fork_of
from tests.service.server.api.helpers import refused
from tests.service.server.workers import troubled
from tests.service.server.workers.troubled import ADD, BRANCH, LOOP, SWELL
from tests.support.command import kifu
from tests.support.long_games import store_long_game
from tests.support.processes import children_of, is_alive, peak_mib
from tests.support.recording import record_of
from tests.support.serving import ServerProcess, client_of, eventually, play_on, seated, stub_of

ROOT = Path(__file__).parents[4]


def serve(folder):
    """A server for which the troubled game is installed."""
    info = folder / "troubled-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: troubled\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[kifu.games]\ntroubled = {troubled.__name__}:RULES")
    path = os.pathsep.join([str(folder), str(ROOT), os.environ.get("PYTHONPATH", "")])
    env = os.environ | {"PYTHONPATH": path, "THOUGHTS": str(folder)}
    return ServerProcess(folder / "games.db", folder / "log", env=env)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("isolation")


@pytest.fixture(scope="module")
def server(folder):
    with serve(folder) as process:
        yield process


@pytest.fixture
def thoughts(folder):
    """The folder in which the bot says that it thinks, and is told what to pick."""
    for path in [*folder.glob("*=*"), *folder.glob("*.begun")]:
        path.unlink()
    return folder


def pick(seat, what):
    seat.act(seat.view().prompt.choices[what])


def thinker_of(thoughts, step):
    """The process in which the bot thinks about the prompt of a step."""
    return int(eventually(lambda: list(thoughts.glob(f"{step}.*.begun")))[0].name.split(".")[1])


def against_the_bot(client):
    """A seat that has moved, and the step that asked the bot."""
    _, (seat,) = seated(client, "troubled", guest=True, bots=["smart"])
    pick(seat, ADD)
    return seat, seat.view().step


@pytest.mark.parametrize(
    ("what", "words"),
    [(LOOP, "2,000 tasks"), (SWELL, "200,000 values"), (BRANCH, "200,000 values")],
)
def test_a_runaway_stops_only_its_own_game(server, client, what, words):
    made, (red, _) = seated(client, "troubled", guest=True)
    _, (other, _) = seated(client, "troubled", guest=True)
    before, stream = red.view(), client.spectate(made.table.game_id).watch()
    next(stream)
    for move in (what, ADD):
        with refused("FAILED_PRECONDITION", "GAME_STOPPED", words):
            pick(red, move)
    with refused("FAILED_PRECONDITION", "GAME_STOPPED", words):
        list(stream)
    assert red.view() == before and red.export()
    pick(other, ADD)
    assert other.view().scores[0] == 1


def test_a_bot_thinks_in_a_worker_while_its_game_goes_on(server, client, thoughts):
    seat, step = against_the_bot(client)
    assert thinker_of(thoughts, step) in children_of(server.process.pid)
    seat.say("Take your time.")
    assert seat.audit().game_id == seat.game_id
    (thoughts / f"{step}={ADD}").touch()
    eventually(lambda: seat.view().HasField("prompt"))
    assert seat.view().scores[0] == 2


def test_a_thought_is_dropped_once_its_prompt_has_passed(client, thoughts):
    _, (red, blue) = seated(client, "troubled", guest=True)
    first = red.view().prompt.id
    red.act(seating_pb2.HandToBot(seat=0, bot="smart"))
    thinker_of(thoughts, first)
    red.act(seating_pb2.HandToBot(seat=0))
    pick(red, 0)
    pick(blue, 0)
    second = red.view().prompt.id
    red.act(seating_pb2.HandToBot(seat=0, bot="smart"))
    (thoughts / f"{first}={LOOP}").touch()
    (thoughts / f"{second}={ADD}").touch()
    eventually(lambda: blue.view().HasField("prompt"))
    assert blue.view().scores[0] == 1


def test_a_bot_whose_worker_is_killed_plays_its_default(client, thoughts):
    seat, step = against_the_bot(client)
    os.kill(thinker_of(thoughts, step), signal.SIGKILL)
    eventually(lambda: seat.view().HasField("prompt"))
    assert seat.view().scores[0] == 1


def test_workers_die_with_the_server_and_a_runaway_stays_stopped(tmp_path):
    with serve(tmp_path) as server, client_of(server, patience=30) as client:
        made = client.create_table("troubled", 2, bots=["smart"], arbiter=True)
        arbiter = client.join(made.arbiter_invitation, "Arbiter", guest=True)
        seat = client.join(made.invitations[0], "Red", guest=True)
        assert children_of(server.process.pid) == []
        pick(seat, ADD)
        step = seat.view().step
        thinker_of(tmp_path, step)
        seat.export()
        workers = children_of(server.process.pid)
        server.stop(signal.SIGKILL)
        assert len(workers) == 2 and eventually(lambda: not any(map(is_alive, workers)))

        (tmp_path / f"{step}={LOOP}").touch()
        for stops in (1, 2):
            server.start()
            with refused("FAILED_PRECONDITION", "GAME_STOPPED", "2,000 tasks"):
                list(seat.watch())
            play_on(seated(client, "rising-sun", guest=True)[1], 4)
            assert server.log.read_text().count("game stopped") == stops
            if stops == 1:
                assert server.stop() == 0
        arbiter.act(seating_pb2.Abort(reason="It ran away."))
        assert seat.view().table.phase == PHASE_ABORTED


def test_tables_and_the_lobby_do_not_wait_for_reads(server, client):
    _, players = seated(client, "rising-sun", guest=True)
    players[0].export()
    workers = children_of(server.process.pid)
    with ThreadPoolExecutor(3) as threads:
        try:
            for pid in workers:
                os.kill(pid, signal.SIGSTOP)
            seat = players[0]
            reads = [threads.submit(read) for read in (seat.audit, seat.export)]
            reads.append(threads.submit(seat.view, 1))
            play_on(players, 4)
            assert client.create_table("l5r", 2).table.game_id in [
                table.game_id for table in client.tables()
            ]
            assert not any(read.done() for read in reads)
        finally:
            for pid in workers:
                os.kill(pid, signal.SIGCONT)
        assert all(read.result() for read in reads)


def test_a_long_game_with_no_checkpoint_is_loaded_and_followed_whole(server, client):
    game = store_long_game(server.database, 1300, to_its_end=True)
    witness = client.spectate(game.id)
    assert [update.step for update in witness.watch()] == list(range(game.length))
    assert witness.view(1234).head == game.head(1234).head
    assert len(Record.decode(witness.export()).steps) == game.length


def test_a_fork_with_true_for_one_reaches_no_other_game(server, client):
    fork = fork_of(Replay.open(record_of("lacrimosa", 2, 1)), 10)
    client.create_table("lacrimosa", 2, fork=fork)
    fork.position.add(variable="coins", key=Value(number=0), value=Value(flag=True))
    with refused("INVALID_ARGUMENT", "INVALID", "coins[0] holds a value of the wrong type"):
        client.create_table("lacrimosa", 2, fork=fork)


def wrapped(value, levels):
    for _ in range(levels):
        value = nested(5, nested(1, value))
    return value


EMPTY_ITEMS = nested(5, nested(1, b"") * 2_000_000)
HOSTILE = {
    "deep and wide": (lambda: wrapped(EMPTY_ITEMS, 45), "nested value over the limit"),
    "wide": (lambda: EMPTY_ITEMS, "more than the limit of 200,000 values"),
    "deep": (lambda: wrapped(b"", 5000), "nested more than the limit"),
    "a long text": (lambda: wrapped(nested(2, b"x" * 4_000_000), 30), "nested value over"),
    "one field again and again": (lambda: b"\x08\x00" * 2_000_000, "more than the limit"),
}


@pytest.mark.parametrize("shape", HOSTILE)
def test_hostile_content_is_refused_before_it_is_decoded(server, client, shape):
    make, words = HOSTILE[shape]
    with refused("INVALID_ARGUMENT", "INVALID", words):
        client.create_table("l5r", 2, content=make())
    assert max(map(peak_mib, [server.process.pid, *children_of(server.process.pid)])) < 200


def test_a_huge_position_is_refused_before_it_is_parsed(server):
    change = Change(variable="coins", value=Value.FromString(EMPTY_ITEMS))
    fork = api.CreateTableRequest.Fork(parent=Parent(game_id="a", head=bytes(32)))
    fork.position.append(change)
    with stub_of(server) as stub, refused("RESOURCE_EXHAUSTED", "LIMIT", "besides the pack"):
        stub.CreateTable(api.CreateTableRequest(game="lacrimosa", fork=fork))


@pytest.mark.parametrize("start", ["&#", "&#x", "&#00"])
def test_a_deck_line_with_a_huge_reference_is_too_long(server, client, tmp_path, start):
    text, words = f"# Mine\n{start}{'9' * 5000};\n", "Line 2: The line is over the limit"
    game_id = client.create_table("l5r", 2).table.game_id
    with stub_of(server) as stub, refused("FAILED_PRECONDITION", "ILLEGAL_MOVE", words):
        stub.ReadBring(api.ReadBringRequest(game_id=game_id, text=text))
    (tmp_path / "deck.txt").write_text(text)
    checked = kifu("deck", "check", tmp_path / "deck.txt")
    assert checked.code == 1 and words in checked.out + checked.err
