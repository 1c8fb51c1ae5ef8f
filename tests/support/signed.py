"""Games played in process as a server plays them: with keys, shares, signatures and receipts."""

from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu import proofs
from kifu.addresses import Address
from kifu.client import invitations
from kifu.v1 import record_pb2
from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join, ShowShare
from kifu_domain.engine.takeover import InviteToSeat, TakeOver
from kifu_domain.kit import ALL_SEEING, WAITING, By, chance
from kifu_replays.codec import Codec
from kifu_replays.record import Chain, seal_record
from tests.support.recording import GAME_ID, SERVER_KEY

START_MS = 1_780_000_000_000


def key_of(name):
    return Ed25519PrivateKey.from_private_bytes(sha256(name.encode()).digest())


def public(key):
    return key.public_key().public_bytes_raw()


class SignedGame:
    """One game. A name that starts with "guest" joins with no key and no share."""

    def __init__(self, game="bluff", names=("Ann", "Bo", "guest"), options=None, seed=1, **more):
        self.rules, self.names = games.find(game), names
        self.game_id = more.pop("game_id", GAME_ID)
        position = more.pop("position", ())
        self.secret = sha256(b"secret %d" % seed).digest()
        content = games.content_of(self.rules)
        setup = new_setup(self.rules, len(names), content, self.secret, options, **more)
        self.referee, first = Referee.create(self.rules, setup, self.secret, position)
        self.table = self.referee.table
        self.bots = [load_bot("random", self.rules, seed * 10 + seat) for seat in self.table.seats]
        self.keys = {
            s: key_of(name) for s, name in enumerate(names) if not name.startswith("guest")
        }
        self.chain = Chain.start(self.game_id, self.rules, len(names))
        self.links = []
        self.add(first)

    def start(self, brought=()):
        shares = {seat: sha256(b"share %d" % seat).digest() for seat in self.keys}
        for seat, name in enumerate(self.names):
            bot = self.bots[seat]
            bring = brought[seat] if brought else bot.bring(self.rules, self.table.content)
            keyed = (
                (public(self.keys[seat]), chance.commitment(shares[seat])) if seat in shares else ()
            )
            self.act(seat, Join(name, *keyed, bring=bring))
        for seat, share in shares.items():
            self.act(seat, ShowShare(share))
        return self

    def act(self, seat, action, by=By.SEAT):
        """Take a step, signed if its actor has a key, and give its number."""
        step = self.referee.act(seat, action, by)
        signs = seat in self.keys and by in (By.SEAT, By.ARBITER)
        return self.add(step, self.command(seat, action, step.prompt_id) if signs else b"")

    def invitation(self, seat, name, inviter=None):
        """Invite a substitute, as the seat or as the arbiter, and give the action that accepts."""
        invited, invite = invitations.new_invitation(Address("host"), self.game_id, seat, True)
        inviter = seat if inviter is None else inviter
        by = By.ARBITER if inviter < 0 else By.SEAT
        self.act(inviter, InviteToSeat(seat, invite.key, takeover=True), by)
        accepted = invitations.acceptance(invited, name, key_of(name).private_bytes_raw())
        return TakeOver(name, accepted.key, accepted.proof)

    def take_over(self, seat, name, inviter=None):
        accepted = self.invitation(seat, name, inviter)
        self.keys[seat] = key_of(name)
        return self.act(seat, accepted)

    def command(self, seat, action, prompt_id=0):
        command = record_pb2.Command(
            action=Codec.of(self.rules).pack(action),
            prompt_id=prompt_id,
            idempotency_key=f"key {len(self.links)}",
            signature={"seen_step": len(self.links) - 1, "seen_head": self.chain.head},
        )
        signed = proofs.command_bytes(self.game_id, seat, command)
        command.signature.value = self.keys[seat].sign(signed)
        return command.SerializeToString()

    def add(self, step, command=b""):
        link, _ = self.chain.add(step, command, START_MS + 1000 * step.number)
        self.links.append(link)
        return step.number

    def play(self, moves=None):
        """Let the bots move so many times, or to the end."""
        while self.table[WAITING] and moves != 0:
            seat = min(self.table[WAITING])
            self.act(seat, self.bots[seat].choose(self.referee.prompt(seat)))
            moves = moves and moves - 1
        return self

    def receipt(self, step, key=SERVER_KEY):
        head = self.links[step].head
        signature = key.sign(proofs.receipt_bytes(self.game_id, step, head))
        return record_pb2.Receipt(
            game_id=self.game_id, step=step, head=head, key=public(key), signature=signature
        )

    def record(self, viewer=ALL_SEEING, key=SERVER_KEY, **more):
        """An export. The secret is in it if it is whole and the game is over."""
        more.setdefault("secret", self.secret if viewer == ALL_SEEING and self.table.over else b"")
        steps = [link.encode() for link in self.links]
        return seal_record(self.game_id, steps, key, viewer=viewer, **more)
