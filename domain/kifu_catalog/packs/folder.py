"""A pack's files. Only ordinary files in the folder itself are read, and only up to a limit."""

import os
import stat
from pathlib import Path

from kifu_catalog.packs.faults import CellError
from kifu_catalog.packs.text import folded
from kifu_domain.kit import listed

# Spreadsheets give the other two to what they save with tabs or as Unicode text.
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
_NO_FOLLOWING = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Folder:
    def __init__(self, path: Path, *, trusted: bool = False) -> None:
        """Installers may link a package's files into place, so links in a trusted one are fine."""
        self.path, self._trusted = path, trusted
        self.names = sorted(os.listdir(path))

    def find(self, stem: str, suffixes: tuple[str, ...]) -> str | None:
        """The one file of that name, in any letter case."""
        wanted = {folded(stem + suffix) for suffix in suffixes}
        found = [name for name in self.names if folded(name) in wanted]
        if len(found) > 1:
            raise CellError(f"{listed(found)} stand for the same thing. Keep one of them.")
        return found[0] if found else None

    def sheets(self) -> list[str]:
        """The files that can only be meant as tables. Editors start their own with "." or "~"."""
        tables = [name for name in self.names if name.lower().endswith((".csv", ".tsv"))]
        return [name for name in tables if name[0] not in ".~"]

    def read(self, name: str, limit: int) -> bytes:
        path = self.path / name
        try:
            mode = path.stat(follow_symlinks=self._trusted).st_mode
            if stat.S_ISLNK(mode):
                raise CellError(
                    "This is a link, and a pack's links are not followed. Copy the file."
                )
            if not stat.S_ISREG(mode):
                raise CellError("This is not an ordinary file.")
            with open(path, "rb", opener=self._open) as file:
                data = file.read(limit + 1)
        except OSError as error:
            raise CellError(f"The file cannot be read: {error.strerror}.") from error
        if len(data) > limit:
            raise CellError(f"The file is larger than the limit of {limit // 1024:,} KiB.")
        return data

    def _open(self, path: str, flags: int) -> int:
        return os.open(path, flags if self._trusted else flags | _NO_FOLLOWING)
