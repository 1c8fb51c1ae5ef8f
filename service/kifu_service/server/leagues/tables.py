"""What a league does at its tables, as their host and their arbiter. Each is safe to do again."""

import secrets
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu import proofs
from kifu.addresses import ARBITER, Address, Invitation, derived_from
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command
from kifu_domain.engine import arbiter, holders, seating, takeover
from kifu_domain.engine.before_play import BEFORE_PLAY, CancelTable
from kifu_domain.kit import PHASE, Datum, quoted
from kifu_domain.kit import common as shared
from kifu_domain.league.league import ORGANISER, League
from kifu_domain.league.values import LeagueTable
from kifu_service.server.access import digest_of
from kifu_service.server.commands import acting, create_table, host, seats
from kifu_service.server.commands.create_table import NewTable
from kifu_service.server.errors import ApiError
from kifu_service.server.leagues import credentials
from kifu_service.server.loaded_game import LoadedGame

STAND_IN = "smart"  # the bot that takes an empty seat. It makes no deals


def new_table(league: League, table: LeagueTable) -> NewTable:
    season = league.season_of(table)
    request = api.CreateTableRequest(
        game=season.game, seats=len(table.members), options=season.options, arbiter=True
    )
    made = create_table.new_table(request, credentials.host_token(league, table.fixture))
    made.custody.league = league.id
    return made


def check_joiner(league: League, game: LoadedGame, request: api.JoinRequest) -> None:
    """Refuse a Join by anyone but the seat's member, under its name and with one of its keys."""
    table, invitation = league.table_of(game.id), seats.invitation_in(request)
    seat = invitation.seat if invitation else request.seat
    action = acting.read_action(game, request.command) if request.HasField("command") else None
    if isinstance(action, takeover.AddKey | takeover.TakeOver):
        seat = request.seat
    if not 0 <= seat < len(table.members):
        raise ApiError("FORBIDDEN", "This table is a league's, and has no such place.")
    member = league.member(table.members[seat])
    is_members = (
        isinstance(action, seating.Join | takeover.AddKey | takeover.TakeOver)
        and action.key in member.tokens
        and getattr(action, "name", member.name) == member.name
    )
    if isinstance(action, takeover.AddKey):
        is_members &= league.owners.get(acting.key_at(game, seat)) == member.name
    if not is_members:
        raise ApiError(
            "FORBIDDEN",
            f"Seat {seat} is for {quoted(member.name)} of the league {quoted(league.name)}, under"
            " that name and with a key that the league knows. Join the league on this device.",
        )


class LeagueGame:
    """A league's table with its game. It is used inside one job of the game's actor."""

    def __init__(self, league: League, game: LoadedGame, table: LeagueTable) -> None:
        self.league, self.game, self.table, self._t = league, game, table, game.table
        self._host_token = credentials.host_token(league, table.fixture)

    def seat_arbiter(self, server: Address) -> None:
        if self._t.value(shared.ARBITER):
            return
        key = proofs.public_key(credentials.arbiter_key(self.league))
        code = create_table.invitation_code(self._host_token, str(ARBITER))
        request = api.JoinRequest(
            invitation=str(Invitation(server, self.game.id, ARBITER, code)),
            command=self._signed(arbiter.JoinAsArbiter(ORGANISER, key)),
        )
        seats.join(self.game, request, credentials.arbiter_token(self.league, self.game.id))

    def fill_empty_seats(self) -> None:
        """Seat a bot for each member who has not come, or cancel a table to which nobody has."""
        t = self._t
        if t.value(PHASE) != "joining":
            return
        if not holders.people(t):
            self._as_arbiter(CancelTable("Nobody sat down in time."))
            return
        for seat in [seat for seat in t.seats if seat not in t[shared.PLAYERS]]:
            bot = api.ManageTableRequest.SeatBot(seat=seat, bot=STAND_IN)
            request = api.ManageTableRequest(idempotency_key=f"{self.game.length}", seat_bot=bot)
            host.manage(self.game, self._host_token, request)

    def cancel(self, reason: str) -> None:
        if self._t.value(PHASE) != "aborted":
            self._as_arbiter(arbiter.Abort(reason))

    def holder(self, seat: int) -> str:
        """The member who holds a seat in the game, if one does."""
        keys = holders.keys_of(self._t, seat)
        return self.league.owners.get(keys[0], "") if keys else ""

    def is_seated(self, seat: int, key: bytes) -> bool:
        return key in holders.keys_of(self._t, seat)

    def empty_seat_invitation(self, server: Address, seat: int) -> str:
        """The invitation to a seat that is empty, and otherwise nothing."""
        if seat in self._t[shared.PLAYERS] or self._t.over:
            return ""
        removals = [f"{seat} removal {n}" for n in range(len(holders.departures(self._t)))]
        for purpose in (str(seat), *removals):
            code = create_table.invitation_code(self._host_token, purpose)
            if digest_of(self.game.id, code) == self.game.tokens.invitations[seat]:
                return str(Invitation(server, self.game.id, seat, code))
        return ""

    def claim(self, server: Address, seat: int, key: bytes) -> str:
        """An invitation by which the seat's member gets a key into it. Nothing if it is in."""
        t, member = self._t, self.table.members[seat]
        if self.is_seated(seat, key):
            return ""
        if self.holder(seat) == member:
            return self._invite(server, seat, "key")
        if t.over:
            raise ApiError("WRONG_PHASE", "That game is over.")
        if t.value(PHASE) not in BEFORE_PLAY:
            return self._invite(server, seat, "takeover")
        if seat in t[shared.PLAYERS]:
            if t[shared.SHARES] or self.league.round_of(self.table).is_seating_closed:
                message = "The table is about to start. Take your seat over once it has."
                raise ApiError("WRONG_PHASE", message)
            request = api.ManageTableRequest(
                idempotency_key=f"removal {len(holders.departures(t))}"
            )
            request.remove.seat = seat
            host.manage(self.game, self._host_token, request)
        return self.empty_seat_invitation(server, seat)

    def _invite(self, server: Address, seat: int, purpose: str) -> str:
        """The same invitation until it is used, so that asking again adds no step."""
        t, member = self._t, self.table.members[seat]
        state = sha256(b"".join(holders.keys_of(t, seat))).hexdigest()
        about = f"{purpose} {seat} {len(holders.departures(t))} {state} {member}"
        code = derived_from(self._host_token, about)[:26]
        key = proofs.public_key(proofs.invitation_key(self.game.id, code))
        if (opened := t[holders.INVITATIONS][seat]) is None or opened.key != key:
            self._as_arbiter(takeover.InviteToSeat(seat, key, purpose == "takeover"))
        return str(Invitation(server, self.game.id, seat, code, purpose))

    def _as_arbiter(self, action: Datum) -> None:
        token = credentials.arbiter_token(self.league, self.game.id)
        acting.act(self.game, digest_of(self.game.id, token), self._signed(action))

    def _signed(self, action: Datum) -> Command:
        game = self.game
        command = Command(action=game.codec.pack(action), idempotency_key=secrets.token_urlsafe(9))
        command.signature.seen_step, command.signature.seen_head = game.head(game.length - 1)
        key = Ed25519PrivateKey.from_private_bytes(credentials.arbiter_key(self.league))
        command.signature.value = key.sign(proofs.command_bytes(game.id, ARBITER, command))
        return command
