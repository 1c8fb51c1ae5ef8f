"""A crowded server tells onlookers of several moves at a time, and keeps no player waiting."""

from contextlib import contextmanager

import pytest

from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu_service.server.limits import Limits
from kifu_service.server.live import committer
from tests.support.serving import bearer, client_of, play_on, running, seated, stub_of

AN_HOUR_MS = 3_600_000


@pytest.fixture
def crowded(tmp_path, monkeypatch):
    """Gives the players of a game, and a function that opens a stream from the next step."""
    monkeypatch.setattr(committer, "_BUSY_GAMES", 1)

    @contextmanager
    def start(onlooker_ms, long_onlooker_ms=1):
        limits = Limits(onlooker_ms=onlooker_ms, long_onlooker_ms=long_onlooker_ms)
        with (
            running(tmp_path / "games.db", limits=limits) as server,
            client_of(server) as client,
            stub_of(server) as stub,
        ):
            _, players = seated(client, "rising-sun", 3, options={"rounds": "1"})

            def watch(token="", **form):
                start = players[0].view().step + 1
                request = api.WatchRequest(game_id=players[0].game_id, from_step=start, **form)
                stream = stub.Watch(request, metadata=bearer(token), timeout=30)
                assert next(stream).caught_up
                return start, ([update.step for update in batch.updates] for batch in stream)

            yield players, watch

    return start


def test_an_onlooker_gets_moves_together_and_talk_and_the_end_at_once(crowded):
    with crowded(AN_HOUR_MS) as (players, watch):
        start, batches = watch()
        play_on(players, 5)
        players[0].act(deals_pb2.Say(text="Hello."))
        assert next(batches) == list(range(start, start + 6))
        play_on(players)
        rest = [step for batch in batches for step in batch]
        assert rest == list(range(start + 6, players[0].view().step + 1))


def test_a_stream_with_drawings_waits_by_a_limit_of_its_own(crowded):
    with crowded(1, AN_HOUR_MS) as (players, watch):
        (start, drawn), (_, plain) = watch(drawing=True), watch()
        for step in range(start, start + 3):
            play_on(players, 1)
            assert next(plain) == [step]
        players[0].act(deals_pb2.Say(text="Hello."))
        assert next(drawn) == list(range(start, start + 4))


def test_an_onlooker_gets_a_move_that_nothing_follows(crowded):
    with crowded(20) as (players, watch):
        start, batches = watch()
        play_on(players, 1)
        assert next(batches) == [start]


def test_a_seat_is_told_at_once_of_its_own_move_and_of_its_prompt(crowded):
    with crowded(AN_HOUR_MS) as (players, watch):
        streams, told = [watch(player.token)[1] for player in players], [0] * len(players)
        while waiting := players[0].view().waiting:
            mover = waiting[0].seat
            step = players[mover].act(players[mover].view().prompt.choices[-1]).step
            asked = [seat.number for seat in players if seat.view().prompt.id == step]
            for seat in {mover, *asked}:
                told[seat] = next(streams[seat])[-1]
                assert told[seat] == step
        assert min(told) > 20
