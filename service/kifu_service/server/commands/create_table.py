"""Making a table. Its id and invitations follow from the host's token, so a retry finds them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from google.protobuf.message import DecodeError

from kifu.addresses import ARBITER, HOST, Address, Invitation, derived_from, game_id_of
from kifu.v1 import service_pb2 as api
from kifu.v1.store_pb2 import Custody
from kifu_catalog import games, packs
from kifu_domain.engine.position_checks import check_fork
from kifu_domain.engine.referee import new_setup
from kifu_domain.kit import PHASE, Datum, Rules, Table, chance
from kifu_domain.kit.common import Parent, Setup
from kifu_domain.kit.options import check_bots_allowed
from kifu_domain.kit.step import Change
from kifu_replays.codec import Codec, size_limits
from kifu_replays.replay import DECODE_ERRORS
from kifu_service.server.access import check_new_token, digest_of
from kifu_service.server.commands.acting import check_bot
from kifu_service.server.commands.auto_moves import AutoMover
from kifu_service.server.errors import ApiError
from kifu_service.server.limits import Limits
from kifu_service.server.loaded_game import LoadedGame


@dataclass(frozen=True)
class NewTable:
    """A table that has been asked for and checked."""

    game_id: str
    rules: Rules
    setup: Setup
    position: Sequence[Change]
    bots: dict[int, str]
    codes: dict[int, str]
    custody: Custody
    host_token: str

    def create(self, limits: Limits) -> LoadedGame:
        game = LoadedGame.create(
            self.game_id, self.rules, self.setup, self.position, self.custody, limits
        )
        for seat, name in self.bots.items():
            AutoMover(game).seat_bot(seat, name)
        return game

    def response(self, game: LoadedGame, server: Address) -> api.CreateTableResponse:
        if game.custody.request != self.custody.request:
            raise ApiError("KEY_REUSED", "That host token has made another table. Make a new one.")
        made = {
            place: str(Invitation(server, self.game_id, place, code))
            for place, code in self.codes.items()
        }
        return api.CreateTableResponse(
            table=game.listing,
            arbiter_invitation=made.pop(ARBITER, ""),
            invitations=made.values(),
            host_token=self.host_token,
            notes=self.rules.table_notes(Table(self.rules, self.setup)),
        )


def check_request(request: api.CreateTableRequest, host_token: str) -> NewTable:
    """The table that is asked for, once its pack and its position have passed every check."""
    return new_table(request, host_token, is_checked=False)


def new_table(
    request: api.CreateTableRequest, host_token: str, *, is_checked: bool = True
) -> NewTable:
    """The table that is asked for. Any pack or position must have been through `check_request`."""
    check_new_token(host_token)
    if not request.game:
        raise ApiError("INVALID", "The request names no game. ListGames gives their names.")
    rules, game_id = games.find(request.game), game_id_of(host_token)
    is_fixed = request.HasField("seed")
    secret = chance.fixed_secret(request.seed) if is_fixed else os.urandom(chance.SECRET_BYTES)
    setup = new_setup(
        rules,
        request.seats or rules.seat_counts[0],
        _content(rules, request.content, is_checked),
        secret,
        request.options,
        fixed_seed=is_fixed,
        parent=_parent(request),
    )
    bots = _bots(request, setup.seats)
    if bots:
        check_bots_allowed(rules.options, dict(setup.options))
    places = [seat for seat in range(setup.seats) if seat not in bots]
    places += [ARBITER] if request.arbiter else []
    if places == [ARBITER]:
        raise ApiError(
            "INVALID", "A table of bots starts at once, before an arbiter can join.", "D-16"
        )
    codes = {place: invitation_code(host_token, str(place)) for place in places}
    custody = Custody(
        secret=secret,
        tokens=[Custody.Pass(place=HOST, digest=digest_of(game_id, host_token))],
        invitations=[
            Custody.Pass(place=place, digest=digest_of(game_id, code))
            for place, code in codes.items()
        ],
        open=request.open,
        request=sha256(request.SerializeToString(deterministic=True)).digest(),
    )
    position = _position(rules, request.fork, is_checked)
    if setup.parent and not is_checked:
        _check_position(rules, setup, position)
    rules.prepared(setup.content)
    Codec.of(rules).values.encode(setup.content)  # so that step 0 finds both done
    return NewTable(game_id, rules, setup, position, bots, codes, custody, host_token)


def invitation_code(host_token: str, purpose: str) -> str:
    return derived_from(host_token, f"invitation {purpose}")[:26]


def _content(rules: Rules, encoded: bytes, is_checked: bool) -> Datum | None:
    if not encoded:
        return games.content_of(rules)
    try:
        if not is_checked:
            size_limits.check_value(encoded, "The content")
        content: Datum = Codec.of(rules).values.decoded[encoded]
    except (DecodeError, LookupError, ValueError, TypeError):
        raise ApiError("INVALID", "The content is not an encoded pack.") from None
    if not is_checked:
        try:
            packs.check(rules, content)
        except packs.PackError as error:
            raise ApiError("INVALID", str(error)) from None
    return content


def _bots(request: api.CreateTableRequest, seats: int) -> dict[int, str]:
    if len(request.bots) > seats:
        raise ApiError("INVALID", f"There are {len(request.bots)} bots for {seats} seats.")
    places = list(request.bot_seats or range(seats - len(request.bots), seats))
    if len(set(places) & set(range(seats))) != len(request.bots) or len(places) > len(request.bots):
        raise ApiError("INVALID", f"bot_seats needs a seat from 0 to {seats - 1} for each bot.")
    for name in request.bots:
        check_bot(name)
    return dict(zip(places, request.bots, strict=True))


def _parent(request: api.CreateTableRequest) -> Parent | None:
    parent = request.fork.parent
    if not request.HasField("fork"):
        return None
    if len(parent.head) != 32 or not (parent.game_id.isalnum() and len(parent.game_id) <= 64):
        raise ApiError("INVALID", "A fork names its parent's id, step and head.")
    return Parent(parent.game_id, parent.step, parent.head)


def _position(rules: Rules, fork: api.CreateTableRequest.Fork, is_checked: bool) -> list[Change]:
    decoded = Codec.of(rules).values.decoded_changes
    try:
        if not is_checked:
            encoded = (change.SerializeToString() for change in fork.position)
            size_limits.check_changes(encoded, "The position")
        return [decoded[change.SerializeToString()] for change in fork.position]
    except (DecodeError, LookupError, ValueError, TypeError):
        raise ApiError("INVALID", f"That is not a position of {rules.title}.") from None


def _check_position(rules: Rules, setup: Setup, position: list[Change]) -> None:
    check_fork(rules, setup, position)
    table = Table(rules, setup)
    table.fold([*position, (PHASE, None, "playing")])
    try:
        for seat in table.seats:
            Codec.of(rules).encode(rules.view(table.seen_by(seat)))
    except DECODE_ERRORS:
        message = f"That is not a position of {rules.title}: it cannot be shown."
        raise ApiError("INVALID", message) from None
