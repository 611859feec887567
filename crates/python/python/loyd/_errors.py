"""The exception for all bad input."""

import json
from typing import Any


class Error(ValueError):
    """Bad input, or work that ended with no answer to give.

    Attributes:
        code: A stable name for the cause, such as "duplicate-tile".
        message: The cause in words.
        help: A suggested fix, or None.
        line, column: The place in the text, counted from 1, or None.
        cell: The cell that is to blame, such as "r2c3", or None.
        cells: Every copy of a repeated tile, or every cell of a split piece; else None.
    """

    def __init__(
        self,
        code: str,
        message: str,
        help: str | None = None,
        line: int | None = None,
        column: int | None = None,
        cell: str | None = None,
        cells: list[str] | None = None,
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.help = help
        self.line = line
        self.column = column
        self.cell = cell
        self.cells = cells

    def __str__(self) -> str:
        place = ", ".join(f"{unit} {at}" for unit, at in [("line", self.line), ("column", self.column)] if at)
        place = place or (self.cell if self.cell and self.cell not in self.message else "")
        return self.message + (f" ({place})" if place else "") + (f"\nhelp: {self.help}" if self.help else "")

    def to_dict(self) -> dict[str, Any]:
        """The error as `--json` gives it."""
        names = ("code", "message", "help", "line", "column", "cell", "cells")
        fields = {name: getattr(self, name) for name in names}
        return {name: value for name, value in fields.items() if value is not None}


def from_json(text: str) -> Error:
    """The native module raises its errors through this."""
    return Error(**json.loads(text))


def wrong_type(name: str, wanted: str, value: object) -> Error:
    return Error("bad-value", f"{name} must be {wanted}, not {type(value).__name__}")
