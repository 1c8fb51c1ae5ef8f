"""The API reference in Markdown, from the comments in the .proto files."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from google.protobuf import descriptor_pb2 as pb

_Field = pb.FieldDescriptorProto
_Path = tuple[int, ...]
# Field numbers in descriptor.proto, by which comments are placed.
_SYNTAX, _MESSAGES, _ENUMS, _SERVICES = 12, 4, 5, 6
_MEMBERS, _NESTED_MESSAGES, _NESTED_ENUMS = 2, 3, 4
_INTERNAL = "kifu/v1/store.proto"


def pages(files: Sequence[pb.FileDescriptorProto]) -> dict[str, str]:
    """A page for each file, by its name."""
    public = [file for file in files if file.name != _INTERNAL]
    pages_by_name = {
        kind.name: _stem(file)
        for file in public
        for kinds in (file.message_type, file.enum_type)
        for kind in kinds
    }
    index = " · ".join(f"[{_stem(file)}]({_stem(file)}.md)" for file in public)
    return {
        f"{_stem(f)}.md": "\n".join(_MarkdownPage(f, pages_by_name).lines(index)) + "\n"
        for f in public
    }


def _stem(file: pb.FileDescriptorProto) -> str:
    return PurePosixPath(file.name).stem


class _MarkdownPage:
    """The reference of one .proto file."""

    def __init__(self, file: pb.FileDescriptorProto, pages_by_name: dict[str, str]) -> None:
        self._file, self._pages_by_name = file, pages_by_name
        self._comments = {
            tuple(place.path): place.leading_comments or place.trailing_comments
            for place in file.source_code_info.location
        }

    def lines(self, index: str) -> Iterator[str]:
        file = self._file
        yield f"# `{file.name}`\n\n<!-- Made by scripts/generate.py from that file. -->\n"
        yield f"{index}\n"
        yield "\n".join(map(str.strip, self._comments[(_SYNTAX,)].strip().splitlines()))
        for at, service in enumerate(file.service):
            yield from self._heading(service.name, (_SERVICES, at), "call | takes | gives | does")
            for number, call in enumerate(service.method):
                takes = self._link(call.input_type)
                gives = self._link(call.output_type)
                takes = f"stream of {takes}" if call.client_streaming else takes
                gives = f"stream of {gives}" if call.server_streaming else gives
                about = self._comment((_SERVICES, at, _MEMBERS, number))
                yield f"| `{call.name}` | {takes} | {gives} | {about} |"
        for at, message in enumerate(file.message_type):
            yield from self._message(message, message.name, (_MESSAGES, at))
        for at, enum in enumerate(file.enum_type):
            yield from self._enum(enum, enum.name, (_ENUMS, at))

    def _message(self, message: pb.DescriptorProto, name: str, path: _Path) -> Iterator[str]:
        yield from self._heading(name, path, "field | type | meaning" if message.field else "")
        maps = {kind.name: kind for kind in message.nested_type if kind.options.map_entry}
        for at, field in enumerate(message.field):
            if entry := maps.get(field.type_name.rpartition(".")[2]):
                kind = "map of " + " to ".join(map(self._type, entry.field))
            elif field.label == _Field.LABEL_REPEATED:
                kind = f"repeated {self._type(field)}"
            elif field.HasField("oneof_index") and not field.proto3_optional:
                kind = (
                    f"{self._type(field)}, in oneof `{message.oneof_decl[field.oneof_index].name}`"
                )
            else:
                kind = (
                    f"optional {self._type(field)}" if field.proto3_optional else self._type(field)
                )
            yield f"| `{field.name}` | {kind} | {self._comment((*path, _MEMBERS, at))} |"
        for at, nested in enumerate(message.nested_type):
            if nested.name not in maps:
                place = (*path, _NESTED_MESSAGES, at)
                yield from self._message(nested, f"{name}.{nested.name}", place)
        for at, enum in enumerate(message.enum_type):
            yield from self._enum(enum, f"{name}.{enum.name}", (*path, _NESTED_ENUMS, at))

    def _enum(self, enum: pb.EnumDescriptorProto, name: str, path: _Path) -> Iterator[str]:
        yield from self._heading(name, path, "value | meaning")
        for at, value in enumerate(enum.value):
            yield f"| `{value.name}` | {self._comment((*path, _MEMBERS, at))} |"

    def _heading(self, name: str, path: _Path, columns: str) -> Iterator[str]:
        yield f"\n## {name}\n\n{self._comment(path)}"
        if columns:
            yield f"\n| {columns} |\n{'| --- ' * (columns.count('|') + 1)}|"

    def _comment(self, path: _Path) -> str:
        return " ".join(self._comments.get(path, "").split()).replace("|", "\\|")

    def _type(self, field: pb.FieldDescriptorProto) -> str:
        scalar = _Field.Type.Name(field.type).removeprefix("TYPE_").lower()
        return self._link(field.type_name) if field.type_name else scalar

    def _link(self, full_name: str) -> str:
        name = full_name.removeprefix(".kifu.v1.")
        home = self._pages_by_name.get(name.partition(".")[0])
        if home is None:
            return name.rpartition(".")[2]
        page = "" if home == _stem(self._file) else f"{home}.md"
        return f"[{name.rpartition('.')[2]}]({page}#{name.replace('.', '').lower()})"
