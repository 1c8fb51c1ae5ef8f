"""The calls about leagues, as service.proto and league.proto describe them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar, get_args

from kifu.addresses import ARBITER, LeagueInvitation
from kifu.errors import KifuError
from kifu.v1 import league_pb2 as api
from kifu.v1.service_pb2 import JoinRequest
from kifu_catalog import rosters
from kifu_domain.deals import Verdict
from kifu_domain.kit import SPECTATOR, WAITING, counted, invalid, listed, name_key, quoted
from kifu_domain.kit.common import BOTS, PAUSED
from kifu_domain.kit.options import DISCLOSURE
from kifu_domain.league.league import ORGANISER, League
from kifu_domain.league.values import LeagueTable
from kifu_replays.investigate import Query
from kifu_service.server.access import Caller, is_operator
from kifu_service.server.errors import ApiError
from kifu_service.server.history import RecordScope
from kifu_service.server.leagues import application, credentials, tables, worker_jobs
from kifu_service.server.leagues.credentials import LeagueCaller
from kifu_service.server.leagues.director import LeagueDirector
from kifu_service.server.leagues.messages import LeagueView
from kifu_service.server.leagues.tables import LeagueGame
from kifu_service.server.live.registry import GameRegistry
from kifu_service.server.notices.destinations import AllowedDestinations

T = TypeVar("T")


class LeagueCalls:
    """Each call is the method of its name in snake case."""

    def __init__(
        self,
        registry: GameRegistry,
        director: LeagueDirector,
        operator_token: str,
        allowed: AllowedDestinations,
    ) -> None:
        self._registry, self._director, self._app = registry, director, director.app
        self._operator_token, self._allowed = operator_token, allowed
        self._in_background = registry.in_background

    async def create_league(
        self, request: api.CreateLeagueRequest, caller: Caller, _: object
    ) -> api.CreateLeagueResponse:
        if not is_operator(caller, self._operator_token):
            reason = "FORBIDDEN" if caller.token else "BAD_TOKEN"
            raise ApiError(reason, "Making a league on this server needs the operator's token.")
        league = await self._in_background(self._app.create, request.name, request.organiser_token)
        whole = await self._message(league, LeagueCaller(is_organiser=True))
        return api.CreateLeagueResponse(league=whole)

    async def list_leagues(
        self, request: api.ListLeaguesRequest, *_: object
    ) -> api.ListLeaguesResponse:
        return await self._in_background(self._app.repository.page, request)

    async def get_league(
        self, request: api.GetLeagueRequest, caller: Caller, _: object
    ) -> api.GetLeagueResponse:
        league = await self._current(request.league)
        invited = credentials.invited_by(league, caller.token) if caller.token else None
        who = LeagueCaller(member=invited.name) if invited else self._identify(league, caller)
        return api.GetLeagueResponse(league=await self._message(league, who))

    async def import_roster(
        self, request: api.ImportRosterRequest, caller: Caller, _: object
    ) -> api.ImportRosterResponse:
        (await self._get(request.league, caller))[1].check_organises()
        names, data = list(request.names), request.file
        if rosters.is_workbook(data):
            checks = self._registry.workers.checks
            names += await checks.run(caller.address, "", worker_jobs.read_roster, data)
        elif data or not names:
            names += await self._in_background(rosters.read_roster, data)
        league, added = await self._organise(
            request.league, caller, lambda it: it.add_members(names)
        )
        whole = await self._message(league, LeagueCaller(is_organiser=True))
        return api.ImportRosterResponse(league=whole, added=added)

    async def update_member(
        self, request: api.UpdateMemberRequest, caller: Caller, _: object
    ) -> api.UpdateMemberResponse:
        def update(league: League) -> None:
            who = self._identify(league, caller)
            member = who.subject(league, request.member)
            if request.HasField("reserve"):
                who.check_organises()
                league.set_reserve(member, request.reserve)
            if request.remove_key:
                league.remove_key(member, request.remove_key)

        await self._in_background(self._app.change, request.league, update)
        return api.UpdateMemberResponse()

    async def invite_member(
        self, request: api.InviteMemberRequest, caller: Caller, _: object
    ) -> api.InviteMemberResponse:
        def invite(league: League) -> str:
            who = self._identify(league, caller)
            member = who.subject(league, request.member)
            league.invite(member, renew=request.renew)
            return self._view(league, who).invitation(league.member(member))

        _, invitation = await self._in_background(self._app.change, request.league, invite)
        return api.InviteMemberResponse(invitation=invitation)

    async def join_league(
        self, request: api.JoinLeagueRequest, *_: object
    ) -> api.JoinLeagueResponse:
        try:
            invitation = LeagueInvitation.parse(request.invitation) if request.invitation else None
        except KifuError as error:
            raise invalid(error.message) from None
        name, code = (invitation.league_id, invitation.code) if invitation else (request.league, "")
        join = partial(application.join, request=request, code=code)
        league, member = await self._in_background(self._app.change, name, join)
        return api.JoinLeagueResponse(league_id=league.id, league_name=league.name, member=member)

    async def list_league_seats(
        self, request: api.ListLeagueSeatsRequest, caller: Caller, _: object
    ) -> api.ListLeagueSeatsResponse:
        league, who = await self._get(request.league, caller)
        if not who.is_organiser:
            who.check_is_member()
        view, response = self._view(league, who), api.ListLeagueSeatsResponse()
        for table in league.tables:
            if table.game_id and who.is_organiser:
                response.seats.add(
                    table=view.table(table),
                    seat=ARBITER,
                    arbiter_token=credentials.arbiter_token(league, table.game_id),
                    arbiter_key=credentials.arbiter_key(league),
                )
            elif table.game_id and who.member in table.members:
                seat = table.members.index(who.member)
                entry = response.seats.add(table=view.table(table), seat=seat)
                if not table.ending:
                    look = partial(self._seat_entry, seat=seat, who=who)
                    entry.MergeFrom(await self._director.at_table(league, table, look))
        return response

    def _seat_entry(
        self, at: LeagueGame, seat: int, who: LeagueCaller
    ) -> api.ListLeagueSeatsResponse.Entry:
        t = at.game.table
        is_asked = seat in t[WAITING] and not (t.over or t.value(PAUSED) or t[BOTS][seat])
        return api.ListLeagueSeatsResponse.Entry(
            invitation=at.empty_seat_invitation(self._director.server, seat),
            seated=at.is_seated(seat, who.key),
            your_move=is_asked and at.holder(seat) == who.member,
        )

    async def claim_league_seat(
        self, request: api.ClaimLeagueSeatRequest, caller: Caller, _: object
    ) -> api.ClaimLeagueSeatResponse:
        league, who = await self._get(request.league, caller)
        who.check_is_member()
        table = league.table_of(request.game_id)
        if who.member not in table.members:
            raise ApiError("FORBIDDEN", f"{quoted(who.member)} has no seat at that table.")
        seat = table.members.index(who.member)
        claim = partial(LeagueGame.claim, server=self._director.server, seat=seat, key=who.key)
        invitation = await self._director.at_table(league, table, claim)
        return api.ClaimLeagueSeatResponse(invitation=invitation, seat=seat)

    async def joiner_check(self, league_id: str, request: JoinRequest) -> Callable[..., None]:
        """What a Join at a league's table must pass, given the game."""
        league = await self._in_background(self._app.get, league_id)
        return partial(tables.check_joiner, league, request=request)

    async def start_season(
        self, request: api.StartSeasonRequest, caller: Caller, _: object
    ) -> api.StartSeasonResponse:
        start = partial(application.start_season, request=request)
        league, number = await self._organise(request.league, caller, start)
        return api.StartSeasonResponse(season=await self._started(league, number))

    async def start_round(
        self, request: api.StartRoundRequest, caller: Caller, _: object
    ) -> api.StartRoundResponse:
        start = partial(League.start_round, number=request.round)
        league, _ = await self._organise(request.league, caller, start)
        return api.StartRoundResponse(season=await self._started(league, league.season.number))

    async def _started(self, league: League, season: int) -> api.Season:
        league = await self._director.advance(league.id)
        return (await self._message(league, LeagueCaller(is_organiser=True))).seasons[season - 1]

    async def cancel_league_table(
        self, request: api.CancelLeagueTableRequest, caller: Caller, _: object
    ) -> api.CancelLeagueTableResponse:
        league, who = await self._get(request.league, caller)
        who.check_organises()
        table = league.table_of(request.game_id)
        await self._director.at_table(league, table, lambda at: at.cancel(request.reason))
        return api.CancelLeagueTableResponse()

    async def substitute(
        self, request: api.SubstituteRequest, caller: Caller, _: object
    ) -> api.SubstituteResponse:
        league, changed = await self._organise(
            request.league,
            caller,
            lambda it: it.substitute(request.member, request.substitute, request.game_id),
        )
        await self._director.look_again(league)
        view = self._view(league, LeagueCaller(is_organiser=True))
        return api.SubstituteResponse(tables=map(view.table, changed))

    async def get_member_history(
        self, request: api.GetMemberHistoryRequest, caller: Caller, _: object
    ) -> api.GetMemberHistoryResponse:
        league, who = await self._get(request.league, caller)
        if not (request.member or who.member):
            raise invalid("Name a member.")
        member = league.member(request.member or who.member).name
        return await self._in_background(self._view(league, who).history, member)

    async def set_destination(
        self, request: api.SetDestinationRequest, caller: Caller, _: object
    ) -> api.SetDestinationResponse:
        league, who = await self._get(request.league, caller)
        who.check_organises()
        url, is_own = request.url.strip(), name_key(request.member[:99]) == name_key(ORGANISER)
        member = ORGANISER if is_own else request.member and league.member(request.member).name
        if url:
            await self._in_background(self._allowed.service_for, url)
        await self._in_background(self._director.outbox.set_destination, league.id, member, url)
        await self._director.look_again(league)
        return api.SetDestinationResponse()

    async def investigate(
        self, request: api.InvestigateRequest, caller: Caller, _: object
    ) -> bytes:
        league, who = await self._get(request.league, caller)
        if request.verdict not in ("", *get_args(Verdict)):
            raise invalid(f"A verdict is {listed(get_args(Verdict), 'or')}.")
        if request.season > len(league.seasons):
            raise invalid(f"This league has had {counted(len(league.seasons), 'season')}.")
        asked = [t for t in league.tables if request.season in (0, t.fixture.season)]
        pool, summaries = self._registry.workers.history, []
        query = Query(request.words[:1000], request.player[:100], request.verdict)
        for table in asked:
            if table.results:
                scope = await self._director.at_table(league, table, partial(self._scope, who=who))
                summaries.append(
                    await pool.run(caller.address, scope.game, worker_jobs.summarize, scope, query)
                )
        job = (summaries, query.player, league.owners, _unfinished(asked))
        game = league.season.game if league.seasons else ""
        return await pool.run(caller.address, game, worker_jobs.investigate, *job)

    def _scope(self, at: LeagueGame, who: LeagueCaller) -> RecordScope:
        """Of a finished game, what its arbiter, the member's seat or the public may export."""
        game, key = at.game, self._registry.keyring.private.private_bytes_raw()
        held = (seat for seat in game.table.seats if who.member and at.holder(seat) == who.member)
        viewer, opens_to = next(held, SPECTATOR), game.table.option(DISCLOSURE)
        scope = RecordScope(game.id, game.table.rules.name, game.length, key)
        if who.is_organiser or opens_to == "public" or (opens_to == "seats" and viewer >= 0):
            return replace(scope, secret=game.custody.secret)
        return replace(scope, viewer=viewer)

    def _identify(self, league: League, caller: Caller) -> LeagueCaller:
        return credentials.identify(league, caller.token, self._operator_token)

    async def _get(self, name: str, caller: Caller) -> tuple[League, LeagueCaller]:
        league = await self._current(name)
        return league, self._identify(league, caller)

    async def _current(self, name: str) -> League:
        """A league that has taken in every step stored before it was asked for."""
        league_id = (await self._in_background(self._app.get, name)).id
        await self._director.catch_up(league_id)
        return await self._in_background(self._app.get, league_id)

    async def _organise(
        self, name: str, caller: Caller, command: Callable[[League], T]
    ) -> tuple[League, T]:
        def checked(league: League) -> T:
            self._identify(league, caller).check_organises()
            return command(league)

        return await self._in_background(self._app.change, (await self._current(name)).id, checked)

    def _view(self, league: League, who: LeagueCaller) -> LeagueView:
        return LeagueView(league, who, self._director.server)

    async def _message(self, league: League, who: LeagueCaller) -> api.League:
        def build() -> api.League:
            message = self._view(league, who).league()
            if who.is_organiser:
                message.destinations.extend(self._director.outbox.destinations(league.id))
            return message

        return await self._in_background(build)


def _unfinished(asked: list[LeagueTable]) -> str:
    count = sum(table.state in ("open", "cancelled") for table in asked)
    return f"Left out: {counted(count, 'game')} still in play or cancelled." if count else ""
