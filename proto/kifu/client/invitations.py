"""The two ends of a one-time invitation to a seat that is held: to add a key, or to take it over.

The invitation's code gives a key pair, and is never sent to the server. So a server cannot put a
key of its own in the place of the invited one.
"""

import base64
import hmac
import os

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu import proofs
from kifu.addresses import Address, Invitation
from kifu.v1.seating_pb2 import AddKey, InviteToSeat, TakeOver


def new_invitation(
    server: Address, game_id: str, seat: int, takeover: bool
) -> tuple[Invitation, InviteToSeat]:
    """An invitation, and the action that makes it count."""
    code = base64.b32encode(os.urandom(20)).decode().lower()[:26]
    key = proofs.public_key(proofs.invitation_key(game_id, code))
    invitation = Invitation(server, game_id, seat, code, "takeover" if takeover else "key")
    return invitation, InviteToSeat(seat=seat, key=key, takeover=takeover)


def acceptance(invitation: Invitation, name: str, private_key: bytes) -> AddKey | TakeOver:
    """The action that uses an invitation for a player's key."""
    game_id, key = invitation.game_id, proofs.public_key(private_key)
    signer = Ed25519PrivateKey.from_private_bytes(proofs.invitation_key(game_id, invitation.code))
    if invitation.purpose == "key":
        signed = proofs.acceptance_bytes(game_id, invitation.seat, key)
        return AddKey(key=key, proof=signer.sign(signed))
    signed = proofs.acceptance_bytes(game_id, invitation.seat, key, name)
    return TakeOver(name=name, key=key, proof=signer.sign(signed))


def token_for(invitation: Invitation, private_key: bytes) -> str:
    """The token that a key asks for. A second try asks for the same one, so a crash loses none."""
    return hmac.digest(private_key, f"kifu/invited/v1{invitation.code}".encode(), "sha256").hex()
