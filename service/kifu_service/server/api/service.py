"""KifuService: each call, as service.proto describes it."""

import asyncio
import re
import secrets
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import version
from typing import Any, TypeVar

import grpc
from google.protobuf import message_factory

from kifu.addresses import Address
from kifu.client.channels import is_loopback
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Receipt
from kifu_catalog import games as catalog
from kifu_catalog.bots import BUILT_IN
from kifu_domain.kit import ALL_SEEING
from kifu_replays.record import Record, RecordError, seal_record
from kifu_service.server.api import commands, seats
from kifu_service.server.api import create_table as founding
from kifu_service.server.api.access import (
    Caller,
    access_of,
    check_viewer,
    digest_of_caller,
    is_operator,
)
from kifu_service.server.api.calls import Calls
from kifu_service.server.api.streams import Streams
from kifu_service.server.errors import ApiError
from kifu_service.server.live.loaded_game import LoadedGame
from kifu_service.server.live.registry import GameRegistry
from kifu_service.server.views import past_view_message, view_message
from kifu_service.storage import queries

T = TypeVar("T")

SERVICE = api.DESCRIPTOR.services_by_name["KifuService"]
_CHUNK_BYTES = 256 << 10


class Service:
    """Each call is the method of its name in snake case."""

    def __init__(self, hall: GameRegistry, address: Address, operator_token: str) -> None:
        self.calls = Calls(hall)
        self._hall, self._address, self._operator_token = hall, address, operator_token
        streams = Streams(self.calls)
        self.watch, self.play = streams.watch, streams.play

    def handlers(self) -> dict[str, Any]:
        """Messages pass as bytes, so bad ones get a refusal and streams can reuse encodings."""
        handlers: dict[str, Any] = {}
        for method in SERVICE.methods:
            serve = getattr(self, re.sub("(?<!^)(?=[A-Z])", "_", method.name).lower())
            kind = message_factory.GetMessageClass(method.input_type)
            handle = self.calls.handler(
                method.name, None if method.client_streaming else kind, serve
            )
            arity = [
                "stream" if many else "unary"
                for many in (method.client_streaming, method.server_streaming)
            ]
            handlers[method.name] = getattr(grpc, f"{'_'.join(arity)}_rpc_method_handler")(handle)
        return handlers

    async def get_server(self, *_: object) -> api.GetServerResponse:
        hall = self._hall
        return api.GetServerResponse(
            version=version("kifu"),
            keys=hall.keyring.history,
            bots=BUILT_IN,
            limits=asdict(hall.limits),
        )

    async def list_games(self, *_: object) -> api.ListGamesResponse:
        games = await self._hall.in_background(lambda: list(map(_game_message, catalog.names())))
        return api.ListGamesResponse(games=games)

    async def create_table(
        self, request: api.CreateTableRequest, caller: Caller, _: object
    ) -> api.CreateTableResponse:
        if not is_operator(caller, self._operator_token):
            reason = "FORBIDDEN" if caller.token else "BAD_TOKEN"
            raise ApiError(reason, "Making a table on this server needs the operator's token.")
        hall, host_token = self._hall, request.host_token or secrets.token_urlsafe(24)
        plan = await hall.in_background(founding.plan, request, host_token)
        room = hall.room(plan.game_id)
        room.founder = room.founder or (lambda: plan.found(hall.limits))
        server = replace(self._address, key=hall.keyring.public.hex())
        return await room.ask(lambda match: plan.answer(match, server), caller.request)

    async def list_tables(
        self, request: api.ListTablesRequest, *_: object
    ) -> api.ListTablesResponse:
        return await self._projected(lambda: queries.tables(self._hall.database, request))

    async def list_disputes(
        self, request: api.ListDisputesRequest, *_: object
    ) -> api.ListDisputesResponse:
        return await self._projected(lambda: queries.disputes(self._hall.database, request))

    async def list_standings(
        self, request: api.ListStandingsRequest, caller: Caller, _: object
    ) -> api.ListStandingsResponse:
        hall, token = self._hall, self._operator_token
        # With no token to tell them apart, only callers on this machine pass for the operator.
        whole = is_operator(caller, token) if token else is_loopback(self._address.host)

        def standings() -> api.ListStandingsResponse:
            hall.projections.tally()
            return queries.standings(hall.database, request, whole=whole)

        return await self._projected(standings)

    async def read_bring(
        self, request: api.ReadBringRequest, caller: Caller, _: object
    ) -> api.ReadBringResponse:
        table = await self._ask(request.game_id, caller, lambda match: match.table)
        return await self._hall.in_background(
            seats.bring_of, table.rules, table.content, request.text
        )

    async def join(self, request: api.JoinRequest, caller: Caller, _: object) -> api.JoinResponse:
        invitation = seats.invitation_in(request)
        game_id = invitation.game_id if invitation else request.game_id
        token = request.token or secrets.token_urlsafe(24)

        def join(match: LoadedGame) -> tuple[int, int, bytes]:
            place, step = seats.join(match, request, token)
            return place, step, match.head(step)

        place, step, head = await self._ask(game_id, caller, join)
        receipt = self._hall.keyring.receipt(game_id, step, head)
        return api.JoinResponse(game_id=game_id, seat=place, token=token, receipt=receipt)

    async def replace_token(
        self, request: api.ReplaceTokenRequest, caller: Caller, _: object
    ) -> api.ReplaceTokenResponse:
        digest = digest_of_caller(request.game_id, caller)
        receipt = await self._receipt(
            request.game_id, caller, lambda match: seats.replace_token(match, digest, request)
        )
        return api.ReplaceTokenResponse(receipt=receipt)

    async def act(self, request: api.ActRequest, caller: Caller, _: object) -> api.ActResponse:
        digest = digest_of_caller(request.game_id, caller)
        self.calls.commands.admit(digest or caller.address)
        receipt = await self._receipt(
            request.game_id, caller, lambda match: commands.act(match, digest, request.command)
        )
        return api.ActResponse(receipt=receipt)

    async def get_view(
        self, request: api.GetViewRequest, caller: Caller, _: object
    ) -> api.GetViewResponse:
        def look(match: LoadedGame) -> Any:
            access, last = access_of(match, caller), match.length - 1
            step = request.step if request.HasField("step") else last
            viewer = request.viewer if request.HasField("viewer") else access.viewer
            if step > last:
                raise ApiError("NO_SUCH_STEP", f"There is no step {step}: the last is {last}.")
            check_viewer(match, access, viewer, step)
            if step == last:
                return view_message(match, viewer)
            game_id, is_open, games = match.id, match.custody.open, self._hall.games
            return lambda: past_view_message(
                game_id, games.steps(game_id, step + 1), viewer, is_open
            )

        view = await self._ask(request.game_id, caller, look)
        return api.GetViewResponse(
            view=await self._hall.in_background(view) if callable(view) else view
        )

    async def export_record(
        self, request: api.ExportRecordRequest, caller: Caller, context: Any
    ) -> None:
        viewer = request.viewer if request.HasField("viewer") else None
        data = (await self._record(request.game_id, caller, viewer)).encode()
        for start in range(0, len(data), _CHUNK_BYTES):
            piece = api.ExportRecordResponse(data=data[start : start + _CHUNK_BYTES])
            try:
                async with asyncio.timeout(self._hall.limits.stall_seconds):
                    await context.write(piece.SerializeToString())
            except TimeoutError:
                raise ApiError("STALLED", "The export was not read. Ask for it again.") from None

    async def get_audit(
        self, request: api.GetAuditRequest, caller: Caller, _: object
    ) -> api.GetAuditResponse:
        from kifu_replays.audit import audit

        record = await self._record(request.game_id, caller, None)
        seat = request.seat if request.HasField("seat") else None
        deal = request.deal if request.HasField("deal") else None
        try:
            found = await self._hall.in_background(
                lambda: audit(record, seat=seat, deal=deal, verdict=request.verdict or None)
            )
        except RecordError as error:
            raise ApiError("INVALID", str(error)) from None
        return api.GetAuditResponse(audit=found)

    async def _record(self, game_id: str, caller: Caller, viewer: int | None) -> Record:
        """The sealed record, for a viewer or else with all that the caller may see."""
        hall = self._hall

        def scope(match: LoadedGame) -> tuple[int, dict[str, Any]]:
            access, length = access_of(match, caller), match.length
            if viewer is not None:
                check_viewer(match, access, viewer, length - 1)
            if viewer not in (None, ALL_SEEING):
                return length, {"viewer": viewer}
            if access.disclosed:
                return length, {"secret": match.custody.secret}
            return length, {"viewer": access.viewer, "whole_steps": access.whole_steps}

        length, shown = await self._ask(game_id, caller, scope)
        return await hall.in_background(
            lambda: seal_record(
                game_id, hall.games.steps(game_id, length), hall.keyring.private, **shown
            )
        )

    async def _ask(self, game_id: str, caller: Caller, job: Callable[[LoadedGame], T]) -> T:
        return await self._hall.room(game_id).ask(job, caller.request)

    async def _receipt(
        self, game_id: str, caller: Caller, job: Callable[[LoadedGame], int]
    ) -> Receipt:
        step, head = await self._ask(
            game_id, caller, lambda match: (at := job(match), match.head(at))
        )
        return self._hall.keyring.receipt(game_id, step, head)

    async def _projected(self, query: Callable[[], T]) -> T:
        """A query that sees every step stored before it was asked."""

        def caught_up() -> T:
            self._hall.projections.catch_up()
            return query()

        return await self._hall.in_background(caught_up)


@cache
def _game_message(name: str) -> api.Game:
    rules = catalog.find(name)
    options = [
        api.Game.Option(
            name=each.name,
            default=each.default,
            allowed=each.allowed(),
            help=each.help,
            clause=each.clause,
        )
        for each in rules.all_options
    ]
    return api.Game(
        name=rules.name,
        title=rules.title,
        summary=rules.summary,
        version=rules.version,
        least_seats=rules.seat_counts[0],
        most_seats=rules.seat_counts[-1],
        options=options,
        ready_made=rules.ready_made(rules.prepared(catalog.content_of(rules))),
    )
