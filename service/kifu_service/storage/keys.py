"""The signing key. It lives in the database, so every server of one database has it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu import proofs
from kifu.v1.record_pb2 import Receipt
from kifu.v1.service_pb2 import ServerKey
from kifu_replays.record.chain import now_ms
from kifu_service.storage.database import Database, StoreError

_KEY_BYTES = 32


@dataclass(frozen=True)
class Keyring:
    """The key in use, and the public halves of all that have been, oldest first."""

    private: Ed25519PrivateKey
    public: bytes
    history: list[ServerKey]

    def receipt(self, game_id: str, step: int, head: bytes) -> Receipt:
        signature = self.private.sign(proofs.receipt_bytes(game_id, step, head))
        return Receipt(game_id=game_id, step=step, head=head, key=self.public, signature=signature)


def keyring_of(database: Database) -> Keyring:
    """A database's keys. The first is made when it is first asked for."""
    with database.transaction() as sql:
        rows = sql.rows("SELECT * FROM kifu_keys ORDER BY number")
    if not rows:
        _add_key(database, None)
        return keyring_of(database)
    if not _are_whole(rows):
        raise StoreError(
            f"The signing key in {database.name} is damaged."
            " Restore the table kifu_keys from a backup."
        )
    history = [
        ServerKey(key=row["public"], since_ms=row["since_ms"], endorsement=row["endorsement"])
        for row in rows
    ]
    private = Ed25519PrivateKey.from_private_bytes(rows[-1]["private"])
    return Keyring(private, history[-1].key, history)


def _are_whole(rows: list[Any]) -> bool:
    """Whether each key is endorsed by the one before it, and the last has its private half."""
    columns = ("public", "private", "endorsement")
    if not all(isinstance(row[name], bytes) for row in rows for name in columns):
        return False
    for old, new in pairwise(rows):
        endorsed = proofs.rotation_bytes(new["public"])
        if not proofs.signed_by(old["public"], new["endorsement"], endorsed):
            return False
    last = rows[-1]
    return (
        len(last["private"]) == _KEY_BYTES and proofs.public_key(last["private"]) == last["public"]
    )


def rotate(database: Database) -> Keyring:
    """Start a new key, endorsed by the old one, whose private half is erased."""
    _add_key(database, keyring_of(database))
    database.erase_deleted_keys()
    return keyring_of(database)


def _add_key(database: Database, old: Keyring | None) -> None:
    new = Ed25519PrivateKey.generate()
    public, number = new.public_key().public_bytes_raw(), len(old.history) if old else 0
    endorsement = old.private.sign(proofs.rotation_bytes(public)) if old else b""
    with database.transaction(commit=True) as sql:
        sql.run("UPDATE kifu_keys SET private = ? WHERE number < ?", b"", number)
        sql.run(
            "INSERT INTO kifu_keys VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            *(number, public, new.private_bytes_raw(), now_ms(), endorsement),
        )
