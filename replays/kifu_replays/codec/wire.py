"""Joining messages that are already encoded, and taking them apart without decoding them.

Most changes and facts recur, so their encodings are kept and reused whole. Protobuf's runtime
can neither take nor give a nested message as bytes; these few functions do.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import Message

K = TypeVar("K")
V = TypeVar("V")

ROOM = 2_000_000  # bytes in a memo
_Field = descriptor_pb2.FieldDescriptorProto
_FLATTENED = {_Field.TYPE_MESSAGE: _Field.TYPE_BYTES, _Field.TYPE_ENUM: _Field.TYPE_INT32}
_SMALL = [bytes([number]) for number in range(128)]
_CONTINUED = [bytes([number | 128]) for number in range(128)]


def varint(number: int) -> bytes:
    if number < 128:
        return _SMALL[number]
    return _CONTINUED[number & 127] + varint(number >> 7)


def nested(field: int, payload: bytes) -> bytes:
    """A string, bytes or message field whose number is under 16."""
    size = len(payload)
    return _SMALL[field << 3 | 2] + (_SMALL[size] if size < 128 else varint(size)) + payload


def shallow(message: type[Message]) -> Any:
    """A copy of a message's class that holds each nested message as its encoded bytes."""
    file = descriptor_pb2.FileDescriptorProto(name="shallow.proto", syntax="proto3")
    copy = file.message_type.add()
    message.DESCRIPTOR.CopyToProto(copy)
    copy.ClearField("nested_type")
    for field in copy.field:
        field.type = _FLATTENED.get(field.type, field.type)
        field.ClearField("type_name")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName(copy.name))


class Memo(dict[K, V]):
    """A function's results by argument, with a hit at the speed of a plain dict.

    It starts afresh once it holds `room` bytes, by `size` or else by the lengths of its arguments,
    so that memory stays bounded. It remembers only the arguments that `admits` passes.
    """

    __slots__ = ("_admits", "_compute", "_room", "_size", "_used")

    def __init__(
        self,
        compute: Callable[[K], V],
        size: Callable[[K, V], int] | None = None,
        room: int = ROOM,
        admits: Callable[[K], bool] | None = None,
    ) -> None:
        self._compute, self._size, self._room, self._used = compute, size, room, 0
        self._admits = admits

    def __missing__(self, key: K) -> V:
        value = self._compute(key)
        if self._admits and not self._admits(key):
            return value
        self._used += 32 + (self._size(key, value) if self._size else len(key))  # type: ignore[arg-type]
        if self._used > self._room:
            self.clear()
        self[key] = value
        return value

    def clear(self) -> None:
        super().clear()
        self._used = 0


def encoder(
    encode: Callable[[K], bytes], admits: Callable[[K], bool] | None = None
) -> Memo[K, bytes]:
    """A memo of an encoding function, which is bounded by the size of its results."""
    return Memo(encode, lambda _, encoded: len(encoded), admits=admits)
