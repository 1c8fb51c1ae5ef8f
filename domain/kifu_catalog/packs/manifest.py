"""`pack.toml`: which game a pack is for, and its settings."""

import re
import tomllib
from typing import Any

from kifu_catalog.packs import limits
from kifu_catalog.packs.faults import CellError, Faults, excerpt
from kifu_catalog.packs.folder import Folder
from kifu_catalog.packs.notation import TOO_DEEP, Atom, Call, Items, Node
from kifu_catalog.packs.schema import PackField
from kifu_catalog.packs.text import decode_text, normalized, tidy, without_typography
from kifu_domain.kit import listed, suggestion
from kifu_domain.kit.fields import REQUIRED

_OWN_KEYS = ("game", "encoding")


class Manifest:
    """A pack's parsed manifest, with the folder that it is in and the pack's faults so far."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.folder, self.name, self.faults = folder, name, Faults()
        try:
            self._text = decode_text(folder.read(name, limits.MANIFEST_BYTES))
            self._values = _parse(self._text)
        except CellError as error:
            raise self.faults.fatal(name, error.args[0]) from None
        self._keys: dict[str, str] = {}
        for key in self._values:
            if self._keys.setdefault(normalized(key), key) != key:
                self.fault(key, f"{excerpt(key)} is set twice.")

    def get(self, key: str) -> Any:
        return self._values[self._keys[normalized(key)]] if normalized(key) in self._keys else None

    def fault(self, key: str, message: str) -> None:
        spelling = re.escape(self._keys.get(normalized(key), key))
        found = re.search(rf"^[ \t\[\"']*{spelling}[ \t\"']*[=\].]", self._text, re.MULTILINE)
        line = self._text.count("\n", 0, found.start()) + 1 if found else None
        self.faults.add(self.name, line, "", message)

    def legacy_encoding(self) -> str:
        """The encoding of tables that are not in Unicode."""
        encoding = str(self.get("encoding") or "cp1252")
        try:
            b"\xff".decode(encoding, "replace")
        except (LookupError, ValueError):
            self.fault("encoding", f"There is no encoding {excerpt(encoding)}.")
            return "cp1252"
        return encoding

    def settings(self, fields: list[PackField]) -> dict[str, Any]:
        known = [*_OWN_KEYS, *(field.name for field in fields)]
        for key in self._values:
            if normalized(key) not in map(normalized, known):
                hint = suggestion(key, known) or f" The settings are {listed(known)}."
                self.fault(key, f"There is no setting {excerpt(key)}.{hint}")
        return {field.name: self._setting(field) for field in fields}

    def _setting(self, field: PackField) -> Any:
        value = self.get(field.name)
        try:
            if value is None and field.default is REQUIRED:
                raise CellError(f"It is missing, and takes {field.cell_type.wanted}.")
            if value is None:
                return field.default
            if isinstance(value, str):
                return field.read_cell(tidy(value))
            return field.cell_type.read(_node(value, 0))
        except CellError as error:
            for fault in error.args:
                self.fault(field.name, f"{field.name}: {fault}")
            return field.placeholder()


def _parse(text: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(without_typography(text).replace("\xa0", " "))
    except RecursionError:
        raise CellError(TOO_DEEP) from None
    except ValueError as error:
        raise CellError(f'This is not TOML, with lines like name = "Mine": {error}.') from None


def _node(value: Any, depth: int) -> Node:
    if depth > limits.NESTING:
        raise CellError(TOO_DEEP)
    if isinstance(value, list):
        return Items([_node(item, depth + 1) for item in value])
    if isinstance(value, dict):
        return Call("", [(key, _node(item, depth + 1)) for key, item in value.items()])
    if isinstance(value, int) and value.bit_length() > 64:
        raise CellError(f"Numbers go up to {limits.NUMBER:,}.")
    return Atom(tidy(str(value)))
