"""Writing a pack for someone to edit."""

import codecs
import csv
import errno
import io
import json
import os
from collections.abc import Mapping
from pathlib import Path

from kifu_catalog.packs.faults import MANIFEST
from kifu_catalog.packs.folder import TABLE_SUFFIXES
from kifu_catalog.packs.schema import DatumSchema, layout_of
from kifu_catalog.packs.sheets import escape_formula
from kifu_catalog.packs.text import normalized
from kifu_domain.kit import Datum, Refusal, Rules, listed


def write(rules: Rules, content: Datum | None, folder: str | os.PathLike[str]) -> list[Path]:
    """Write content as a pack, and list its files. To replace one is a `FileExistsError`."""
    layout = layout_of(rules)
    if layout is None or content is None:
        raise Refusal(f"{rules.title} takes no packs.")
    lines = [f'game = "{rules.name}"']
    for field in layout.settings:
        value = getattr(content, field.name)
        cell = value if isinstance(value, int) or value == "" else field.cell_type.write_cell(value)
        lines.append(f"{field.name} = {json.dumps(cell, ensure_ascii=False)}")
    files = {MANIFEST: "".join(f"{line}\n" for line in lines).encode()}
    for table, schema in layout.tables.items():
        files[f"{table}.csv"] = _table(schema, getattr(content, table))
    return _create(Path(folder), files)


def _table(schema: DatumSchema, rows: tuple[Datum, ...]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(schema.field_names)
    for row in rows:
        values = [(field, getattr(row, field.name)) for field in schema.fields.values()]
        writer.writerow(
            "" if field.is_blank(value) else escape_formula(field.cell_type.write_cell(value))
            for field, value in values
        )
    # Excel takes a file with no mark for one in the local legacy encoding.
    return (b"" if text.getvalue().isascii() else codecs.BOM_UTF8) + text.getvalue().encode()


def _create(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Create all of the files or none."""
    folder.mkdir(parents=True, exist_ok=True)
    tables = [Path(name).stem for name in files if name != MANIFEST]
    ours = {
        MANIFEST,
        *(normalized(table + suffix) for table in tables for suffix in TABLE_SUFFIXES),
    }
    if clashes := sorted(name for name in os.listdir(folder) if normalized(name) in ours):
        raise FileExistsError(errno.EEXIST, f"It already holds {listed(clashes)}", str(folder))
    written: list[Path] = []
    try:
        for name, data in files.items():
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(data)
    except OSError:
        for path in written:
            path.unlink()
        raise
    return written
