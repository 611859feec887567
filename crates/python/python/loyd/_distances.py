"""Exact distances for many tile boards at once."""

from __future__ import annotations

import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from . import _grids, _jobs, _native
from ._arguments import Bytes, Time, options_json, rules_json
from ._errors import Error, wrong_type
from ._jobs import OnProgress
from ._puzzle import Array, Puzzle

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

# They take 1 GiB, of which two copies are held.
MAX_CELLS = 1 << 28
SHAPE_HELP = "give n boards of one size, in the shape (n, rows, columns)"


@overload
def distances(
    boards: Array,
    *,
    goal: object = None,
    threads: int | None = None,
    time_limit: Time | None = None,
    memory_limit: Bytes | None = None,
    progress: OnProgress | None = None,
) -> NDArray[numpy.int64]: ...
@overload
def distances(
    boards: Sequence[Any],
    *,
    goal: object = None,
    threads: int | None = None,
    time_limit: Time | None = None,
    memory_limit: Bytes | None = None,
    progress: OnProgress | None = None,
) -> list[int]: ...
def distances(
    boards: Array | Sequence[Any],
    *,
    goal: object = None,
    threads: int | None = None,
    time_limit: Time | None = None,
    memory_limit: Bytes | None = None,
    progress: OnProgress | None = None,
) -> NDArray[numpy.int64] | list[int]:
    """The length of a shortest solution of each tile board, or -1 if it has none.

    Every length is proved, so a limit raises `Error`. The limits are for all the boards together.

    Args:
        boards: An (n, rows, columns) array, which gives an array, or nested lists, which give a list.
        goal: "standard" (the default), "blank-first", "snail", or a board.
    """
    if not _grids.is_list(boards):
        raise wrong_type("`boards`", "an array or a list of boards", boards)
    rules = rules_json({"goal": goal})
    limits = options_json(threads=threads, time_limit=time_limit, memory_limit=memory_limit)
    cells, shape = _pack_array(boards) if _grids.is_array(boards) else _pack_lists(boards)
    lengths = _jobs.run(_native.distances(cells, shape, rules, limits), progress) if shape else b""
    if not _grids.is_array(boards):
        return array.array("q", lengths).tolist()
    import numpy

    return numpy.frombuffer(lengths, numpy.int64).copy()


def _pack_array(boards: object) -> tuple[bytes, tuple[int, int] | None]:
    cells = _grids.as_array(boards)
    if cells.ndim != 3:
        raise Error("bad-value", f"`boards` has the shape {cells.shape}", SHAPE_HELP)
    if cells.dtype.kind not in "iuf":
        raise Error("bad-cell", f"a cell must be a whole number, not {cells.dtype}")
    _check_size(cells.size)
    if len(cells) and not cells.size:
        raise Error("empty", "the boards have no cells")
    # Narrowing would turn any other number into some tile. NaN fails this too.
    if cells.size and not (float(cells.min()) > -(2**31) and float(cells.max()) < 2**31):
        raise Error("bad-cell", "a cell is too large, or is not a number")
    narrow = cells.astype("=i4")
    if cells.dtype.kind == "f" and (narrow != cells).any():
        raise Error("bad-cell", "a cell must be a whole number, not a fraction")
    return narrow.tobytes(), cells.shape[1:]


def _pack_lists(boards: Any) -> tuple[bytes, tuple[int, int] | None]:
    cells, shape = array.array("i"), None
    for index, board in enumerate(_grids.as_list(boards, MAX_CELLS // 4)):
        if isinstance(board, Puzzle):
            # Its goal would be passed over in silence.
            raise Error("bad-value", "`boards` holds a Puzzle", "use `solve_many`, or give its `to_list()`")
        rows = _rows(board) if _grids.is_list(board) else []
        if not rows or not rows[0]:
            raise Error("bad-value", f"the board at index {index} is not a list of rows", SHAPE_HELP)
        if shape is None:
            shape = (len(rows), len(rows[0]))
            _check_size(len(boards) * shape[0] * shape[1])
        if len(rows) != shape[0] or any(len(row) != shape[1] for row in rows):
            raise Error("ragged-row", f"the board at index {index} is not {shape[0]}x{shape[1]}", SHAPE_HELP)
        for row in rows:
            try:
                cells.fromlist(row)
            except (TypeError, OverflowError):
                cells.extend(_number(cell, index) for cell in row)
    return cells.tobytes(), shape


def _rows(board: Any) -> list[Any]:
    """The rows as lists, or none if the board is flat."""
    rows = _grids.as_list(board)
    if all(type(row) is list for row in rows):
        return rows
    plain = _grids.grid(rows)
    return plain if all(isinstance(row, list) for row in plain) else []


def _number(value: object, index: int) -> int:
    cell = _grids.cell(value)
    if not isinstance(cell, int):
        raise wrong_type(f"a cell of the board at index {index}", "a number", cell)
    return cell


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Error("too-large", f"the boards have more than {MAX_CELLS:,} cells in all", "give them in parts")
