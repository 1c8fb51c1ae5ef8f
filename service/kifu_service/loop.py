"""Running a coroutine on the fastest event loop at hand."""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar, cast

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T], *, shares_grpc: bool = False) -> T:
    """`shares_grpc` is for a process with a blocking client, or with a server in a thread."""
    if sys.platform == "win32":
        return asyncio.run(main)
    from kifu_service.fast_loop import FastLoop

    with asyncio.Runner(loop_factory=FastLoop) as runner:
        cast(FastLoop, runner.get_loop()).shares_grpc = shares_grpc
        return runner.run(main)


async def run_together(*coroutines: Coroutine[Any, Any, None]) -> None:
    """Run all to their ends, or stop them at the first failure and raise that."""
    try:
        async with asyncio.TaskGroup() as tasks:
            for coroutine in coroutines:
                tasks.create_task(coroutine)
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
