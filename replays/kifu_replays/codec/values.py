"""Values on the table, and changes to them, as `Value` and `Change` messages."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.message import DecodeError

from kifu.v1 import record_pb2
from kifu_domain.kit import Datum, Rules
from kifu_domain.kit.datum import Opaque
from kifu_domain.kit.step import GONE, Change, Splice
from kifu_domain.kit.typecheck import TypeChecker, var_checks
from kifu_replays.codec.names import game_datums, shared_datums
from kifu_replays.codec.wire import Memo, encoder, nested, shallow, varint

_FLAGS = {False: b"\x18\x00", True: b"\x18\x01"}
_TOO_SHORT_TO_NEST = 200  # protobuf allows 100 levels, and each takes two bytes
_ShallowChange, _ShallowSplice = shallow(record_pb2.Change), shallow(record_pb2.Splice)
_ShallowValue, _ShallowList = shallow(record_pb2.Value), shallow(record_pb2.Value.List)
_ShallowDatum, _ShallowField = shallow(record_pb2.Value.Datum), shallow(record_pb2.Value.Field)


def _stored_fields(datum: Datum) -> Iterator[tuple[str, Any]]:
    names, defaults = datum.__struct_fields__, datum.__struct_defaults__
    for at, name in enumerate(names):
        value = getattr(datum, name)
        if name not in datum._added_fields or value != defaults[at - len(names)]:
            yield name, value


class Values:
    """Encodes and decodes one game's values. Decoding raises `DecodeError` on malformed bytes."""

    def __init__(self, rules: Rules) -> None:
        shared = {f"${name}": kind for name, kind in shared_datums().items()}
        self._kinds = shared | game_datums(rules)
        self._names = {kind: name for name, kind in self._kinds.items()}
        # `True` equals 1, and is stored otherwise. A memo that took in the wrong one would give
        # its bytes to every game, so only values that are exactly of their types get in.
        self._checks = var_checks(rules, strict=True)
        self._datums = encoder(self._encode_datum, TypeChecker(strict=True).datum)
        self._vars = rules.vars
        self.encoded_changes = encoder(self._encode_change, self._is_exact)
        self.decoded_changes = Memo(self._decode_change)
        self.decoded, self.decoded_fields = Memo(self._decode), Memo(self._decode_field)
        self._decoded = self.decoded.__getitem__

    def encode(self, value: Any) -> bytes:
        if isinstance(value, str):
            return nested(2, value.encode())
        if isinstance(value, bool):
            return _FLAGS[value]
        if isinstance(value, int):
            return b"\x08" + varint(value << 1 if value >= 0 else ~(value << 1))
        if isinstance(value, tuple):
            return nested(5, self._encode_items(1, value))
        if isinstance(value, Datum):
            return self._datums[value]
        if isinstance(value, bytes):
            return nested(4, value)
        if value is None:
            return b""
        raise TypeError(f"A table cannot hold {value!r}.")

    def _encode_items(self, field: int, items: tuple[Any, ...]) -> bytes:
        return b"".join([nested(field, self.encode(item)) for item in items])

    def _encode_datum(self, datum: Datum) -> bytes:
        if isinstance(datum, Opaque):
            name, fields = datum.name, datum.fields
        else:
            name = self._names[type(datum)]
            fields = tuple(_stored_fields(datum))
        encoded = [nested(1, name.encode())]
        for field, value in fields:
            encoded.append(nested(2, nested(1, field.encode()) + nested(2, self.encode(value))))
        return nested(6, b"".join(encoded))

    def _encode_change(self, change: Change) -> bytes:
        """A change as one entry of `Part.changes`."""
        name, key, value = change
        encoded = nested(1, name.encode())
        if key is not None:
            encoded += nested(2, self.encode(key))
        if type(value) is Splice:
            places = b"\x08" + varint(value.at) + b"\x10" + varint(value.cut)
            encoded += nested(4, places + self._encode_items(3, value.items))
        elif value is not GONE:
            encoded += nested(3, self.encode(value))
        return nested(3, encoded)

    def _is_exact(self, change: Change) -> bool:
        name, key, value = change
        if name not in self._checks:
            return False
        key_fits, value_fits = self._checks[name]
        held = value.items if type(value) is Splice else value
        return key_fits(key) and (value is GONE or value_fits(held))

    def read(self, value: record_pb2.Value) -> Any:
        return self.decoded[value.SerializeToString()]

    # Each level is decoded by itself, so that a new value is made of remembered ones.

    def _decode(self, encoded: bytes) -> Any:
        if len(encoded) > _TOO_SHORT_TO_NEST:
            record_pb2.Value.FromString(encoded)  # it refuses what is nested too deeply
        value = _ShallowValue.FromString(encoded)
        kind = value.WhichOneof("kind")
        if kind == "list":
            return tuple(map(self._decoded, _ShallowList.FromString(value.list).items[:]))
        if kind != "datum":
            return kind and getattr(value, kind)
        datum = _ShallowDatum.FromString(value.datum)
        fields = dict(map(self.decoded_fields.__getitem__, datum.fields[:]))
        try:
            return self._kinds[datum.name](**fields)
        except (KeyError, TypeError):
            return Opaque(datum.name, tuple(fields.items()))

    def _decode_field(self, encoded: bytes) -> tuple[str, Any]:
        field = _ShallowField.FromString(encoded)
        return field.name, self._decoded(field.value)

    def _decode_change(self, encoded: bytes) -> Change:
        change, decoded = _ShallowChange.FromString(encoded), self._decoded
        if not (name := change.variable):
            raise DecodeError("A change names no variable.")
        value: Any = change.value
        if value or (to := change.WhichOneof("to")) == "value":
            value = decoded(value)
        elif to == "splice":
            splice = _ShallowSplice.FromString(change.splice)
            value = Splice(splice.at, splice.cut, tuple(map(decoded, splice.items[:])))
        else:
            value = GONE
        return self._vars.get(name, name), decoded(change.key), value
