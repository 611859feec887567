"""Lists and arrays as plain lists of cells. NumPy is imported only if an array is given."""

import math
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

from ._errors import Error, wrong_type
from ._native import MAX_INPUT_BYTES

Cell: TypeAlias = int | str | None

# Twice the largest board. Lists can share their rows, so a small object may stand for any number of cells.
MAX_CELLS = 1 << 23


def is_array(value: object) -> bool:
    return hasattr(value, "__array__") and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) != 0


def is_list(value: object) -> bool:
    return is_array(value) or (isinstance(value, Sequence) and not isinstance(value, str | bytes))


def as_array(value: object) -> Any:
    import numpy

    try:
        return numpy.asarray(value)
    except (TypeError, ValueError, RuntimeError) as why:
        raise Error("bad-value", f"cannot read the array: {why}") from why


def as_list(value: Any, most: int = MAX_CELLS) -> list[Any]:
    """The items of something that `is_list`."""
    array = as_array(value) if is_array(value) else None
    try:
        size = len(value) if array is None else math.prod(max(side, 1) for side in array.shape)
    except OverflowError:
        size = most + 1
    if size > most:
        raise Error("too-large", "the list or array has more cells than any board")
    try:
        return list(value if array is None else array.tolist())
    except (TypeError, NotImplementedError) as why:
        raise wrong_type("a board", "a list or an array of cells", value) from why


def cell(value: Any) -> Cell:
    if value is None or isinstance(value, str):
        return value
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        value = value.item()
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        found = repr(value) if isinstance(value, float) else type(value).__name__
        raise Error("bad-cell", f"a cell must be a whole number or a string, not {found}") from None
    if number.bit_length() > 31:
        raise Error("bad-cell", "a number is too large for a cell")
    return number


def grid(value: object) -> list[Cell | list[Cell]]:
    """The rows of something that `is_list`, or its cells if it is flat."""
    items: list[Cell | list[Cell]] = []
    cells = letters = 0
    for item in as_list(value):
        is_row = is_list(item)
        row = [cell(each) for each in as_list(item, MAX_CELLS - cells)] if is_row else [cell(item)]
        cells += len(row)
        letters += sum(len(each) for each in row if isinstance(each, str))
        if letters > MAX_INPUT_BYTES:
            raise Error("too-large", "the list has more text than any board")
        items.append(row if is_row else row[0])
    return items
