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

from kifu.addresses import Address, Invitation
from kifu.client.channels import is_loopback
from kifu.v1 import service_pb2 as api
from kifu_catalog import games
from kifu_catalog.bots import BUILT_IN
from kifu_catalog.decks import MAX_LIST, is_name
from kifu_domain.kit import ALL_SEEING
from kifu_service.server import checks, history
from kifu_service.server.access import (
    Caller,
    access_of,
    check_viewer,
    digest_of_caller,
    is_operator,
)
from kifu_service.server.api.audits import AuditPager
from kifu_service.server.api.calls import Calls
from kifu_service.server.api.deal_drafts import list_deal_terms, preview_deal
from kifu_service.server.api.leagues import LeagueCalls
from kifu_service.server.api.orders import list_orders
from kifu_service.server.api.streams import Streams
from kifu_service.server.api.talk import preview_talk
from kifu_service.server.commands import create_table, seats
from kifu_service.server.errors import ApiError, shutting_down
from kifu_service.server.history import RecordScope
from kifu_service.server.leagues.director import LeagueDirector
from kifu_service.server.limits import ByteQuota
from kifu_service.server.live.registry import GameRegistry
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.server.notices.destinations import AllowedDestinations
from kifu_service.server.views import view_message
from kifu_service.storage.projections.base import ReadModel

T = TypeVar("T")

SERVICE = api.DESCRIPTOR.services_by_name["KifuService"]
_ANALYSIS_SECONDS = 10
_CHUNK_BYTES = 256 << 10


class Service:
    """The gRPC service. Each call is the method of its name in snake case."""

    def __init__(
        self,
        registry: GameRegistry,
        address: Address,
        operator_token: str,
        allowed: AllowedDestinations,
    ) -> None:
        self.director = LeagueDirector(registry, address)
        self._leagues = LeagueCalls(registry, self.director, operator_token, allowed)
        self.calls = Calls(registry)
        self._registry, self._address, self._operator_token = registry, address, operator_token
        self._app, self._projections = registry.app, registry.projections
        self._history = registry.workers.history
        self._audits = AuditPager()
        self._unread = ByteQuota(registry.limits.held_megabytes, "exports that are not yet read")
        self._unchecked = ByteQuota(registry.limits.held_megabytes, "packs that wait to be checked")
        # Whether only this machine can call, and where the browser app is, once it is served.
        self.is_local, self.web_url = is_loopback(address.host), ""
        streams = Streams(self.calls)
        self.watch, self.play = streams.watch, streams.play

    def handlers(self) -> dict[str, Any]:
        """Messages pass as bytes, so bad ones get a refusal and streams can reuse encodings."""
        handlers: dict[str, Any] = {}
        for method in SERVICE.methods:
            name = re.sub("(?<!^)(?=[A-Z])", "_", method.name).lower()
            serve = getattr(self, name, None) or getattr(self._leagues, name)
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
        registry = self._registry
        return api.GetServerResponse(
            version=version("kifu"),
            keys=registry.keyring.history,
            bots=BUILT_IN,
            web_url=self.web_url,
            limits=asdict(registry.limits),
        )

    async def list_games(self, *_: object) -> api.ListGamesResponse:
        found = await self._registry.in_background(lambda: list(map(_game_message, games.names())))
        return api.ListGamesResponse(games=found)

    async def create_table(
        self, request: api.CreateTableRequest, caller: Caller, _: object
    ) -> api.CreateTableResponse:
        if not is_operator(caller, self._operator_token):
            reason = "FORBIDDEN" if caller.token else "BAD_TOKEN"
            raise ApiError(reason, "Making a table on this server needs the operator's token.")
        registry, host_token = self._registry, request.host_token or secrets.token_urlsafe(24)
        if request.content or request.HasField("fork"):
            with self._unchecked.holding(caller.address, request.ByteSize()):
                await registry.workers.checks.run(
                    caller.address, request.game, checks.check_table, request, host_token
                )
                table = await registry.in_pack_thread(create_table.new_table, request, host_token)
        else:
            table = await registry.in_background(create_table.new_table, request, host_token)
        server = replace(self._address, key=registry.keyring.public.hex())
        return await self._run(
            table.game_id, caller, lambda: table.response(self._app.create_table(table), server)
        )

    async def list_tables(
        self, request: api.ListTablesRequest, *_: object
    ) -> api.ListTablesResponse:
        lobby, turns = self._projections.lobby, self._projections.turns

        def page() -> api.ListTablesResponse:
            response = lobby.page(request)
            if request.player_key:
                self._projections.catch_up(turns)
                turns.mark(response.tables, request.player_key, self._registry.outages.known)
            return response

        return await self._projected(lobby, page)

    async def list_disputes(
        self, request: api.ListDisputesRequest, *_: object
    ) -> api.ListDisputesResponse:
        disputes = self._projections.disputes
        return await self._projected(disputes, lambda: disputes.page(request))

    async def list_standings(
        self, request: api.ListStandingsRequest, caller: Caller, _: object
    ) -> api.ListStandingsResponse:
        standings, token = self._projections.standings, self._operator_token
        # With no token to tell them apart, only callers on this machine pass for the operator.
        whole = is_operator(caller, token) if token else self.is_local
        await self._projected(standings, lambda: None)
        await self._registry.tallier.tally()
        return await self._registry.in_background(lambda: standings.page(request, whole=whole))

    async def read_bring(
        self, request: api.ReadBringRequest, caller: Caller, _: object
    ) -> api.ReadBringResponse:
        table = await self._query(request.game_id, caller, lambda game: game.table)
        registry, rules = self._registry, table.rules
        if is_name(request.text) or len(request.text) > MAX_LIST:  # both are answered at once
            return await registry.in_background(seats.bring_of, rules, table.content, request.text)
        return await registry.workers.checks.run(
            caller.address, rules.name, checks.read_list, request.game_id, request.text
        )

    async def join(self, request: api.JoinRequest, caller: Caller, _: object) -> api.JoinResponse:
        invitation = seats.invitation_in(request)
        game_id = invitation.game_id if invitation else request.game_id
        token = request.token or secrets.token_urlsafe(24)
        league_id = await self._query(game_id, caller, lambda game: game.custody.league)
        check = await self._leagues.joiner_check(league_id, request) if league_id else None
        place, step = await self._run(
            game_id, caller, lambda: self._app.join(game_id, request, token, check)
        )
        receipt = self._registry.keyring.receipt(game_id, *step)
        return api.JoinResponse(game_id=game_id, seat=place, token=token, receipt=receipt)

    async def manage_table(
        self, request: api.ManageTableRequest, caller: Caller, _: object
    ) -> api.ManageTableResponse:
        game_id, keyring = request.game_id, self._registry.keyring
        step, code = await self._run(
            game_id, caller, lambda: self._app.manage_table(caller.token, request)
        )
        server = replace(self._address, key=keyring.public.hex())
        invitation = str(Invitation(server, game_id, request.remove.seat, code)) if code else ""
        return api.ManageTableResponse(
            receipt=keyring.receipt(game_id, *step), invitation=invitation
        )

    async def replace_token(
        self, request: api.ReplaceTokenRequest, caller: Caller, _: object
    ) -> api.ReplaceTokenResponse:
        game_id, digest = request.game_id, digest_of_caller(request.game_id, caller)
        step = await self._run(
            game_id, caller, lambda: self._app.replace_token(game_id, digest, request)
        )
        return api.ReplaceTokenResponse(receipt=self._registry.keyring.receipt(game_id, *step))

    async def act(self, request: api.ActRequest, caller: Caller, _: object) -> api.ActResponse:
        game_id, digest = request.game_id, digest_of_caller(request.game_id, caller)
        self.calls.commands.admit(digest or caller.address)
        confirmed = await self._registry.confirm(game_id, digest, request.command)
        if self._registry.closing:
            raise shutting_down()
        step = await self._registry.actor(game_id).ask(
            lambda: self._app.act(game_id, digest, request.command, confirmed),
            caller.request,
            digest,
        )
        return api.ActResponse(receipt=self._registry.keyring.receipt(game_id, *step))

    async def preview_talk(
        self, request: api.PreviewTalkRequest, caller: Caller, _: object
    ) -> api.PreviewTalkResponse:
        return await self._query(
            request.game_id, caller, lambda game: preview_talk(game, caller, request.line)
        )

    async def preview_deal(
        self, request: api.PreviewDealRequest, caller: Caller, _: object
    ) -> api.PreviewDealResponse:
        return await self._query(
            request.game_id, caller, lambda game: preview_deal(game, caller, request)
        )

    async def list_deal_terms(
        self, request: api.ListDealTermsRequest, caller: Caller, _: object
    ) -> api.ListDealTermsResponse:
        return await self._query(
            request.game_id, caller, lambda game: list_deal_terms(game, caller, request.counters)
        )

    async def list_orders(
        self, request: api.ListOrdersRequest, caller: Caller, _: object
    ) -> api.ListOrdersResponse:
        return await self._query(request.game_id, caller, lambda game: list_orders(game, caller))

    async def get_view(
        self, request: api.GetViewRequest, caller: Caller, _: object
    ) -> api.GetViewResponse | bytes:
        def look(game: LoadedGame) -> Any:
            access, last = access_of(game, caller), game.length - 1
            step = request.step if request.HasField("step") else last
            viewer = request.viewer if request.HasField("viewer") else access.viewer
            if step > last:
                raise ApiError("NO_SUCH_STEP", f"There is no step {step}: the last is {last}.")
            check_viewer(game, access, viewer, step)
            if step == last and not request.text:
                return api.GetViewResponse(view=view_message(game, viewer, drawn=request.drawing))
            return game.table.rules.name, step, viewer

        found = await self._query(request.game_id, caller, look)
        if isinstance(found, api.GetViewResponse):
            return found
        game, step, viewer = found
        if request.text:
            job = (request.game_id, step, viewer, request.rules, request.drawing)
            return await self._history.run(caller.address, game, history.described_view, *job)
        return await self._history.run(
            caller.address, game, history.past_view, request.game_id, step, viewer, request.drawing
        )

    async def get_rules(self, request: api.GetRulesRequest, caller: Caller, _: object) -> bytes:
        def name(game: LoadedGame) -> str:
            access_of(game, caller)
            return game.table.rules.name

        game = await self._query(request.game_id, caller, name)
        return await self._history.run(caller.address, game, history.rules_of, request.game_id)

    async def export_record(
        self, request: api.ExportRecordRequest, caller: Caller, context: Any
    ) -> None:
        viewer = request.viewer if request.HasField("viewer") else None
        scope = await self._record_scope(request.game_id, caller, viewer)
        data = await self._history.run(caller.address, scope.game, history.export, scope)
        with self._unread.holding(caller.address, len(data)):
            for start in range(0, len(data), _CHUNK_BYTES):
                piece = api.ExportRecordResponse(data=data[start : start + _CHUNK_BYTES])
                try:
                    async with asyncio.timeout(self._registry.limits.stall_seconds):
                        await context.write(piece.SerializeToString())
                except TimeoutError:
                    message = "The export was not read. Ask for it again."
                    raise ApiError("STALLED", message) from None

    async def get_audit(self, request: api.GetAuditRequest, caller: Caller, _: object) -> bytes:
        scope = await self._record_scope(request.game_id, caller, None)

        async def make(scope: RecordScope) -> history.AuditPages:
            return await self._history.run(
                caller.address, scope.game, history.audit_pages, scope, request
            )

        return await self._audits.page(request, scope, make)

    async def analyze(self, request: api.AnalyzeRequest, caller: Caller, _: object) -> bytes:
        scope = await self._record_scope(request.game_id, caller, None)
        if not await self._query(request.game_id, caller, lambda game: game.table.over):
            raise ApiError("WRONG_PHASE", "A game is analysed only once it is over.")
        seconds = min(
            request.seconds or _ANALYSIS_SECONDS, self._registry.limits.worker_seconds / 2
        )
        return await self._history.run(
            caller.address, scope.game, history.analysis, scope, seconds, request.seed
        )

    async def _record_scope(self, game_id: str, caller: Caller, viewer: int | None) -> RecordScope:
        """What a record holds for a viewer, or else with all that the caller may see."""
        key = self._registry.keyring.private.private_bytes_raw()

        def scope(game: LoadedGame) -> RecordScope:
            access = access_of(game, caller)
            whole = RecordScope(game_id, game.table.rules.name, game.length, key)
            if viewer is not None:
                check_viewer(game, access, viewer, game.version)
                if viewer != ALL_SEEING:
                    return replace(whole, viewer=viewer)
            if access.disclosed:
                return replace(whole, secret=game.custody.secret)
            return replace(whole, viewer=access.viewer, whole_steps=access.whole_steps)

        return await self._query(game_id, caller, scope)

    async def _run(self, game_id: str, caller: Caller, use_case: Callable[[], T]) -> T:
        return await self._registry.actor(game_id).ask(use_case, caller.request)

    async def _query(self, game_id: str, caller: Caller, look: Callable[[LoadedGame], T]) -> T:
        return await self._registry.actor(game_id).query(look, caller.request)

    async def _projected(self, model: ReadModel, query: Callable[[], T]) -> T:
        """A query that sees every step stored before it was asked."""

        def caught_up() -> T:
            self._projections.catch_up(model)
            return query()

        return await self._registry.in_background(caught_up)


@cache
def _game_message(name: str) -> api.Game:
    rules = games.find(name)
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
        ready_made=rules.ready_made(rules.prepared(games.content_of(rules))),
    )
