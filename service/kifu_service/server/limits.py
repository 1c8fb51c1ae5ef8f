"""The limits that keep one caller from harming the rest. docs/operator.md lists them."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Self

from kifu_domain.kit import invalid, listed, quoted, suggestion
from kifu_service.server.errors import ApiError


@dataclass(frozen=True)
class Limits:
    """The limits in force, which an operator can set by name."""

    message_bytes: int = 4 << 20
    command_bytes: int = 32 << 10
    calls_per_second: int = 5_000  # from one address
    commands_per_second: int = 2_000  # from one seat
    streams: int = 10_000
    streams_per_address: int = 2_000
    streams_per_seat: int = 16
    steps: int = 200_000  # in a game
    talk: int = 5_000  # a seat's steps in a game that are not moves
    stall_seconds: int = 30
    onlooker_ms: int = 10  # for which a crowded server may hold back others' moves
    long_onlooker_ms: int = 200  # the same, on a stream with drawings or of turns only
    idle_seconds: int = 60
    games_in_memory: int = 2_000  # besides those that a stream follows
    bot_patience_seconds: int = 30
    notice_seconds: int = 120  # for which a notice waits for others, and before its first retry
    workers: int = 2  # processes in each pool
    worker_seconds: int = 60  # for a job
    worker_megabytes: int = 1024
    queued: int = 256  # jobs that wait for a pool
    queued_per_address: int = 32
    held_megabytes: int = 256  # of exports that are being sent, and of packs that wait
    store_seconds: int = 10  # for which the database may be silent
    ping_seconds: int = 20  # between pings of an idle connection

    @classmethod
    def read(cls, texts: Mapping[str, str]) -> Self:
        known = asdict(cls())
        for name, text in texts.items():
            if name not in known:
                message = f"There is no limit {quoted(name)}; there are {listed(known)}."
                raise invalid(message + suggestion(name, known))
            if not (text.isascii() and text.isdigit() and len(text) < 20 and 0 < int(text) < 2**31):
                message = f"The limit {name} is a whole number above 0, not {quoted(text)}."
                raise invalid(message)
        return cls(**{name: int(text) for name, text in texts.items()})


class Throttle:
    """Lets each sender do so many things a second, and save up two seconds' worth."""

    def __init__(self, per_second: int, what: str) -> None:
        self._gap, self._what = 1 / per_second, f"{per_second:,} {what}"
        self._busy_until: dict[Hashable, float] = {}

    def admit(self, sender: Hashable) -> None:
        now = time.monotonic()
        until = max(self._busy_until.get(sender, now), now) + self._gap
        if until > now + 2:
            raise ApiError("TOO_FAST", f"The limit is {self._what}. Wait, and send it again.")
        self._busy_until[sender] = until

    def sweep(self) -> None:
        now = time.monotonic()
        self._busy_until = {who: until for who, until in self._busy_until.items() if until > now}


class ByteQuota:
    """Bounds the bytes that are held for senders. One that holds a quarter gets no more."""

    def __init__(self, megabytes: int, what: str) -> None:
        self._room, self._what = megabytes << 20, f"{megabytes:,} MiB of {what}"
        self._held: Counter[Hashable] = Counter()

    @contextmanager
    def holding(self, sender: Hashable, size: int) -> Iterator[None]:
        if self._held.total() >= self._room or self._held[sender] >= self._room // 4:
            limit = f"{self._what}, and a quarter of that for one address"
            raise ApiError("TOO_FAST", f"The limit is {limit}. Wait, and send it again.")
        self._held[sender] += size
        try:
            yield
        finally:
            self._held -= Counter({sender: size})
