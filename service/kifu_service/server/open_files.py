"""The process's limit on open files, which each connection counts against."""

import sys
from contextlib import suppress

from kifu_service.logs import log

_SPARE = 200  # for the database, the log and the rest
_MOST = 1 << 20


def raise_open_file_limit(streams: int) -> None:
    """Take all that the system allows, and warn if that is not a connection for each stream."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return
    wanted = _MOST if hard == resource.RLIM_INFINITY else min(hard, _MOST)
    while wanted > soft:
        with suppress(ValueError, OSError):  # macOS allows less than its hard limit
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
        wanted = wanted * 3 // 4
    if soft < streams + _SPARE:
        log.warning("too few open files", allowed=soft, needed=streams + _SPARE)
