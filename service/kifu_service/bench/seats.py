"""A seat of the load as each kind of client: what it asks for, and how it sends a move."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu import proofs
from kifu.addresses import Address
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command
from kifu_service.bench.connection import Receive
from kifu_service.bench.grpc_connection import GrpcConnection
from kifu_service.bench.web_connection import WebConnection

Answer = Callable[[api.PlayResponse.Reply | None], None]


class Seat(ABC):
    """One seat's connection and key, and how much of the game it has been sent."""

    connect: ClassVar[Any]
    has_views, uses_web = True, False

    def __init__(self, number: int, connection: Any, *, signs: bool) -> None:
        self.number, self.connection, self.token = number, connection, ""
        self.key = Ed25519PrivateKey.generate() if signs else None
        self.heads: list[bytes] = []  # of the steps that it has been sent
        self.prompt_id = 0  # in its last view

    @classmethod
    async def at(cls, server: Address, number: int, *, signs: bool) -> "Seat":
        return cls(number, await cls.connect(server), signs=signs)

    def sign(self, command: Command, step: int, head: bytes) -> None:
        if self.key:
            command.signature.seen_step, command.signature.seen_head = step, head
            signed = proofs.command_bytes(self.connection.game_id, self.number, command)
            command.signature.value = self.key.sign(signed)

    async def look(self) -> bytes:
        """Get a view, as a client does before it joins. Return its head."""
        request = api.GetViewRequest(game_id=self.connection.game_id)
        answer = await self.connection.call("GetView", request, self.token)
        return api.GetViewResponse.FromString(answer).view.head

    @abstractmethod
    async def follow(self, receive: Receive) -> None:
        """Open the stream. A WatchResponse can be read as a PlayResponse."""

    @abstractmethod
    def send(self, request: api.PlayRequest, answer: Answer) -> None:
        """Send a move. `answer` gets its reply, unless that comes on the stream."""


class RecordSeat(Seat):
    """A program that folds the steps itself, on a Play stream."""

    connect = GrpcConnection.to
    has_views = False

    async def follow(self, receive: Receive) -> None:
        self._play(api.WatchRequest(form=api.FORM_RECORD), receive)

    def send(self, request: api.PlayRequest, answer: Answer) -> None:
        self.connection.send(self._stream, request.SerializeToString())

    def _play(self, watch: api.WatchRequest, receive: Receive) -> None:
        watch.game_id = self.connection.game_id
        first = api.PlayRequest(watch=watch).SerializeToString()
        self._stream = self.connection.open("Play", first, self.token, receive)


class PythonSeat(RecordSeat):
    """`kifu.Client`, in a loop over `turns()`."""

    has_views = True

    async def follow(self, receive: Receive) -> None:
        self._play(api.WatchRequest(with_steps=True, turns_only=True), receive)


class BrowserSeat(Seat):
    """The browser app, which watches with drawings, and makes a call for each move."""

    connect = WebConnection.to
    uses_web = True

    async def follow(self, receive: Receive) -> None:
        watch = api.WatchRequest(game_id=self.connection.game_id, with_steps=True, drawing=True)
        self.connection.watch(watch.SerializeToString(), self.token, receive)

    def send(self, request: api.PlayRequest, answer: Answer) -> None:
        def receive(encoded: bytes | None) -> None:
            response = None if encoded is None else api.ActResponse.FromString(encoded)
            answer(response and api.PlayResponse.Reply(receipt=response.receipt))

        act = api.ActRequest(game_id=self.connection.game_id, command=request.command)
        self.connection.begin("Act", act.SerializeToString(), self.token, receive)


SEATS: dict[str, type[Seat]] = {
    "python": PythonSeat,
    "browser": BrowserSeat,
    "record": RecordSeat,
}
