"""Sends what user code prints to the log, a line at a time."""

import builtins
import io
import sys
from collections.abc import Buffer, Callable
from typing import NoReturn

type Log = Callable[[str, str], bool]
"""Takes a level and a line, and gives whether more lines are wanted in this request."""

MAX_LINE = 5000
"""A little more than the log keeps, so that it can tell a line that was cut."""


class LogStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, log: Log, level: str) -> None:
        self._log = log
        self._level = level
        self._unfinished = ""
        self._wanted = True
        self.buffer = _ByteStream(self)

    def writable(self) -> bool:
        return True

    def write(self, text: str, /) -> int:
        if self._wanted:
            *lines, rest = (self._unfinished + text).split("\n")
            self._unfinished = rest[:MAX_LINE]
            self._wanted = all(self._log(self._level, line[:MAX_LINE]) for line in lines)
        return len(text)

    def reconfigure(self, **_options: object) -> None:
        """Scripts often ask for UTF-8 or line buffering, which this has."""

    def close(self) -> None:
        """Every function shares this stream, so none may close it."""

    def end_request(self) -> None:
        if self._unfinished:
            self.write("\n")
            self._unfinished = ""
        self._wanted = True


class _ByteStream(io.RawIOBase):
    def __init__(self, text: LogStream) -> None:
        self._text = text

    def writable(self) -> bool:
        return True

    def write(self, data: Buffer, /) -> int:
        self._text.write(str(data, "utf-8", "replace"))
        return memoryview(data).nbytes


def _no_input(_prompt: object = "") -> NoReturn:
    raise EOFError("input() has no keyboard to read here. Pass the value as an argument")


def redirect_streams(log: Log) -> list[LogStream]:
    streams = [LogStream(log, "info"), LogStream(log, "warning")]
    sys.__dict__.update(stdout=streams[0], __stdout__=streams[0], stderr=streams[1], __stderr__=streams[1])
    builtins.input = _no_input
    return streams
