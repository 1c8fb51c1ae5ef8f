"""What the commands print, and their exit codes."""

import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, TypeVar

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from kifu.errors import KifuError
from kifu_domain.kit import Reason, Refusal, plain
from kifu_replays.record.file import RecordError

FAILED, BAD_USAGE = 1, 2
T = TypeVar("T")


def fail(message: str, code: int = FAILED) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(code)


def bad_usage(message: str) -> NoReturn:
    fail(message, BAD_USAGE)


def explain(error: Exception) -> int:
    """Print an expected error as a sentence and give its exit code. Raise any other again."""
    if isinstance(error, Refusal):
        message, code = str(error), BAD_USAGE if error.reason is Reason.INVALID else FAILED
    elif isinstance(error, KifuError):
        message, code = str(error), BAD_USAGE if error.reason == Reason.INVALID else FAILED
    elif isinstance(error, RecordError):
        message, code = str(error), BAD_USAGE
    elif type(error).__module__ == "eventsourcing.persistence":
        message, code = f"The database failed: {str(error).splitlines()[0]}.", FAILED
    elif isinstance(error, UnicodeEncodeError) and error.encoding == "utf-8":
        message, code = "An argument or a file's name is not UTF-8 text.", BAD_USAGE
    elif isinstance(error, OSError) and error.strerror:
        about = f": {error.filename}" if error.filename else ""
        message, code = f"{error.strerror}{about}.", BAD_USAGE
    else:
        raise error
    print("\n".join(map(plain, message.split("\n"))), file=sys.stderr)
    return code


def print_json(report: Any) -> None:
    print(json.dumps(report, indent=2))


def as_dict(message: Message) -> dict[str, Any]:
    """A message for JSON, with every field under its name in the .proto file."""
    return MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )


def has_terminal() -> bool:
    return all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def with_progress(
    items: Iterable[T], count: int, label: str, *, hidden: bool = False
) -> Iterator[T]:
    """The same items, with a progress bar if stderr is a terminal."""
    hidden, every = hidden or not sys.stderr.isatty(), count // 500 + 1
    with typer.progressbar(
        items, count, label, hidden=hidden, show_pos=True, file=sys.stderr, update_min_steps=every
    ) as shown:
        yield from shown
