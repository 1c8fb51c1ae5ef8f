"""A step's header and parts as bytes, and back."""

from functools import cache
from typing import NamedTuple

from google.protobuf import any_pb2

from kifu.v1 import record_pb2
from kifu_domain.kit import By, Datum, Fact, Rules
from kifu_domain.kit.common import Parent, Setup
from kifu_domain.kit.step import Part
from kifu_replays.codec.messages import URL_PREFIX, Codec
from kifu_replays.codec.wire import Memo, encoder, nested, shallow, varint

ACTORS = {by: record_pb2.Actor.Value(f"ACTOR_{by.name}") for by in By}
BYS = {actor: by for by, actor in ACTORS.items()}
_SETUP_URL = URL_PREFIX + record_pb2.Setup.DESCRIPTOR.full_name
_SETUP_START = nested(1, _SETUP_URL.encode())
SALT_BYTES = 16
_SALT_TAG = b"\x0a\x10"  # Part.salt, of that length
EMPTY_SECRET_BYTES = len(_SALT_TAG) + SALT_BYTES  # a secret part with nothing but its salt
ShallowPart = shallow(record_pb2.Part)
ShallowCommand = shallow(record_pb2.Command)
_ShallowTold = shallow(record_pb2.Told)


class Header(NamedTuple):
    """A step's number and time, and who took it."""

    number: int
    time_ms: int
    by: By
    seat: int

    def encode(self) -> bytes:
        return record_pb2.Header(
            number=self.number, time_ms=self.time_ms, by=ACTORS[self.by], seat=self.seat
        ).SerializeToString()

    @classmethod
    def decode(cls, encoded: bytes) -> "Header":
        header = record_pb2.Header.FromString(encoded)
        return cls(header.number, header.time_ms, BYS[header.by], header.seat)


def setup_message(public_part: bytes) -> record_pb2.Setup:
    """The Setup in the public part of step 0. It says which game the rest is of."""
    action = record_pb2.Command.FromString(ShallowPart.FromString(public_part).command).action
    if action.type_url != _SETUP_URL:
        raise ValueError("Step 0 does not set a game up.")
    return record_pb2.Setup.FromString(action.value)


def salt_of(secret_part: bytes) -> bytes:
    """The salt of an encoded secret part, if it lies where `StepCodec.encode` puts it."""
    return secret_part[len(_SALT_TAG) : EMPTY_SECRET_BYTES]


class StepCodec:
    """Encodes and decodes the parts of one game's steps."""

    def __init__(self, rules: Rules) -> None:
        self.codec = codec = Codec.of(rules)
        self._encoded_changes = codec.values.encoded_changes.__getitem__
        self._decoded_changes = codec.values.decoded_changes.__getitem__
        self.encoded_facts = encoder(self._encode_fact)
        self._encoded_facts = self.encoded_facts.__getitem__
        self.decoded_facts = Memo(self._decode_fact)
        self._decoded_facts = self.decoded_facts.__getitem__

    @staticmethod
    @cache
    def of(rules: Rules) -> "StepCodec":
        return StepCodec(rules)

    def command(self, action: Datum, prompt_id: int = 0) -> bytes:
        """The encoded Command of an action that no client sent."""
        packed = self._pack_setup(action) if type(action) is Setup else self.codec.encoded[action]
        return nested(1, packed) + (b"\x10" + varint(prompt_id) if prompt_id else b"")

    def encode(self, part: Part, command: bytes, salt: bytes) -> bytes:
        encoded = _SALT_TAG + salt if salt else b""
        if part.action is not None:
            encoded += nested(2, command)
        if part.changes:
            encoded += b"".join(map(self._encoded_changes, part.changes))
        if part.facts:
            encoded += b"".join(map(self._encoded_facts, part.facts))
        return encoded

    def decode(self, encoded: bytes) -> tuple[Part, bytes]:
        """A part, and the encoded Command in it, if any."""
        part = ShallowPart.FromString(encoded)
        command, action = part.command, None
        if command:
            packed = ShallowCommand.FromString(command).action
            is_setup = packed.startswith(_SETUP_START)
            action = self._unpack_setup(packed) if is_setup else self.codec.decoded[packed]
        # A slice of a repeated field is a list, and much quicker than iterating over the field.
        changes = [*map(self._decoded_changes, part.changes[:])]
        return Part(action, changes, [*map(self._decoded_facts, part.facts[:])]), command

    def _encode_fact(self, placed: tuple[int, Fact]) -> bytes:
        after, fact = placed
        place = b"\x08" + varint(after) if after else b""
        return nested(4, place + nested(2, self.codec.encode(fact)))

    def _decode_fact(self, encoded: bytes) -> tuple[int, Fact]:
        told = _ShallowTold.FromString(encoded)
        fact = self.codec.decoded[told.fact]
        if not isinstance(fact, Fact):
            raise ValueError(f"{type(fact).__name__} is not a fact.")
        return told.after, fact

    def _pack_setup(self, setup: Setup) -> bytes:
        message = record_pb2.Setup(
            game=setup.game,
            version=setup.version,
            seats=setup.seats,
            options=dict(setup.options),
            content=self.codec.values.encode(setup.content),
            commitment=setup.commitment,
            fixed_seed=setup.fixed_seed,
            parent=self.codec.message(setup.parent) if setup.parent else None,
            shared_version=None if setup.shared_version == 1 else setup.shared_version,
        )
        value = message.SerializeToString(deterministic=True)
        return any_pb2.Any(type_url=_SETUP_URL, value=value).SerializeToString()

    def _unpack_setup(self, packed: bytes) -> Setup:
        setup = record_pb2.Setup.FromString(any_pb2.Any.FromString(packed).value)
        parent = setup.parent
        return Setup(
            setup.game,
            setup.version,
            setup.seats,
            tuple(sorted(setup.options.items())),
            self.codec.values.decoded[setup.content],
            setup.commitment,
            setup.fixed_seed,
            Parent(parent.game_id, parent.step, parent.head) if setup.HasField("parent") else None,
            setup.shared_version if setup.HasField("shared_version") else 1,
        )
