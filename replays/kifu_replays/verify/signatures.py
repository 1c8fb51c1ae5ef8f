"""The checks that a record shares with a live client, which are in `kifu.checks` (D-22)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, get_args

from google.protobuf.message import DecodeError

from kifu.checks.signatures import Backing
from kifu.checks.steps import FalseStep, OpenedStep
from kifu.v1 import record_pb2
from kifu_domain.kit import counted
from kifu_replays.verify.links import ChainedStep
from kifu_replays.verify.report import StepError

R = TypeVar("R")


def check_each(steps: Iterable[ChainedStep], check: Callable[[OpenedStep], R]) -> Iterator[R]:
    """What a check gives for each step, until one fails it."""
    for header, link, _ in steps:
        try:
            yield check(
                OpenedStep.of(record_pb2.Header.FromString(link.header), link.bodies, link.head)
            )
        except DecodeError:
            raise StepError(header.number, "makes no sense") from None
        except FalseStep as fault:
            raise StepError(header.number, str(fault)) from None


def summary(backings: Sequence[Backing]) -> str:
    signed, vouched, hidden = map(backings.count, get_args(Backing))
    unseen = f" The signatures of {counted(hidden, 'step')} are redacted." if hidden else ""
    own = f"Players signed {counted(signed, 'step')}"
    return f"{own}; only the server vouches for {vouched}.{unseen}"
