"""Adds up the time that a timed request spends converting values, for `conversion-clock.ts`."""

from collections.abc import Callable
from time import perf_counter


class _ConversionClock:
    running = False
    seconds = 0.0

    def timed[**Args, Result](self, convert: Callable[Args, Result]) -> Callable[Args, Result]:
        """The function itself unless the clock runs, so ask again for each request."""
        if not self.running:
            return convert

        def timed_convert(*args: Args.args, **keywords: Args.kwargs) -> Result:
            started = perf_counter()
            try:
                return convert(*args, **keywords)
            finally:
                self.seconds += perf_counter() - started

        return timed_convert


clock = _ConversionClock()
