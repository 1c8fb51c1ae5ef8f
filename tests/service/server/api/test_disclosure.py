"""What the server sends to whom, during a game and after it (D-18)."""

import pytest

from kifu.home import Ticket
from kifu.v1 import deals_pb2, seating_pb2
from kifu_domain.kit import ALL_SEEING
from kifu_replays.record import Record
from kifu_replays.verify import verify
from tests.service.server.api.helpers import refused
from tests.support.serving import play_on, seated

WHISPER = b"meet me behind the shrine"


def with_arbiter(client, **options):
    made = client.create_table("bluff", 3, arbiter=True, options=options)
    arbiter = client.join(made.arbiter_invitation, "Judge")
    players = [client.join(each, f"P{at}", guest=True) for at, each in enumerate(made.invitations)]
    players[0].say(WHISPER.decode(), to=(1,))
    host = client.seat(Ticket("", arbiter.game_id, -2, made.host_token))
    return players, arbiter, host, client.spectate(arbiter.game_id)


def all_that_is_sent_to(witness):
    last = witness.view().step
    sent = [witness.view(step) for step in range(last + 1)] + [witness.audit()]
    for record in (False, True):
        for batch in witness.follow(record=record):
            sent.append(batch)
            if batch.caught_up:
                break
    return b"".join(message.SerializeToString() for message in sent) + witness.export()


def test_d_18_a_private_message_reaches_its_parties_alone(client):
    players, *others = with_arbiter(client)
    told = [WHISPER in all_that_is_sent_to(each) for each in (*players, *others)]
    assert told == [True, True, False, False, False, False]


def test_nobody_gets_anothers_eyes_during_a_game(client):
    players, *others = with_arbiter(client, disclosure="public")
    for witness in (players[2], *others):
        for viewer in (0, ALL_SEEING):
            with refused("PERMISSION_DENIED", "FORBIDDEN", clause="D-18"):
                witness.view(viewer=viewer)
            with refused("PERMISSION_DENIED", "FORBIDDEN", clause="D-18"):
                witness.export(viewer)
        assert not Record.decode(witness.export()).statement.secret


@pytest.mark.parametrize(
    ("disclosure", "opens"),
    [
        ("seats", [True, True, False, False]),
        ("public", [True, True, True, True]),
        ("arbiter", [False, True, False, False]),
    ],
)
def test_d_18_the_record_opens_as_the_option_says(client, disclosure, opens):
    players, *others = with_arbiter(client, disclosure=disclosure)
    play_on(players)
    exports = [witness.export() for witness in (players[2], *others)]
    assert [WHISPER in export for export in exports] == opens
    assert [bool(Record.decode(export).statement.secret) for export in exports] == opens
    assert [("rules" in verify(export).checked) for export in exports] == opens
    assert all(verify(export).ok for export in exports)


def test_d_18_unsealing_opens_what_came_before_and_no_more(client):
    players, arbiter, *_ = with_arbiter(client)
    unsealed = arbiter.act(seating_pb2.Unseal()).step
    players[0].say("a later secret", to=(1,))
    export = arbiter.export()
    assert WHISPER in export and b"a later secret" not in export and verify(export).ok
    assert not Record.decode(export).statement.secret
    assert arbiter.view(unsealed, viewer=1) == players[1].view(unsealed)
    with refused("PERMISSION_DENIED", "FORBIDDEN"):
        arbiter.view(unsealed + 1, viewer=1)


def test_another_seats_secret_pick_changes_nothing_that_is_sent_but_hashes(client):
    def sent_to(watcher, pick):
        _, players = seated(client, "rising-sun", 2, guest=True, seed=5)
        players[0].act(players[0].view().prompt.choices[pick])
        batch = next(players[watcher].follow())
        for message in (*batch.updates, batch.view, batch.view.table):
            for varies in ("head", "time_ms", "game_id", "created_ms"):
                if hasattr(message, varies):
                    message.ClearField(varies)
        return batch, [len(step) for step in Record.decode(players[watcher].export()).steps]

    assert sent_to(1, 0) == sent_to(1, -1)
    assert sent_to(0, 0) != sent_to(0, -1)


def test_d_16_the_arbiter_pauses_and_rules_on_a_dispute(client):
    players, arbiter, *_ = with_arbiter(client)
    arbiter.act(seating_pb2.Pause())
    with refused("FAILED_PRECONDITION", "WRONG_PHASE", "paused"):
        players[0].act(players[0].view().prompt.choices[0])
    dispute = players[2].act(deals_pb2.Dispute(text="They whisper.", step=5)).step
    assert [(each.step, each.seat) for each in client.disputes(arbiter.game_id)] == [(dispute, 2)]
    arbiter.act(deals_pb2.Ruling(text="They may.", dispute=dispute))
    assert not list(client.disputes(arbiter.game_id))
    arbiter.act(seating_pb2.Abort(reason="Enough."))
    assert not arbiter.view().waiting and verify(arbiter.export()).ok
