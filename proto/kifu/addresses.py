"""Where a server is and how to know it, and the invitations that say so."""

import base64
import hmac
import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qsl, urlencode, urlsplit

from kifu.errors import KifuError

DEFAULT_PORT = 5438
DEFAULT_SERVER = f"127.0.0.1:{DEFAULT_PORT}"
DEFAULT_WEB = f"127.0.0.1:{DEFAULT_PORT + 1}"
ARBITER, HOST = -1, -2
SYSTEM_ROOTS = "system"
GAME_HEADER = "kifu-game"  # names the game of a call, so that a proxy can route it
_SCHEME = "kifu://"
_HEX_32 = re.compile("[0-9a-f]{64}")
_HOST_NAME = re.compile(r"[\w.:-]+", re.ASCII)
_INVITATION = re.compile(
    r"kifu://[^\s/]+/([a-z2-7]{16})/(?:(key|takeover)-(?=\d))?(\d|arbiter)-([a-z2-7]{26})"
    r"(\?[\w=&]*)?"
)
_LEAGUE_INVITATION = re.compile(r"kifu://[^\s/]+/league/([a-z2-7]{16})/([a-z2-7]{26})(\?[\w=&]*)?")


def web_link(web_url: str, place: str) -> str:
    """A link into a server's browser app, such as to an invitation, which can be pasted as one.

    The place follows a `#`, so a browser sends it to no server, proxy or log.
    """
    return f"{web_url}/#{place}"


def derived_from(host_token: str, purpose: str) -> str:
    """Base-32 letters that only the holder of a host's token can work out."""
    digest = hmac.digest(host_token.encode(), f"kifu/{purpose}".encode(), "sha256")
    return base64.b32encode(digest).decode().lower()


def game_id_of(host_token: str) -> str:
    """The id of the game that `CreateTable` makes with a host's token."""
    return derived_from(host_token, "game")[:16]


@dataclass(frozen=True)
class Address:
    """`HOST:PORT`, or `kifu://HOST:PORT?key=…&cert=…` with pins.

    `key` is the server's signing key in hex. `cert` turns TLS on: it is the SHA-256 of the server's
    certificate in hex, or "system" to trust the system's authorities.
    """

    host: str
    port: int = DEFAULT_PORT
    key: str = ""
    cert: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        """
        >>> Address.parse("kifu://[::1]:9000?cert=system")
        Address(host='::1', port=9000, key='', cert='system')
        """
        text = text.strip()
        try:
            parts = urlsplit(text if text.startswith(_SCHEME) else _SCHEME + text)
            host, port = parts.hostname or "", DEFAULT_PORT if parts.port is None else parts.port
            if not _HOST_NAME.fullmatch(host) or parts.path.startswith("//"):
                raise ValueError
        except ValueError:
            message = f"A server's address is HOST:PORT, not {text[:80]!r}."
            raise KifuError(message, "INVALID") from None
        pins = dict(parse_qsl(parts.query))
        key, cert = pins.get("key", ""), pins.get("cert", "")
        digests = (key, "" if cert == SYSTEM_ROOTS else cert)
        if not all(_HEX_32.fullmatch(pin) for pin in digests if pin):
            raise KifuError("That address is cut short: a pin has 64 hex digits.", "INVALID")
        return cls(host, port, key, cert)

    @property
    def target(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def query(self) -> str:
        pins = {name: pin for name, pin in (("cert", self.cert), ("key", self.key)) if pin}
        return f"?{urlencode(pins)}" if pins else ""

    def __str__(self) -> str:
        return _SCHEME + self.target + self.query if self.query else self.target


@dataclass(frozen=True)
class Invitation:
    """The one string that a player pastes. Whoever has it can take its seat, once.

    For a seat that is held, its `purpose` is "key", to add one, or "takeover".
    """

    server: Address
    game_id: str
    seat: int  # or ARBITER
    code: str
    purpose: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Find the invitation in what was pasted, whatever quotes or words came with it."""
        found = _INVITATION.search(text[:2000])
        if not found and LeagueInvitation.is_in(text):
            raise KifuError("That invitation is to a league: use kifu league join.", "INVALID")
        if not found:
            raise KifuError(
                "That is not a whole invitation. One looks like kifu://HOST:PORT/GAME/SEAT-CODE.",
                "INVALID",
            )
        game_id, purpose, seat, code, _ = found.groups("")
        number = int(seat) if seat.isdigit() else ARBITER
        return cls(Address.parse(found[0]), game_id, number, code, purpose)

    def __str__(self) -> str:
        seat = "arbiter" if self.seat == ARBITER else str(self.seat)
        seat = f"{self.purpose}-{seat}" if self.purpose else seat
        server = self.server
        return f"{_SCHEME}{server.target}/{self.game_id}/{seat}-{self.code}{server.query}"


@dataclass(frozen=True)
class LeagueInvitation:
    """The one string that a member of a league pastes. It gives one device that member's place."""

    server: Address
    league_id: str
    code: str

    @staticmethod
    def is_in(text: str) -> bool:
        """Whether a text holds one, or the start of one."""
        return bool(re.search(r"kifu://[^\s/]+/league/", text[:2000]))

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _LEAGUE_INVITATION.search(text[:2000])
        if not found:
            raise KifuError(
                "That is not a whole invitation to a league."
                " One looks like kifu://HOST:PORT/league/ID/CODE.",
                "INVALID",
            )
        return cls(Address.parse(found[0]), found[1], found[2])

    def __str__(self) -> str:
        server = self.server
        return f"{_SCHEME}{server.target}/league/{self.league_id}/{self.code}{server.query}"
