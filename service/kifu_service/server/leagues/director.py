"""The process that keeps leagues and their games in step.

It does only what the stored state calls for, and each thing can be done twice with no harm. So any
server can do it, and one that dies at any point leaves nothing lost or doubled.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from eventsourcing.persistence import PersistenceError

from kifu.addresses import Address, web_link
from kifu_domain.kit import Refusal
from kifu_domain.league.league import League
from kifu_domain.league.values import LeagueTable
from kifu_replays.record import RecordError
from kifu_replays.record.chain import now_ms
from kifu_service.logs import log, log_fault
from kifu_service.server.errors import ApiError
from kifu_service.server.leagues import tables, worker_jobs
from kifu_service.server.leagues.application import LeagueApplication
from kifu_service.server.leagues.notices import notices_of
from kifu_service.server.leagues.tables import LeagueGame
from kifu_service.server.live.registry import GameRegistry
from kifu_service.storage.leagues import LeagueRepository
from kifu_service.storage.outbox import Notice, Outbox
from kifu_service.storage.projections.league_games import ChangedGame

T = TypeVar("T")

_RETRY_MS = 10_000  # for a league or a game that could not be tended


class LeagueDirector:
    """Makes tables, fills empty seats, takes in results, and keeps the outbox current."""

    def __init__(self, registry: GameRegistry, address: Address) -> None:
        self._registry, self._address = registry, address
        self.app = LeagueApplication(LeagueRepository(registry.database))
        self.outbox, self.web_url = Outbox(registry.database), ""
        self._in_thread = registry.in_upkeep_thread
        self._games = registry.projections.league_games
        self._locks = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._resting: dict[str, int] = {}  # by id: when to try again

    @property
    def server(self) -> Address:
        return replace(self._address, key=self._registry.keyring.public.hex())

    async def tend(self) -> None:
        changed = await self._in_thread(self._changed_games)
        due = await self._in_thread(self.app.repository.due, now_ms())
        for league_id in {*due, *(game.league_id for game in changed)}:
            await self.catch_up(league_id)

    async def catch_up(self, league_id: str) -> None:
        """Bring a league up to the steps that are stored now."""
        async with self._locks[league_id]:  # only so that no work is done twice
            for changed in await self._in_thread(self._changed_games, league_id):
                await self._guarded(changed.game_id, partial(self._follow, changed))
            if league_id in await self._in_thread(self.app.repository.due, now_ms()):
                await self._guarded(league_id, partial(self.advance, league_id))

    def _changed_games(self, league_id: str = "") -> list[ChangedGame]:
        self._registry.projections.catch_up(self._games)
        return [game for game in self._games.changed() if league_id in ("", game.league_id)]

    async def _guarded(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """One league's trouble holds up no other."""
        if self._resting.get(name, 0) > now_ms():
            return
        try:
            await work()
            self._resting.pop(name, None)
        except PersistenceError:
            raise
        except Exception as error:
            is_new = name not in self._resting and not self._registry.closing
            if is_new and isinstance(error, ApiError | Refusal | RecordError):
                log.error("league held up", game=name, cause=str(error))
            elif is_new:
                log_fault(error, name, None)
            self._resting[name] = now_ms() + _RETRY_MS

    async def advance(self, league_id: str) -> League:
        """Make the tables that are due, and close the seating that is. Return the league."""
        league = await self._in_thread(self.app.get, league_id)
        for table in league.tables_to_make():
            game_id = await self._make(league, table)
            note = partial(League.note_table, fixture=table.fixture, game_id=game_id)
            league, _ = await self._in_thread(self.app.change, league_id, note)
        for round in league.rounds_being_seated():
            season = league.season
            if season.seating_ends(round).timestamp() * 1000 <= now_ms():
                for table in round.tables:
                    if table.state == "open":
                        await self.at_table(league, table, LeagueGame.fill_empty_seats)
                close = partial(League.close_seating, season=season.number, round=round.number)
                league, _ = await self._in_thread(self.app.change, league_id, close)
        return league

    async def _make(self, league: League, table: LeagueTable) -> str:
        app, new = self._registry.app, await self._in_thread(tables.new_table, league, table)

        def make() -> None:
            game = app.create_table(new)
            LeagueGame(league, game, table).seat_arbiter(self.server)
            app.save(game)

        await self._registry.actor(new.game_id).ask(make)
        return new.game_id

    async def at_table(
        self, league: League, table: LeagueTable, use: Callable[[LeagueGame], T]
    ) -> T:
        """What a function makes of a table's game, once any step that it took is stored."""
        app = self._registry.app

        def run() -> T:
            game = app.repository.get(table.game_id)
            result = use(LeagueGame(league, game, table))
            app.save(game)
            return result

        return await self._registry.actor(table.game_id).ask(run)

    async def look_again(self, league: League) -> None:
        """Bring the notices of the latest season's games up to date with a change in the league."""
        game_ids = [t.game_id for t in league.season.tables if t.game_id] if league.seasons else []
        await self._in_thread(self._games.touch, game_ids)

    async def _follow(self, changed: ChangedGame) -> None:
        league = await self._in_thread(self.app.get, changed.league_id)
        if all(table.game_id != changed.game_id for table in league.tables):
            league = await self.advance(league.id)  # it was made, and not yet noted
        notices = await self._take_in(league, league.table_of(changed.game_id))
        await self._in_thread(self._finish, changed, notices)

    async def _take_in(self, league: League, table: LeagueTable) -> list[Notice]:
        """Act on a game as it stands, and return the notices that then hold."""
        game_id = table.game_id
        link = (
            web_link(self.web_url, f"/game/{game_id}") if self.web_url else f"kifu play {game_id}"
        )

        def look(at: LeagueGame) -> tuple[int, list[Notice]]:
            if league.round_of(table).is_seating_closed:
                at.fill_empty_seats()  # a member may have left since
            return at.game.length if at.game.table.over else 0, notices_of(at, link)

        steps, notices = await self.at_table(league, table, look)
        if steps > (table.ending.steps if table.ending else 0):
            league = await self._in_thread(self.app.get, league.id)  # with every key that played
            job = (game_id, steps, league.table_of(game_id).members, league.owners)
            ending = await self._registry.workers.history.run(
                "leagues", league.season_of(table).game, worker_jobs.ending_of, *job
            )
            end = partial(League.end_table, game_id=game_id, ending=ending)
            await self._in_thread(self.app.change, league.id, end)
        return notices

    def _finish(self, changed: ChangedGame, notices: list[Notice]) -> None:
        delay_ms = self._registry.limits.notice_seconds * 1000
        with self._registry.database.transaction(commit=True) as sql:
            if self._games.mark_handled(sql, changed):
                self.outbox.replace(sql, changed.league_id, changed.game_id, notices, delay_ms)
