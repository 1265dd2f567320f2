import asyncio
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from .clock import clock
from .event_loop import is_async, wait_for
from .faults import blame
from .program import Program
from .result_column import ResultColumn
from .to_python import Arguments


class ScalarFunction:
    def __init__(self, program: Program, handler: Callable[..., Any]) -> None:
        self._handler = handler
        self._is_async = is_async(handler)
        self._column = ResultColumn(program["reply"])

    def call(self, args: Arguments, rows: int, concurrency: int) -> list[bytes]:
        handler, column = self._handler, self._column
        if self._is_async:
            return clock.timed(column.write_converted)(
                wait_for(self._call_concurrently(args, rows, concurrency))
            )
        if not column.is_mutable:
            return clock.timed(column.write)(_call_each(handler, args, rows))
        convert = clock.timed(column.convert)

        def call_and_convert(*row: object) -> object:
            return convert(handler(*row))

        return clock.timed(column.write_converted)(_call_each(call_and_convert, args, rows))

    async def _call_concurrently(self, args: Arguments, rows: int, concurrency: int) -> list[Any]:
        """Of several failures, the earliest row's is reported."""
        values: list[Any] = [None] * rows
        failures: dict[int, BaseException] = {}
        waiting = iter(range(rows))

        async def work() -> None:
            for row in waiting:
                if failures:
                    return
                try:
                    result = self._handler(*[column[row] for column in args])
                    values[row] = self._column.convert(
                        await result if inspect.isawaitable(result) else result
                    )
                except BaseException as error:
                    failures[row] = error

        await asyncio.gather(*[work() for _ in range(min(rows, concurrency))])
        if failures:
            raise blame(failures[min(failures)], min(failures))
        return values


def _call_each(handler: Callable[..., Any], args: Arguments, rows: int) -> list[Any]:
    """The hot loop. It counts nothing: after a failure, what is left in `first` tells the row."""
    first: Iterator[Any] = iter(args[0] if args else range(rows))
    try:
        match len(args):
            case 0:
                return [handler() for _ in first]
            case 1:
                return [handler(a) for a in first]
            case 2:
                return [handler(a, b) for a, b in zip(first, args[1], strict=True)]
            case _:
                return [handler(*row) for row in zip(first, *args[1:], strict=True)]
    except BaseException as error:
        raise blame(error, rows - sum(1 for _ in first) - 1) from None
