"""A user's data folder: its player keys, its seats' tokens, its receipts and its servers."""

import json
import os
import re
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path

from google.protobuf import json_format

from kifu.errors import KifuError
from kifu.files import write_whole
from kifu.v1.record_pb2 import Receipt

_GAME_ID = re.compile("[a-z2-7]{16}")
_SECRET = re.compile("[0-9a-fA-F]{64}")
_NOT_TEXT = {"seat": int, "joined": bool}


def is_game_id(text: str) -> bool:
    return bool(_GAME_ID.fullmatch(text))


@dataclass
class Ticket:
    """The credentials of one seat at one table. All but `server` and `name` is secret."""

    server: str
    game_id: str
    seat: int  # -1 for the arbiter, and -2 for the host
    token: str
    name: str = ""
    key: str = ""  # the player's private key in hex, or nothing for a guest
    share: str = ""  # the share of the seed in hex, if one was committed to
    joined: bool = False  # False until the server has confirmed it


@dataclass
class Membership:
    """This user's credentials in one league: as its organiser, as a member, or both."""

    server: str
    league_id: str
    name: str  # the league's
    organiser_token: str = ""
    member: str = ""
    key: str = ""  # the member's private key in hex
    token: str = ""


class Home:
    """The folder that `KIFU_HOME` names, or else the usual one. Only its owner reads it."""

    def __init__(self, path: str | Path | None = None) -> None:
        self._path = path

    @property
    def path(self) -> Path:
        if chosen := self._path or os.environ.get("KIFU_HOME"):
            return Path(chosen)
        import platformdirs

        return platformdirs.user_data_path("kifu", appauthor=False)

    def player_key(self, name: str) -> bytes:
        """The lasting private key of the player with this name, made when first asked for."""
        path = self._file("players", sha256(name.encode(errors="replace")).hexdigest()[:16])
        if not path.exists():
            _write(path, {"name": name, "key": os.urandom(32).hex()}, replace=False)
        return bytes.fromhex(_read(path, "name", "key")["key"])

    def players(self) -> dict[str, bytes]:
        """Each player's private key, by name."""
        found = (_read(path, "name", "key") for path in sorted(self.path.glob("players/*.json")))
        return {player["name"]: bytes.fromhex(player["key"]) for player in found}

    def keep(self, ticket: Ticket) -> None:
        _write(self._ticket_file(ticket), asdict(ticket))

    def forget(self, ticket: Ticket) -> None:
        self._ticket_file(ticket).unlink(missing_ok=True)

    def tickets(self, game_id: str) -> list[Ticket]:
        """This user's tickets for one table, in the order of their seats."""
        paths = self.path.glob(f"seats/{game_id}.*.json") if is_game_id(game_id) else ()
        fields = list(Ticket.__dataclass_fields__)
        found = [Ticket(**_read(path, *fields)) for path in paths]  # type: ignore[arg-type]
        return sorted(found, key=lambda ticket: ticket.seat)

    def keep_membership(self, membership: Membership) -> None:
        _write(self._file("leagues", membership.league_id), asdict(membership))

    def memberships(self) -> list[Membership]:
        paths, fields = sorted(self.path.glob("leagues/*.json")), Membership.__dataclass_fields__
        return [Membership(**_read(path, *fields)) for path in paths]

    def membership(self, league: str) -> Membership | None:
        """The one for a league's id, or for its name in any case."""
        name = " ".join(league.casefold().split())
        found = (
            m for m in self.memberships() if league == m.league_id or name == m.name.casefold()
        )
        return next(found, None)

    def receipts_file(self, game_id: str) -> Path:
        """A game's receipts, each a line of JSON."""
        return self.path / "receipts" / f"{game_id}.jsonl"

    def keep_receipt(self, receipt: Receipt) -> None:
        path = self.receipts_file(receipt.game_id)
        _make_folder(path.parent)
        with path.open("a") as file:
            file.write(json.dumps(json_format.MessageToDict(receipt)) + "\n")

    def pin(self, address: str, pinned: str) -> None:
        """Remember a server's address with the pins that an invitation gave for it."""
        _write(self._server_file(address), {"address": pinned})

    def pinned(self, address: str) -> str:
        path = self._server_file(address)
        return _read(path, "address")["address"] if path.exists() else address

    def _ticket_file(self, ticket: Ticket) -> Path:
        return self._file("seats", f"{ticket.game_id}.{ticket.seat}")

    def _server_file(self, address: str) -> Path:
        return self._file("servers", sha256(address.encode()).hexdigest()[:16])

    def _file(self, folder: str, name: str) -> Path:
        return self.path / folder / f"{name}.json"


def _make_folder(folder: Path) -> None:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)


def _write(path: Path, content: object, *, replace: bool = True) -> None:
    """Write a file whole or not at all. Without `replace`, one that is there stays."""
    _make_folder(path.parent)
    write_whole(path, json.dumps(content).encode(), replace=replace)


def _read(path: Path, *fields: str) -> dict[str, str]:
    try:
        content = json.loads(path.read_text())
        found = {field: content[field] for field in fields}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise KifuError(f"The file {path} is damaged.", "INVALID") from None
    for field, value in found.items():
        if not _is_sound(field, value, may_be_empty="token" in found):
            raise KifuError(f"The file {path} is damaged: its {field} cannot be read.", "INVALID")
    return found


def _is_sound(field: str, value: object, *, may_be_empty: bool) -> bool:
    """A ticket can be a guest's, which has no key and no share."""
    if field in ("key", "share") and isinstance(value, str):
        return bool(_SECRET.fullmatch(value)) or (may_be_empty and not value)
    return type(value) is _NOT_TEXT.get(field, str)
