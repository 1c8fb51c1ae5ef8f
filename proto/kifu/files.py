"""Writing a private file whole or not at all."""

import os
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Write a file that only its owner reads, or the file that a symlink leads to.

    Without `replace`, one that is there stays.
    """
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe or a device, or a folder to complain of
            path.write_bytes(data)
            return
    target = path.resolve()
    try:
        handle, scratch = tempfile.mkstemp(dir=target.parent, prefix=".kifu-")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            _sync(handle)
        with suppress(FileExistsError):
            (os.replace if replace else os.link)(scratch, target)
    finally:
        Path(scratch).unlink(missing_ok=True)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # there, fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
