"""Who a caller is, and how much of a game is open to it. docs/operator.md has the table."""

import hmac
from hashlib import sha256
from typing import NamedTuple

from kifu.addresses import ARBITER
from kifu_domain.kit import ALL_SEEING, SPECTATOR
from kifu_domain.kit.common import UNSEALED
from kifu_domain.kit.options import DISCLOSURE
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame

TOKEN_LENGTHS = range(22, 129)


class Caller(NamedTuple):
    """Who sent a request."""

    token: str
    address: str
    request: int  # its number in the log


class Access(NamedTuple):
    """What one caller may see of one game."""

    viewer: int  # its own eyes: a seat, or SPECTATOR
    whole_steps: int  # how many steps, from the first, it may see everything of
    disclosed: bool  # whether the game is over and open to it, seed included

    def allows(self, viewer: int, step: int) -> bool:
        return viewer in (self.viewer, SPECTATOR) or step < self.whole_steps


def digest_of(game_id: str, secret: str) -> bytes:
    """What is stored of a token or a code. It is of no use in any other game."""
    return sha256(f"kifu/token/v1{game_id}{secret}".encode()).digest()


def check_new_token(token: str) -> None:
    if len(token) not in TOKEN_LENGTHS or not all("!" <= letter <= "~" for letter in token):
        raise ApiError("INVALID", "A token is 22 to 128 random printable ASCII characters.")


def is_operator(caller: Caller, operator_token: str) -> bool:
    """On a server with no operator's token, anyone is."""
    return not operator_token or hmac.compare_digest(caller.token.encode(), operator_token.encode())


def place_of(game: LoadedGame, digest: bytes) -> int | None:
    """The seat, ARBITER or HOST that has a token, or None for a caller with no token."""
    if not digest:
        return None
    holder = game.holders.get(digest)
    if holder is None:
        raise bad_token(game, digest)
    return holder.place


def bad_token(game: LoadedGame, digest: bytes, otherwise: str = "") -> ApiError:
    """The refusal of a token that nobody holds. It tells a former player how it lost its seat."""
    why = game.tokens.revoked.get(digest) or otherwise or "That token is not one of this game's."
    return ApiError("BAD_TOKEN", str(why))


def is_arbiter(game: LoadedGame, digest: bytes) -> bool:
    return digest in game.holders and game.holders[digest].place == ARBITER


def digest_of_caller(game_id: str, caller: Caller) -> bytes:
    return digest_of(game_id, caller.token) if caller.token else b""


def access_of(game: LoadedGame, caller: Caller) -> Access:
    t, place = game.table, place_of(game, digest_of_caller(game.id, caller))
    viewer = place if place is not None and place >= 0 else SPECTATOR
    opens_to = t.option(DISCLOSURE)
    admitted = opens_to == "public" or place == ARBITER or (opens_to == "seats" and viewer >= 0)
    if t.over and admitted:
        return Access(viewer, game.length, True)
    return Access(viewer, t.value(UNSEALED) + 1 if place == ARBITER else 0, False)


def check_viewer(game: LoadedGame, access: Access, viewer: int, step: int) -> None:
    if not ALL_SEEING <= viewer < len(game.table.seats):
        raise ApiError("INVALID", f"There is no seat {viewer} at this table.")
    if not access.allows(viewer, step):
        whose = "every secret" if viewer == ALL_SEEING else f"what seat {viewer} sees"
        raise ApiError("FORBIDDEN", f"You may not see {whose} at step {step}.", "D-18")
