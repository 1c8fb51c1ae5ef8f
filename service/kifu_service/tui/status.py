"""What a live game waits for, in words."""

from collections import defaultdict

from kifu_domain.engine import voting
from kifu_domain.engine.holders import UNHELD
from kifu_domain.engine.result_text import result_sentence
from kifu_domain.kit import PHASE, WAITING, Sight, counted, listed, quoted
from kifu_domain.kit.common import ARBITER, BOTS, PAUSED, PLAYERS
from kifu_service.tui.connection import GameConnection


def status_sentence(connection: GameConnection) -> str:
    t = connection.table
    if connection.failure:
        return f"No longer following: {connection.failure}"
    if connection.is_lost:
        return "The connection is lost. Trying again until it is back…"
    if t.over:
        return result_sentence(t)
    if t.value(PAUSED):
        return f"{voting.pause_refusal(t).message} Talk goes on, and clocks stand still."
    if t.value(PHASE) == "joining":
        free = [str(seat) for seat in t.seats if not t[PLAYERS][seat]]
        seats = f"seat{'s' if len(free) > 1 else ''} {listed(free)}"
        return f"Waiting for {counted(len(free), 'more player')} to join, in {seats}."
    by_kind = defaultdict(list)
    for seat, (_, kind) in sorted(t[WAITING].items()):
        by_kind[kind].append(t.name(seat) + _time_left(connection, seat))
    waits = [f"{listed(names)} to {kind}" for kind, names in by_kind.items()]
    return f"Waiting for {', and for '.join(waits) or 'the server'}."


def _time_left(connection: GameConnection, seat: int) -> str:
    left, bank = connection.seconds_left(seat), connection.seconds_in_bank(seat)
    if left is None:
        return ""
    if not bank:
        return f" ({clock(left)})"
    return f" ({clock(left - bank)} + {clock(bank)})" if left > bank else f" (bank {clock(bank)})"


def status_word(connection: GameConnection) -> str:
    """The state of the game or the connection, in a word."""
    t = connection.table
    if connection.failure or connection.is_lost:
        return "stopped" if connection.failure else "offline"
    if t.over or t.value(PHASE) == "joining":
        return t.value(PHASE)
    return "paused" if t.value(PAUSED) else "live"


def clock(seconds: int) -> str:
    """A time left, in its two largest units.

    >>> clock(9), clock(754), clock(7300), clock(200_000)
    ('0:09', '12:34', '2h 01m', '2d 7h')
    """
    minutes, hours, days = seconds // 60 % 60, seconds // 3600 % 24, seconds // 86400
    if days:
        return f"{days}d {hours}h"
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}:{seconds % 60:02}"


def player_list(t: Sight) -> list[str]:
    """Who sits where, and how the table was set."""
    lines = []
    for seat in t.seats:
        player = t[PLAYERS][seat]
        notes = {
            "you": seat == t.viewer,
            f"played by the {t[BOTS][seat]} bot": bool(t[BOTS][seat]),
            "resigned": t.resigned(seat),
            "ejected": t[UNHELD][seat] == "ejected",
        }
        said = "".join(f", {note}" for note, holds in notes.items() if holds)
        name = quoted(player.name) if player else "free"
        lines.append(f"Seat {seat}, {t.name(seat)}: {name}{said}.")
    arbiter = t.value(ARBITER)
    lines.append(f"Arbiter: {quoted(arbiter.name) if arbiter else 'none'}.")
    lines.append(f"Options: {', '.join(f'{name}={value}' for name, value in t.setup.options)}.")
    return lines
