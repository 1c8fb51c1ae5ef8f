"""Writing a pack for someone to edit."""

import codecs
import csv
import errno
import io
import json
import os
from collections.abc import Mapping
from pathlib import Path

from kifu_catalog import games
from kifu_catalog.packs.faults import MANIFEST
from kifu_catalog.packs.folder import TABLE_SUFFIXES
from kifu_catalog.packs.forms import Form, layout_of
from kifu_catalog.packs.sheets import guarded
from kifu_catalog.packs.text import folded
from kifu_domain.kit import Datum, Refusal, Rules, listed


def export(rules: Rules, folder: str | os.PathLike[str]) -> list[Path]:
    """Write a game's bundled pack into a folder that holds no pack, and name the files."""
    return write(rules, games.content_of(rules), folder)


def write(rules: Rules, content: Datum | None, folder: str | os.PathLike[str]) -> list[Path]:
    """Write any content as a pack. It raises `FileExistsError` rather than replace a file."""
    layout = layout_of(rules)
    if layout is None or content is None:
        raise Refusal(f"{rules.title} takes no packs.")
    lines = [f'game = "{rules.name}"']
    for field in layout.settings:
        value = getattr(content, field.name)
        cell = value if isinstance(value, int) or value == "" else field.shape.write_cell(value)
        lines.append(f"{field.name} = {json.dumps(cell, ensure_ascii=False)}")
    files = {MANIFEST: "".join(f"{line}\n" for line in lines).encode()}
    for table, form in layout.tables.items():
        files[f"{table}.csv"] = _table(form, getattr(content, table))
    return _create(Path(folder), files)


def _table(form: Form, rows: tuple[Datum, ...]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(form.field_names)
    for row in rows:
        values = [(field, getattr(row, field.name)) for field in form.fields.values()]
        writer.writerow(
            "" if field.is_blank(value) else guarded(field.shape.write_cell(value))
            for field, value in values
        )
    # Excel takes a file with no mark for one in the local legacy encoding.
    return (b"" if text.getvalue().isascii() else codecs.BOM_UTF8) + text.getvalue().encode()


def _create(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """All of the files or none."""
    folder.mkdir(parents=True, exist_ok=True)
    tables = [Path(name).stem for name in files if name != MANIFEST]
    ours = {MANIFEST, *(folded(table + suffix) for table in tables for suffix in TABLE_SUFFIXES)}
    if clashes := sorted(name for name in os.listdir(folder) if folded(name) in ours):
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
