"""Deadlines (D-12)."""

import signal
import time
from itertools import islice

from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1.orders_pb2 import GiveGrace
from kifu.v1.record_pb2 import ACTOR_CLOCK, ACTOR_HOST
from kifu.v1.view_pb2 import PHASE_PLAYING
from kifu_replays.verify import verify
from kifu_service.server.limits import Limits
from tests.service.operating import stored_steps
from tests.support.serving import ServerProcess, client_of, eventually, running, seated

DAY = 24 * 3600


def test_a_deadline_survives_kill_9_and_fires_with_nobody_connected(database, tmp_path):
    with ServerProcess(database, tmp_path / "log") as server, client_of(server) as client:
        made, (patient, _) = seated(client, "rising-sun", options={"deadline": str(3 * DAY)})
        waiting = patient.view().waiting
        asked_ms = waiting[0].deadline_ms - 3 * DAY * 1000
        _, (red, _) = seated(client, "rising-sun", options={"deadline": "1"}, guest=True)
        server.stop(signal.SIGKILL)
        before = stored_steps(database, red.game_id)
        server.start()
        eventually(lambda: stored_steps(database, red.game_id) > before + 1)  # one can be grace
        fired = next(each for each in red.watch(before) if each.by != ACTOR_HOST)
        assert fired.by == ACTOR_CLOCK and verify(red.export()).ok
        actions = [each.action for each in islice(patient.watch(), patient.view().step + 1)]
        graces = [
            GiveGrace.FromString(each.value) for each in actions if each.Is(GiveGrace.DESCRIPTOR)
        ]
        lost = sum(grace.until_ms - max(grace.since_ms, asked_ms) for grace in graces)
        assert patient.view().waiting[0].deadline_ms == waiting[0].deadline_ms + lost
        assert abs((waiting[0].deadline_ms - made.table.created_ms) / 1000 - 3 * DAY) < 100


def test_a_deadline_fires_once_among_several_servers_and_never_early(postgres):
    database = postgres.new_database()
    with (
        running(database) as one,
        running(database) as other,
        client_of(one) as here,
        client_of(other) as there,
    ):
        _, (red, _) = seated(here, guest=True, options={"deadline": "1"})
        far = list(there.spectate(red.game_id).watch())  # so both have it in memory, with a timer
        assert [update.head for update in red.watch()] == [update.head for update in far]
        fired = far[3:]
        assert [(each.by, each.seat) for each in fired] == [(ACTOR_CLOCK, 0), (ACTOR_CLOCK, 1)] * 3
        assert all(far[at + 1].time_ms >= far[at].time_ms + 1000 for at in (2, 4, 6))
        assert verify(red.export()).ok


def test_another_server_takes_over_the_deadlines_of_one_that_is_gone(postgres):
    database = postgres.new_database()
    with running(database):
        with running(database) as leaving, client_of(leaving) as client:
            _, (red, _) = seated(client, "rising-sun", guest=True, options={"deadline": "1"})
        before = stored_steps(database, red.game_id)
        eventually(lambda: stored_steps(database, red.game_id) > before)


def test_a_game_that_has_left_memory_keeps_its_deadline(tmp_path):
    database = str(tmp_path / "games.db")
    with running(database, limits=Limits(idle_seconds=1)) as server, client_of(server) as client:
        _, (red, _) = seated(client, "rising-sun", guest=True, options={"deadline": "2"})
        eventually(lambda: not server.registry.actors)
        before = stored_steps(database, red.game_id)
        eventually(lambda: stored_steps(database, red.game_id) > before)


def test_d_12_the_audit_says_that_a_deadline_made_the_move(client, monkeypatch):
    with monkeypatch.context() as held:  # the clock waits until the promise is made
        held.setattr("kifu_service.server.commands.auto_moves.now_ms", lambda: 0)
        _, (red, blue) = seated(client, guest=True, options={"deadline": "1"})
        default = int(blue.view().prompt.choices[0].label.split()[1])
        offer = red.propose(f"blue does not bid card {default}").step
        blue.act(deals_pb2.Accept(deal=offer))
    fired = next(u for u in red.watch() if u.by == ACTOR_CLOCK and u.seat == 1)
    assert list(red.watch())[-1].by == ACTOR_CLOCK
    (deal,) = red.audit(verdict="broken").deals
    assert deal.terms[0].evidence.by_clock and deal.terms[0].evidence.step == fired.step


def test_d_21_the_clock_goes_on_without_a_share_that_is_not_shown(client):
    made = client.create_table("bluff", 2, options={"deadline": "1"})
    red = client.join(made.invitations[0], "Ann", guest=True)
    client.join(made.invitations[1], "Absent")
    withheld = next(red.watch(3))
    assert (withheld.by, withheld.seat) == (ACTOR_CLOCK, 1) and "never showed" in withheld.story[0]
    assert red.view(3).table.phase == PHASE_PLAYING


def test_d_16_a_pause_stops_the_clock_and_resuming_gives_the_full_time(client):
    made = client.create_table("bluff", 2, arbiter=True, options={"deadline": "1"})
    arbiter = client.join(made.arbiter_invitation, "Judge")
    arbiter.act(seating_pb2.Pause())
    red, _ = (client.join(each, "Ann", guest=True) for each in made.invitations)
    time.sleep(1.2)
    resumed = arbiter.act(seating_pb2.Resume()).step
    updates = red.watch(resumed)
    resuming, fired = next(updates), next(updates)
    assert resumed == 5 and fired.by == ACTOR_CLOCK and fired.time_ms >= resuming.time_ms + 1000
