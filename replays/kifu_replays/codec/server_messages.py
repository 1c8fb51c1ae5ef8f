"""The messages that a server stores and streams, joined from parts that are encoded already."""

from collections.abc import Iterable

from kifu.v1 import store_pb2
from kifu_replays.codec.wire import nested, shallow, varint

ShallowStoredStep = shallow(store_pb2.StoredStep)
# These fields are the same in WatchResponse and PlayResponse, which alone has replies.
_UPDATES, _STEPS, _VIEW, _REPLIES, _CAUGHT_UP = 1, 2, 3, 5, b"\x20\x01"


def stored_step(game: str, step: bytes, custody: store_pb2.Custody | None, due_ms: int) -> bytes:
    return nested(1, game.encode()) + nested(2, step) + after_stored_step(custody, due_ms)


def after_stored_step(custody: store_pb2.Custody | None, due_ms: int) -> bytes:
    """The fields of a StoredStep that follow its step."""
    encoded = b"" if custody is None else nested(3, custody.SerializeToString())
    return encoded + b"\x20" + varint(due_ms) if due_ms else encoded


def record_response(steps: Iterable[bytes]) -> bytes:
    return b"".join([nested(_STEPS, step) for step in steps])


def updates_response(updates: Iterable[bytes]) -> bytes:
    return b"".join([nested(_UPDATES, update) for update in updates])


def view_response(view: bytes) -> bytes:
    return nested(_VIEW, view)


def caught_up(response: bytes, replies: Iterable[bytes]) -> bytes:
    """A response that ends with the last stored step, with the replies to commands."""
    return response + _CAUGHT_UP + b"".join([nested(_REPLIES, reply) for reply in replies])
