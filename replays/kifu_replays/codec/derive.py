"""Messages for a game that brings no .proto file, made from its classes."""

from typing import Any

from google.protobuf import any_pb2, descriptor_pb2, descriptor_pool

from kifu.v1 import record_pb2
from kifu_domain.kit import Rules
from kifu_domain.kit.fields import fields_of
from kifu_replays.codec.names import game_datums, is_sent

_Field = descriptor_pb2.FieldDescriptorProto
SCALARS: dict[Any, Any] = {
    (int,): _Field.TYPE_INT32,
    (str,): _Field.TYPE_STRING,
    (bool,): _Field.TYPE_BOOL,
    (bytes,): _Field.TYPE_BYTES,
}


def derive_messages(rules: Rules) -> str:
    """Add the game's messages to protobuf's default pool, and give the package that holds them.

    Fields are numbered in the order of their declaration, so new ones have to go last.
    """
    name = rules.name.replace("-", "_")
    package = f"kifu.games.{name}"
    file = descriptor_pb2.FileDescriptorProto(
        name=f"kifu/games/{name}.proto",
        package=package,
        syntax="proto3",
        dependency=[any_pb2.DESCRIPTOR.name, record_pb2.DESCRIPTOR.name],
    )
    own = game_datums(rules).values()
    kinds = [kind for kind in own if is_sent(kind)]
    for kind in kinds:  # grows with the datums that fields hold
        message = file.message_type.add(name=kind.__name__)
        for number, declared in enumerate(fields_of(kind).values(), start=1):
            label = _Field.LABEL_REPEATED if declared.repeated else _Field.LABEL_OPTIONAL
            field = message.field.add(name=declared.name, number=number, label=label)
            field.type = SCALARS.get(declared.kinds, _Field.TYPE_MESSAGE)
            held = declared.datums
            if len(held) == 1 and held[0] in own and not held[0].__subclasses__():
                field.type_name = f".{package}.{held[0].__name__}"
            elif field.type == _Field.TYPE_MESSAGE:
                field.type_name = ".google.protobuf.Any" if held else ".kifu.v1.Value"
            elif declared.optional and not declared.repeated:
                field.proto3_optional, field.oneof_index = True, len(message.oneof_decl)
                message.oneof_decl.add(name=f"_{declared.name}")
            kinds += [k for k in own if issubclass(k, held) and k not in kinds]
    descriptor_pool.Default().Add(file)
    return package
