"""From a folder to a game's content, or to all that is wrong with it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kifu_catalog import games
from kifu_catalog.packs import limits
from kifu_catalog.packs.checking import card_name, check_size, game_faults
from kifu_catalog.packs.faults import MANIFEST, CellError, Faults, PackFault, UnreadablePack
from kifu_catalog.packs.folder import TABLE_SUFFIXES, Folder
from kifu_catalog.packs.forms import Layout, layout_of
from kifu_catalog.packs.manifest import Manifest
from kifu_catalog.packs.tables import TableReader
from kifu_catalog.packs.text import decode_text, folded
from kifu_domain.kit import Datum, Fault, Refusal, Rules, listed, suggestion
from kifu_domain.kit.fields import REQUIRED


def load(path: str | os.PathLike[str]) -> tuple[Rules, Datum]:
    """The game and content of the pack in a folder, which any of its files can stand for."""
    given, faults = Path(path), Faults()
    folder, manifest = _open(given, faults, trusted=False)
    rules = _game_of(manifest, faults)
    layout = _layout(rules)
    tables = [f"{table}.csv" for table in layout.tables]
    named = [] if folder.path == given or given.name == manifest.name else [given.name]
    for name in dict.fromkeys([*named, *folder.sheets()]):
        if folded(Path(name).stem) not in map(folded, layout.tables):
            hint = suggestion(name, tables) or f" The pack's tables are {listed(tables)}."
            faults.add(name, None, "", f"This file is not read: rename or remove it.{hint}")
    return rules, _Loader(rules, layout, folder, manifest, faults).content()


def load_bundled(rules: Rules) -> Datum:
    """The pack that comes with a game. `catalog.content_of` keeps it."""
    layout, faults = _layout(rules), Faults()
    folder, manifest = _open(bundled_folder(rules), faults, trusted=True)
    return _Loader(rules, layout, folder, manifest, faults).content()


def bundled_folder(rules: Rules) -> Path:
    files = games.files_of(rules)
    if rules.content_type is None or files is None:
        raise Refusal(f"{rules.title} comes with no pack.")
    return Path(str(files)) / "pack"


def _layout(rules: Rules) -> Layout:
    if layout := layout_of(rules):
        return layout
    raise Faults().ending_in(MANIFEST, f"{rules.title} takes no packs.")


def _open(path: Path, faults: Faults, *, trusted: bool) -> tuple[Folder, Manifest]:
    try:
        path.lstat()
        folder = Folder(path if path.is_dir() else path.parent, trusted=trusted)
        if name := folder.find("pack", (".toml",)):
            return folder, Manifest(folder, name, faults)
        problem = (
            f"A pack is a folder with a {MANIFEST}, and there is none here."
            " `kifu pack export GAME DIR` writes one to start from."
        )
    except OSError as error:
        problem = f"{error.strerror}."
    except CellError as misfit:
        problem = misfit.args[0]
    raise UnreadablePack([PackFault(str(path), None, "", problem)])


def _game_of(manifest: Manifest, faults: Faults) -> Rules:
    game = manifest.get("game")
    names = {folded(name): name for name in games.names()}
    try:
        if not isinstance(game, str):
            raise Refusal(f'Name the game, as in game = "{min(names.values(), default="")}".')
        return games.find(names.get(folded(game), game))
    except Refusal as refusal:
        manifest.fault("game", refusal.message)
    raise faults.error()


class _Loader:
    def __init__(
        self, rules: Rules, layout: Layout, folder: Folder, manifest: Manifest, faults: Faults
    ) -> None:
        self._rules, self._layout, self._folder = rules, layout, folder
        self._manifest, self._faults = manifest, faults
        self._readers: dict[str, TableReader] = {}
        self._whole = True  # whether every row and column is there

    def content(self) -> Datum:
        values = self._manifest.settings(self._layout.settings)
        encoding = self._manifest.legacy_encoding()
        for table in self._layout.tables:
            values[table] = self._rows(table, encoding)
        content = self._layout.kind(**values)
        check_size(content, self._faults)
        if self._whole:
            for fault in self._game_faults(content):
                self._report(content, fault)
        self._faults.raise_any()
        return content

    def _rows(self, table: str, encoding: str) -> tuple[Datum, ...]:
        file = f"{table}.csv"
        try:
            found = self._folder.find(table, TABLE_SUFFIXES)
            if found is None:
                return self._missing(table)
            file = found
            reader = TableReader(file, self._layout.tables[table], self._faults)
            self._readers[table] = reader
            text = decode_text(self._folder.read(file, limits.TABLE_BYTES), encoding)
            self._whole &= reader.read(text)
            return tuple(reader.rows)
        except CellError as misfit:
            self._faults.add(file, None, "", misfit.args[0])
            self._whole = False
            return ()

    def _missing(self, table: str) -> tuple[Datum, ...]:
        """A table with a default can be left out, unless it is there in another format."""
        for name in self._folder.names:
            if folded(name.partition(".")[0]) == folded(table):
                raise CellError(f"The file is missing. Save {name} as CSV, under this name.")
        rows: tuple[Datum, ...] = self._layout.fields[table].default
        if self._layout.fields[table].default is REQUIRED:
            raise CellError("The file is missing.")
        return rows

    def _game_faults(self, content: Datum) -> Iterator[Fault]:
        if not self._faults:
            yield from game_faults(self._rules, content)
            return
        # The game is shown stand-ins, which it may not expect. What it says of their rows, or of
        # a table or pack as a whole, could be due to them.
        with suppress(Exception):
            for fault in game_faults(self._rules, content):
                reader = self._readers.get(fault.table)
                if (
                    reader
                    and fault.row not in reader.faulty
                    and (fault.row is not None or not reader.faulty)
                ):
                    yield fault

    def _report(self, content: Datum, fault: Fault) -> None:
        table, row, message = fault
        if reader := self._readers.get(table):
            line = None if row is None else reader.lines[row]
            self._faults.add(reader.file, line, card_name(content, table, row), message)
        elif table in self._layout.tables:
            self._faults.add(f"{table}.csv", None, "", message)
        else:
            self._manifest.fault(table, message)
