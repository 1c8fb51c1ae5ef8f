"""Moves, facts and views as their typed messages, matched by the names of classes and fields."""

import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from google.protobuf import any_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError, Message

import kifu.v1
from kifu.v1 import record_pb2
from kifu_domain.kit import Datum, Rules, invalid, quoted, spaced
from kifu_domain.kit.fields import Field, fields_of
from kifu_domain.kit.typecheck import TypeChecker
from kifu_replays.codec.derive import SCALARS, derive_messages
from kifu_replays.codec.names import game_datums, is_leaf, is_sent, shared_datums
from kifu_replays.codec.values import Values
from kifu_replays.codec.wire import Memo, encoder, nested, varint

URL_PREFIX = "type.googleapis.com/"
_SHARED = "kifu.v1"
_SCALAR_KINDS: dict[int, Any] = {field_type: kinds for kinds, field_type in SCALARS.items()}

Convert = Callable[[Any], Any] | None  # None leaves a value as it is


@dataclass(eq=False, frozen=True, slots=True)
class _Field:
    """How one field of a message is encoded by itself."""

    message: Any
    name: str
    number: int
    write: Convert
    holds_messages: bool  # each of which is a datum's own
    is_repeated: bool

    @property
    def tag(self) -> bytes:
        return varint(self.number << 3 | 2)


class _Plan(NamedTuple):
    """How one kind of datum becomes its message, and comes back."""

    message: Any
    url: bytes
    writers: list[tuple[str, Convert]]
    readers: list[tuple[str, bool, Convert]]  # the middle says whether to check for presence
    fields: list[_Field]  # by number


@cache
def _load_shared_messages() -> None:
    for module in pkgutil.iter_modules(kifu.v1.__path__):
        if module.name.endswith("_pb2"):
            importlib.import_module(f"kifu.v1.{module.name}")


class Codec:
    """Maps the datums of one game, and the shared ones, to messages and back.

    Reading raises a `Refusal` for whatever a client could get wrong.
    """

    def __init__(self, rules: Rules) -> None:
        _load_shared_messages()
        self.rules = rules
        self.values = Values(rules)
        if rules.messages:
            module, _, name = rules.messages.partition(":")
            self._scope = getattr(importlib.import_module(module), name).DESCRIPTOR.full_name
        else:
            self._scope = derive_messages(rules)
        self._plans: dict[type[Datum], _Plan] = {}
        self._kind_at = Memo(self._find_kind)
        # Datums to encoded Any messages, and back.
        self.encoded = encoder(self.encode)
        self.decoded = Memo(self._decode)
        self._encoded_fields = encoder(self._encode_field)
        self._encoded_items = encoder(self._encode_fields)

    @staticmethod
    @cache
    def of(rules: Rules) -> "Codec":
        return Codec(rules)

    def check(self) -> None:
        """Raise a `TypeError` unless each datum that is sent has a message that fits it."""
        kinds = [*shared_datums().values(), *game_datums(self.rules).values()]
        pending = [kind for kind in kinds if is_sent(kind)]
        for kind in pending:  # grows with the datums that fields hold
            fields = self._plan(kind).message.DESCRIPTOR.fields_by_name
            for declared in fields_of(kind).values():
                if fields[declared.name].message_type is not record_pb2.Value.DESCRIPTOR:
                    held = [k for k in kinds if issubclass(k, declared.datums)]
                    pending += [k for k in held if k not in pending and is_leaf(k)]

    def message(self, datum: Datum) -> Any:
        """A datum's typed message."""
        return self._plan(type(datum)).message(**self._arguments(datum))

    def encode(self, datum: Datum) -> bytes:
        """A datum as an encoded `Any`. `encoded[datum]` remembers the answer."""
        value = self.message(datum).SerializeToString()
        return self._plan(type(datum)).url + (nested(2, value) if value else b"")

    def encode_view(self, view: Datum) -> bytes:
        """What `encode` gives, joined from remembered fields, as a step changes few of a view's."""
        try:
            value = self._encode_fields(view)
        except TypeError:  # a plug-in's view can hold a list, which has no hash
            return self.encode(view)
        return self._plan(type(view)).url + (nested(2, value) if value else b"")

    def _encode_fields(self, datum: Datum) -> bytes:
        plan = self._plan(type(datum))
        fields = [(field, getattr(datum, field.name)) for field in plan.fields]
        return b"".join(map(self._encoded_fields.__getitem__, fields))

    def _encode_field(self, with_value: tuple[_Field, Any]) -> bytes:
        field, value = with_value
        if value is None:
            return b""
        if not field.holds_messages:
            arguments = {field.name: field.write(value) if field.write else value}
            encoded: bytes = field.message(**arguments).SerializeToString()
            return encoded
        items = map(self._encoded_items.__getitem__, value if field.is_repeated else [value])
        return b"".join([field.tag + varint(len(item)) + item for item in items])

    def pack(self, datum: Datum) -> any_pb2.Any:
        return any_pb2.Any.FromString(self.encode(datum))

    def unpack(self, packed: any_pb2.Any) -> Datum:
        kind, value = self._kind_at[packed.type_url], packed.value
        parse = self._plans[kind].message.FromString
        try:
            message = parse(value)
        except DecodeError:
            raise invalid(f"The bytes of the {kind.__name__} are not a valid message.") from None
        message.DiscardUnknownFields()
        known = message.SerializeToString()
        if known != value and known != parse(value).SerializeToString():
            raise invalid(f"The {kind.__name__} has a field that this release does not know.")
        return self.read(kind, message)

    def _find_kind(self, type_url: str) -> type[Datum]:
        full_name = type_url.rpartition("/")[2]
        scope, _, name = full_name.rpartition(".")
        known = {_SHARED: shared_datums(), self._scope: game_datums(self.rules)}.get(scope, {})
        if not full_name:
            raise invalid("The message is empty: it names no type.")
        try:
            self._plan(known[name])
        except (KeyError, TypeError):
            shown = quoted(full_name[:100])
            raise invalid(f"{shown} is not a message of {self.rules.title}.") from None
        return known[name]

    def _decode(self, encoded: bytes) -> Datum:
        try:
            return self.unpack(any_pb2.Any.FromString(encoded))
        except (DecodeError, RecursionError):
            raise invalid("The action is not a valid message.") from None

    def read(self, kind: type[Datum], message: Message) -> Datum:
        """The datum of a typed message."""
        fields: dict[str, Any] = {}
        for name, optional, convert in self._plan(kind).readers:
            if optional and not message.HasField(name):
                fields[name] = None
            else:
                value = getattr(message, name)
                fields[name] = convert(value) if convert else value
        return kind(**fields)

    def _arguments(self, datum: Datum) -> dict[str, Any]:
        arguments = {}
        for name, convert in self._plan(type(datum)).writers:
            value = getattr(datum, name)
            if value is not None:
                arguments[name] = convert(value) if convert else value
        return arguments

    def _plan(self, kind: type[Datum]) -> _Plan:
        return self._plans.get(kind) or self._plans.setdefault(kind, self._make_plan(kind))

    def _make_plan(self, kind: type[Datum]) -> _Plan:
        is_own = game_datums(self.rules).get(kind.__name__) is kind
        full_name = f"{self._scope if is_own else _SHARED}.{kind.__name__}"
        try:
            descriptor = descriptor_pool.Default().FindMessageTypeByName(full_name)
        except KeyError:
            raise TypeError(f"There is no message {full_name}.") from None
        if odd := set(descriptor.fields_by_name) ^ set(kind.__struct_fields__):
            raise TypeError(f"{full_name} and its class differ in the fields {sorted(odd)}.")
        url = nested(1, (URL_PREFIX + full_name).encode())
        plan = _Plan(message_factory.GetMessageClass(descriptor), url, [], [], [])
        for declared in fields_of(kind).values():
            field = descriptor.fields_by_name[declared.name]
            if field.is_repeated != declared.repeated or (
                declared.optional and not field.has_presence
            ):
                raise TypeError(f"{field.full_name} is not repeated or optional as its class says.")
            write, read = self._converters(declared, field)
            holds_messages = write == self._arguments
            if declared.repeated:
                write, read = write and _each(write), _each(read) if read else tuple
            plan.writers.append((declared.name, write))
            plan.readers.append((declared.name, declared.optional, read))
            plan.fields.append(
                _Field(
                    plan.message, field.name, field.number, write, holds_messages, field.is_repeated
                )
            )
        plan.fields.sort(key=attrgetter("number"))
        return plan

    def _converters(self, declared: Field, field: FieldDescriptor) -> tuple[Convert, Convert]:
        held = field.message_type
        if held is record_pb2.Value.DESCRIPTOR:
            return lambda v: record_pb2.Value.FromString(self.values.encode(v)), self._value_reader(
                declared
            )
        if held is any_pb2.Any.DESCRIPTOR and declared.datums:
            return self.pack, lambda packed: _checked(declared, self.unpack(packed))
        if held and [kind.__name__ for kind in declared.datums] == [held.name]:
            kind = declared.datums[0]
            return self._arguments, lambda message: self.read(kind, message)
        if field.enum_type and declared.words:
            return _enum_converters(declared, field)
        scalar = _SCALAR_KINDS.get(field.type, (int,))
        if not held and not field.enum_type and declared.kinds == scalar:
            return None, (lambda word: _checked_word(declared, word)) if declared.words else None
        raise TypeError(f"{field.full_name} cannot hold {declared.kinds}.")

    def _value_reader(self, declared: Field) -> Convert:
        """A `Value` can hold anything, so it is held to the field's annotation."""
        types = declared.types
        if declared.repeated:
            types = next(each.items[0] for each in types if each.items)
        fits = TypeChecker().of(types)

        def read(message: record_pb2.Value) -> Any:
            if not fits(value := self.values.read(message)):
                raise invalid(f"The field {declared.name} cannot hold a {type(value).__name__}.")
            return value

        return read


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda values: tuple(map(convert, values[:]))


def _checked(declared: Field, datum: Datum) -> Datum:
    if not isinstance(datum, declared.datums):
        raise invalid(f"The field {declared.name} cannot hold a {type(datum).__name__}.")
    return datum


def _checked_word(declared: Field, word: str | None) -> str:
    if word is None or word not in declared.words:
        raise invalid(f"The field {declared.name} must be one of: {', '.join(declared.words)}.")
    return word


def _enum_converters(declared: Field, field: FieldDescriptor) -> tuple[Convert, Convert]:
    enum = field.enum_type
    assert enum is not None
    prefix = spaced(enum.name).replace(" ", "_").upper()
    numbers = {}
    for word in declared.words:
        name = f"{prefix}_{re.sub('[^A-Z0-9]', '_', word.upper()) or 'UNSPECIFIED'}"
        if name not in enum.values_by_name:
            raise TypeError(f"{enum.full_name} has no value {name}.")
        numbers[word] = enum.values_by_name[name].number
    words = {number: word for word, number in numbers.items()}
    return numbers.__getitem__, lambda number: _checked_word(declared, words.get(number))
