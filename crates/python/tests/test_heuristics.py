"""A Python function as the heuristic."""

import math
import threading
from typing import Any

import numpy
import pytest
from common import EASY, HARDEST_EIGHT

import loyd
from loyd import Puzzle

MEDIUM = "4 1 3/7 0 6/8 5 2"


def manhattan(puzzle: Puzzle) -> int:
    goals = puzzle.goals()
    pairs = ((cells[0], goals[tile][0]) for tile, cells in puzzle.pieces().items())
    return sum(abs(here[0] - home[0]) + abs(here[1] - home[1]) for here, home in pairs)


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "greedy"])
def test_a_function_guides_the_search(algorithm: str) -> None:
    puzzle = Puzzle(MEDIUM)
    own, named = (puzzle.solve(algorithm=algorithm, heuristic=each) for each in (manhattan, "manhattan"))
    assert own.stats is not None
    assert named.stats is not None
    assert (own.length, own.stats.initial_estimate) == (named.length, named.stats.initial_estimate)
    assert own.stats.heuristic == "function"
    assert puzzle.verify(own.moves or "")


def test_a_function_is_not_trusted_for_a_proof() -> None:
    result = Puzzle(HARDEST_EIGHT).solve(heuristic=lambda position: 9 * manhattan(position))
    assert (result.lower_bound or 0) <= 31 < (result.length or 0)
    assert result.optimal is False
    with pytest.raises(loyd.Error, match="optimal"):
        Puzzle(EASY).solve(heuristic=manhattan, optimal=True)


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf, -5, numpy.float32(1.5), True])
@pytest.mark.parametrize("source", ["1 2 3/0 4 5", "schoenbrunn", "kind: blocks\ngoal: A r2c3\n\nAB./..."])
def test_any_number_still_gives_a_solution(source: str, value: Any) -> None:
    puzzle = Puzzle(source)
    assert puzzle.verify(puzzle.solve(heuristic=lambda _: value).moves or "")


@pytest.mark.parametrize("value", [None, "3", [1], 1j, 10**400])
def test_what_is_no_number_is_refused(value: Any) -> None:
    with pytest.raises(loyd.Error, match="the value of `heuristic`"):
        Puzzle(EASY).solve(heuristic=lambda _: value)


def test_it_runs_on_the_callers_thread_and_may_search_itself() -> None:
    threads = set()

    def exact(position: Puzzle) -> int:
        threads.add(threading.get_ident())
        return position.solve().length or 0

    results = list(loyd.solve_many([MEDIUM, EASY], heuristic=exact, algorithm="greedy", threads=2))
    assert [result.length for result in results] == [Puzzle(MEDIUM).solve().length, 4]
    assert threads == {threading.get_ident()}


def test_its_exception_ends_the_search() -> None:
    calls = []

    def fail(position: Puzzle) -> float:
        calls.append(position)
        return position.play("UUU").shape[0]

    with pytest.raises(loyd.Error, match="illegal"):
        Puzzle(EASY).solve(heuristic=fail)
    # It is not the puzzle's fault, so a batch does not make a result of it.
    with pytest.raises(loyd.Error, match="illegal"):
        next(loyd.solve_many([EASY], heuristic=fail))
    assert calls == [Puzzle(EASY)] * 2
