"""uvloop, taking gRPC's completions in batches."""

import socket
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVarTuple

import uvloop

Ts = TypeVarTuple("Ts")

_GRPC_READER = "PollerCompletionQueue._handle_events"


class FastLoop(uvloop.Loop):
    """grpcio writes a byte to a socket for each completion. Its reader handles all that wait, yet
    takes just one byte, so a busy loop would go round once for every message, mostly for nothing.

    Any other reader is left alone, as grpcio's would be if it changed its name.
    """

    # The reader stops at a completion for a loop that has closed, and needs a byte to go on.
    # So none is skipped in a process where another loop uses gRPC too.
    shares_grpc = False

    def add_reader(self, fd: Any, callback: Callable[[*Ts], Any], *args: *Ts) -> None:
        if isinstance(callback, partial) and is_grpc_reader(callback.func):
            super().add_reader(fd, self._read_completions, fd, callback)
        else:
            super().add_reader(fd, callback, *args)

    def _read_completions(self, signals: socket.socket, read: Callable[[], None]) -> None:
        try:
            if not self.shares_grpc and (surplus := len(signals.recv(4096, socket.MSG_PEEK)[1:])):
                signals.recv(surplus)
            read()
        except BlockingIOError:
            return  # the loop of another thread took the bytes, and so handles the completions


def is_grpc_reader(function: object) -> bool:
    return getattr(function, "__qualname__", "") == _GRPC_READER
