"""Jobs for a pool, in a module that a worker can import."""

import os
import signal
import time
from pathlib import Path

from kifu_domain.kit import invalid


def pid(_):
    print("A job may print.", flush=True)
    return os.getpid()


def wait_for(_, path):
    Path(f"{path}.begun").touch()
    while not Path(path).exists():
        time.sleep(0.005)
    return os.getpid()


def spin(_):
    while True:
        pass


def hoard(_, megabytes):
    return len(b"x" * (megabytes << 20))


def crash(_):
    os.kill(os.getpid(), signal.SIGKILL)


def refuse(_):
    raise invalid("Not that.", "D-1")


def fail(_):
    raise KeyError("the ace of spades".title())
