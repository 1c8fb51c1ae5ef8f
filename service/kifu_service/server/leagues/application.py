"""The use cases that change a league: each gets it, gives it a command, and saves it."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from random import Random
from typing import TypeVar

from kifu import proofs
from kifu.home import is_game_id
from kifu.v1 import league_pb2 as api
from kifu_catalog import games
from kifu_domain.kit import Rules, invalid, quoted
from kifu_domain.kit.options import complete
from kifu_domain.league.league import League, league_id_of
from kifu_domain.league.schedule import schedule
from kifu_service.server.access import check_new_token, digest_of
from kifu_service.server.errors import ApiError
from kifu_service.server.leagues import credentials
from kifu_service.storage.leagues import LeagueConflict, LeagueRepository

T = TypeVar("T")

_ATTEMPTS = 50
_USUAL_SEATS = 4
_USUAL_SEATING = timedelta(days=2)
# A league's tables have each of these that its game has, unless the organiser says otherwise.
LEAGUE_OPTIONS = {"deadline": "1d", "forced_moves": "play", "first_player": "by-lot"}


class LeagueApplication:
    """Its methods block. Of two changes at once, the later is decided again."""

    def __init__(self, repository: LeagueRepository) -> None:
        self.repository = repository

    def get(self, name_or_id: str) -> League:
        if not name_or_id:
            raise ApiError("INVALID", "The request names no league.")
        league = self.repository.get(name_or_id) if is_game_id(name_or_id) else None
        league = league or self.repository.get(league_id_of(name_or_id[:400]))
        if league is None:
            message = f"There is no league {quoted(name_or_id[:60])} on this server."
            raise ApiError("UNKNOWN_LEAGUE", message)
        return league

    def change(self, name_or_id: str, command: Callable[[League], T]) -> tuple[League, T]:
        for _ in range(_ATTEMPTS):
            league = self.get(name_or_id)
            result = command(league)
            try:
                self.repository.save(league)
            except LeagueConflict:
                continue
            return league, result
        raise ApiError("STORE_UNAVAILABLE", "Other calls keep changing this league. Try again.")

    def create(self, name: str, token: str) -> League:
        check_new_token(token)
        organiser = digest_of(league_id_of(name[:400]), token)
        league = League.create(name, secrets.token_hex(32), organiser)
        if is_game_id(league.name):
            raise invalid("That name would be taken for an id. Put a capital or a space in it.")
        try:
            self.repository.save(league)
        except LeagueConflict:
            league = self.get(league.id)
        if league.organiser != organiser:
            raise ApiError("KEY_REUSED", f"There is a league {quoted(league.name)} already.")
        return league


def join(league: League, request: api.JoinLeagueRequest, code: str) -> str:
    """Give a key to the member whom a code invites, or a known key a new token. Return whose."""
    check_new_token(request.token)
    signed = proofs.league_token_bytes(league.id, request.token)
    if not proofs.signed_by(request.key, request.signature, signed):
        raise ApiError("BAD_SIGNATURE", "That is not the key's signature of the token.")
    token, holder = digest_of(league.id, request.token), league.holder_of(request.key)
    invited = credentials.invited_by(league, code)
    if holder and invited in (None, holder):
        league.replace_token(request.key, token)
        return holder.name
    if invited is None:
        message = "That invitation has been used or replaced. Ask the organiser for another."
        raise ApiError("BAD_TOKEN", message if code else "That key is no member's.")
    league.add_key(invited.name, request.key, token)
    return invited.name


def start_season(league: League, request: api.StartSeasonRequest) -> int:
    """Start a season, or find it started. Return its number."""
    rules, number = games.find(request.game), request.number or len(league.seasons) + 1
    options = _options(rules, dict(request.options))
    if number <= len(league.seasons):
        found = league.seasons[number - 1]
        if (found.game, found.options) != (rules.name, options):
            raise ApiError("KEY_REUSED", f"Season {number} has started, with other settings.")
        return number
    if number > len(league.seasons) + 1:
        raise invalid(f"The next season is number {len(league.seasons) + 1}.")
    least, most = max(2, rules.seat_counts[0]), rules.seat_counts[-1]
    seats = request.seats or max(least, min(_USUAL_SEATS, most, len(league.regulars)))
    if not least <= seats <= most:
        raise invalid(f"A table of {rules.title} has {least} to {most} seats, not {seats}.")
    rounds = schedule(
        league.regulars, seats, least, request.rounds, Random(f"{league.id} {number}")
    )
    seating = timedelta(seconds=request.seating_seconds) or _USUAL_SEATING
    league.start_season(rules.name, options, seating, rounds)
    return number


def _options(rules: Rules, given: dict[str, str]) -> dict[str, str]:
    known = {option.name for option in rules.all_options}
    usual = {name: value for name, value in LEAGUE_OPTIONS.items() if name in known}
    return complete(rules.all_options, usual | given)
