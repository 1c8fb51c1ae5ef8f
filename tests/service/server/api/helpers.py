from contextlib import contextmanager

import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from kifu import KifuError
from kifu.client.moves import packed
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command
from tests.support.serving import bearer


@contextmanager
def refused(code, reason, words="", clause=None):
    """Expect a refusal, through the client or through the bare stub."""
    with pytest.raises((KifuError, grpc.RpcError)) as caught:
        yield
    error = caught.value
    if isinstance(error, KifuError):
        found = error.code, error.reason, error.clause, error.message
    else:
        status, info = rpc_status.from_call(error), error_details_pb2.ErrorInfo()
        assert status.details[0].Unpack(info) and info.domain == "kifu"
        found = error.code().name, info.reason, info.metadata["clause"], error.details()
    assert found[:2] == (code, reason), found
    assert words in found[3]
    assert clause is None or found[2] == clause


@contextmanager
def nothing_stored(server):
    recorder = server.registry.database.recorder
    before = recorder.max_notification_id()
    yield
    assert recorder.max_notification_id() == before


def command(action, prompt_id=0, key="k"):
    return Command(action=packed(action), prompt_id=prompt_id, idempotency_key=key)


def act(stub, seat, sent, token=None):
    request = api.ActRequest(game_id=seat.game_id, command=sent)
    return stub.Act(request, metadata=bearer(seat.token if token is None else token)).receipt


def first_move(seat, key="k", at=0):
    choice = seat.view().prompt.choices[at]
    return command(choice.move, choice.prompt_id, key)
