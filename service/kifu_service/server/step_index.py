"""What the server remembers of each step of a loaded game."""

import struct
from array import array
from hashlib import blake2b
from typing import NamedTuple

from kifu_domain.kit import By

# The head, the time, and digests of the idempotency key and of what was sent with it.
_ENTRY = struct.Struct("=32sqqq")
ENTRY_BYTES = _ENTRY.size
_WORDS, _KEY_WORD = ENTRY_BYTES // 8, 5


class AppliedCommand(NamedTuple):
    """The step that an idempotency key led to, and the `content_digest` of its command."""

    step: int
    content: int


def _digest(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def _key_digest(by: By, seat: int, key: str) -> int:
    return _digest(f"{by[0]}{seat} {key}".encode())


def content_digest(action: bytes, prompt_id: int) -> int:
    return _digest(b"%d %b" % (prompt_id, action))


class StepIndex:
    """Each step's head, time and idempotency key, as bytes that a checkpoint can hold."""

    def __init__(self, entries: bytearray | None = None) -> None:
        self.entries = entries or bytearray()
        self._steps_by_key: dict[int, int] | None = None  # made when a command first needs it

    def __len__(self) -> int:
        return len(self.entries) // ENTRY_BYTES

    def add(self, head: bytes, time_ms: int) -> None:
        self.entries += _ENTRY.pack(head, time_ms, 0, 0)

    def add_keyed(
        self, head: bytes, time_ms: int, by: By, seat: int, key: str, content: int
    ) -> None:
        digest = _key_digest(by, seat, key)
        if self._steps_by_key is not None:
            self._steps_by_key[digest] = len(self)
        self.entries += _ENTRY.pack(head, time_ms, digest, content)

    def head(self, step: int) -> bytes:
        """The chain's head after a step, or nothing if there is no such step."""
        return bytes(self.entries[step * ENTRY_BYTES : step * ENTRY_BYTES + 32])

    def time_ms(self, step: int) -> int:
        time_ms: int = _ENTRY.unpack_from(self.entries, step * ENTRY_BYTES)[1]
        return time_ms

    def applied_command(self, by: By, seat: int, key: str) -> AppliedCommand | None:
        if self._steps_by_key is None:
            keys = array("q", self.entries)[_KEY_WORD::_WORDS]
            self._steps_by_key = dict(zip(keys, range(len(keys)), strict=True))
        step = self._steps_by_key.get(_key_digest(by, seat, key))
        if step is None:
            return None
        return AppliedCommand(step, _ENTRY.unpack_from(self.entries, step * ENTRY_BYTES)[3])
