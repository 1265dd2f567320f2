"""How a failure is described on its way out of the glue."""

import reprlib
from typing import Literal

type Stage = Literal["argument", "code", "result"]

_brief = reprlib.Repr(maxlevel=3, maxstring=100, maxlong=100, maxother=120)


class Fault(Exception):
    """A failure that the glue found, and has words for."""

    def __init__(self, stage: Stage, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.stage: Stage = stage
        self.message = message
        self.row = row


class Raised(Exception):
    """Carries what user code raised, with the row that it was given."""

    def __init__(self, error: BaseException, row: int | None) -> None:
        super().__init__()
        self.error = error
        self.row = row


def blame(error: BaseException, row: int | None) -> Exception:
    """Gives a failure its row."""
    if not isinstance(error, Fault):
        return Raised(error, row)
    error.row = row
    return error


def show(value: object) -> str:
    """Any value as short text, for a message."""
    return _brief.repr(value)[:120]


def unfit(value: object, label: str, reason: str) -> Fault:
    return Fault("result", f"{show(value)} does not fit {label}: {reason}")
