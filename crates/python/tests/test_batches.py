"""`solve_many` and `distances`."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
import pytest
from common import EASY, FIFTEEN, HARDEST_EIGHT

import loyd
from loyd import Puzzle


@pytest.mark.parametrize("threads", [1, 3])
def test_results_come_in_order_and_a_bad_puzzle_is_one(threads: int) -> None:
    sources: list[Any] = [HARDEST_EIGHT, "???", EASY, None, "fourteen-fifteen", "huarong-dao"] * 20
    results = list(loyd.solve_many(sources, threads=threads))
    assert [result.length for result in results] == [31, None, 4, None, None, 81] * 20
    assert [result.status for result in results[:5]] == ["solved", "error", "solved", "error", "unsolvable"]
    assert isinstance(results[3].error, loyd.Error)
    assert list(loyd.solve_many([])) == []


def test_an_option_that_does_not_suit_one_puzzle_spoils_only_that() -> None:
    maze, board = loyd.solve_many(["klondike", EASY], heuristic="manhattan")
    assert (maze.to_dict()["error"]["code"], board.length) == ("unsupported", 4)


def test_rules_hold_for_every_puzzle() -> None:
    results = loyd.solve_many(["huarong-dao", Puzzle("huarong-dao")], metric="steps")
    assert [result.length for result in results] == [116, 116]


@pytest.mark.parametrize("options", [{"algorithm": "magic"}, {"thread": 2}, {"threads": 0}, {"progress": 1}])
def test_bad_options_are_refused_at_once(options: dict[str, Any]) -> None:
    with pytest.raises(loyd.Error):
        loyd.solve_many([EASY], **options)


def test_it_is_lazy() -> None:
    numbers = itertools.count()
    results = loyd.solve_many((EASY for _ in numbers), threads=2)
    assert [result.length for result in itertools.islice(results, 3)] == [4, 4, 4]
    assert next(numbers) < 50


def test_a_generator_may_reuse_its_board_and_may_fail() -> None:
    def boards() -> Iterator[list[list[int]]]:
        board = [[1, 2], [3, 0]]
        yield board
        board[1].reverse()
        yield board
        raise KeyError("mine")

    results = loyd.solve_many(boards(), threads=4)
    assert [next(results).length, next(results).length] == [0, 1]
    with pytest.raises(KeyError, match="mine"):
        next(results)


@pytest.mark.parametrize("goal", [None, "snail", [[5, 4, 3], [2, 0, 1]]])
def test_distances_agree_with_solve(goal: object) -> None:
    boards = numpy.array(list(itertools.permutations(range(6)))).reshape(-1, 2, 3)
    expected = [-1 if result.length is None else result.length for result in loyd.solve_many(boards, goal=goal)]
    lengths = loyd.distances(boards, goal=goal)
    assert (lengths.dtype.name, lengths.tolist()) == ("int64", expected)
    assert expected.count(-1) == 360
    assert loyd.distances(boards.tolist(), goal=goal) == loyd.distances(list(boards), goal=goal) == expected
    assert loyd.distances(boards.astype(">f8")[::-7], goal=goal).tolist() == expected[::-7]


def test_no_boards_have_no_distances() -> None:
    assert loyd.distances([]) == loyd.distances(numpy.zeros((0, 3, 3))).tolist() == []


def test_a_limit_gives_no_unproved_distance() -> None:
    board = [[0, 24, 23, 22, 21], *numpy.arange(20, 0, -1).reshape(4, 5).tolist()]
    with pytest.raises(loyd.Error) as raised:
        loyd.distances([board], time_limit=0.01)
    assert raised.value.code == "limit"


def test_tables_are_cached_and_kept_between_calls(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LOYD_CACHE_DIR", str(tmp_path))
    assert loyd.distances([FIFTEEN]) == [57]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files
    for path in files:
        path.unlink()
    assert Puzzle(FIFTEEN).solve().length == 57
    assert not any(path.exists() for path in files)
