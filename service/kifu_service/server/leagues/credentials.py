"""A league's tokens, keys and invitations, which follow from its secret, and who a caller is."""

import hmac
from hashlib import sha256
from typing import NamedTuple

from kifu.addresses import derived_from
from kifu_domain.league.league import League
from kifu_domain.league.values import Fixture, Member
from kifu_service.server.access import digest_of
from kifu_service.server.errors import ApiError


class LeagueCaller(NamedTuple):
    """The organiser, a member by one of its keys, or with neither, the public."""

    is_organiser: bool = False
    member: str = ""
    key: bytes = b""

    def check_organises(self) -> None:
        if not self.is_organiser:
            reason = "FORBIDDEN" if self.member else "BAD_TOKEN"
            raise ApiError(reason, "Only the league's organiser does that.")

    def check_is_member(self) -> None:
        if not self.member:
            reason = "FORBIDDEN" if self.is_organiser else "BAD_TOKEN"
            raise ApiError(reason, "That needs the token of a member of the league.")

    def subject(self, league: League, name: str) -> str:
        """The member that a request is about: any for the organiser, and otherwise the caller."""
        member = league.member(name).name if name or self.is_organiser else self.member
        if not member or member != self.member:
            self.check_organises()
        return member


def identify(league: League, token: str, operator_token: str) -> LeagueCaller:
    if not token:
        return LeagueCaller()
    digest = digest_of(league.id, token)
    is_operator = bool(operator_token) and hmac.compare_digest(
        token.encode(), operator_token.encode()
    )
    if is_operator or digest == league.organiser:
        return LeagueCaller(is_organiser=True)
    for member in league.members.values():
        for key, held in member.tokens.items():
            if held == digest:
                return LeagueCaller(member=member.name, key=key)
    raise ApiError("BAD_TOKEN", "That token is not one of this league's.")


def invitation_code(league: League, member: Member) -> str:
    return derived_from(league.secret, f"member {member.invitation} {member.name}")[:26]


def invited_by(league: League, code: str) -> Member | None:
    """The member whose unused invitation has this code."""
    for member in league.members.values():
        expected = invitation_code(league, member).encode()
        if member.is_invited and hmac.compare_digest(expected, code.encode()):
            return member
    return None


def host_token(league: League, at: Fixture) -> str:
    """A table's id follows from this, so a table that is made twice is the same table."""
    return derived_from(league.secret, f"host {at.season} {at.round} {at.number}")


def arbiter_token(league: League, game_id: str) -> str:
    return derived_from(league.secret, f"arbiter {game_id}")


def arbiter_key(league: League) -> bytes:
    """The private key of every table's arbiter, which the server and the organiser both hold."""
    return sha256(derived_from(league.secret, "arbiter key").encode()).digest()
