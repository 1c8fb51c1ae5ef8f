"""The generator behind every shuffle and lot (D-21). docs/record.md specifies it."""

from collections.abc import Iterable
from hashlib import sha256

SECRET_BYTES = 32


def commitment(secret: bytes) -> bytes:
    """What is published in place of a secret or a share until it is shown."""
    return sha256(b"kifu/commit/v1" + secret).digest()


def fixed_secret(seed: int) -> bytes:
    """The secret that a fixed seed stands for."""
    return sha256(b"kifu/fixed/v1" + seed.to_bytes(8, "big")).digest()


def seed_key(secret: bytes, shares: Iterable[bytes]) -> bytes:
    """The generator's key, from the server's secret and the shown shares in seat order."""
    return sha256(b"kifu/seed/v1" + secret + b"".join(shares)).digest()


def draw(key: bytes, count: int, below: int) -> int:
    """The game's draw number `count`, in `range(below)`.

    The remainder of a 256-bit number is even to within one part in 2**200.
    """
    return int.from_bytes(sha256(key + count.to_bytes(8, "big")).digest(), "big") % below
