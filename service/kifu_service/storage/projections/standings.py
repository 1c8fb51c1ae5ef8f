"""The read model of standings: each player's wins, and promises kept and broken."""

import threading
from typing import ClassVar, NamedTuple

from eventsourcing.persistence import AggregateRecorder, Tracking

from kifu.v1.audit_pb2 import Standing
from kifu.v1.service_pb2 import ListStandingsRequest, ListStandingsResponse
from kifu_domain.deals import Ruled
from kifu_domain.engine.arbiter import ArbiterJoined
from kifu_domain.engine.game import Game
from kifu_domain.engine.sanctions import Penalised
from kifu_domain.engine.seating import GameEnded, Joined
from kifu_domain.engine.takeover import SeatTakenOver
from kifu_domain.kit import SPECTATOR, counted
from kifu_replays import standings
from kifu_replays.record import Record, redact
from kifu_replays.standings import COUNTS
from kifu_service.storage.database import Database
from kifu_service.storage.events import ChainedEvent, read_steps
from kifu_service.storage.projections.base import LARGEST_PAGE, ReadModel, paging, skipping_damage

GAMES, RESULTS = "kifu_standings_games_2", "kifu_standings_2"


class MarkedGame(NamedTuple):
    """A game that has ended or been ruled on since it was last counted."""

    game_id: str
    game: str
    disclosure: str
    steps: int
    position: int


class Results(NamedTuple):
    """A game's rows as the public may know them, and with its private deals."""

    public: list[Standing]
    whole: list[Standing]


def results_of(recorder: AggregateRecorder, marked: MarkedGame) -> Results:
    steps = read_steps(recorder, marked.game_id, marked.steps)
    whole = standings.tally(Record(marked.game_id, steps))
    if marked.disclosure == "public":
        return Results(whole, whole)
    redacted = Record(marked.game_id, [redact(step, SPECTATOR) for step in steps])
    return Results(standings.tally(redacted), whole)


class Standings(ReadModel):
    """Results by player. An event only marks a game, which `tally` then reads whole."""

    name = "standings_2"
    tables: ClassVar = {
        # The games that can count. One that has ended is counted from its first `steps` steps.
        GAMES: """game_id TEXT PRIMARY KEY, game TEXT NOT NULL, disclosure TEXT NOT NULL,
            has_keys BIGINT NOT NULL, steps BIGINT NOT NULL, position BIGINT NOT NULL,
            untallied BIGINT NOT NULL, version BIGINT NOT NULL, shared_version BIGINT NOT NULL""",
        # Each result stands twice: as the public may know it, and `whole`, with private deals.
        RESULTS: f"""game_id TEXT, player BYTEA, whole BIGINT, position BIGINT NOT NULL,
            game TEXT NOT NULL, name BYTEA NOT NULL,
            {", ".join(f"{column} BIGINT NOT NULL" for column in COUNTS)},
            PRIMARY KEY (game_id, player, whole)""",
    }
    indexes = (
        f"{GAMES}_untallied ON {GAMES} (position) WHERE untallied = 1",
        f"{RESULTS}_player ON {RESULTS} (player, position)",
    )

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._tallying = threading.Lock()

    def process_event(self, chained: ChainedEvent, tracking: Tracking) -> None:
        event, game_id = chained.event, chained.originator_id
        if isinstance(event, Game.Created) and not (event.action.fixed_seed or event.action.parent):
            row = (game_id, chained.game, dict(event.action.options)["disclosure"])
            versions = (event.action.version, event.action.shared_version)
            self.sql.run(f"INSERT INTO {GAMES} VALUES (?, ?, ?, 0, 0, 0, 0, ?, ?)", *row, *versions)
        for fact in event.public_facts:
            if isinstance(fact, Joined | ArbiterJoined | SeatTakenOver) and fact.player.key:
                self.sql.run(f"UPDATE {GAMES} SET has_keys = 1 WHERE game_id = ?", game_id)
            elif isinstance(fact, GameEnded | Ruled | Penalised):
                self.sql.run(
                    f"UPDATE {GAMES} SET steps = ?, position = ?, untallied = has_keys"
                    f" WHERE game_id = ?{'' if isinstance(fact, GameEnded) else ' AND steps > 0'}",
                    *(event.originator_version + 1, tracking.notification_id, game_id),
                )

    def tally(self) -> None:
        """Count the marked games. Each is read outside any transaction, to hold up no commit."""
        with self._tallying:
            while marked := self.next_marked():
                results = Results([], [])
                with skipping_damage(marked.game_id, marked.steps - 1):
                    results = results_of(self.database.recorder, marked)
                self.record(marked, results)

    def next_marked(self) -> MarkedGame | None:
        rows = self.select(f"SELECT * FROM {GAMES} WHERE untallied = 1", {}, "", 0)
        return MarkedGame(*(rows[0][name] for name in MarkedGame._fields)) if rows else None

    def record(self, marked: MarkedGame, results: Results) -> None:
        game_id, position = marked.game_id, marked.position
        with self.database.transaction(commit=True) as sql:
            claim = f"UPDATE {GAMES} SET untallied = 0 WHERE game_id = ? AND position = ?"
            if not sql.run(f"{claim} AND untallied = 1", game_id, position):
                return  # another server was first, or the arbiter has ruled since
            sql.run(f"DELETE FROM {RESULTS} WHERE game_id = ?", game_id)
            for is_whole, rows in enumerate(results):
                for row in rows:
                    sql.run(
                        f"INSERT INTO {RESULTS} VALUES (?, ?, ?, ?, ?, ?{', ?' * len(COUNTS)})",
                        *(game_id, row.key, is_whole, position, marked.game, row.name.encode()),
                        *(getattr(row, column) for column in COUNTS),
                    )

    def page(self, request: ListStandingsRequest, *, whole: bool) -> ListStandingsResponse:
        """The games that are marked, and not yet tallied, are left out."""
        size, skipped = paging(request)
        sums = ", ".join(f"SUM({column}) AS {column}" for column in COUNTS)
        query = f"""SELECT player, {sums},
            (SELECT name FROM {RESULTS} WHERE player = r.player ORDER BY position DESC LIMIT 1)
            AS name FROM {RESULTS} r"""
        filters = {"whole = ?": str(int(whole)), "game = ?": request.game}
        unplayable = self._unplayable(request.game)
        for at, (game, version, shared_version, _) in enumerate(unplayable):
            under = (
                f"g{at}.game = ? AND version = {version:d} AND shared_version = {shared_version:d}"
            )
            filters[f"game_id NOT IN (SELECT game_id FROM {GAMES} g{at} WHERE {under})"] = game
        rows = self.select(
            query, filters, "GROUP BY player ORDER BY 3 DESC, 2, player", size, skipped
        )
        found = [
            Standing(
                key=row["player"],
                name=row["name"].decode(),
                **{column: int(row[column]) for column in COUNTS},
            )
            for row in rows[:size]
        ]
        more = str(skipped + size) if rows[size:] else ""
        left_out = [
            ListStandingsResponse.LeftOut(
                games=f"{counted(count, 'game')} of {game} begun under version {version}",
                reason="this release lacks those rules, so not every step can be played again",
            )
            for game, version, _, count in unplayable
        ]
        return ListStandingsResponse(standings=found, next_page_token=more, left_out=left_out)

    def _unplayable(self, game: str) -> list[tuple[str, int, int, int]]:
        """Each game and versions of the rules that this release lacks, and how many ended so."""
        rules = "game, version, shared_version"
        query = f"SELECT {rules}, COUNT(*) AS games FROM {GAMES}"
        filters = {"steps > 0 AND has_keys = ?": 1, "game = ?": game}
        rows = self.select(query, filters, f"GROUP BY {rules} ORDER BY {rules}", LARGEST_PAGE)
        found = [(r["game"], int(r["version"]), int(r["shared_version"]), r["games"]) for r in rows]
        return [each for each in found if not standings.can_be_played_again(*each[:3])]
