"""The chain of a record's steps (D-19), and the seal that ends it (D-20)."""

from collections.abc import Iterator
from typing import NamedTuple

from google.protobuf.message import DecodeError

from kifu import proofs
from kifu.v1 import record_pb2
from kifu_domain.kit import ALL_SEEING, SPECTATOR, counted
from kifu_replays.codec.steps import Header
from kifu_replays.record import Link, Record
from kifu_replays.verify.report import StepError, VerifyError


class ChainedStep(NamedTuple):
    """A step whose place in the chain has been checked. `viewer` is whose parts it holds."""

    header: Header
    link: Link
    viewer: int


def walk_chain(record: Record) -> Iterator[ChainedStep]:
    """The steps in order, until one does not follow from those before it."""
    head, parts = proofs.first_head(record.game_id), 0
    for number, encoded in enumerate(record.steps):
        try:
            link = Link.decode(encoded)
            header = Header.decode(link.header)
        except (DecodeError, KeyError):
            raise StepError(number, "is damaged") from None
        head = proofs.next_head(head, link.header, link.digests)
        if header.number != number:
            found = f"Step {header.number} lies where step {number} belongs"
            raise VerifyError(number, f"{found}: steps were changed, dropped, added or swapped.")
        if link.head != head:
            raise StepError(number, "does not fit the chain: its bytes were changed")
        parts = parts or len(link.bodies)
        viewer = _viewer(link)
        shaped = parts == len(link.bodies) > 2 and {len(each) for each in link.digests} == {32}
        if not shaped or link.encode(viewer) != encoded:
            raise StepError(number, "is not laid out as a step must be")
        yield ChainedStep(header, link, viewer)


def _viewer(link: Link) -> int:
    """Whose parts a step holds. A secret part always has a salt, so an empty one was redacted."""
    if link.bodies and link.bodies[-1]:
        return ALL_SEEING
    return next((seat for seat, body in enumerate(link.bodies[1:]) if body), SPECTATOR)


def open_seal(record: Record) -> record_pb2.Statement:
    """What the seal says, once it is known that the key it names signed it."""
    end = len(record.steps)
    if not record.seal:
        raise VerifyError(end, f"The record stops after {counted(end, 'step')}, with no seal.")
    try:
        seal = record_pb2.Seal.FromString(record.seal)
        statement = record_pb2.Statement.FromString(seal.statement)
    except DecodeError:
        raise VerifyError(end, "The seal is damaged.") from None
    bare = record_pb2.Seal(statement=seal.statement, signature=seal.signature)
    signed = proofs.signed_by(statement.key, seal.signature, proofs.seal_bytes(seal.statement))
    if not signed or bare.SerializeToString() != record.seal:
        raise VerifyError(end, "The seal was changed: its signature does not fit it.")
    return statement


def check_seal(record: Record, steps: list[ChainedStep], statement: record_pb2.Statement) -> str:
    """Check that a seal is of these very steps, redacted in this very way."""
    end, sealed = len(record.steps), statement.steps
    if statement.game_id != record.game_id:
        raise VerifyError(end, "The seal is that of another game.")
    later = statement.seat if statement.HasField("seat") else SPECTATOR
    for number, step in enumerate(steps[:sealed]):
        if step.viewer != (ALL_SEEING if number < statement.whole_steps else later):
            raise StepError(number, "does not hold the parts that the seal says it does")
    if sealed != end:
        change = "its tail was cut" if end < sealed else "steps were added"
        lengths = f"The seal is for {counted(sealed, 'step')} and the record has {end}"
        raise VerifyError(min(end, sealed), f"{lengths}: {change}.")
    if len(steps) == end and statement.head != steps[-1].link.head:
        raise VerifyError(end, "The seal is for another history: the steps were chained again.")
    if statement.whole_steps >= end:
        return "It covers every step, and nothing is redacted."
    whom = "the public" if later == SPECTATOR else f"seat {later}"
    since = f" from step {statement.whole_steps} on" if statement.whole_steps else ""
    return f"It covers every step, redacted for {whom}{since}."
