"""The GIL, progress, Ctrl-C, forks and the interpreter's exit."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from common import ENDLESS, FIFTEEN, PATIENCE, run_python

import loyd
from loyd import Progress, Puzzle, _jobs

PRELUDE = f"import loyd, os, threading\nboard, endless = {FIFTEEN}, {ENDLESS}\npuzzle = loyd.Puzzle(board)\n"
TASKS = Path("/proc/self/task")


class EnoughError(Exception):
    pass


def test_two_searches_and_python_code_run_at_once() -> None:
    meeting = threading.Barrier(3, timeout=PATIENCE)

    def meet(_: Progress) -> None:
        meeting.wait()
        raise EnoughError

    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(Puzzle(FIFTEEN).solve, progress=meet, **ENDLESS) for _ in range(2)]
        meeting.wait()
    assert [type(search.exception()) for search in searches] == [EnoughError] * 2


def test_progress_comes_on_the_callers_thread() -> None:
    reports: list[tuple[Progress, int]] = []

    def note(report: Progress) -> None:
        reports.append((report, threading.get_ident()))
        if len(reports) == 2:
            raise EnoughError

    with pytest.raises(EnoughError):
        Puzzle(FIFTEEN).solve(progress=note, **ENDLESS)
    (first, thread), (second, _) = reports
    assert (first.done < second.done, thread) == (True, threading.get_ident())


def test_the_last_report_is_not_lost() -> None:
    reports: list[Progress] = []
    loyd.distances([[[1, 2, 3], [4, 5, 6], [7, 0, 8]]] * 3, progress=reports.append)
    assert (reports[-1].done, reports[-1].total) == (3, 3)


def stop(_: object) -> float:
    raise EnoughError


def abandon_a_batch() -> None:
    next(loyd.solve_many(["1 2/0 3", *[FIFTEEN] * 9], threads=2, **ENDLESS))
    raise EnoughError


@pytest.mark.skipif(not TASKS.exists(), reason="it counts threads as Linux lists them")
@pytest.mark.parametrize(
    "search",
    [
        lambda: Puzzle(FIFTEEN).solve(progress=stop, **ENDLESS),
        lambda: Puzzle(FIFTEEN).solve(heuristic=stop),
        abandon_a_batch,
    ],
)
def test_work_that_is_left_stops(search: Callable[[], object]) -> None:
    _jobs._end_spare()
    before = set(TASKS.iterdir())
    # The traceback is kept, and with it every frame, as a notebook keeps it.
    with pytest.raises(EnoughError) as raised:
        search()
    deadline = time.monotonic() + PATIENCE
    while set(TASKS.iterdir()) - before:
        assert time.monotonic() < deadline, raised
        time.sleep(0.01)


@pytest.mark.parametrize(
    "search",
    [
        "puzzle.solve(progress=ready, **endless)",
        "puzzle.solve(heuristic=ready, algorithm='idastar')",
        "puzzle.analyze(progress=ready)",
        "list(loyd.solve_many([puzzle] * 99, progress=ready, **endless))",
    ],
)
def test_ctrl_c_raises_and_leaves_the_package_usable(search: str) -> None:
    code = f"""{PRELUDE}
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
said = []
def ready(_):
    if not said:
        said.append(print("ready", flush=True))
    return 0
try:
    {search}
except KeyboardInterrupt:
    print(loyd.Puzzle("1 2/0 3").solve().moves)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout is not None
            assert child.stdout.readline() == "ready\n"
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=PATIENCE)[0], child.returncode) == ("R\n", 0)
        finally:
            child.kill()


def test_the_interpreter_can_exit_during_searches() -> None:
    code = f"""{PRELUDE}
running = [threading.Event(), threading.Event()]
named = dict(endless, progress=lambda _: running[0].set())
own = dict(algorithm="idastar", heuristic=lambda _: running[1].set() or 0)
for options in (named, own):
    threading.Thread(target=puzzle.solve, kwargs=options, daemon=True).start()
batch = loyd.solve_many(["1 2/0 3", puzzle], **endless)
print(next(batch).moves, all(event.wait() for event in running))
"""
    assert run_python(code) == "R True\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_the_child_of_a_fork_can_solve_but_not_go_on_with_a_batch() -> None:
    code = f"""{PRELUDE}
import warnings
warnings.simplefilter("ignore", DeprecationWarning)
batch = loyd.solve_many(["1 2/0 3", puzzle], **endless)
next(batch)
if os.fork() == 0:
    try:
        next(batch)
    except loyd.Error as error:
        print(error.code, loyd.Puzzle("huarong-dao").solve().length, flush=True)
else:
    print(os.wait()[1])
"""
    assert run_python(code) == "unsupported 81\n0\n"
