"""Measuring an encoded `Value` that someone sent, before any of it is decoded or copied."""

from collections.abc import Iterable
from contextlib import suppress

from google.protobuf.message import DecodeError

from kifu_catalog.packs import limits
from kifu_domain.kit import invalid

MOST_VALUES = limits.VALUES
MOST_DEPTH = 2 * limits.NESTING + 6  # as deep as a pack can be
# Decoding copies each level, so only the first few, such as a pack and its tables, may be large.
LARGE_BYTES, LARGE_DEPTH = 256 << 10, 3

_VALUE, _LIST, _DATUM, _FIELD, _CHANGE, _SPLICE = range(6)
# By a message and a field's number, the message that the field holds.
_HOLDS = {
    (_VALUE, 5): _LIST,
    (_VALUE, 6): _DATUM,
    (_LIST, 1): _VALUE,
    (_DATUM, 2): _FIELD,
    (_FIELD, 2): _VALUE,
    (_CHANGE, 2): _VALUE,
    (_CHANGE, 3): _VALUE,
    (_CHANGE, 4): _SPLICE,
    (_SPLICE, 3): _VALUE,
}
_FIRST_FIELDS = 200
_FIELDS_A_VALUE = 5  # its own, and those of the `Field` and the datum that hold it


def check_value(encoded: bytes, what: str) -> None:
    """Raise a `Refusal` for a value that is past a limit, or a `DecodeError` for bad framing."""
    _Meter(what).scan(encoded, 0, len(encoded), _VALUE, 0)


def check_changes(changes: Iterable[bytes], what: str) -> None:
    """As `check_value`, for encoded `Change` messages taken together."""
    meter = _Meter(what)
    for encoded in changes:
        meter.scan(encoded, 0, len(encoded), _CHANGE, 0)


def field_size(encoded: bytes, number: int) -> int:
    """The size of a message's field of bytes, or 0 if it is not among the first fields."""
    at, end = 0, len(encoded)
    with suppress(DecodeError):
        for _ in range(_FIRST_FIELDS):
            tag, at = _varint(encoded, at, end)
            size, at = _varint(encoded, at, end)
            if tag == number << 3 | 2:
                return size
            at += size if tag & 7 == 2 else 0
    return 0


class _Meter:
    """Counts values and fields, and stops at the first that is too many."""

    def __init__(self, what: str) -> None:
        self._what, self._values, self._fields = what, 0, 0

    def scan(self, data: bytes, at: int, end: int, kind: int, depth: int) -> None:
        if kind in (_VALUE, _CHANGE):
            self._values, depth = self._values + 1, depth + 1
            self._check(depth, end - at)
        while at < end:
            self._fields += 1
            if self._fields > MOST_VALUES * _FIELDS_A_VALUE:
                raise invalid(f"{self._what} holds more than the limit of {MOST_VALUES:,} values.")
            tag, at = _varint(data, at, end)
            size, at = _varint(data, at, end)
            if tag & 7 == 2 and at + size <= end:
                if (inner := _HOLDS.get((kind, tag >> 3))) is not None:
                    self.scan(data, at, at + size, inner, depth)
                at += size
            elif tag & 7:
                raise DecodeError("A field is cut short, or is of a kind that no value has.")

    def _check(self, depth: int, size: int) -> None:
        if self._values > MOST_VALUES:
            raise invalid(f"{self._what} holds more than the limit of {MOST_VALUES:,} values.")
        if depth > MOST_DEPTH:
            raise invalid(f"{self._what} is nested more than the limit of {MOST_DEPTH} deep.")
        if size > LARGE_BYTES and depth > LARGE_DEPTH:
            raise invalid(
                f"{self._what} has a nested value over the limit of {LARGE_BYTES:,} bytes."
            )


def _varint(data: bytes, at: int, end: int) -> tuple[int, int]:
    if at < end and data[at] < 128:
        return data[at], at + 1
    number = 0
    for place, byte in enumerate(data[at : min(end, at + 10)]):
        number |= (byte & 127) << 7 * place
        if byte < 128:
            return number, at + place + 1
    raise DecodeError("A number is cut short.")
