"""A step as the checks read it."""

from collections.abc import Sequence
from typing import NamedTuple

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.any_pb2 import Any

from kifu.v1.record_pb2 import Command, Header, Part

NO_SEAT = -1  # the host's and the arbiter's
_SHARED = "kifu.v1."


class FalseStep(Exception):
    """A step cannot be true. The message says why, and follows the words "Step N"."""


def shared_name(packed: Any) -> str:
    """The name of a message that all games share, such as "Say", or else nothing."""
    name = packed.type_url.rpartition("/")[2]
    return name.removeprefix(_SHARED) if name.startswith(_SHARED) else ""


class OpenedStep(NamedTuple):
    """A step's command, unless that is redacted, and its facts, from the parts at hand."""

    header: Header
    head: bytes
    command: Command | None
    public_facts: list[Any]
    facts: list[Any]  # the public ones and the viewer's own, in order
    seat: int | None  # whose own part it has, if it has just one seat's
    is_whole: bool

    @classmethod
    def of(cls, header: Header, bodies: Sequence[bytes], head: bytes) -> "OpenedStep":
        """Read a step. A redacted part is an empty one, since any other secret part has a salt."""
        public = Part.FromString(bodies[0])
        place = next((at for at in range(len(bodies) - 1, 0, -1) if bodies[at]), 0)
        own = Part.FromString(bodies[place]) if place else Part()
        if public.HasField("command") and own.HasField("command"):
            raise FalseStep("holds two commands")
        part = public if public.HasField("command") else own
        command = part.command if part.HasField("command") else None
        public_facts = facts = [told.fact for told in public.facts]
        if own.facts:
            facts = [t.fact for t in sorted([*own.facts, *public.facts], key=lambda t: t.after)]
        is_whole = place == len(bodies) - 1
        seat = place - 1 if place and not is_whole else None
        return cls(header, head, command, public_facts, facts, seat, is_whole)


def reconcile(told: Any, recorded: Any) -> bool:
    """Whether two packed messages are the same, though their bytes may differ.

    One of a type that this program has not loaded cannot be compared, so it is made the same.
    """
    name = recorded.type_url.rpartition("/")[2]
    if told.type_url.rpartition("/")[2] != name:
        return False
    if told.value == recorded.value:
        return True
    try:
        kind = message_factory.GetMessageClass(
            descriptor_pool.Default().FindMessageTypeByName(name)
        )
    except KeyError:
        told.value = recorded.value
        return True
    return bool(kind.FromString(told.value) == kind.FromString(recorded.value))
