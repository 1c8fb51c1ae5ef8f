import pytest

from kifu_catalog import games
from kifu_domain.kit import ALL_SEEING
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_replays.verify import verify
from tests.support.command import kifu
from tests.support.recording import record_of
from tests.support.serving import play_on


@pytest.fixture(autouse=True)
def at_the_server(server, monkeypatch):
    monkeypatch.setenv("KIFU_SERVER", server.local.target)


@pytest.mark.parametrize("game", games.names())
def test_a_fork_goes_on_from_its_parents_position_with_a_fresh_seed(client, tmp_path, game):
    record_of(game, 2, bots="treacherous,honest").write(file := tmp_path / "parent.kifu")
    parent = Replay.open(Record.read(file))
    step = len(parent) // 2
    made = kifu("fork", file, "--step", step, "--as", 1, "--bot", "smart", "--json").json
    seat = client.join(made["invitations"][0], "Ann")
    seat.show_share()
    table = seat.view().table
    assert (table.parent.game_id, table.parent.step, table.fixed_seed) == (
        parent.game_id,
        step,
        False,
    )
    play_on([seat], 3)
    if seat.view().waiting:
        seat.resign()
    list(seat.watch())
    record = Record.decode(seat.export())
    assert "rules" in verify(record).checked and verify(record).ok
    start, there = Replay.open(record, ALL_SEEING).at(3), parent.at(step)
    own = [var for var in parent.rules.state.vars.values() if "betrayal" not in var]
    assert [start[var] for var in own] == [there[var] for var in own]


def test_a_fork_needs_a_full_record_and_a_game_in_play(tmp_path):
    record_of("bluff", 2, viewer=0).write(tmp_path / "redacted.kifu")
    record_of("bluff", 2).write(tmp_path / "whole.kifu")
    assert "needs the full record" in kifu("fork", tmp_path / "redacted.kifu", "--step", 3).err
    for step, words in ((0, "not started"), (8, "over"), (9, "no step 9")):
        ran = kifu("fork", tmp_path / "whole.kifu", "--step", step)
        assert ran.code == 2 and words in ran.err
