"""Leaving, removal and invitations through the API: repeats, restarts and streams."""

import pytest

from kifu import Home, proofs
from kifu.addresses import Invitation
from kifu.client.lobby import BringNotChanged
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu_replays.verify import verify
from kifu_service.server import checkpoints
from tests.service.server.api.helpers import nothing_stored, refused
from tests.support.serving import bearer, client_of, play_on, running, seated


def test_leaving_and_the_hosts_changes_are_applied_once(server, client, stub):
    made = client.create_table("bluff", 3)
    game_id, host = made.table.game_id, bearer(made.host_token)
    ann, _ = (client.join(each, "Ann") for each in made.invitations[:2])
    left = ann.leave()
    with nothing_stored(server):
        assert ann.leave().step == left.step
    for key, change in enumerate([{"remove": {"seat": 1}}, {"seat_bot": {"bot": "smart"}}]):
        request = api.ManageTableRequest(game_id=game_id, idempotency_key=str(key), **change)
        first = stub.ManageTable(request, metadata=host)
        with nothing_stored(server):
            assert stub.ManageTable(request, metadata=host) == first


def test_a_program_that_comes_back_with_another_deck_is_warned_and_keeps_its_seat(server, tmp_path):
    with client_of(server, home=Home(tmp_path)) as client:
        (invitation,) = client.create_table("rising-sun", 2, bots=["smart"]).invitations
        client.join(invitation, "Ann", bring="red").show_share()
        with pytest.warns(BringNotChanged):
            assert client.join(invitation, "Ann", bring="blue").view().names[0] == "Red"


def test_a_takeover_ends_every_stream_of_the_former_player(client):
    _, (ann, _) = seated(client)
    phone = client.join(ann.invite(), "Phone")
    streams = [each.follow() for each in (ann, phone)]
    for stream in streams:
        next(stream)
    client.join(phone.invite(takeover=True), "Sub")
    for stream in streams:
        with refused("UNAUTHENTICATED", "BAD_TOKEN", "taken over"):
            list(stream)


def test_an_invitation_gives_nothing_once_replaced_or_when_its_code_is_sent(server, client, stub):
    _, (ann, _) = seated(client)
    old, new = ann.invite(), ann.invite()
    with nothing_stored(server):
        with refused("UNAUTHENTICATED", "BAD_SIGNATURE", "open invitation"):
            client.join(old, "Phone")
        with refused("PERMISSION_DENIED", "FORBIDDEN", "used or withdrawn"):
            client.join(new.replace("/key-", "/takeover-"), "Sub")
        with refused("INVALID_ARGUMENT", "INVALID", "must stay with you"):
            stub.Join(api.JoinRequest(invitation=new, name="Phone"))
    assert Invitation.parse(new).code.encode() not in ann.export()


def test_nobody_becomes_the_arbiter_uninvited(client):
    made = client.create_table("bluff", open=True)
    with refused("PERMISSION_DENIED", "FORBIDDEN", "consent of all"):
        client.join(made.table.game_id, "Judge", seat=-1)


def test_private_talk_reaches_the_arbiters_stream_and_no_other_seats(client):
    made = client.create_table("bluff", arbiter=True)
    judge = client.join(made.arbiter_invitation, "Judge")
    ann, bo = (client.join(each, "Player") for each in made.invitations)
    step = ann.act(seating_pb2.TellArbiter(text="Psst.")).step
    readers = (judge, ann, bo, client.spectate(ann.game_id))
    assert [bool(next(each.watch(step)).story) for each in readers] == [True, True, False, False]


@pytest.mark.parametrize("interval", [2, 200], ids=["from a checkpoint", "from step 0"])
def test_tokens_and_keys_outlive_a_restart(database, monkeypatch, interval):
    monkeypatch.setattr(checkpoints, "INTERVAL", interval)
    monkeypatch.setattr(checkpoints, "_BYTES_A_STEP", 10**9)
    with running(database) as server, client_of(server) as client:
        _, (ann, bo) = seated(client)
        phone, sub = (
            client.join(ann.invite(), "Phone"),
            client.join(bo.invite(takeover=True), "Sub"),
        )
        play_on([ann, sub], 2)
    with running(database) as server, client_of(server) as client:
        ann, phone, bo, sub = (client.seat(each.ticket) for each in (ann, phone, bo, sub))
        with refused("UNAUTHENTICATED", "BAD_TOKEN", "taken over"):
            bo.view()
        play_on([phone, sub], 2)
        play_on([ann, sub])
        assert "rules" in verify(ann.export()).checked
        assert {row.name: row.games for row in client.standings()} == {
            "Player 0": 1,
            "Player 1": 0,
            "Sub": 1,
        }


@pytest.mark.parametrize(
    ("game", "brings", "ending"),
    [("rising-sun", "red blue", "resignation"), ("l5r", "crane crab", "draw")],
)
def test_every_change_verifies_for_every_viewer_live_and_at_the_end(
    server, client, tmp_path, game, brings, ending
):
    made, (first, second) = client.create_table(game, 3), brings.split()
    game_id, host = made.table.game_id, client.host(made.table.game_id, made.host_token)
    ann = client.join(made.invitations[0], "Ann", bring=first)
    client.join(made.invitations[1], "Gone", bring=second).leave()
    ann.change_bring(second)
    client.join(made.invitations[1], "Eve", bring=first)
    bo = client.join(host.remove(1), "Bo", bring=first)
    cy = client.join(made.invitations[2], "Cy")
    for seat in (ann, bo, cy):
        seat.show_share()
    play_on([ann, bo, cy], 7)
    key = Home(tmp_path).player_key("Judge")
    nominee = seating_pb2.Player(name="Judge", key=proofs.public_key(key))
    for motion in ("pause", "arbiter", "resume"):
        for seat in (ann, bo, cy):
            seat.vote(motion, nominee=nominee if motion == "arbiter" else None)
    with client_of(server, home=Home(tmp_path)) as own:
        judge = client.seat(own.join(game_id, "Judge", seat=-1).ticket)
    judge.act(seating_pb2.AskSeat(seat=1, text="Why?"))
    bo.act(seating_pb2.TellArbiter(text="Because."))
    judge.act(seating_pb2.Unseal())
    phone = client.join(ann.invite(), "Phone")
    phone.vote("draw")
    play_on([phone, bo, cy], 7)
    judge.act(seating_pb2.Pause())
    judge.act(seating_pb2.Eject(seat=1, reason="Rude.", bot="smart"))
    sub = client.join(judge.invite(1, takeover=True), "Sub")
    judge.act(seating_pb2.Resume())
    judge.act(seating_pb2.Penalise(seat=1, reason="Rude.", points=2, name="Bo"))
    play_on([ann, sub, cy], 7)
    ann.propose(f"to {cy.view().names[2].lower()}: I keep the peace with you")
    cy.act(deals_pb2.Accept(deal=ann.receipts[-1].step))
    readers = (ann, phone, sub, cy, judge, client.spectate(game_id))
    assert [verify(each.export()).failure for each in readers] == [None] * 6
    if ending == "draw":
        for seat in (sub, cy, ann):
            seat.vote("draw")
    else:
        judge.act(seating_pb2.Eject(seat=2, reason="Away."))
        sub.resign()
    for each in (ann, judge, readers[-1]):
        assert list(each.watch())  # which checks each step
    assert [verify(ann.export(viewer)).failure for viewer in (-1, 0, 1, 2)] == [None] * 4
    report = verify(ann.export())
    assert report.ok and "rules" in report.checked
