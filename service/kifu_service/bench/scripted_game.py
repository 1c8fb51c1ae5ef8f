"""One prepared game, played on a server with every seat on a stream of its own."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kifu import proofs
from kifu.addresses import game_id_of
from kifu.client.seat import new_token
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command, Receipt
from kifu_catalog import games
from kifu_domain.kit.datum import replace
from kifu_replays.codec import Codec
from kifu_service.bench.connection import LoadError
from kifu_service.bench.scripts import Script
from kifu_service.bench.seats import Seat


class Latencies(NamedTuple):
    """The seconds from sending each move until its receipt, and until every seat has it."""

    for_receipt: list[float]
    until_all_are_told: list[float]


class ScriptedGame:
    """Plays a script, from when all seats follow: each move once the last has its receipt and
    its seat has the prompt."""

    def __init__(self, script: Script, seats: Sequence[Seat], latencies: Latencies) -> None:
        self._script, self._seats, self._latencies = script, seats, latencies
        self._moves, self._played = script.moves, 0
        self._sent = 0.0  # when the move that has no receipt yet was sent
        self._untold: deque[tuple[int, float]] = deque()  # moves' steps, and when they were sent
        self._receipts: list[Receipt] = []
        self._done: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def play(self, limit: int | None = None) -> None:
        """Make the table, seat everyone, and play the game or its first `limit` moves."""
        self._moves = self._moves[:limit]
        await self._join()
        for seat in self._seats:
            await seat.follow(partial(self._receive, seat))
        await self._done
        for move, receipt in zip(self._moves, self._receipts, strict=True):
            if (receipt.step, receipt.head) != (move.step, self._seats[move.seat].heads[move.step]):
                raise LoadError(f"The receipt of step {move.step} does not fit what was told.")
        if not proofs.receipt_is_signed(self._receipts[-1]):
            raise LoadError(f"The last receipt of game {self._receipts[-1].game_id} is not signed.")

    async def _join(self) -> None:
        script, codec = self._script, Codec.of(games.find(self._script.table.game))
        table = api.CreateTableRequest(host_token=new_token())
        table.MergeFrom(script.table)
        for seat in self._seats:
            seat.connection.game_id = game_id_of(table.host_token)
        answer = await self._seats[0].connection.call("CreateTable", table)
        invitations = api.CreateTableResponse.FromString(answer).invitations
        for number, seat in enumerate(self._seats):
            key = seat.key.public_key().public_bytes_raw() if seat.key else b""
            action = codec.pack(replace(script.joins[number], key=key))
            command = Command(action=action, idempotency_key="join")
            if seat.key:
                seat.sign(command, number, await seat.look())
            request = api.JoinRequest(invitation=invitations[number], command=command)
            answer = await seat.connection.call("Join", request)
            seat.token = api.JoinResponse.FromString(answer).token

    def _receive(self, seat: Seat, message: bytes | None) -> None:
        if message is None:
            if len(seat.heads) <= self._moves[-1].step:
                game_id, cause = seat.connection.game_id, seat.connection.cause
                self._fail(f"The server ended a stream of game {game_id}. {cause}".rstrip())
            return
        response = api.PlayResponse.FromString(message)
        if steps := response.steps[:] or response.updates[:]:
            seat.heads += [step.head for step in steps]
            self._note_told()
        if response.HasField("view"):
            seat.prompt_id = response.view.prompt.id
        if replies := response.replies:
            self._take_reply(replies[0])
        elif not self._sent:
            self._send_next()

    def _note_told(self) -> None:
        all_told = min([len(each.heads) for each in self._seats])
        while self._untold and self._untold[0][0] < all_told:
            _, sent = self._untold.popleft()
            self._latencies.until_all_are_told.append(time.perf_counter() - sent)

    def _take_reply(self, reply: api.PlayResponse.Reply | None) -> None:
        if reply is None or reply.HasField("refusal"):
            cause = f": {reply.refusal.message}" if reply else "."
            self._fail(f"The server refused step {self._moves[self._played].step}{cause}")
            return
        self._latencies.for_receipt.append(time.perf_counter() - self._sent)
        self._receipts.append(reply.receipt)
        self._sent, self._played = 0, self._played + 1
        self._send_next()

    def _send_next(self) -> None:
        if self._done.done() or not (self._played or all(seat.heads for seat in self._seats)):
            return
        if self._played == len(self._moves):
            if not self._untold:
                self._done.set_result(None)
            return
        step, asked, number, encoded = self._moves[self._played]
        seat = self._seats[number]
        if seat.prompt_id == asked if seat.has_views else len(seat.heads) > asked:
            request = api.PlayRequest.FromString(encoded)
            seat.sign(request.command, len(seat.heads) - 1, seat.heads[-1])
            self._sent = time.perf_counter()
            self._untold.append((step, self._sent))
            seat.send(request, self._take_reply)

    def _fail(self, message: str) -> None:
        if not self._done.done():
            self._done.set_exception(LoadError(message))
