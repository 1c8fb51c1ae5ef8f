"""The bytes that are hashed and signed, as docs/record.md specifies them."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from kifu.v1.record_pb2 import Command, Receipt, Step

_FIELD = 2**255 - 19
_ORDER_8 = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
# The y coordinates of the eight points whose order divides 8.
_SMALL_ORDER = frozenset((0, 1, _FIELD - 1, _ORDER_8, _FIELD - _ORDER_8))


def _framed(*pieces: bytes) -> bytes:
    return b"".join([len(piece).to_bytes(4, "big") + piece for piece in pieces])


def first_head(game_id: str) -> bytes:
    """The head of a game's chain before step 0."""
    return sha256(b"kifu/game/v1" + game_id.encode()).digest()


def next_head(head: bytes, header: bytes, digests: Iterable[bytes]) -> bytes:
    """The head after a step, from the one before, the step's header and its parts' digests."""
    return sha256(b"kifu/step/v1" + head + sha256(header).digest() + b"".join(digests)).digest()


def digests_of(step: Step) -> list[bytes]:
    return [slot.digest or sha256(slot.part).digest() for slot in step.parts]


def share_commitment(share: bytes) -> bytes:
    return sha256(b"kifu/commit/v1" + share).digest()


def receipt_bytes(game_id: str, step: int, head: bytes) -> bytes:
    """What the server signs for a receipt."""
    return b"kifu/receipt/v1" + head + step.to_bytes(8, "big") + game_id.encode()


def seal_bytes(statement: bytes) -> bytes:
    """What the server signs for a seal."""
    return b"kifu/seal/v1" + statement


def rotation_bytes(new_key: bytes) -> bytes:
    """What a server's old key signs to endorse its new one."""
    return b"kifu/rotate/v1" + new_key


def command_bytes(game_id: str, seat: int, command: Command) -> bytes:
    """What a player signs. The arbiter's seat is -1."""
    action, signature = command.action, command.signature
    return b"kifu/command/v1" + _framed(
        game_id.encode(),
        seat.to_bytes(8, "big", signed=True),
        command.prompt_id.to_bytes(8, "big"),
        signature.seen_step.to_bytes(8, "big"),
        signature.seen_head,
        action.type_url.encode(),
        action.value,
        command.idempotency_key.encode(),
    )


def replacement_key(new_token: str) -> str:
    """The idempotency key of a ReplaceToken command, which ties its signature to the new token."""
    return sha256(b"kifu/replace/v1" + new_token.encode()).hexdigest()[:32]


def invitation_key(game_id: str, code: str) -> bytes:
    """The one-time private key of an invitation to a seat that is held."""
    return sha256(b"kifu/invitation/v1" + _framed(game_id.encode(), code.encode())).digest()


def acceptance_bytes(game_id: str, seat: int, key: bytes, name: str | None = None) -> bytes:
    """What an invitation's key signs for a new key: to add it, or with a `name`, to take over."""
    purpose = [b"key"] if name is None else [b"takeover", name.encode()]
    place = seat.to_bytes(8, "big", signed=True)
    return b"kifu/accept/v1" + _framed(game_id.encode(), place, key, *purpose)


def league_token_bytes(league_id: str, token: str) -> bytes:
    """What a member's key signs to get a token in a league."""
    return b"kifu/league/v1" + league_id.encode() + token.encode()


def public_key(private: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw()


def is_weak_key(key: bytes) -> bool:
    """Whether a public key is of small order, so that anyone can sign for it, or not canonical."""
    y = int.from_bytes(key, "little") & ~(1 << 255)
    return len(key) == 32 and (y >= _FIELD or y in _SMALL_ORDER)


def signed_by(key: bytes, signature: bytes, message: bytes) -> bool:
    """Whether the holder of a key signed a message. Nothing is ever signed by a weak key."""
    if is_weak_key(key):
        return False
    try:
        _verifier(bytes(key)).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


@lru_cache(4096)
def _verifier(key: bytes) -> Ed25519PublicKey:
    return Ed25519PublicKey.from_public_bytes(key)


def receipt_is_signed(receipt: Receipt) -> bool:
    """Whether a receipt was signed by the key that it names."""
    signed = receipt_bytes(receipt.game_id, receipt.step, receipt.head)
    return len(receipt.head) == 32 and signed_by(receipt.key, receipt.signature, signed)
