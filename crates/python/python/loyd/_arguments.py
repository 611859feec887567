"""Keyword arguments as the JSON fields of a request, which the native module checks."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any, TypeAlias

from . import _grids
from ._errors import Error, wrong_type
from ._native import MAX_INPUT_BYTES

Time: TypeAlias = float | str | timedelta
Bytes: TypeAlias = int | str
Moves: TypeAlias = str | Iterable[str]
FilePath: TypeAlias = str | os.PathLike[str]


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    try:
        value.isascii() or value.encode()
    except UnicodeEncodeError:
        raise Error("not-text", f"{name} is not valid Unicode") from None
    return value


def iterator(name: str, wanted: str, value: Any) -> Iterator[Any]:
    if isinstance(value, str | bytes | Mapping):
        raise wrong_type(name, wanted, value)
    try:
        items: Iterator[Any] = iter(value)
    except (TypeError, NotImplementedError) as why:
        raise wrong_type(name, wanted, value) from why
    return items


def moves_text(moves: Moves) -> str:
    if isinstance(moves, str):
        return text("`moves`", moves)
    each, size = [], 0
    for move in iterator("`moves`", "a string or a list of strings", moves):
        each.append(text("a move", move))
        size += len(move) + 1
        # An iterator may have no end.
        if size > MAX_INPUT_BYTES:
            raise Error("too-large", "there are too many moves for a list", "give them as one string")
    return " ".join(each)


def read_file(path: os.PathLike[str]) -> bytes:
    """The start of a file: enough to read any puzzle, or to see that it is too large."""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_INPUT_BYTES + 1)
    except (OSError, ValueError) as why:
        raise Error("io", f"cannot read {os.fspath(path)!r}: {getattr(why, 'strerror', why)}") from why


def fields(**options: object) -> dict[str, object]:
    """The options that were given, each as a JSON scalar."""
    return {name: _scalar(name, value) for name, value in options.items() if value is not None}


def rule_fields(rules: Mapping[str, object]) -> dict[str, object]:
    """Keys of puzzle text. A goal may be a grid, and a key that takes several words may be a list."""
    if not rules:
        return {}
    return fields(
        **{name: _rule_text(name, value) if _grids.is_list(value) else value for name, value in rules.items()}
    )


def options_json(**options: object) -> str:
    return json.dumps(fields(**options))


def rules_json(rules: Mapping[str, object]) -> str:
    return json.dumps(rule_fields(rules))


def joined(value: object, separator: str) -> object:
    """A list in the syntax of its flag, such as `5x4` for `(5, 4)`. Anything else is left as it is."""
    return separator.join(map(str, _grids.grid(value))) if _grids.is_list(value) else value


def _rule_text(name: str, value: object) -> object:
    if name != "goal":
        return joined(value, "x" if name == "size" else " ")
    items = _grids.grid(value)
    if all(isinstance(item, int) or re.fullmatch(r"r\d+c\d+", str(item)) for item in items):
        return joined(items, " ")
    return "/".join(" ".join(map(str, row)) if isinstance(row, list) else str(row) for row in items)


def _scalar(name: str, value: Any) -> object:
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, str):
        return text(f"`{name}`", value)
    if not isinstance(value, int | float):
        raise wrong_type(f"`{name}`", "a string, a number or a boolean", value)
    # NaN fails this too.
    if not abs(value) < 2**64:
        raise Error("bad-value", f"`{name}` must be finite and below 2**64", "give None for the default")
    return value
