"""Orders, time banks, grace and whose move it is, on a real server (D-31 to D-34)."""

import time

import pytest
from google.protobuf.any_pb2 import Any

from kifu.v1 import deals_pb2
from kifu.v1.record_pb2 import ACTOR_CLOCK, ACTOR_FORCED, ACTOR_HOST, ACTOR_ORDER
from kifu_replays.record.chain import now_ms
from kifu_replays.verify import verify
from tests.support.serving import client_of, play_on, running, seated

HOUR = 3_600_000


def listed(client, seat):
    key = seat.view().table.seats[seat.number].player.key
    return next(each for each in client.tables(player_key=key) if each.game_id == seat.game_id)


def test_a_client_that_knows_no_game_queues_a_conditional_move_and_cancels_one(client):
    _, (red, blue) = seated(client, "rising-sun", options={"rounds": "2"})
    offered = red.orders()
    war = next(move for move in offered.queues[0].moves if move.label == "Pick War")
    later = next(each for each in offered.conditions if each.label == "it is round 2")
    queued = red.act(Any(type_url=war.action.type_url, value=war.action.value + later.encoded))
    red.act(offered.orders[0].action)
    first, second = red.view().orders
    assert (first.id, first.queued) == (queued.step, True)
    assert first.text == "When next asked to pick a mandate: Pick War, if it is round 2."
    assert not blue.view().orders and not blue.orders().in_force
    red.act(second.cancel)
    play_on([red, blue])
    updates = list(red.watch())
    (ordered,) = (each for each in updates if each.by == ACTOR_ORDER)
    assert ordered.action.value == war.action.value[-len(ordered.action.value) :]
    assert verify(blue.export()).ok
    audit = blue.audit()
    assert audit.tenures[0].ordered_moves == 1
    assert sum(each.kind == "order" for each in audit.table_events) == 4


def test_d_33_forced_moves_play_themselves_and_verify(client):
    _, seats = seated(client, "lacrimosa", seed=1, guest=True, options={"forced_moves": "play"})
    play_on(seats)
    forced = sum(each.by == ACTOR_FORCED for each in seats[0].watch())
    assert forced == sum(each.forced_moves for each in seats[0].audit().tenures) > 0
    assert verify(seats[0].export()).ok


def test_the_view_says_why_an_order_stops(client):
    _, (red, blue) = seated(client)
    card = red.view().prompt.choices[0].label.split()[1]
    blue.act(deals_pb2.Accept(deal=red.propose(f"I do not bid card {card}").step))
    red.act(red.orders().orders[0].action)
    view = red.view()
    assert view.HasField("prompt") and "breaks your promise" in view.orders[0].stopped


@pytest.mark.parametrize("options", [{}, {"deadline": "12h", "time_bank": "1d"}])
def test_the_lobby_says_whose_move_it_is_without_loading_the_game(database, options):
    with running(database) as server, client_of(server) as client:
        _, (red, blue) = seated(client, options=options)
        red.act(red.view().prompt.choices[0])
        for _ in range(12):
            red.say("Your move.")
        view = blue.view()
        keys = [seat.player.key for seat in view.table.seats]
    (waiting,) = view.waiting
    assert waiting.deadline_ms - waiting.bank_from_ms == (24 * HOUR if options else 0)
    assert view.banks_ms == ([24 * HOUR] * 2 if options else [])
    with running(database) as server, client_of(server) as client:
        reds, blues = (next(client.tables(player_key=key)) for key in keys)
        assert not server.registry.actors
        assert (reds.your_move, reds.deadline_ms, blues.your_move) == (False, 0, True)
        assert blues.deadline_ms == client.spectate(red.game_id).view().waiting[0].deadline_ms
        assert blues.deadline_ms >= waiting.deadline_ms


def test_d_32_nobody_times_out_while_no_server_runs(database, monkeypatch):
    with running(database) as server, client_of(server) as client:
        _, (red, _) = seated(client, options={"deadline": "1h"})
        before = red.view()
    real = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: real() + 5 * HOUR * 10**6)
    assert now_ms() > before.waiting[0].deadline_ms
    with running(database) as server, client_of(server) as client:
        watcher = client.spectate(red.game_id)
        after = watcher.view()
        grace = next(watcher.watch(after.step))
        assert (after.step, grace.by) == (before.step + 1, ACTOR_HOST)
        assert grace.story == ["No server ran for 5h, which counts against nobody's time."]
        left = after.waiting[0].deadline_ms - now_ms()
        assert HOUR - 60_000 < left <= HOUR
        assert verify(watcher.export()).first_bad_step is None
        assert [each.kind for each in watcher.audit().table_events] == ["grace"]


def test_d_31_the_clock_waits_for_the_bank_once(client):
    _, (red, _) = seated(client, guest=True, options={"deadline": "1s", "time_bank": "1s"})
    updates = red.watch(2)
    asked, fired = next(updates), next(updates)
    assert fired.by == ACTOR_CLOCK and fired.time_ms >= asked.time_ms + 2000
    assert red.view().banks_ms[0] == 0


@pytest.mark.parametrize(("options", "patience"), [({}, 30_000), ({"deadline": "1d"}, 12 * HOUR)])
def test_a_bots_patience_follows_the_deadline(server, client, options, patience):
    made = client.create_table("rising-sun", 2, bots=["honest"], options=options)
    ann = client.join(made.invitations[0], "Ann", guest=True)
    view = ann.view()
    game = server.registry.app.repository.loaded[ann.game_id]
    assert game.acts_at(1) - game.index.time_ms(view.prompt.id) == patience


def test_with_no_deadline_a_bots_patience_follows_the_last_steps(server, client, monkeypatch):
    made = client.create_table("rising-sun", 2, bots=["honest"])
    ann = client.join(made.invitations[0], "Ann", guest=True)
    game, start = server.registry.app.repository.loaded[ann.game_id], now_ms()
    asked = game.index.time_ms(ann.view().prompt.id)
    for hours, least in ((2, 30_000), (4, 30_000), (6, HOUR - 60_000)):  # two breaks are no pace
        time_ms = start + hours * HOUR
        monkeypatch.setattr("kifu_service.server.loaded_game.now_ms", lambda at=time_ms: at)
        ann.say("Still thinking.")
        assert least <= game.acts_at(1) - asked <= least + 120_000
