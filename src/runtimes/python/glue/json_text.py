"""Python values as compact JSON text."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import cast

from .faults import unfit

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


def json_text(value: object, simplify: Callable[[object], object]) -> str:
    """`simplify` gives the plain form of a foreign value, or the value itself if it has none."""
    try:
        return _encode(value)
    except TypeError, ValueError:
        # The standard encoder cannot write a Decimal's digits, nor say which part it refuses.
        return _write(value, simplify, ())


def _write(value: object, simplify: Callable[[object], object], parents: tuple[int, ...]) -> str:
    if isinstance(value, (float, Decimal)):
        if not (value.is_finite() if isinstance(value, Decimal) else math.isfinite(value)):
            raise unfit(value, "JSON", "JSON has no such number")
        return str(value) if isinstance(value, Decimal) else _encode(value)
    if value is None or isinstance(value, (str, int)):
        return _encode(value)
    if id(value) in parents:
        raise unfit(value, "JSON", "it contains itself")
    inside = (*parents, id(value))

    def write(part: object) -> str:
        return _write(part, simplify, inside)

    def write_key(key: object) -> str:
        text = write(key)
        if text[0] in "[{":
            raise unfit(key, "JSON", "it cannot be a key")
        return text if text[0] == '"' else f'"{text}"'

    if isinstance(value, Mapping):
        members = cast("Mapping[object, object]", value).items()
        return "{" + ",".join(f"{write_key(key)}:{write(item)}" for key, item in members) + "}"
    if isinstance(value, (list, tuple, set, frozenset)):
        return "[" + ",".join(map(write, cast("Iterable[object]", value))) + "]"
    plain = simplify(value)
    if plain is value:
        raise unfit(value, "JSON", f"JSON cannot hold a {type(value).__name__}")
    return write(plain)
