"""The table of who may make which call about a league, read from the operator's guide."""

import os

import grpc
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu import proofs
from kifu.client.transport import error_of
from kifu.v1 import league_pb2 as api
from tests.service.leagues.playing import founded, tables_of
from tests.service.operating import table_in_guide
from tests.support.serving import bearer, client_of, running, stub_of

OPERATOR = "the-operators-own-token"


def request_for(call, case, league, game_id):
    token = os.urandom(16).hex()
    if call == "CreateLeague":
        return api.CreateLeagueRequest(name=token.upper(), organiser_token=token)
    if call == "ListLeagues":
        return api.ListLeaguesRequest()
    league_id = league.membership.league_id
    if call == "JoinLeague":
        key = Ed25519PrivateKey.generate()
        return api.JoinLeagueRequest(
            invitation=league.invite("Bo"),
            key=key.public_key().public_bytes_raw(),
            token=token,
            signature=key.sign(proofs.league_token_bytes(league_id, token)),
        )
    fields = {
        "GetMemberHistory": {"member": "Bo"},
        "ClaimLeagueSeat": {"game_id": game_id},
        "InviteMember": {"member": "Ann" if case == "that member" else "Bo"},
        "UpdateMember": {"member": "Ann", "reserve": True},
        "ImportRoster": {"names": ["Sam"]},
        "StartSeason": {"game": "bluff", "number": 1},
        "StartRound": {"round": 1},
        "Substitute": {"member": "Bo", "substitute": "Sam"},
        "CancelLeagueTable": {"game_id": game_id},
    }
    return getattr(api, f"{call}Request")(league=league_id, **fields.get(call, {}))


def test_each_role_gets_what_the_table_says(tmp_path):
    with (
        running(tmp_path / "games.db", operator_token=OPERATOR) as server,
        client_of(server, operator_token=OPERATOR) as client,
        stub_of(server) as stub,
    ):
        league, members = founded(client, "Roles", ("Ann", "Bo"))
        league.start_season("bluff", rounds=1)
        game_id = tables_of(league, 1)[0].game_id
        tokens = {
            "Public": "",
            "Member": members["Ann"].membership.token,
            "Organiser": league.membership.organiser_token,
            "Operator": OPERATOR,
            "Stranger": client.create_league("Other").membership.organiser_token,
        }
        for row in table_in_guide("League call"):
            call = row["League call"]
            for role, token in tokens.items():
                request, found = request_for(call, row["For"], league, game_id), "yes"
                try:
                    getattr(stub, call)(request, metadata=bearer(token))
                except grpc.RpcError as error:
                    found = error_of(error, server.local).reason
                assert (call, role, found) == (call, role, row[role])
