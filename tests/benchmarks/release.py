"""The first release's source, taken from this repository's history, to measure beside."""

import io
import os
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

COMMIT = "70a0a20"
MISSING = f"it needs git, and a clone that has commit {COMMIT}."
_ROOT = Path(__file__).parents[2]
_FOLDERS = ("proto", "domain", "replays", "service")


@contextmanager
def environment(is_wanted=True):
    """The variables under which Python runs the release, or None if it cannot be had."""
    archive = None
    if is_wanted:
        with suppress(OSError, subprocess.CalledProcessError):
            command = ["git", "archive", COMMIT, *_FOLDERS]
            archive = subprocess.run(command, cwd=_ROOT, capture_output=True, check=True).stdout
    if archive is None:
        yield None
        return
    with tempfile.TemporaryDirectory(prefix="kifu-release-") as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield {"PYTHONPATH": os.pathsep.join(str(Path(folder, each)) for each in _FOLDERS)}
