"""The table of who may call what, read from the operator's guide and tried cell by cell."""

import secrets
from types import SimpleNamespace

import grpc
import pytest

from kifu.client.transport import error_of
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu_domain.kit import ALL_SEEING
from kifu_service.server.api.service import SERVICE
from tests.service.operating import table_in_guide
from tests.service.server.api.helpers import command
from tests.support.serving import bearer, client_of, running

OPERATOR = "the-operators-own-token"
TABLE = table_in_guide("Call")
ROLES = list(TABLE[0])[2:]
VIEWERS = {"what the caller sees": None, "what that seat sees": 0, "every secret": ALL_SEEING}
ACTIONS = {
    "a seat's action": deals_pb2.Say(text="Hi."),
    "the arbiter's action": seating_pb2.Pause(),
}
SEATS = {"that seat's, a guest's": 0, "another guest's": 1, "a player's, without its signature": 2}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("access") / "games.db", operator_token=OPERATOR) as up:
        yield up


@pytest.fixture(scope="module")
def operator(server):
    with client_of(server, operator_token=OPERATOR) as client:
        yield client


def new_game(client, *, is_started=True):
    made = client.create_table("rising-sun", 3, arbiter=True)
    arbiter = client.join(made.arbiter_invitation, "Judge", guest=True)
    seats = [client.join(each, "Ann", guest=at < 2) for at, each in enumerate(made.invitations)]
    if is_started:
        seats[2].show_share()
    tokens = {
        "Spectator": "",
        "Seat": seats[0].token,
        "Arbiter": arbiter.token,
        "Host": made.host_token,
        "Operator": OPERATOR,
        "Stranger": client.create_table("bluff").host_token,
    }
    return SimpleNamespace(id=made.table.game_id, tokens=tokens)


def request_for(call, case, game_id, client):
    match call:
        case "CreateTable":
            return api.CreateTableRequest(game="bluff")
        case "ReadBring":
            return api.ReadBringRequest(game_id=game_id, text="purple")
        case "Join":
            made = client.create_table("bluff", open=case == "an open table")
            invitation = made.invitations[0] if case == "with an invitation" else ""
            return api.JoinRequest(game_id=made.table.game_id, invitation=invitation, name="Ann")
        case "ManageTable":
            return api.ManageTableRequest(game_id=game_id, idempotency_key="k", cancel={})
        case "ReplaceToken":
            token = secrets.token_urlsafe(24)
            return api.ReplaceTokenRequest(game_id=game_id, seat=SEATS[case], token=token)
        case "PreviewTalk":
            return api.PreviewTalkRequest(game_id=game_id, line="Hi.")
        case "Act":
            return api.ActRequest(game_id=game_id, command=command(ACTIONS[case]))
        case "Play":
            first = api.PlayRequest(watch=api.WatchRequest(game_id=game_id))
            return iter([first, api.PlayRequest(command=command(ACTIONS[case]))])
        case "GetView" | "ExportRecord":
            return getattr(api, f"{call}Request")(game_id=game_id, viewer=VIEWERS[case])
        case (
            "Watch"
            | "Analyze"
            | "GetAudit"
            | "GetRules"
            | "PreviewDeal"
            | "ListDealTerms"
            | "ListOrders"
        ):
            return getattr(api, f"{call}Request")(game_id=game_id)
    return getattr(api, f"{call}Request")()


def outcome(server, stub, call, request, token):
    try:
        answer = getattr(stub, call)(request, metadata=bearer(token))
        if call == "Play":
            return next(each for batch in answer for each in batch.replies).refusal.reason or "yes"
        if SERVICE.methods_by_name[call].server_streaming:
            next(answer)
    except grpc.RpcError as error:
        return error_of(error, server.local).reason
    return "yes"


def test_the_table_has_every_call():
    of_leagues = {row["League call"] for row in table_in_guide("League call")}
    assert {row["Call"] for row in TABLE} | of_leagues == set(SERVICE.methods_by_name)


@pytest.mark.parametrize("row", TABLE, ids=lambda row: f"{row['Call']} {row['For']}".strip())
def test_each_role_gets_what_the_table_says(server, operator, stub, row):
    call, found = row["Call"], {}
    game = new_game(operator, is_started=call != "ManageTable")
    assert list(game.tokens) == ROLES
    for role in ROLES:
        request = request_for(call, row["For"], game.id, operator)
        before = server.registry.database.recorder.max_notification_id()
        found[role] = outcome(server, stub, call, request, game.tokens[role])
        if server.registry.database.recorder.max_notification_id() != before:
            assert found[role] == "yes"
            game = new_game(operator, is_started=call != "ManageTable")
    assert found == {role: row[role] for role in ROLES}
