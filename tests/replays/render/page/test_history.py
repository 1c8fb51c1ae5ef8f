"""A page skips drawing what a step cannot have changed, and must still hold every board."""

import json
import os

import pytest

from kifu_replays.render import page
from kifu_replays.render.page import history
from kifu_replays.render.page.forking import started
from kifu_replays.render.page.watching import WatchedSight
from kifu_replays.replay import Replay
from tests.replays.sample_records import GAMES, bot_game


@pytest.mark.parametrize("game", GAMES)
def test_skipping_steps_changes_nothing(game, monkeypatch):
    monkeypatch.setattr(history, "_CHUNK_STEPS", 70)
    replay = Replay.open(bot_game(game, 2), 1)
    skipping = history.chunks_of(replay)
    monkeypatch.setattr(WatchedSight, "notice", lambda *_: True)
    monkeypatch.setattr(WatchedSight, "derived", lambda t, compute: compute(t))
    assert skipping == history.chunks_of(replay)
    assert sum(len(json.loads(chunk.json)["steps"]) for chunk in skipping) == 2 * len(replay)


def test_a_page_made_on_several_cores_is_the_same(monkeypatch):
    record = bot_game("lacrimosa", 2)
    monkeypatch.setattr(history, "_CHUNK_STEPS", 20)
    alone = page.page_of(record, 0, 0)
    monkeypatch.setattr(page, "_LONG_GAME_STEPS", 10)
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    assert page.page_of(record, 0, 0) == alone


def test_a_job_that_fails_raises_where_it_was_asked_for():
    with started(lambda: 1 / 0, is_long=True) as result, pytest.raises(ZeroDivisionError):
        result()
