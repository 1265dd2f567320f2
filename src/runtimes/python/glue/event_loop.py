"""An asyncio loop that blocks, as on a server.

Pyodide's own loop hands control back to JavaScript, so there `asyncio.run` works only in some browsers.
"""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any


class _Clock:
    """Stands in for a selector. The sandbox has no I/O, so a timer is all that there is to wait for."""

    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            _fail_stuck_tasks()
        elif timeout > 0:
            time.sleep(timeout)
        return []


def _fail_stuck_tasks() -> None:
    """With no timer left, no wait can end. Failing each one shows the line that is stuck."""
    message = "the code awaits something that can never happen. There is no network or JavaScript event loop"
    tasks: set[Any] = asyncio.all_tasks()
    waits: list[Any] = [task._fut_waiter for task in tasks]
    # A task, or a `gather` of tasks, ends when those inside it do.
    stuck = {wait for wait in waits if wait not in (None, *tasks) and not hasattr(wait, "_children")}
    if not stuck:
        raise RuntimeError(message)
    for wait in stuck:
        wait.set_exception(RuntimeError(message))


class _BlockingLoop(asyncio.BaseEventLoop):
    _selector = _Clock()

    def _process_events(self, events: list[object]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def install_blocking_loop() -> None:
    # The public way to set a policy is deprecated, and warns.
    events: Any = asyncio.events
    policy = events._BaseDefaultEventLoopPolicy()
    policy._loop_factory = _BlockingLoop
    events._set_running_loop(None)
    events._set_event_loop_policy(policy)


@cache
def _shared_loop() -> asyncio.AbstractEventLoop:
    """One for all requests, since a lock or a queue is bound to the loop that first uses it."""
    return _BlockingLoop()


def wait_for[Result](awaitable: Awaitable[Result]) -> Result:
    return _shared_loop().run_until_complete(awaitable)


def is_async(function: Callable[..., object]) -> bool:
    """Sees through decorators and callable objects."""
    return any(map(inspect.iscoroutinefunction, (function, inspect.unwrap(function), function.__call__)))


def blocking(function: Callable[..., Any]) -> Callable[..., Any]:
    if not is_async(function):
        return function

    def call(*args: object) -> object:
        result = function(*args)
        return wait_for(result) if inspect.isawaitable(result) else result

    return call
