"""Tables, invitations, tokens, keys and shares."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from kifu.addresses import Invitation
from kifu.home import Ticket
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.view_pb2 import PHASE_JOINING, PHASE_PLAYING, PHASE_SHARING
from tests.service.server.api.helpers import act, command, nothing_stored, refused
from tests.support.serving import seated

TOKEN = "a-token-of-the-clients-own"


def test_an_invitation_names_the_server_and_pins_its_key(server, client):
    invitation = Invitation.parse(client.create_table("bluff").invitations[1])
    assert (invitation.server.target, invitation.seat) == (server.local.target, 1)
    assert invitation.server.key == client.server().keys[-1].key.hex()


def test_making_a_table_again_finds_the_first(server, stub):
    request = api.CreateTableRequest(game="bluff", bots=["random"], host_token=TOKEN)
    made = stub.CreateTable(request)
    with nothing_stored(server):
        assert stub.CreateTable(request) == made
        with refused("ALREADY_EXISTS", "KEY_REUSED"):
            stub.CreateTable(api.CreateTableRequest(game="bluff", host_token=TOKEN))


def test_a_lost_answer_to_join_loses_no_seat(server, client, stub):
    invitations = client.create_table("bluff").invitations
    request = api.JoinRequest(invitation=invitations[0], name="Ann", token=TOKEN)
    joined = stub.Join(request)
    with nothing_stored(server):
        assert stub.Join(request) == joined
        with refused("FAILED_PRECONDITION", "WRONG_PHASE", "Seat 0 is taken"):
            stub.Join(api.JoinRequest(invitation=invitations[0], name="Ann"))
        with refused("INVALID_ARGUMENT", "INVALID", "in use"):
            stub.Join(api.JoinRequest(invitation=invitations[1], name="Bo", token=TOKEN))


def test_only_an_invitation_opens_its_own_seat(server, client, stub):
    made, other = client.create_table("bluff"), client.create_table("bluff")
    real = Invitation.parse(made.invitations[0])
    forged = [
        replace(real, seat=1),
        replace(real, seat=-1),
        replace(real, game_id=other.table.game_id),
    ]
    with nothing_stored(server):
        for invitation in forged:
            with refused("UNAUTHENTICATED", "BAD_TOKEN", "invitation"):
                stub.Join(api.JoinRequest(invitation=str(invitation), name="Eve"))
        with refused("PERMISSION_DENIED", "FORBIDDEN", "needs an invitation"):
            stub.Join(api.JoinRequest(game_id=real.game_id, name="Eve"))
        with refused("INVALID_ARGUMENT", "INVALID", "not a whole invitation"):
            stub.Join(api.JoinRequest(invitation=made.invitations[0][:50], name="Eve"))


def test_anyone_joins_an_open_table_until_it_is_full(client):
    game_id = client.create_table("bluff", 3, bots=["random"], open=True).table.game_id
    assert [client.join(game_id, name, guest=True).number for name in "AB"] == [0, 1]
    with refused("FAILED_PRECONDITION", "WRONG_PHASE", "taken"):
        client.join(game_id, "C")


def test_tokens_and_invitations_are_stored_only_as_hashes(server, client):
    made, players = seated(client)
    secrets = [made.host_token, *(player.token for player in players)]
    secrets += [Invitation.parse(invitation).code for invitation in made.invitations]
    with closing(sqlite3.connect(server.registry.database.path)) as database:
        stored = database.serialize()
    assert b"Player 1" in stored
    assert not [secret for secret in secrets if secret.encode() in stored]


def test_d_21_play_starts_once_every_share_is_shown(client):
    made = client.create_table("bluff")
    red = client.join(made.invitations[0], "Ann")
    assert red.view().table.phase == PHASE_JOINING
    blue = client.join(made.invitations[1], "Bo")
    red.show_share()
    assert (red.view().table.phase, red.view().HasField("board")) == (PHASE_SHARING, False)
    with refused("INVALID_ARGUMENT", "INVALID", clause="D-21"):
        blue.act(seating_pb2.ShowShare(share=bytes(32)))
    blue.show_share()
    assert red.view().table.phase == PHASE_PLAYING


def test_d_22_a_seat_with_a_key_must_sign_what_it_sends(server, client, stub):
    _, (red, blue) = seated(client)
    words = deals_pb2.Say(text="I am Red.")
    altered, rewound = red.command(words), red.command(words)
    altered.action.Pack(deals_pb2.Say(text="I am a cheat."))
    red._inner._seen = (99, bytes(32))
    forged = [command(words), altered, blue.command(words), red.command(words)]
    with nothing_stored(server):
        for each in forged:
            with refused("UNAUTHENTICATED", "BAD_SIGNATURE", clause="D-22"):
                act(stub, red, each)
    assert act(stub, red, rewound).step


def test_nobody_joins_under_a_key_that_is_not_theirs(client, stub):
    _, (red, _) = seated(client)
    claim = seating_pb2.Join(name="Ann", key=red.view().table.seats[0].player.key)
    request = api.JoinRequest(
        invitation=client.create_table("bluff").invitations[0], command=command(claim)
    )
    with refused("UNAUTHENTICATED", "BAD_SIGNATURE"):
        stub.Join(request)


def test_a_lost_token_is_replaced_by_the_seats_own_key_alone(client):
    made, (red, _) = seated(client)
    host = client.seat(Ticket("", red.game_id, -2, made.host_token))
    with refused("PERMISSION_DENIED", "FORBIDDEN"):
        host.replace_token(0)
    lost = client.seat(replace(red.ticket, token=""))
    lost.replace_token()
    assert lost.view().viewer == 0
    with refused("UNAUTHENTICATED", "BAD_TOKEN"):
        red.view()


def test_the_host_replaces_a_guests_token_in_a_public_step(client):
    made, (red, blue) = seated(client, guest=True)
    with refused("PERMISSION_DENIED", "FORBIDDEN"):
        blue.replace_token(0)
    token = client.seat(Ticket("", red.game_id, -2, made.host_token)).replace_token(0)
    assert client.seat(replace(red.ticket, token=token)).view().viewer == 0
    assert "new token" in next(blue.watch(3)).story[0]


def test_a_player_brings_a_clan_by_name(server, client):
    invitations = client.create_table("rising-sun").invitations
    assert client.join(invitations[0], "Ann", bring=" GREEN").view().names[0] == "Green"
    with nothing_stored(server):
        with refused("INVALID_ARGUMENT", "INVALID", "Did you mean purple"):
            client.join(invitations[1], "Bo", bring="purpel")
        with refused("PERMISSION_DENIED", "FORBIDDEN", "taken", clause="RS-1"):
            client.join(invitations[1], "Bo", bring="green")
