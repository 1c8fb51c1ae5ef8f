"""One league, as its organiser, a member or the public. docs/leagues.md is the manual."""

import hmac
import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from google.protobuf.message import Message

from kifu import proofs
from kifu.addresses import ARBITER, LeagueInvitation
from kifu.client.seat import AsyncSeat
from kifu.client.transport import Transport
from kifu.errors import Refused
from kifu.home import Home, Membership, Ticket
from kifu.v1 import league_pb2 as api
from kifu.v1.investigation_pb2 import Investigation


async def accept(transport: Transport, home: Home | None, invitation: str) -> Membership:
    """Use an invitation for its member's key. One that this home has used leads to the same."""
    invited = LeagueInvitation.parse(invitation)
    kept = home.membership(invited.league_id) if home else None
    try:
        asked = api.GetLeagueRequest(league=invited.league_id)
        league = (await transport.call("GetLeague", asked, invited.code)).league
    except Refused as refusal:
        if refusal.reason != "BAD_TOKEN":
            raise
        if kept and kept.token == _token_for(invited, kept.key):
            return kept
        message = "That invitation has been used or replaced. Ask the organiser for another."
        raise Refused(message, "BAD_TOKEN") from None
    if kept and kept.member not in ("", league.you):
        message = "This data folder is another member's. Give each person a KIFU_HOME."
        raise Refused(message, "INVALID")
    key = home.player_key(league.you) if home else os.urandom(32)
    kept = kept or Membership(str(transport.server), league.id, league.name)
    token = _token_for(invited, key.hex())
    membership = replace(kept, member=league.you, key=key.hex(), token=token)
    if home:
        home.keep_membership(membership)  # before it is used, so that a crash loses nothing
    signed = proofs.league_token_bytes(league.id, token)
    request = api.JoinLeagueRequest(
        invitation=str(invited),
        key=proofs.public_key(key),
        token=token,
        signature=Ed25519PrivateKey.from_private_bytes(key).sign(signed),
    )
    await transport.call("JoinLeague", request)
    return membership


def _token_for(invited: LeagueInvitation, key: str) -> str:
    return hmac.digest(bytes.fromhex(key), f"kifu/member/v1{invited.code}".encode(), "sha256").hex()


class AsyncLeague:
    """A league, with the tokens of a `membership`. `AsyncClient.league` gives one."""

    def __init__(
        self,
        transport: Transport,
        home: Home | None,
        membership: Membership,
        join: Callable[..., Awaitable[AsyncSeat]],
        seat_of: Callable[[Ticket], AsyncSeat],
    ) -> None:
        self._transport, self._home, self.membership = transport, home, membership
        self._join, self._seat_of = join, seat_of
        self._league = membership.league_id or membership.name
        self._tickets: dict[str, Ticket] = {}

    async def get(self) -> api.League:
        """The roster, the seasons with their tables, and the standings."""
        league: api.League = (await self._call("GetLeague")).league
        return league

    async def import_roster(
        self, names: Sequence[str] = (), *, file: bytes = b""
    ) -> api.ImportRosterResponse:
        """Add people by name, or from a spreadsheet's bytes. The answer has their invitations."""
        done: api.ImportRosterResponse = await self._call("ImportRoster", names=names, file=file)
        return done

    async def invite(self, member: str = "", *, renew: bool = False) -> str:
        """A member's one-time invitation, or with no name, one for this member's next device."""
        call = self._call if member else self._call_as_member
        return str((await call("InviteMember", member=member, renew=renew)).invitation)

    async def set_reserve(self, member: str, reserve: bool = True) -> None:
        await self._call("UpdateMember", member=member, reserve=reserve)

    async def remove_key(self, member: str, key: bytes) -> None:
        await self._call("UpdateMember", member=member, remove_key=key)

    async def start_season(
        self,
        game: str,
        *,
        seats: int = 0,
        rounds: int = 0,
        options: Mapping[str, str] | None = None,
        seating_seconds: int = 0,
    ) -> api.Season:
        """Schedule the next season, and make its first round's tables."""
        started = await self._call(
            "StartSeason",
            game=game,
            seats=seats,
            rounds=rounds,
            options=options,
            seating_seconds=seating_seconds,
            number=len((await self.get()).seasons) + 1,
        )
        season: api.Season = started.season
        return season

    async def start_round(self, number: int) -> api.Season:
        season: api.Season = (await self._call("StartRound", round=number)).season
        return season

    async def cancel_table(self, game_id: str, reason: str = "") -> None:
        await self._call("CancelLeagueTable", game_id=game_id, reason=reason)

    async def substitute(self, member: str, by: str, game_id: str = "") -> list[api.LeagueTable]:
        """Give a member's seats to another: at one table, or at all that have not ended."""
        done = await self._call("Substitute", member=member, substitute=by, game_id=game_id)
        return list(done.tables)

    async def set_destination(self, url: str, member: str = "") -> None:
        """Say where a member's notices go, or the shared channel's. With no URL, they stop."""
        await self._call("SetDestination", member=member, url=url)

    async def history(self, member: str = "") -> api.GetMemberHistoryResponse:
        found: api.GetMemberHistoryResponse = await self._call(
            "GetMemberHistory", member=member or self.membership.member
        )
        return found

    async def investigate(
        self, *, season: int = 0, words: str = "", player: str = "", verdict: str = ""
    ) -> Investigation:
        fields = {"season": season, "words": words, "player": player, "verdict": verdict}
        found: Investigation = (await self._call("Investigate", **fields)).investigation
        return found

    async def seats(self) -> list[api.ListLeagueSeatsResponse.Entry]:
        """This member's tables in rounds that have started."""
        return list((await self._call_as_member("ListLeagueSeats")).seats)

    async def sit(self, game_id: str, *, bring: str | Message | None = None) -> AsyncSeat:
        """This member's seat at a table: taken, come back to, joined from here, or taken over."""
        own = self.membership
        claimed = await self._call_as_member("ClaimLeagueSeat", game_id=game_id)
        if claimed.invitation:
            key = bytes.fromhex(own.key)
            seat = await self._join(claimed.invitation, own.member, bring=bring, key=key)
        else:
            seat = await self._come_back(game_id, claimed.seat)
            if bring is not None:
                await seat.change_bring(bring)
        self._tickets[game_id] = seat.ticket
        return seat

    async def _come_back(self, game_id: str, number: int) -> AsyncSeat:
        own = self.membership
        kept = self._home.tickets(game_id) if self._home else self._tickets.values()
        for ticket in kept:
            if (ticket.game_id, ticket.seat, ticket.key) == (game_id, number, own.key):
                return self._seat_of(replace(ticket, joined=True))
        seat = self._seat_of(
            Ticket(own.server, game_id, number, "", own.member, own.key, joined=True)
        )
        await seat.replace_token()
        return seat

    async def arbiter(self, game_id: str) -> AsyncSeat:
        """For the organiser: the arbiter's place at a table, to rule or to export the record."""
        for entry in (await self._call("ListLeagueSeats")).seats:
            if entry.table.game_id == game_id and entry.seat == ARBITER:
                token, key = entry.arbiter_token, entry.arbiter_key.hex()
                ticket = Ticket(
                    self.membership.server, game_id, ARBITER, token, "", key, joined=True
                )
                if self._home:
                    self._home.keep(ticket)
                return self._seat_of(ticket)
        raise Refused(f"You organise no game {game_id} in this league.", "FORBIDDEN")

    async def _call(self, method: str, **fields: Any) -> Any:
        request = getattr(api, f"{method}Request")(league=self._league, **fields)
        token = self.membership.organiser_token or self.membership.token
        return await self._transport.call(method, request, token)

    async def _call_as_member(self, method: str, **fields: Any) -> Any:
        request = getattr(api, f"{method}Request")(league=self._league, **fields)
        return await self._transport.call(method, request, self.membership.token)
