"""One prepared game, played on a server with every seat on a stream of its own."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu import proofs
from kifu.addresses import game_id_of
from kifu.client.seat import new_token
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command, Receipt
from kifu_catalog import games
from kifu_domain.kit.datum import replace
from kifu_replays.codec import Codec
from kifu_service.bench.connection import Connection, LoadError
from kifu_service.bench.scripts import Script


class Latencies(NamedTuple):
    """The seconds from sending each move until its receipt, and until every seat has it."""

    for_receipt: list[float]
    until_all_are_told: list[float]


class _Seat:
    """One seat's connection and key, and how much of the game it has been sent."""

    def __init__(self, number: int, connection: Connection, signs: bool) -> None:
        self.number, self.connection = number, connection
        self.key = Ed25519PrivateKey.generate() if signs else None
        self.token, self.stream = "", 0
        self.told, self.head = 0, b""  # how many steps, and the last one's head


class ScriptedGame:
    """Plays a script: each move once the last has its receipt and its seat has the prompt."""

    def __init__(
        self,
        script: Script,
        connections: Sequence[Connection],
        latencies: Latencies,
        *,
        signed: bool,
    ) -> None:
        self._script, self._latencies = script, latencies
        self._seats = [_Seat(at, each, signed) for at, each in enumerate(connections)]
        self._moves, self._played = script.moves, 0
        self._sent = 0.0  # when the move that has no receipt yet was sent
        self._untold: deque[tuple[int, float]] = deque()  # moves' steps, and when they were sent
        self._receipt: Receipt | None = None
        self._done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.game_id, self._head = "", b""

    async def play(self, limit: int | None = None) -> None:
        """Make the table, seat everyone, and play the game or its first `limit` moves."""
        self._moves = self._moves[:limit]
        await self._join()
        watch = api.WatchRequest(game_id=self.game_id, form=api.FORM_RECORD)
        for seat in self._seats:
            seat.stream = seat.connection.open("Play", seat.token, partial(self._receive, seat))
            seat.connection.send(seat.stream, api.PlayRequest(watch=watch).SerializeToString())
        await self._done
        if not (self._receipt and proofs.receipt_is_signed(self._receipt)):
            raise LoadError(f"The last receipt of game {self.game_id} is not signed.")
        for seat in self._seats:
            seat.connection.end(seat.stream)

    async def _join(self) -> None:
        script, codec = self._script, Codec.of(games.find(self._script.table.game))
        table = api.CreateTableRequest(host_token=new_token())
        table.MergeFrom(script.table)
        for seat in self._seats:
            seat.connection.game_id = game_id_of(table.host_token)
        answer = await self._seats[0].connection.call("CreateTable", table)
        made = api.CreateTableResponse.FromString(answer)
        self.game_id = made.table.game_id
        for seat, join, invitation in zip(self._seats, script.joins, made.invitations, strict=True):
            key = seat.key.public_key().public_bytes_raw() if seat.key else b""
            command = Command(action=codec.pack(replace(join, key=key)), idempotency_key="join")
            self._sign(seat, command, 0, await self._first_head() if seat.key else b"")
            request = api.JoinRequest(invitation=invitation, command=command)
            answer = await seat.connection.call("Join", request)
            seat.token = api.JoinResponse.FromString(answer).token

    async def _first_head(self) -> bytes:
        """The head after step 0, which a player's signature of its Join names."""
        if not self._head:
            request = api.GetViewRequest(game_id=self.game_id)
            answer = await self._seats[0].connection.call("GetView", request)
            self._head = api.GetViewResponse.FromString(answer).view.head
        return self._head

    def _sign(self, seat: _Seat, command: Command, step: int, head: bytes) -> None:
        if seat.key:
            command.signature.seen_step, command.signature.seen_head = step, head
            signed = proofs.command_bytes(self.game_id, seat.number, command)
            command.signature.value = seat.key.sign(signed)

    def _receive(self, seat: _Seat, message: bytes | None) -> None:
        if self._done.done():
            return
        try:
            if message is None:
                raise LoadError(f"The server ended a stream of game {self.game_id}.")
            response = api.PlayResponse.FromString(message)
            if steps := response.steps:
                self._take_steps(seat, len(steps), steps[-1].head)
            if replies := response.replies:
                self._take_reply(seat, replies[0])
        except LoadError as error:
            self._done.set_exception(error)
        else:
            if not self._sent:
                self._send_next()

    def _take_steps(self, seat: _Seat, count: int, head: bytes) -> None:
        seat.told, seat.head = seat.told + count, head
        all_told = min([each.told for each in self._seats])
        while self._untold and self._untold[0][0] < all_told:
            _, sent = self._untold.popleft()
            self._latencies.until_all_are_told.append(time.perf_counter() - sent)

    def _take_reply(self, seat: _Seat, reply: api.PlayResponse.Reply) -> None:
        step, receipt = self._moves[self._played].step, reply.receipt
        if reply.HasField("refusal"):
            raise LoadError(f"The server refused step {step}: {reply.refusal.message}")
        if (receipt.step, receipt.head, seat.told) != (step, seat.head, step + 1):
            raise LoadError(f"The receipt of step {step} does not fit what its seat was told.")
        self._latencies.for_receipt.append(time.perf_counter() - self._sent)
        self._receipt, self._sent, self._played = receipt, 0, self._played + 1

    def _send_next(self) -> None:
        if self._played == len(self._moves):
            if all(seat.told == self._moves[-1].step + 1 for seat in self._seats):
                self._done.set_result(None)
            return
        step, asked, number, encoded = self._moves[self._played]
        seat = self._seats[number]
        if seat.told > asked:
            if seat.key:
                request = api.PlayRequest.FromString(encoded)
                self._sign(seat, request.command, seat.told - 1, seat.head)
                encoded = request.SerializeToString()
            self._sent = time.perf_counter()
            self._untold.append((step, self._sent))
            seat.connection.send(seat.stream, encoded)
