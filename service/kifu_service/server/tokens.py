"""The index of one game's tokens and invitations, folded from its steps."""

from typing import NamedTuple

import msgspec

from kifu.v1.store_pb2 import Custody
from kifu_domain.engine.before_play import SeatVacated
from kifu_domain.engine.holders import Exit
from kifu_domain.engine.sanctions import Ejected
from kifu_domain.engine.takeover import SeatTakenOver
from kifu_domain.kit import Fact

_EXITS: dict[Exit, str] = {
    "left": "This token's player left the table",
    "removed": "The host removed this token's player",
    "ejected": "The arbiter ejected this token's player",
    "replaced": "This token's seat was taken over",
}


class TokenHolder(NamedTuple):
    """Whose a token is, and since which step. `key` is given for a key that was added to a seat."""

    place: int
    step: int
    key: bytes = b""


class Revocation(NamedTuple):
    """When and how a token's player lost its seat."""

    step: int
    exit: Exit

    def __str__(self) -> str:
        return f"{_EXITS[self.exit]} at step {self.step}."


class Tokens(msgspec.Struct):
    """Tokens by their digests, and the digests of invitations by their places."""

    holders: dict[bytes, TokenHolder] = msgspec.field(default_factory=dict)
    revoked: dict[bytes, Revocation] = msgspec.field(default_factory=dict)
    invitations: dict[int, bytes] = msgspec.field(default_factory=dict)
    # By seat, the last step at which it lost its player. No command from before then counts.
    changed_hands: dict[int, int] = msgspec.field(default_factory=dict)

    def add(self, step: int, facts: list[Fact], custody: Custody | None) -> None:
        for fact in facts:
            match fact:
                case SeatVacated(seat=seat, removed=removed):
                    self._revoke(seat, Revocation(step, "removed" if removed else "left"))
                case Ejected(seat=seat):
                    self._revoke(seat, Revocation(step, "ejected"))
                case SeatTakenOver(seat=seat):
                    self._revoke(seat, Revocation(step, "replaced"))
        if custody is None:
            return
        self.invitations |= {each.place: each.digest for each in custody.invitations}
        for token in custody.tokens:
            for digest, held in list(self.holders.items()):
                if (held.place, held.key) == (token.place, token.key):
                    del self.holders[digest]
            self.revoked.pop(token.digest, None)
            self.holders[token.digest] = TokenHolder(token.place, step, token.key)

    def _revoke(self, seat: int, revocation: Revocation) -> None:
        self.changed_hands[seat] = revocation.step
        for digest, held in list(self.holders.items()):
            if held.place == seat:
                del self.holders[digest]
                self.revoked[digest] = revocation
