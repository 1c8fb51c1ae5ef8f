"""The server's log. It holds no token and nothing that a spectator could not see."""

import logging
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, Literal, TextIO

import msgspec
import structlog

from kifu_domain.kit import plain

Format = Literal["console", "json"]
Level = Literal["debug", "info", "warning", "error"]

_EVENT_WIDTH = 14
_CONTEXT = {"game": None, "step": None, "request": None}
_BARE = re.compile(r"""[^\s="']*""")  # a value that needs no quotes
_encode = msgspec.json.Encoder(enc_hook=repr).encode

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()


class _Lines:
    """A log on a full disk, or one that nobody reads any more, loses lines and stops no game."""

    def __init__(self, file: TextIO | None) -> None:
        self._file = file

    def info(self, line: str) -> None:
        if (gathered := _gathered.get()) is not None:
            gathered.append((self, line))
            return
        file = self._file or sys.stderr
        with suppress(OSError):
            file.write(line + "\n")
            file.flush()

    debug = warning = error = info


_gathered: ContextVar[list[tuple[_Lines, str]] | None] = ContextVar("gathered", default=None)


@contextmanager
def in_one_write() -> Iterator[None]:
    """Write the lines that are logged in the block together, at its end."""
    lines: list[tuple[_Lines, str]] = []
    before = _gathered.set(lines)
    try:
        yield
    finally:
        _gathered.reset(before)
        if lines:
            lines[0][0].info("\n".join([line for _, line in lines]))


def configure(format: Format, level: Level, file: TextIO | None = None) -> None:
    """Log to a file or stderr. Each line has `game`, `step` and `request`, which may be null."""
    console: list[structlog.typing.Processor] = [_as_line]
    if (file or sys.stderr).isatty():
        console = [_as_text, structlog.dev.ConsoleRenderer(colors=True, pad_event_to=_EVENT_WIDTH)]
    lines = _Lines(file)
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            *([_as_json] if format == "json" else console),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: lines,
    )
    logging.getLogger("psycopg").setLevel(logging.CRITICAL)  # its failures reach us as exceptions


def log_fault(
    error: Exception, game: str | None, step: int | None, request: int | None = None
) -> None:
    """Log an exception's kind and place. Its own text could show a hidden card."""
    place = "".join(traceback.format_tb(error.__traceback__))
    log.error(
        "fault", game=game, step=step, request=request, exception=place + type(error).__name__
    )


def _as_json(_: Any, __: str, line: structlog.typing.EventDict) -> str:
    return _encode({**_CONTEXT, **line}).decode()


def _as_line(_: Any, __: str, line: structlog.typing.EventDict) -> str:
    """As on a terminal, with no colours, at a fifth of the cost. A server logs every step."""
    fields: dict[str, Any] = {**_CONTEXT, **line}
    text = (
        f"{fields.pop('timestamp')} [{fields.pop('level'):9}] {fields.pop('event'):{_EVENT_WIDTH}}"
    )
    exception = fields.pop("exception", "")
    for name, value in sorted(fields.items()):
        if isinstance(value, str) and not (value.isascii() and value.isalnum()):
            value = plain(value) if _BARE.fullmatch(value) else repr(plain(value))
        text += f" {name}={value}"
    return f"{text}\n{exception}" if exception else text


def _as_text(_: Any, __: str, line: structlog.typing.EventDict) -> structlog.typing.EventDict:
    return {
        name: plain(value) if isinstance(value, str) and name != "exception" else value
        for name, value in {**_CONTEXT, **line}.items()
    }
