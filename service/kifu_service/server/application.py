"""The application: each use case gets a game, gives it a command, and saves it."""

from collections.abc import Callable, Iterable
from typing import Any

from eventsourcing.application import AggregateNotFoundError, Application, Repository
from eventsourcing.persistence import ApplicationRecorder, EventStore, Mapper
from eventsourcing.utils import Environment, EnvType

from kifu.v1.record_pb2 import Command
from kifu.v1.service_pb2 import JoinRequest, ManageTableRequest, ReplaceTokenRequest
from kifu_service.server.checkpoints import GameLoader
from kifu_service.server.commands import acting, host, seats
from kifu_service.server.commands.create_table import NewTable
from kifu_service.server.limits import Limits
from kifu_service.server.loaded_game import LoadedGame, StepHead
from kifu_service.storage import Database
from kifu_service.storage.checkpoints import CheckpointStore
from kifu_service.storage.events import ChainedEvent, StepMapper


class GameRepository(Repository[str]):
    """Games by id: from memory while an actor has one, and otherwise loaded from the store."""

    def __init__(self, events: EventStore[str], loader: GameLoader, limits: Limits) -> None:
        super().__init__(events)
        self._loader, self._limits = loader, limits
        # What each actor has loaded. None stands for a game that is known not to be stored.
        self.loaded: dict[str, LoadedGame | None] = {}

    def get(self, aggregate_id: str, *, version: int | None = None) -> LoadedGame:  # type: ignore[override]
        """A game as it stands, or after step `version`."""
        if version is None and aggregate_id in self.loaded:
            game = self.loaded[aggregate_id]
        else:
            game = self._loader.load(aggregate_id, version).game
        if game is None:
            raise AggregateNotFoundError(aggregate_id)
        return game

    def fold(self, game: LoadedGame | None, events: Iterable[ChainedEvent]) -> LoadedGame | None:
        for event in events:
            if game is None:
                game = LoadedGame.restore(event, self._limits)
            else:
                game.follow(event)
        return game


class GameApplication(Application[str]):
    """The use cases that change a game. Each returns the step that it took, or took before."""

    repository: GameRepository

    def __init__(self, database: Database, limits: Limits) -> None:
        self._database, self.limits = database, limits
        self.uncommitted: dict[str, list[ChainedEvent]] = {}
        self.checkpoints = CheckpointStore(database)
        super().__init__()

    def create_table(self, table: NewTable) -> LoadedGame:
        if table.game_id not in self.repository:
            self.save(table.create(self.limits))
        return self.repository.get(table.game_id)

    def join(
        self,
        game_id: str,
        request: JoinRequest,
        token: str,
        check: Callable[[LoadedGame], None] | None = None,
    ) -> tuple[int, StepHead]:
        game = self.repository.get(game_id)
        if check:
            check(game)
        place, step = seats.join(game, request, token)
        self.save(game)
        return place, step

    def act(
        self, game_id: str, caller: bytes, command: Command, confirmed: acting.Signed | None = None
    ) -> StepHead:
        game = self.repository.get(game_id)
        step = acting.act(game, caller, command, confirmed)
        self.save(game)
        return step

    def manage_table(self, token: str, request: ManageTableRequest) -> tuple[StepHead, str]:
        game = self.repository.get(request.game_id)
        step, code = host.manage(game, token, request)
        self.save(game)
        return step, code

    def replace_token(self, game_id: str, caller: bytes, request: ReplaceTokenRequest) -> StepHead:
        game = self.repository.get(game_id)
        step = seats.replace_token(game, caller, request)
        self.save(game)
        return step

    def save(self, game: LoadedGame) -> None:  # type: ignore[override]
        """Store a game's new events. If an actor has the game, they wait in `uncommitted` for its
        group commit, and it gives out no result until they are on disk."""
        events: Any = game.collect_events()
        if game.id not in self.repository.loaded:
            self.events.put(events)
        elif events:
            self.repository.loaded[game.id] = game
            self.uncommitted.setdefault(game.id, []).extend(events)

    def read(self, game_id: str, start: int = 0, limit: int | None = None) -> list[ChainedEvent]:
        events: Any = self.events.get(game_id, gt=start - 1, limit=limit)
        return list(events)

    def read_after(self, game: LoadedGame) -> list[ChainedEvent] | None:
        """The stored steps that follow a game's last, or None if the store no longer has that."""
        rows = self.recorder.select_events(game.id, gt=game.length - 2)
        if not (rows and rows[0].state.endswith(game.ending)):
            return None
        events: Any = map(self.mapper.to_domain_event, rows[1:])
        return list(events)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, {})  # the library's own variables have no say

    def construct_recorder(self) -> ApplicationRecorder:
        return self._database.recorder

    def construct_mapper(self) -> Mapper[str]:
        return StepMapper()

    def construct_repository(self) -> GameRepository:
        self.loader = GameLoader(self.events, self.checkpoints, self.limits)
        return GameRepository(self.events, self.loader, self.limits)
