"""A pack's files. Only ordinary files in the folder itself are read, and only up to a limit."""

import os
import stat
from pathlib import Path

from kifu_catalog.packs.faults import CellError
from kifu_catalog.packs.text import normalized
from kifu_domain.kit import listed

# Spreadsheets give the other two to what they save with tabs or as Unicode text.
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
_IS_LINK = "This is a link, and a pack's links are not followed. Copy the file."
_NO_FOLLOWING = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Folder:
    """A pack's folder. A `trusted` one may hold links, which installers put in packages."""

    def __init__(self, path: Path, *, trusted: bool = False) -> None:
        self.path, self._trusted = path, trusted
        self.names = sorted(os.listdir(path))

    def find(self, stem: str, suffixes: tuple[str, ...]) -> str | None:
        """The one file of that name, in any letter case."""
        wanted = {normalized(stem + suffix) for suffix in suffixes}
        found = [name for name in self.names if normalized(name) in wanted]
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
                raise CellError(_IS_LINK)
            if not stat.S_ISREG(mode):
                raise CellError("This is not an ordinary file.")
            extra = 0 if self._trusted else _NO_FOLLOWING
            with open(path, "rb", opener=lambda at, flags: os.open(at, flags | extra)) as file:
                data = file.read(limit + 1)
        except OSError as error:
            raise CellError(f"The file cannot be read: {error.strerror}.") from error
        if len(data) > limit:
            raise CellError(f"The file is larger than the limit of {limit // 1024:,} KiB.")
        return data
