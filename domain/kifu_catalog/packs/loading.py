"""Loading a pack from a folder, and reporting all of its faults."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from kifu_catalog.packs import limits
from kifu_catalog.packs.checking import card_name, check_size
from kifu_catalog.packs.faults import MANIFEST, CellError, Faults, PackFault, UnreadablePack
from kifu_catalog.packs.folder import TABLE_SUFFIXES, Folder
from kifu_catalog.packs.manifest import Manifest
from kifu_catalog.packs.schema import layout_of
from kifu_catalog.packs.tables import TableReader
from kifu_catalog.packs.text import decode_text, normalized
from kifu_domain.kit import Datum, Fault, Refusal, Rules, listed, suggestion
from kifu_domain.kit.fields import REQUIRED


def load(
    path: str | os.PathLike[str], games: Sequence[str], find: Callable[[str], Rules]
) -> tuple[Rules, Datum]:
    """The game and content of a user's pack, by its folder or any file in it."""
    given = Path(path)
    manifest = _open(given, trusted=False)
    rules = _game_of(manifest, games, find)
    loader = _Loader(rules, manifest)
    is_table = manifest.folder.path != given and given.name != manifest.name
    loader.report_unread([given.name] if is_table else [])
    return rules, loader.content()


def load_trusted(rules: Rules, folder: Path) -> Datum:
    """The content of the pack that comes with a game."""
    return _Loader(rules, _open(folder, trusted=True)).content()


def _open(path: Path, *, trusted: bool) -> Manifest:
    try:
        path.lstat()
        folder = Folder(path if path.is_dir() else path.parent, trusted=trusted)
        if name := folder.find("pack", (".toml",)):
            return Manifest(folder, name)
        problem = (
            f"A pack is a folder with a {MANIFEST}, and there is none here."
            " `kifu pack export GAME DIR` writes one to start from."
        )
    except OSError as error:
        problem = f"{error.strerror}."
    except CellError as error:
        problem = error.args[0]
    raise UnreadablePack([PackFault(str(path), None, "", problem)])


def _game_of(manifest: Manifest, games: Sequence[str], find: Callable[[str], Rules]) -> Rules:
    game = manifest.get("game")
    names = {normalized(name): name for name in games}
    try:
        if not isinstance(game, str):
            raise Refusal(f'Name the game, as in game = "{min(names.values(), default="")}".')
        return find(names.get(normalized(game), game))
    except Refusal as refusal:
        manifest.fault("game", refusal.message)
    raise manifest.faults.error()


class _Loader:
    """Reads one pack's settings and tables, and has its game check them."""

    def __init__(self, rules: Rules, manifest: Manifest) -> None:
        if not (layout := layout_of(rules)):
            raise Faults().fatal(MANIFEST, f"{rules.title} takes no packs.")
        self._rules, self._layout, self._manifest = rules, layout, manifest
        self._folder, self._faults = manifest.folder, manifest.faults
        self._readers: dict[str, TableReader] = {}
        self._whole = True  # whether every row and column is there

    def report_unread(self, named: list[str]) -> None:
        """Report the files that are named or look like tables, but are not the game's."""
        tables = [f"{table}.csv" for table in self._layout.tables]
        for name in dict.fromkeys([*named, *self._folder.sheets()]):
            if normalized(Path(name).stem) not in map(normalized, self._layout.tables):
                hint = suggestion(name, tables) or f" The pack's tables are {listed(tables)}."
                message = f"This file is not read: rename or remove it.{hint}"
                self._faults.add(name, None, "", message)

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
        except CellError as error:
            self._faults.add(file, None, "", error.args[0])
            self._whole = False
            return ()

    def _missing(self, table: str) -> tuple[Datum, ...]:
        """The default rows of a table that has no file, not even in another format."""
        for name in self._folder.names:
            if normalized(name.partition(".")[0]) == normalized(table):
                raise CellError(f"The file is missing. Save {name} as CSV, under this name.")
        if (rows := self._layout.fields[table].default) is REQUIRED:
            raise CellError("The file is missing.")
        return tuple(rows)

    def _game_faults(self, content: Datum) -> Iterator[Fault]:
        if not self._faults:
            yield from self._rules.check_content(content)
            return
        # The game is shown placeholders, which it may not expect. What it says of their rows, or of
        # a table or pack as a whole, could be due to them.
        with suppress(Exception):
            for fault in self._rules.check_content(content):
                reader = self._readers.get(fault.table)
                if reader and not reader.has_placeholder(fault.row):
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
