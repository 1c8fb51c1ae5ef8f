"""What /proc says of the processes that a test started."""

from pathlib import Path


def _status(pid):
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        return {}
    return {name: value.split() for name, _, value in (line.partition(":") for line in lines)}


def children_of(pid):
    pids = [int(path.name) for path in Path("/proc").iterdir() if path.name.isdigit()]
    return [each for each in pids if _status(each).get("PPid") == [str(pid)] and is_alive(each)]


def is_alive(pid):
    return _status(pid).get("State", "Z")[0] != "Z"


def peak_mib(pid):
    return int(_status(pid).get("VmHWM", [0])[0]) / 1024
