"""A verifier written from docs/record.md. Of kifu it imports only the generated messages."""

from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from kifu.v1 import record_pb2 as pb
from kifu.v1 import seating_pb2 as seating

FIRST_LINE = b"kifu record 1\n"


class Rejected(Exception):
    """Its arguments are the first bad step and the check that failed."""


def need(condition, step, check):
    if not condition:
        raise Rejected(step, check)


def h(*pieces):
    return sha256(b"".join(pieces)).digest()


def u64(number):
    return number.to_bytes(8, "big", signed=True)


def signed(key, signature, message):
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


def command_message(game_id, seat, command):
    seen, action = command.signature, command.action
    pieces = [game_id, u64(seat), u64(command.prompt_id), u64(seen.seen_step), seen.seen_head]
    pieces += [action.type_url.encode(), action.value, command.idempotency_key.encode()]
    return b"kifu/command/v1" + b"".join(len(p).to_bytes(4, "big") + p for p in pieces)


def shuffle(key, items, count=0):
    items = list(items)
    for last in range(len(items) - 1, 0, -1):
        other = int.from_bytes(h(key, u64(count)), "big") % (last + 1)
        items[last], items[other], count = items[other], items[last], count + 1
    return items


def verify(data):
    """Check the chain, signatures, seal and seed. Give the generator's key, if known."""
    need(data.startswith(FIRST_LINE), 0, "format")
    record = pb.Record.FromString(data[len(FIRST_LINE) :])
    game_id, setup = record.game_id.encode(), pb.Setup()
    head, heads = h(b"kifu/game/v1", game_id), []
    players, shares, used = {}, {}, set()
    for number, step in enumerate(record.steps):
        digests = [slot.digest if slot.HasField("digest") else h(slot.part) for slot in step.parts]
        head = h(b"kifu/step/v1", head, h(step.header), *digests)
        need(step.head == head, number, "chain")
        header = pb.Header.FromString(step.header)
        need(header.number == number, number, "chain")
        parts = [pb.Part.FromString(slot.part) for slot in step.parts if slot.HasField("part")]
        command = next((part.command for part in parts if part.HasField("command")), None)
        if number == 0:
            need(command and command.action.Unpack(setup), 0, "setup")
        for told in parts[0].facts:
            for joined in (seating.Joined(), seating.ArbiterJoined()):
                if told.fact.Unpack(joined):
                    need(header.seat not in players, number, "join")
                    players[header.seat] = joined.player
        if header.by in (pb.ACTOR_SEAT, pb.ACTOR_ARBITER):
            need(header.seat in players, number, "join")
            key = players[header.seat].key
            if key and command:
                seen, once = command.signature, (header.seat, command.idempotency_key)
                message = command_message(game_id, header.seat, command)
                need(signed(key, seen.value, message) and once not in used, number, "signature")
                need(heads[seen.seen_step :][:1] == [seen.seen_head], number, "signature")
                used.add(once)
        if command and command.action.Unpack(show := seating.ShowShare()):
            committed = players[header.seat].share_commitment
            need(h(b"kifu/commit/v1", show.share) == committed, number, "seed")
            shares[header.seat] = show.share
        heads.append(head)
    seal, end = record.seal, len(heads)
    said = pb.Statement.FromString(seal.statement)
    need(signed(said.key, seal.signature, b"kifu/seal/v1" + seal.statement), end, "seal")
    need((said.game_id, said.steps, said.head) == (record.game_id, end, head), end, "seal")
    if not said.secret:
        return None
    need(h(b"kifu/commit/v1", said.secret) == setup.commitment, 0, "seed")
    counted = [] if setup.fixed_seed else [shares[seat] for seat in sorted(shares)]
    return h(b"kifu/seed/v1", said.secret, *counted)
