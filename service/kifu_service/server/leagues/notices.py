"""The notices that hold for a league's game as it stands. None quotes a term, a card or talk."""

import time
from collections.abc import Iterator

from kifu_domain import deals
from kifu_domain.kit import PHASE, SPECTATOR, WAITING, listed
from kifu_domain.kit.common import BOTS, PAUSED, PLAYERS, RESIGNED
from kifu_domain.league.league import ORGANISER
from kifu_service.server.leagues.tables import LeagueGame
from kifu_service.server.views import view_message
from kifu_service.storage.outbox import SHARED_CHANNEL, Notice

_NEAR = 4  # a deadline is near in the last quarter of its time


def notices_of(at: LeagueGame, link: str) -> list[Notice]:
    """`link` says how to open the game."""
    fixture = at.table.fixture
    where = f"Round {fixture.round}, table {fixture.number}"
    found = [*_disputes(at)]
    if not (at.game.table.over or at.game.table.value(PAUSED)):
        found += [*_seats_to_take(at), *_turns(at), *_offers(at)]
    return [each._replace(text=f"{where}: {each.text} {link}") for each in found]


def _time(ms: int) -> str:
    return time.strftime("%a %d %b %H:%M UTC", time.gmtime(ms / 1000))


def _to_both(member: str, subject: str, own: str, shared: str, from_ms: int) -> list[Notice]:
    return [
        Notice(member, subject, own, from_ms),
        Notice(SHARED_CHANNEL, f"{subject} {member}", shared, from_ms),
    ]


def _awaited(member: str, subject: str, what: str, since_ms: int, until_ms: int) -> list[Notice]:
    """That a member is to do something, and later that its time is nearly up."""
    by = f" by {_time(until_ms)}" if until_ms else ""
    found = _to_both(
        member, subject, f"you are to {what}{by}.", f"{member} is to {what}{by}.", since_ms
    )
    if until_ms:
        near = until_ms - (until_ms - since_ms) // _NEAR
        own, shared = (f"time is nearly up for {who} to {what}{by}." for who in ("you", member))
        found += _to_both(member, f"deadline {until_ms} of {subject}", own, shared, near)
    return found


def _seats_to_take(at: LeagueGame) -> Iterator[Notice]:
    t, round = at.game.table, at.league.round_of(at.table)
    since_ms = at.game.index.time_ms(0)
    ends_ms = int(at.league.season_of(at.table).seating_ends(round).timestamp() * 1000)
    for seat, member in enumerate(at.table.members):
        is_lost = t[RESIGNED][seat] or at.game.listing.seats[seat].ejected
        if seat not in t[PLAYERS]:
            yield from _awaited(member, "seat", "sit down", since_ms, ends_ms)
        elif at.holder(seat) != member and t.value(PHASE) == "playing" and not is_lost:
            yield Notice(member, "takeover", "a seat is yours to take over.", since_ms)


def _is_playing(at: LeagueGame, seat: int) -> bool:
    t = at.game.table
    return at.holder(seat) == at.table.members[seat] and not (t[BOTS][seat] or t[RESIGNED][seat])


def _turns(at: LeagueGame) -> Iterator[Notice]:
    game = at.game
    what = "move" if game.table.value(PHASE) == "playing" else "open the game so that it starts"
    for waiting in view_message(game, SPECTATOR).waiting:
        if _is_playing(at, waiting.seat):
            step, member = game.table[WAITING][waiting.seat][0], at.table.members[waiting.seat]
            asked_ms = game.index.time_ms(step)
            yield from _awaited(member, f"turn {step}", what, asked_ms, waiting.deadline_ms)


def _offers(at: LeagueGame) -> Iterator[Notice]:
    """A member hears of those that await it. The channel hears of those that a spectator sees."""
    game, members = at.game, at.table.members
    for offer in deals.dealings(game.table.seen_by(SPECTATOR), SPECTATOR).offers:
        first, *others = (members[seat] for seat in offer.parties)
        text = f"{first} has made a public offer to {listed(others)}."
        yield Notice(SHARED_CHANNEL, f"offer {offer.deal}", text, game.index.time_ms(offer.deal))
    for seat, member in enumerate(members):
        for offer in deals.dealings(game.table.seen_by(seat), seat).offers:
            if seat in offer.awaiting and _is_playing(at, seat):
                text = "an offer awaits your answer."
                yield Notice(member, f"offer {offer.deal}", text, game.index.time_ms(offer.deal))


def _disputes(at: LeagueGame) -> Iterator[Notice]:
    for raised in deals.dealings(at.game.table.seen_by(SPECTATOR), SPECTATOR).disputes:
        who = at.holder(raised.seat) or at.table.members[raised.seat]
        text = f"{who} has raised dispute {raised.dispute}, which awaits the organiser's ruling."
        for member in (SHARED_CHANNEL, ORGANISER, *at.table.members):
            if member != who:
                since_ms = at.game.index.time_ms(raised.dispute)
                yield Notice(member, f"dispute {raised.dispute}", text, since_ms)
