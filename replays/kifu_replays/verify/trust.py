"""Keys that the user got from somewhere other than the record (D-24)."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kifu import proofs
from kifu_domain.kit import counted, listed, plain, quoted
from kifu_replays.record import RecordError
from kifu_replays.verify.report import Signer, VerifyError

MAX_KEY_FILE_BYTES = 1 << 20
_KEY = re.compile("[0-9a-fA-F]{64}")
_ROLE = re.compile(r"(server|arbiter|\d{1,2})=(.*)", re.DOTALL)


class TrustedKeys(NamedTuple):
    """One party's keys, of which the record must hold one. A server has several once rotated."""

    keys: frozenset[bytes]
    role: str = ""  # as in `Signer`; with none, any

    @classmethod
    def read(cls, text: str) -> "TrustedKeys":
        """Read `[ROLE=]KEY[,KEY…]` in hex, or in place of the keys a file with one a line."""
        role = ""
        if pinned := _ROLE.fullmatch(text):
            role, text = pinned[1].lstrip("0") or "0", pinned[2]
        words = [word.strip() for word in text.split(",")]
        if not all(map(_KEY.fullmatch, words)):
            words = _keys_in(text)
        return cls(frozenset(map(bytes.fromhex, words)), role)

    def fits(self, signer: Signer) -> bool:
        is_held = signer.key in self.keys and not proofs.is_weak_key(signer.key)
        return is_held and self.role in ("", signer.role)


def _keys_in(name: str) -> list[str]:
    try:
        with Path(name).open("rb") as file:
            data = file.read(MAX_KEY_FILE_BYTES + 1)
    except (OSError, ValueError):
        problem = "is neither a key of 64 hex digits nor a file that can be read."
        raise RecordError(f"{quoted(name[:80])} {problem}") from None
    lines = [line.split() for line in data.decode(errors="replace").splitlines()]
    keys = [words[0] for words in lines if words and not words[0].startswith("#")]
    if len(data) > MAX_KEY_FILE_BYTES or not keys or not all(map(_KEY.fullmatch, keys)):
        raise RecordError(f"{plain(name)} is not a list of public keys, 64 hex digits a line.")
    return keys


def title_of(role: str) -> str:
    return f"seat {role}" if role.isdigit() else f"the {role}"


def check_keys(trusted: Sequence[TrustedKeys], signers: list[Signer], joins: dict[str, int]) -> str:
    """Fail unless each trusted party is in the record. `joins` gives the step of each role."""
    for party in trusted:
        if any(map(party.fits, signers)):
            continue
        keys = listed(sorted(f"{key.hex()[:16]}…" for key in party.keys), "or")
        if party.role:
            problem = f"The key of {title_of(party.role)} in this record is not"
        else:
            problem = "Neither the server nor any player in this record has the key"
        step = joins.get(party.role, joins["server"])
        raise VerifyError(step, f"{problem} {keys}, which you trust.")
    found = [title_of(signer.role) for signer in signers if signer.trusted]
    return f"You trust {counted(len(found), 'key')} in it: {listed(found)}."
