"""`turns` reads one Play stream, with a view only when one is needed, and `act` writes on it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kifu import Refused
from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu_service.server.live import subscription
from tests.support.serving import (
    as_in_the_first_release,
    bearer,
    client_of,
    play_on,
    running,
    seated,
    stub_of,
)

SHORT = {"rounds": "1"}


@pytest.fixture
def served(tmp_path):
    with running(tmp_path / "games.db") as server, client_of(server) as client:
        yield server, seated(client, "rising-sun", 3, options=SHORT)[1]


def calls(server, method):
    return server.registry.metrics.registry.get_sample_value("kifu_calls_total", {"method": method})


def play_through(seat):
    return [seat.act(view.prompt.choices[-1]).step for view in seat.turns()]


@pytest.mark.parametrize("is_old_server", [False, True])
def test_a_whole_game_takes_one_stream_a_seat_and_no_call_to_act(
    served, monkeypatch, is_old_server
):
    server, seats = served
    if is_old_server:
        as_in_the_first_release(monkeypatch)
    first, before = seats[0].view().step + 1, calls(server, "Act")
    with ThreadPoolExecutor(len(seats)) as threads:
        steps = [step for own in threads.map(play_through, seats) for step in own]
    assert sorted(steps) == list(range(first, seats[0].view().step + 1))
    assert (calls(server, "Act"), calls(server, "Play")) == (before, len(seats))


def test_a_view_comes_at_the_start_for_a_new_prompt_for_talk_and_at_the_end(served):
    server, seats = served
    red, start = seats[0], seats[0].view().step + 1
    request = api.WatchRequest(game_id=red.game_id, from_step=start, turns_only=True)
    with stub_of(server) as stub:
        stream = stub.Watch(request, metadata=bearer(red.token), timeout=30)
        assert next(stream).view.step == start - 1
        seats[1].act(deals_pb2.Say(text="Hello."))
        assert next(stream).view.step == start
        with_view = []
        while red.view().waiting:
            play_on(seats, 1)
            batch, now = next(stream), red.view()
            assert (len(batch.steps), len(batch.updates)) == (1, 0)
            assert batch.HasField("view") == (now.prompt.id == now.step or not now.waiting)
            assert not batch.HasField("view") or batch.view == now
            with_view.append(batch.HasField("view"))
    assert with_view[-1]
    assert not all(with_view)


def test_a_refusal_on_the_stream_is_raised_and_the_turn_can_still_be_taken(served):
    _, (red, *_) = served
    turns = red.turns()
    choice = next(turns).prompt.choices[0]
    with pytest.raises(Refused) as refusal:
        red.act(choice.move, choice.prompt_id + 1)
    assert refusal.value.reason == "STALE_PROMPT"
    assert red.act(choice).step == red.view().step


def test_a_command_whose_stream_ends_before_its_reply_is_applied_once(served, monkeypatch):
    server, (red, *_) = served
    turns = red.turns()
    view, before = next(turns), calls(server, "Act")
    ending = subscription.ApiError("SHUTTING_DOWN", "The server is shutting down. Reconnect.")
    monkeypatch.setattr(subscription.Subscription, "reply", lambda self, _: self.end(ending))
    assert red.act(view.prompt.choices[0]).step == view.step + 1 == red.view().step
    assert calls(server, "Act") == before + 1


def test_a_stream_that_is_far_behind_gets_the_steps_that_it_asked_for(served, monkeypatch):
    server, seats = served
    play_on(seats)
    monkeypatch.setattr(subscription, "_WORKER_PAGE", 5)
    with stub_of(server) as stub:
        batches = list(stub.Watch(api.WatchRequest(game_id=seats[0].game_id, with_steps=True)))
    heads = [update.head for batch in batches for update in batch.updates]
    assert [step.head for batch in batches for step in batch.steps] == heads
    assert len(heads) == seats[0].view().step + 1
