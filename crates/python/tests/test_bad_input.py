"""Whatever is given, the answer is a `loyd.Error` or a result."""

import inspect
import itertools
import math
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy
import pytest
from common import EASY

import loyd
from loyd import Puzzle

CIRCULAR: list[Any] = []
CIRCULAR.append(CIRCULAR)
ODD_VALUES: list[Any] = [
    *(object(), {}, {"a": 1}, {1}, b"\xff\0", bytearray(b"1"), Path("no/such/file"), Path("\0"), Path()),
    *("", "\0", "\ud800", "é" * 99, -1, 0, 10**5000, 2**64 - 1, 1.5, math.nan, math.inf, 1j, True),
    *([], [[]], [[1], 2], [[[1]]], [None], ["\ud800"], [[10**5000]], [object()], CIRCULAR, range(10**30)),
    *(numpy.array(1), numpy.zeros((0, 0)), numpy.zeros((2, 0, 2)), numpy.zeros((2, 2, 2, 2)), numpy.zeros((10**10, 0))),
    *(numpy.broadcast_to(0, (10**6,) * 3), numpy.full((1, 2, 2), math.nan), numpy.array([[b"a"]]), numpy.float16(2)),
    *(numpy.zeros((2, 2), "M8[s]"), numpy.zeros(2, "i,i"), memoryview(bytes(4)).cast("B", (2, 2)), numpy.ndarray),
]


@pytest.mark.filterwarnings("ignore:no puzzle of")
@pytest.mark.parametrize(
    ("call", "required"),
    [
        (lambda puzzles, **options: list(loyd.solve_many(puzzles, **options)), {"puzzles": [EASY]}),
        (lambda source, **rules: Puzzle(source, **rules), {"source": EASY, "goal": None, "size": None, "name": None}),
        (loyd.distances, {"boards": [EASY]}),
        (partial(loyd.generate, time_limit=0.01), {"style": "rook"}),
        (Puzzle(EASY).play, {"moves": "R"}),
        (Puzzle(EASY).split_moves, {"moves": "R"}),
        (Puzzle(EASY).to_text, {}),
        (Puzzle(EASY).solve, {}),
        (Puzzle(EASY).verify, {"moves": "R"}),
        (Puzzle(EASY).hint, {}),
        (Puzzle("1 2/0 3").analyze, {}),
        (Puzzle(EASY).render, {"path": "board.svg"}),
    ],
)
def test_no_argument_gives_another_exception(
    call: Callable[..., object], required: dict[str, Any], tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    parameters = inspect.signature(call).parameters.values()
    names = {each.name for each in parameters if each.kind != each.VAR_KEYWORD} | set(required)
    codes = set()
    for name, value in itertools.product(sorted(names), ODD_VALUES):
        # Some of these are batches with no end in sight, which is no mistake.
        if name == "puzzles" and isinstance(value, range | numpy.ndarray):
            continue
        # A function's own exception is passed on.
        if name in ("progress", "heuristic") and callable(value):
            continue
        try:
            call(**required | {name: value})
        except loyd.Error as error:
            codes.add(error.code)
    assert codes
    assert "internal" not in codes


def test_an_error_has_its_place_and_survives_pickling() -> None:
    with pytest.raises(ValueError, match=r"appears twice .*\(line 2, column 5\)") as raised:
        Puzzle("1 2 3\n4 5 5\n7 8 0")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), error.code, error.line, error.column) == (loyd.Error, "duplicate-tile", 2, 5)
    assert '`kind="jump"`' in error.help


def test_an_error_in_a_list_names_a_cell_and_no_line() -> None:
    with pytest.raises(loyd.Error) as raised:
        Puzzle([[1, 2, 3], [4, 5, 5], [7, 8, 0]])
    assert (raised.value.cell, raised.value.line, raised.value.column) == ("r2c3", None, None)


def test_a_string_is_never_a_path(tmp_path: Path) -> None:
    path = tmp_path / "board.txt"
    path.write_text("1 2/0 3")
    with pytest.raises(loyd.Error, match=r"give a pathlib\.Path"):
        Puzzle(str(path))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Puzzle("huarong-doa"), "did you mean huarong-dao"),
        (lambda: Puzzle(EASY, gaol="snail"), "unknown key"),
        (lambda: Puzzle([["x" * 10**6] * 100]), "more text than any board"),
        (lambda: Puzzle(EASY).solve(time_limit=-1), "time_limit: give a time above 0"),
        (lambda: Puzzle(EASY).solve(max=3), "`max` needs `all` or `routes`"),
        (lambda: Puzzle(EASY).play("U"), r"move 1 \(U\) is illegal"),
        (lambda: Puzzle(EASY).play(itertools.repeat("RL" * 10**5)), "too many moves"),
        (lambda: loyd.distances(EASY), "is not a list of rows"),
        (lambda: loyd.distances(numpy.array(EASY)), r"has the shape \(3, 3\)"),
        (lambda: loyd.distances([EASY, [[1, 2], [3, 0]]]), "index 1 is not 3x3"),
        (lambda: loyd.distances([[[1, 2], [3, 0]], [[1, 1], [3, 0]]]), "index 1, tile 1 appears twice"),
        (lambda: loyd.distances(numpy.array([EASY]) + 2**32), "too large"),
        (lambda: loyd.distances(numpy.array([EASY]) + 0.5), "not a fraction"),
        (lambda: loyd.distances([Puzzle(EASY, goal="snail")]), "use `solve_many`"),
        (lambda: loyd.solve_many("klondike"), "iterable of puzzles"),
    ],
)
def test_an_error_says_what_is_wrong(call: Callable[[], object], words: str) -> None:
    with pytest.raises(loyd.Error, match=words):
        call()
