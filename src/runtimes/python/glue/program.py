"""A program and its types, as `describe-program.ts` writes them."""

from typing import Literal, TypedDict


class SqlType(TypedDict):
    kind: str
    label: str
    layout: Literal["number", "int64", "bytes", "list", "struct"]
    format: Literal["q", "d", "i", "I"]
    """How `struct` names the column's numbers, if it has them."""
    children: list[SqlType]
    """The types of the column's children. A map has one, a struct of key and value."""
    names: list[str]
    """The fields of a struct."""
    bounds: list[str]
    """The least and the greatest value of an integer type."""


class Program(TypedDict):
    kind: Literal["scalar", "table", "aggregate", "script"]
    handler: str
    parameters: list[SqlType]
    reply: SqlType
    state: SqlType | None
    """A struct of the fields that survive a merge, if not all do."""
    max_rows: int
    """The most that a table function may give for one batch."""
    text: str | None
    path: str | None
    """The file that holds the code, if there is no `text`."""
