"""A pool of real worker processes: its turns, its limits, and workers that die."""

import asyncio
import os
import signal
from functools import wraps

import pytest
from structlog.testing import capture_logs

from kifu_domain.kit import Refusal
from kifu_service.server.errors import ApiError
from kifu_service.server.limits import ByteQuota, Limits
from kifu_service.server.workers import WorkerContext, WorkerPool
from tests.service.server.workers import jobs
from tests.support.processes import is_alive
from tests.support.serving import eventually


def with_pool(size=1, seconds=60, **limits):
    def decorate(test):
        async def run(tmp_path):
            pool = WorkerPool("test", size, seconds, WorkerContext("", Limits(**limits)))
            try:
                await test(pool, tmp_path / "gate")
                pids = pool.pids
            finally:
                pool.close()
            assert not any(map(is_alive, pids))

        def case(tmp_path):
            asyncio.run(run(tmp_path))

        case = wraps(test)(case)
        del case.__wrapped__  # so that pytest sees its own arguments
        return case

    return decorate


async def start(pool, caller, *job):
    task = asyncio.create_task(pool.run(caller, "", *job))
    await asyncio.sleep(0)
    return task


async def error_of(running):
    with pytest.raises(ApiError) as raised:
        await running
    return raised.value


@with_pool()
async def test_a_worker_starts_when_needed_and_is_replaced_when_it_dies(pool, _):
    assert pool.pids == []
    first = await pool.run("a", "", jobs.pid)
    with pytest.raises(Refusal, match=r"Not that\. \(D-1\)"):
        await pool.run("a", "", jobs.refuse)
    with capture_logs() as logged:
        assert (await error_of(pool.run("a", "", jobs.fail))).reason == "SERVER_FAULT"
    assert "KeyError" in str(logged) and "Ace Of Spades" not in str(logged)
    assert await pool.run("a", "", jobs.pid) == first != os.getpid()

    assert (await error_of(pool.run("a", "", jobs.crash))).reason == "SERVER_FAULT"
    second = await pool.run("a", "", jobs.pid)
    os.kill(second, signal.SIGKILL)
    await asyncio.to_thread(os.waitid, os.P_PID, second, os.WEXITED | os.WNOWAIT)
    assert await pool.run("a", "", jobs.pid) not in (first, second)


@with_pool(seconds=1)
async def test_a_job_past_its_time_is_ended(pool, _):
    spinning = await start(pool, "a", jobs.spin)
    (pid,) = eventually(lambda: pool.pids)
    error = await error_of(spinning)
    assert (error.reason, is_alive(pid)) == ("LIMIT", False) and "1 seconds" in error.message


@with_pool(worker_megabytes=400)
async def test_a_job_past_its_memory_is_refused_and_a_large_one_gives_it_back(pool, _):
    error = await error_of(pool.run("a", "", jobs.hoard, 500))
    assert error.reason == "LIMIT" and "400 MiB" in error.message
    assert await pool.run("a", "", jobs.hoard, 120) == 120 << 20
    assert pool.pids == []


@with_pool(queued=5, queued_per_address=3)
async def test_callers_take_turns_and_a_full_queue_refuses(pool, gate):
    order, tasks = [], [await start(pool, "greedy", jobs.wait_for, gate)]
    for caller in ("greedy", "greedy", "greedy", "b", "c"):
        tasks.append(await start(pool, caller, jobs.pid))
        tasks[-1].add_done_callback(lambda _, caller=caller: order.append(caller))
    assert "3 such requests" in (await error_of(pool.run("greedy", "", jobs.pid))).message
    assert (await error_of(pool.run("d", "", jobs.pid))).reason == "TOO_FAST"
    tasks.pop(1).cancel()
    await asyncio.sleep(0)
    tasks.append(await start(pool, "d", jobs.pid))  # in the room that the cancelled one left
    gate.touch()
    await asyncio.gather(*tasks)
    assert order[1:] == ["b", "c", "greedy", "greedy"]


@with_pool(size=2)
async def test_one_caller_never_has_every_worker(pool, gate):
    held = [await start(pool, "greedy", jobs.wait_for, gate) for _ in range(3)]
    assert await pool.run("other", "", jobs.pid)
    with capture_logs() as logged:
        pool.cancel_all()
        assert [(await error_of(each)).reason for each in held] == ["SHUTTING_DOWN"] * 3
    assert not logged


@with_pool(idle_seconds=0)
async def test_an_idle_worker_ends(pool, _):
    pid = await pool.run("a", "", jobs.pid)
    pool.sweep()
    eventually(lambda: not is_alive(pid))


@with_pool()
async def test_a_game_that_only_this_process_has_runs_here(pool, _):
    assert await pool.run("a", "bluff", jobs.pid) == os.getpid()


def test_one_sender_cannot_hold_all_of_a_quota():
    quota = ByteQuota(4, "things")
    with quota.holding("a", 1 << 20):
        with pytest.raises(ApiError, match="4 MiB of things"), quota.holding("a", 1):
            pass
        with quota.holding("b", 3 << 20), pytest.raises(ApiError), quota.holding("c", 1):
            pass
    with quota.holding("a", 1):
        pass
