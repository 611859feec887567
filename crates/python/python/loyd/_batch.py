"""Solving many puzzles on all cores."""

import operator
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping

from . import _arguments, _jobs, _native, _result
from ._arguments import Bytes, Time
from ._errors import Error
from ._jobs import OnProgress
from ._puzzle import Heuristic, Puzzle, Source, make_solver
from ._result import Result

# Enough that one hard puzzle seldom leaves the other threads idle.
QUEUED_PER_THREAD = 16


def solve_many(
    puzzles: Iterable[Source],
    *,
    algorithm: str | None = None,
    heuristic: Heuristic | None = None,
    weight: float | None = None,
    optimal: bool = False,
    all: bool = False,
    routes: bool = False,
    max: int | None = None,
    notation: str | None = None,
    threads: int | None = None,
    time_limit: Time | None = None,
    memory_limit: Bytes | None = None,
    progress: OnProgress | None = None,
    **rules: object,
) -> Generator[Result, None, None]:
    """Solves each puzzle, and yields the results in order. A bad puzzle gets the status "error".

    It reads only a little ahead, so `puzzles` may have no end. Closing or dropping the generator stops the work.

    Args:
        puzzles: Anything that `Puzzle` takes, for each puzzle.
        threads: The threads for all the puzzles together. The other limits are for each one.
        progress: Follows the search of the puzzle whose result is next.
        **rules: Keys of puzzle text, for every puzzle. The other keywords are those of `Puzzle.solve`.
    """
    sources = _arguments.iterator("`puzzles`", "a list or another iterable of puzzles", puzzles)
    _jobs.check_callback(progress)
    _native.check_keys(list(_arguments.rule_fields(rules)))
    solver, estimate = make_solver(
        heuristic,
        algorithm=algorithm,
        weight=weight,
        optimal=optimal,
        all=all,
        routes=routes,
        max=max,
        notation=notation,
        threads=threads,
        time_limit=time_limit,
        memory_limit=memory_limit,
    )
    return _results(sources, rules, solver, progress, estimate)


def _results(
    sources: Iterator[Source],
    rules: Mapping[str, object],
    solver: _native.Solver,
    progress: OnProgress | None,
    estimate: _jobs.Estimate | None,
) -> Generator[Result, None, None]:
    # Only this thread can answer for a heuristic, so a search that began early would spend its time limit waiting.
    most_started = 1 if estimate else solver.threads() * QUEUED_PER_THREAD
    queue = _Lookahead(sources, rules, solver.threads())
    count = min(solver.threads(), most_started, queue.known())
    workers = _native.Workers(count)
    started: deque[tuple[Puzzle, _native.Job[_result.Ending]] | Result] = deque()
    try:
        while started or queue.known():
            while len(started) < most_started and queue.known():
                puzzle = queue.pop()
                if isinstance(puzzle, Error):
                    started.append(_result.refused(None, puzzle))
                else:
                    job = solver.job(puzzle._position, count, queue.known())
                    started.append((puzzle, job))
                    workers.start(job, queue.known())
            first = started[0]
            if not isinstance(first, Result):
                first = _result.ended(first[0], _jobs.wait(first[1], workers, progress, estimate))
            started.popleft()
            yield first
        workers.join()
    finally:
        for entry in started:
            if not isinstance(entry, Result):
                entry[1].cancel()
        workers.close()
    queue.raise_failure()


class _Lookahead:
    """Reads a few puzzles early, since the number still to come decides on threads and on the tables worth building."""

    def __init__(self, sources: Iterator[Source], rules: Mapping[str, object], depth: int) -> None:
        self._sources, self._rules = sources, rules
        self._ready: deque[Puzzle | Error] = deque()
        self._failure: Exception | None = None
        for _ in range(depth):
            self._read()

    def known(self) -> int:
        """How many puzzles are known to be left. It is 0 only at the end."""
        return len(self._ready) + self._hint() if self._ready else 0

    def pop(self) -> Puzzle | Error:
        self._read()
        return self._ready.popleft()

    def raise_failure(self) -> None:
        """An iterator that failed ends the puzzles, so that the results before it are not lost."""
        if self._failure:
            raise self._failure

    def _read(self) -> None:
        try:
            source = next(self._sources)
        except Exception as failure:
            self._sources = iter(())
            if not isinstance(failure, StopIteration):
                self._failure = failure
            return
        # It is read at once, because a generator may yield one list again and again, changed each time.
        try:
            self._ready.append(Puzzle(source, **self._rules))
        except Error as error:
            self._ready.append(error)

    def _hint(self) -> int:
        try:
            return min(operator.length_hint(self._sources), sys.maxsize // 2)
        except OverflowError:
            return sys.maxsize // 2
