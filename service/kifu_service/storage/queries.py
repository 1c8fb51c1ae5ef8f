"""Reading the projections, a page at a time."""

from typing import Any

from google.protobuf import any_pb2

from kifu.v1 import service_pb2 as api
from kifu.v1.audit_pb2 import Standing
from kifu.v1.view_pb2 import Table
from kifu_service.server.errors import ApiError
from kifu_service.storage.database import Database

PAGE, LARGEST_PAGE = 50, 500


def tables(database: Database, request: api.ListTablesRequest) -> api.ListTablesResponse:
    size, after = _paging(request)
    filters = {
        "position < ?": after,
        "game = ?": _text(request.game),
        "phase = ?": request.phase,
        "game_id IN (SELECT game_id FROM kifu_players WHERE player = ?)": request.player_key,
    }
    rows = _select(database, "SELECT * FROM kifu_tables", filters, "ORDER BY position DESC", size)
    return api.ListTablesResponse(
        tables=[Table.FromString(row["listing"]) for row in rows[:size]],
        next_page_token=str(rows[size - 1]["position"]) if rows[size:] else "",
    )


def disputes(database: Database, request: api.ListDisputesRequest) -> api.ListDisputesResponse:
    size, after = _paging(request)
    filters = {"position > ?": after, "game_id = ?": _text(request.game_id)}
    rows = _select(database, "SELECT * FROM kifu_disputes", filters, "ORDER BY position", size)
    entries = [
        api.ListDisputesResponse.Entry(
            fact=any_pb2.Any.FromString(row["fact"]),
            **{column: row[column] for column in ("game_id", "step", "seat", "time_ms")},
        )
        for row in rows[:size]
    ]
    more = str(rows[size - 1]["position"]) if rows[size:] else ""
    return api.ListDisputesResponse(disputes=entries, next_page_token=more)


def standings(
    database: Database, request: api.ListStandingsRequest, *, whole: bool
) -> api.ListStandingsResponse:
    size, skipped = _paging(request)
    sums = ("wins", "kept", "broken", "excused")
    query = f"""SELECT player, COUNT(*) AS games, {", ".join(f"SUM({c}) AS {c}" for c in sums)},
        (SELECT name FROM kifu_results WHERE player = r.player ORDER BY position DESC LIMIT 1)
        AS name
        FROM kifu_results r"""
    filters = {"whole = ?": str(int(whole)), "game = ?": _text(request.game)}
    order = "GROUP BY player ORDER BY 3 DESC, 2, player"
    rows = _select(database, query, filters, order, size, skipped)
    found = [
        Standing(
            key=row["player"],
            name=row["name"].decode(),
            games=row["games"],
            **{column: int(row[column]) for column in sums},
        )
        for row in rows[:size]
    ]
    more = str(skipped + size) if rows[size:] else ""
    return api.ListStandingsResponse(standings=found, next_page_token=more)


def due_games(database: Database, now_ms: int, after: tuple[int, str]) -> list[tuple[int, str]]:
    """A page of the games in which a clock or a bot should have acted by now, each after the time
    at which it should have, longest overdue first."""
    with database.transaction() as sql:
        rows = sql.rows(
            "SELECT due_ms, game_id FROM kifu_tables WHERE due_ms > 0 AND due_ms <= ?"
            " AND (due_ms, game_id) > (?, ?) ORDER BY due_ms, game_id LIMIT ?",
            *(now_ms, *after, LARGEST_PAGE),
        )
    return [(row["due_ms"], row["game_id"]) for row in rows]


def _paging(request: Any) -> tuple[int, int]:
    token = request.page_token or "0"
    if not (token.isascii() and token.isdigit() and len(token) < 19):
        raise ApiError("INVALID", "That page token is not one that the server gave.")
    return min(request.page_size or PAGE, LARGEST_PAGE), int(token)


def _text(text: str) -> str:
    if not text.isprintable():
        raise ApiError("INVALID", "A game's name and id hold only printable characters.")
    return text


def _select(
    database: Database, query: str, filters: dict[str, Any], order: str, size: int, skip: int = 0
) -> list[Any]:
    """A page and one row more, under the filters that have a value."""
    used = {condition: value for condition, value in filters.items() if value}
    where = f" WHERE {' AND '.join(used)}" if used else ""
    with database.transaction() as sql:
        return sql.rows(f"{query}{where} {order} LIMIT ? OFFSET ?", *used.values(), size + 1, skip)
