"""The Step and Record messages, framed by hand around parts that are already encoded."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kifu import proofs
from kifu.v1 import record_pb2
from kifu_domain.kit import ALL_SEEING
from kifu_replays.codec.wire import nested, varint

_DIGEST_SLOT = b"\x12\x22\x12\x20"  # Step.parts, holding a Slot.digest of 32 bytes
_HEAD = b"\x1a\x20"  # every step ends in this and its head
_GAME_ID, _STEP, _SEAL = b"\x0a", b"\x12", b"\x1a"  # the tags of a Record's fields


def _part_slot(body: bytes) -> bytes:
    return _slot_start(len(body)) + body


@lru_cache(2048)
def _slot_start(size: int) -> bytes:
    """Step.parts, holding a Slot.part of this size, up to the part itself."""
    inner = b"\x0a" + varint(size)
    return b"\x12" + varint(len(inner) + size) + inner


class Link(NamedTuple):
    """One step of the hash chain as bytes, which can be redacted for any viewer."""

    header: bytes
    bodies: list[bytes]
    digests: list[bytes]
    head: bytes

    @classmethod
    def decode(cls, encoded: bytes) -> "Link":
        step = record_pb2.Step.FromString(encoded)
        bodies = [slot.part for slot in step.parts]
        return cls(step.header, bodies, proofs.digests_of(step), step.head)

    def encode(self, viewer: int = ALL_SEEING) -> bytes:
        """The Step message, with only a digest left of each part that the viewer may not see."""
        bodies = self.bodies
        if viewer == ALL_SEEING:
            slots = [*map(_part_slot, bodies)]
        else:
            slots = [*map(_DIGEST_SLOT.__add__, self.digests)]
            slots[0], slots[viewer + 1] = _part_slot(bodies[0]), _part_slot(bodies[viewer + 1])
        return nested(1, self.header) + b"".join(slots) + _HEAD + self.head


def join_record(game_id: bytes, steps: Iterable[bytes], seal: bytes) -> bytes:
    """An encoded Record."""
    return nested(1, game_id) + b"".join([nested(2, step) for step in steps]) + nested(3, seal)


def split_record(data: bytes, at: int, most: int) -> tuple[bytes, list[bytes], bytes, bool]:
    """The id, up to `most` steps and the seal of the Record at `at`, and whether they end `data`.

    It stops at any framing but that of `join_record`, so that no byte lies outside the proofs.
    """
    game_id, at = _field(data, at, _GAME_ID)
    steps: list[bytes] = []
    while len(steps) < most:
        step, after = _field(data, at, _STEP)
        if step[-34:-32] != _HEAD:
            break
        steps.append(step)
        at = after
    seal, at = _field(data, at, _SEAL)
    return game_id, steps, seal, at == len(data)


def _field(data: bytes, at: int, tag: bytes) -> tuple[bytes, int]:
    """The field that starts here and its end. It is empty if cut short or tagged otherwise."""
    if not data.startswith(tag, at):
        return b"", at
    length = 0
    for place, byte in enumerate(data[at + 1 : at + 6]):
        length |= (byte & 127) << 7 * place
        if byte < 128:
            start = at + 2 + place
            if (byte or not place) and start + length <= len(data):  # no padded length
                return data[start : start + length], start + length
            break
    return b"", at
