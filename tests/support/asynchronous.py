"""Tests that are coroutines."""

import asyncio
from functools import wraps


def async_test(test):
    """A decorator that runs a test in an event loop of its own."""

    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run
