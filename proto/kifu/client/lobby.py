"""Calling a server: making, finding and joining tables."""

import os
import warnings
from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from google.protobuf import any_pb2
from google.protobuf.message import Message

from kifu import proofs
from kifu.addresses import ARBITER, DEFAULT_SERVER, HOST, Address, Invitation
from kifu.client import invitations
from kifu.client.host import AsyncHost
from kifu.client.league import AsyncLeague, accept
from kifu.client.seat import AsyncSeat, new_token
from kifu.client.transport import Transport
from kifu.client.trust import TrustedKeys
from kifu.client.witness import AsyncWitness
from kifu.errors import KifuError, Refused
from kifu.home import Home, Membership, Ticket, is_game_id
from kifu.v1 import league_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.audit_pb2 import Standing
from kifu.v1.record_pb2 import Command
from kifu.v1.view_pb2 import PHASE_UNSPECIFIED, Phase, Table

USER_HOME = Home()


class BringNotChanged(UserWarning):
    """A seat was joined again with something else to bring, after its table was fixed."""


class AsyncClient:
    """A connection to one server.

    `server` is `HOST:PORT` or an invitation; by default, `KIFU_SERVER` or the local server. Keys,
    tokens and receipts are kept in `home`, or with None, in memory alone. A call is tried again
    for `patience` seconds while the server is away.
    """

    _transport_type = Transport

    def __init__(
        self,
        server: str = "",
        *,
        home: Home | None = USER_HOME,
        operator_token: str = "",
        patience: float = 60.0,
    ) -> None:
        address = Address.parse(server or os.environ.get("KIFU_SERVER") or DEFAULT_SERVER)
        if home and not address.query:
            address = Address.parse(home.pinned(address.target))
        self.address, self._home = address, home
        self._operator_token = operator_token or os.environ.get("KIFU_OPERATOR_TOKEN", "")
        self._transport = self._transport_type(address, patience)
        self._trust = TrustedKeys(self._transport)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._transport.close()

    async def server(self) -> api.GetServerResponse:
        request = api.GetServerRequest()
        about: api.GetServerResponse = await self._transport.call("GetServer", request)
        return about

    async def games(self) -> list[api.Game]:
        """The games on offer."""
        return list((await self._transport.call("ListGames", api.ListGamesRequest())).games)

    async def create_table(
        self,
        game: str,
        seats: int = 0,
        *,
        bots: Sequence[str] = (),
        options: Mapping[str, str | int] | None = None,
        seed: int | None = None,
        open: bool = False,
        arbiter: bool = False,
        content: bytes = b"",
        fork: api.CreateTableRequest.Fork | None = None,
        bot_seats: Sequence[int] = (),
    ) -> api.CreateTableResponse:
        """Make a table. The server runs the `bots` in the last seats, or in `bot_seats`."""
        request = api.CreateTableRequest(
            game=game,
            seats=seats,
            options={name: str(value) for name, value in (options or {}).items()},
            bots=bots,
            content=content,
            seed=seed,
            open=open,
            arbiter=arbiter,
            host_token=new_token(),
            fork=fork,
            bot_seats=bot_seats,
        )
        made: api.CreateTableResponse = await self._transport.call(
            "CreateTable", request, self._operator_token
        )
        if self._home:
            game_id = made.table.game_id
            self._home.keep(Ticket(str(self.address), game_id, HOST, made.host_token, joined=True))
        return made

    def tables(
        self, game: str = "", *, phase: Phase.ValueType = PHASE_UNSPECIFIED, player_key: bytes = b""
    ) -> AsyncGenerator[Table, None]:
        """The lobby, newest first."""
        request = api.ListTablesRequest(game=game, phase=phase, player_key=player_key)
        return self._pages("ListTables", request, "tables")

    def disputes(self, game_id: str = "") -> AsyncGenerator[api.ListDisputesResponse.Entry, None]:
        return self._pages("ListDisputes", api.ListDisputesRequest(game_id=game_id), "disputes")

    def standings(self, game: str = "") -> AsyncGenerator[Standing, None]:
        request = api.ListStandingsRequest(game=game)
        return self._pages("ListStandings", request, "standings", self._operator_token)

    async def left_out_of_standings(
        self, game: str = ""
    ) -> list[api.ListStandingsResponse.LeftOut]:
        """The finished games that `standings` does not count, since their rules are lacking."""
        request = api.ListStandingsRequest(game=game, page_size=1)
        page = await self._transport.call("ListStandings", request, self._operator_token)
        return list(page.left_out)

    def leagues(self) -> AsyncGenerator[league_pb2.ListLeaguesResponse.Entry, None]:
        return self._pages("ListLeagues", league_pb2.ListLeaguesRequest(), "leagues")

    async def create_league(self, name: str) -> AsyncLeague:
        """Make a league, and be its organiser."""
        request = league_pb2.CreateLeagueRequest(name=name, organiser_token=new_token())
        made = (await self._transport.call("CreateLeague", request, self._operator_token)).league
        membership = Membership(str(self.address), made.id, made.name, request.organiser_token)
        if self._home:
            self._home.keep_membership(membership)
        return self.league(membership)

    async def join_league(self, invitation: str) -> AsyncLeague:
        """Be the member whom an invitation is for, on this device."""
        return self.league(await accept(self._transport, self._home, invitation))

    def league(self, league: str | Membership) -> AsyncLeague:
        """A league by its name or id: as this home knows it, or as the operator or the public."""
        if isinstance(league, str):
            kept = self._home.membership(league) if self._home else None
            league = kept or Membership(str(self.address), "", league, self._operator_token)
        return AsyncLeague(self._transport, self._home, league, self.join, self.seat)

    def spectate(self, game_id: str) -> AsyncWitness:
        return AsyncWitness(self._transport, game_id)

    def seat(self, ticket: Ticket) -> AsyncSeat:
        """Come back to a seat. `Home.tickets` has those that were taken before."""
        return AsyncSeat(self._transport, self._trust, self._home, ticket)

    def host(self, game_id: str, token: str = "") -> AsyncHost:
        """Change a table before play, by its `host_token`, or by the one that this home kept."""
        kept = [ticket.token for ticket in self._tickets(game_id) if ticket.seat == HOST]
        if not (token or kept):
            raise KifuError(f"You do not host game {game_id}.", "BAD_TOKEN")
        return AsyncHost(self._transport, game_id, token or kept[0])

    async def join(
        self,
        invitation: str,
        name: str,
        *,
        bring: str | Message | None = None,
        guest: bool = False,
        seat: int | None = None,
        key: bytes = b"",
    ) -> AsyncSeat:
        """Take the seat that an invitation is for, or with an open table's id, a free seat.

        `bring` is the name of something ready-made, a deck list, or the game's own message. The
        player signs with the lasting key of its `name` and adds to the seed, unless a `guest`.
        An invitation that this home has already used leads back to its seat, and another `bring`
        then replaces the first, or warns that it is too late. An invitation from `invite` adds
        this player's key to a seat, or takes it over. With a game's id, the `seat` -1 is for the
        arbiter that its seats have agreed on. A private `key` is used in place of the name's.
        """
        request = api.JoinRequest(game_id=invitation)
        if not is_game_id(invitation):
            invited = Invitation.parse(invitation)
            if invited.purpose:
                return await self._join_held_seat(invited, name, key, guest or bring is not None)
            request = api.JoinRequest(invitation=str(invited), game_id=invited.game_id)
            seat = invited.seat
        view = await self.spectate(request.game_id).view()
        kept = [each for each in self._tickets(request.game_id) if _is_current(each, view.table)]
        if seat is None:
            own = [each.seat for each in kept if each.key and each.name == name and each.seat >= 0]
            free = [at for at, each in enumerate(view.table.seats) if not each.HasField("player")]
            seat = min(own or free, default=0)
        ticket = next((each for each in kept if each.seat == seat), None)
        taken = self.seat(ticket or self._new_ticket(request.game_id, seat, name, guest, key))
        brought = None if bring is None else await taken._read_bring(bring)
        if taken.ticket.joined:
            if brought is not None and brought != await taken._brought():
                await _change_bring(taken, brought)
            return taken
        taken._saw(view.step, view.head)
        request.seat, request.token = max(0, seat), taken.token
        action = _join_action(taken.ticket, brought)
        request.command.CopyFrom(await taken.command(action, key="join"))
        await self._take(taken, request)
        return taken

    async def _join_held_seat(
        self, invited: Invitation, name: str, key: bytes, is_misused: bool
    ) -> AsyncSeat:
        if is_misused:
            message = "That invitation is to a seat that is held: it takes a key, and no deck."
            raise KifuError(message, "INVALID")
        game_id, seat, share = invited.game_id, invited.seat, ""
        for kept in self._tickets(game_id):
            if kept.seat == seat and kept.key:
                if kept.token == invitations.token_for(invited, bytes.fromhex(kept.key)):
                    return self.seat(kept)
                share = kept.share
        key = key or self._key_of(name)
        token = invitations.token_for(invited, key)
        taken = self.seat(Ticket(str(self.address), game_id, seat, token, name, key.hex(), share))
        view = await self.spectate(game_id).view()
        taken._saw(view.step, view.head)
        command = await taken.command(invitations.acceptance(invited, name, key))
        request = api.JoinRequest(game_id=game_id, seat=seat, token=token, command=command)
        await self._confirm(taken, await self._transport.call("Join", request))
        return taken

    def _key_of(self, name: str) -> bytes:
        return self._home.player_key(name) if self._home else os.urandom(32)

    def _tickets(self, game_id: str) -> list[Ticket]:
        return self._home.tickets(game_id) if self._home else []

    def _new_ticket(self, game_id: str, seat: int, name: str, guest: bool, key: bytes) -> Ticket:
        """A seat's ticket. It is kept before it is used, so that a crash loses no seat."""
        key = b"" if guest else key or self._key_of(name)
        share = b"" if guest or seat == ARBITER else os.urandom(32)
        return Ticket(str(self.address), game_id, seat, new_token(), name, key.hex(), share.hex())

    async def _take(self, taken: AsyncSeat, request: api.JoinRequest) -> None:
        home = self._home
        if home:
            home.keep(taken.ticket)
        try:
            response = await self._transport.call("Join", request)
        except Refused as refusal:
            if home and refusal.reason != "KEY_REUSED":
                home.forget(taken.ticket)
            raise
        await self._confirm(taken, response, request.command)

    async def _confirm(
        self, taken: AsyncSeat, response: api.JoinResponse, command: Command | None = None
    ) -> None:
        home = self._home
        taken.ticket = replace(taken.ticket, joined=True)
        if home:
            home.keep(taken.ticket)
            if self.address.cert:
                home.pin(self.address.target, str(self.address))
        await taken._keep(response.receipt, command)

    async def _pages(
        self, method: str, request: Any, field: str, token: str = ""
    ) -> AsyncGenerator[Any, None]:
        while True:
            page = await self._transport.call(method, request, token)
            for item in getattr(page, field):
                yield item
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token


async def _change_bring(seat: AsyncSeat, bring: any_pb2.Any) -> None:
    try:
        await seat.change_bring(bring)
    except Refused as refusal:
        is_late = refusal.reason in ("WRONG_PHASE", "FORBIDDEN") and refusal.clause in ("", "D-25")
        if not is_late:
            raise
        message = f"Seat {seat.number} keeps what it brought. {refusal}"
        warnings.warn(message, BringNotChanged, stacklevel=2)


def _is_current(ticket: Ticket, table: Table) -> bool:
    """Whether a ticket is not one of a player who has since left its seat, or lost it."""
    if not (ticket.joined and 0 <= ticket.seat < len(table.seats)):
        return True
    seat = table.seats[ticket.seat]
    if not ticket.key:
        return seat.HasField("player") and (seat.player.name, seat.player.key) == (ticket.name, b"")
    return proofs.public_key(bytes.fromhex(ticket.key)) in (seat.player.key, *seat.added_keys)


def _join_action(ticket: Ticket, bring: any_pb2.Any | None) -> Message:
    key = proofs.public_key(bytes.fromhex(ticket.key)) if ticket.key else b""
    if ticket.seat == ARBITER:
        return seating_pb2.JoinAsArbiter(name=ticket.name, key=key)
    share = bytes.fromhex(ticket.share)
    return seating_pb2.Join(
        name=ticket.name,
        key=key,
        share_commitment=proofs.share_commitment(share) if share else b"",
        bring=bring,
    )
