"""Leagues as lines of text. A name comes last in a row, so that no width of it moves a number."""

import shlex
from collections.abc import Iterator, Sequence

from kifu.v1.league_pb2 import League, LeagueStanding, LeagueTable, Season
from kifu_domain.kit import counted, listed, plain, quoted
from kifu_service.cli.links import print_invitation

_COLUMNS = ("Place", "Points", "Games", "Wins", "Rating", "Kept", "Broken", "Missed", "Absent")
_WIDTHS = (5, 7, 6, 5, 10, 5, 7, 7, 7)


def argument(name: str) -> str:
    """A name as it is typed in a command."""
    return plain(shlex.quote(name))


def print_member_invitation(member: str, invitation: str, web_url: str, qr: bool) -> None:
    print_invitation(f"{quoted(member)}\n  ", invitation, web_url, qr)


def table_lines(table: LeagueTable, title: str = "") -> Iterator[str]:
    state = LeagueTable.State.Name(table.state).removeprefix("STATE_").lower()
    game_id = f" {table.game_id}" if table.game_id else ""
    title = title or f"Table {table.number}"
    yield f"{title}{game_id}, {state}: {', '.join(map(quoted, table.members))}"
    for each in table.substitutions:
        yield f"  {quoted(each.substitute)} replaces {quoted(each.replaced)}."
    if table.state == LeagueTable.STATE_CANCELLED:
        yield f"  Reason: {quoted(table.cancellation) if table.cancellation else 'none given'}"
    for result in sorted(table.results, key=lambda each: (not each.place, each.place)):
        notes = ["absent"] if result.absent else []
        notes += (
            [counted(result.missed_deadlines, "missed deadline")] if result.missed_deadlines else []
        )
        notes += [f"penalty {result.penalty}"] if result.penalty else []
        noted = f" ({', '.join(notes)})" if notes else ""
        yield f"  {result.place or '-'}. {result.points:5.2f}  {quoted(result.member)}{noted}"


def fixture_of(table: LeagueTable) -> str:
    return f"Season {table.season}, round {table.round}, table {table.number}"


def season_title(season: Season) -> str:
    started = sum(bool(each.started_ms) for each in season.rounds)
    state = "over" if season.over else f"round {started} of {len(season.rounds)}"
    return f"Season {season.number}: {season.game}, {state}."


def season_lines(season: Season) -> Iterator[str]:
    yield season_title(season)
    for each in season.rounds:
        yield f"Round {each.number}"
        yield from (f"  {line}" for table in each.tables for line in table_lines(table))
        if each.byes:
            yield f"  Bye: {listed(map(quoted, each.byes))}"


def standings_lines(rows: Sequence[LeagueStanding]) -> Iterator[str]:
    def line(cells: Sequence[object], last: str) -> str:
        return "".join(f"{cell:>{w}} " for cell, w in zip(cells, _WIDTHS, strict=True)) + f" {last}"

    yield line(_COLUMNS, "Member")
    for row in rows:
        kept, broken = (
            (f"{count}+" if count else "?") if row.private_left_out else count
            for count in (row.kept, row.broken)
        )
        rating = f"{row.rating:.1f}±{row.rating_deviation:.1f}"
        cells = (row.place, f"{row.points:.2f}", row.games, row.wins, rating, kept, broken)
        notes = [counted(row.byes, "bye")] if row.byes else []
        notes += [f"penalty {row.penalty}"] if row.penalty else []
        name = quoted(row.member) + (f" ({', '.join(notes)})" if notes else "")
        yield line((*cells, row.missed_deadlines, row.absences), name)
    if any(row.private_left_out for row in rows):
        yield "? and +: private deals are left out, so the true figure may be higher."


def cancellation_lines(season: Season) -> Iterator[str]:
    for table in (table for each in season.rounds for table in each.tables):
        if table.state == LeagueTable.STATE_CANCELLED:
            why = quoted(table.cancellation) if table.cancellation else "no reason given"
            yield f"Cancelled: round {table.round}, table {table.number} ({table.game_id}): {why}"


def roster_lines(league: League) -> Iterator[str]:
    for member in league.members:
        keys = ", ".join(key.hex()[:16] for key in member.keys)
        state = f"keys {keys}" if keys else "has not joined"
        yield f"  {quoted(member.name)}{' (reserve)' if member.reserve else ''}: {state}"
    for each in league.destinations:
        whose = quoted(each.member) if each.member else "the shared channel"
        trouble = f" {each.waiting} to try again, {each.failed} given up."
        trouble = trouble if each.waiting or each.failed else ""
        yield f"Notices for {whose} go by {each.scheme}.{trouble}"
