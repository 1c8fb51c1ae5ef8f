"""`pack.toml`: which game a pack is for, and its settings."""

import re
import tomllib
from typing import Any

from kifu_catalog.packs import limits
from kifu_catalog.packs.faults import CellError, Faults, excerpt
from kifu_catalog.packs.folder import Folder
from kifu_catalog.packs.forms import Field
from kifu_catalog.packs.notation import Atom, Call, Items, Node
from kifu_catalog.packs.text import decode_text, folded, straightened, tidy
from kifu_domain.kit import listed, suggestion
from kifu_domain.kit.fields import REQUIRED

_OWN_KEYS = ("game", "encoding")


class Manifest:
    def __init__(self, folder: Folder, name: str, faults: Faults) -> None:
        self.name, self._faults = name, faults
        try:
            self._text = decode_text(folder.read(name, limits.MANIFEST_BYTES))
            self._values = _parse(self._text)
        except CellError as misfit:
            raise faults.ending_in(name, misfit.args[0]) from None
        self._keys: dict[str, str] = {}
        for key in self._values:
            if self._keys.setdefault(folded(key), key) != key:
                self.fault(key, f"{excerpt(key)} is set twice.")

    def get(self, key: str) -> Any:
        return self._values[self._keys[folded(key)]] if folded(key) in self._keys else None

    def fault(self, key: str, message: str) -> None:
        spelling = re.escape(self._keys.get(folded(key), key))
        found = re.search(rf"^[ \t\[\"']*{spelling}[ \t\"']*[=\].]", self._text, re.MULTILINE)
        line = self._text.count("\n", 0, found.start()) + 1 if found else None
        self._faults.add(self.name, line, "", message)

    def legacy_encoding(self) -> str:
        """What the tables are in, where they are not in Unicode."""
        encoding = str(self.get("encoding") or "cp1252")
        try:
            b"\xff".decode(encoding, "replace")
        except (LookupError, ValueError):
            self.fault("encoding", f"There is no encoding {excerpt(encoding)}.")
            return "cp1252"
        return encoding

    def settings(self, fields: list[Field]) -> dict[str, Any]:
        known = [*_OWN_KEYS, *(field.name for field in fields)]
        for key in self._values:
            if folded(key) not in map(folded, known):
                hint = suggestion(key, known) or f" The settings are {listed(known)}."
                self.fault(key, f"There is no setting {excerpt(key)}.{hint}")
        return {field.name: self._setting(field) for field in fields}

    def _setting(self, field: Field) -> Any:
        value = self.get(field.name)
        try:
            if value is None and field.default is REQUIRED:
                raise CellError(f"It is missing, and takes {field.shape.wanted}.")
            if value is None:
                return field.default
            if isinstance(value, str):
                return field.read_cell(tidy(value))
            return field.shape.read(_node(value, 0))
        except CellError as misfit:
            for fault in misfit.args:
                self.fault(field.name, f"{field.name}: {fault}")
            return field.stand_in()


def _parse(text: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(straightened(text).replace("\xa0", " "))
    except RecursionError:
        raise CellError(f"Brackets are nested more than {limits.NESTING} deep.") from None
    except ValueError as error:
        raise CellError(f'This is not TOML, with lines like name = "Mine": {error}.') from None


def _node(value: Any, depth: int) -> Node:
    if depth > limits.NESTING:
        raise CellError(f"Brackets are nested more than {limits.NESTING} deep.")
    if isinstance(value, list):
        return Items([_node(item, depth + 1) for item in value])
    if isinstance(value, dict):
        return Call("", [(key, _node(item, depth + 1)) for key, item in value.items()])
    if isinstance(value, int) and value.bit_length() > 64:
        raise CellError(f"Numbers go up to {limits.NUMBER:,}.")
    return Atom(tidy(str(value)))
