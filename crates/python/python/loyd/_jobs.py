"""Waiting for native work, on the caller's thread, where Ctrl-C and callbacks are handled."""

import os
import time
import warnings
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from . import _native
from ._errors import wrong_type

T = TypeVar("T")

POLL_MILLISECONDS = 50
REPORT_SECONDS = 0.1


class Progress(NamedTuple):
    """What a `progress` callback is given, at most ten times a second.

    Attributes:
        task: What is being done, in words.
        done: The units of work done; for a search, states.
        total: The units in all, if that is known.
        depth: The depth that a search has reached, if it has one.
        best: The length of the shortest solution found so far, if it is known.
        lower_bound: A length that every solution needs, if it is known.
        forecast: A rough guess at the seconds that the proof will still take, if there is one.
    """

    task: str
    done: int
    total: int | None
    depth: int | None
    best: int | None
    lower_bound: int | None
    forecast: float | None


OnProgress: TypeAlias = Callable[[Progress], object]
Estimate: TypeAlias = Callable[[_native.Position], float]


def check_callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise wrong_type("`progress`", "a function", progress)


# The thread of the last job. A new one, with cold caches, would cost more than solving a Klotski does.
_spare: deque[_native.Workers] = deque(maxlen=1)


def _take_spare() -> _native.Workers | None:
    try:
        return _spare.pop()
    except IndexError:
        return None


def _end_spare() -> None:
    if workers := _take_spare():
        workers.join()


if hasattr(os, "register_at_fork"):
    # Python warns about a fork while other threads exist, and the child would have none to reuse.
    os.register_at_fork(before=_end_spare, after_in_child=_spare.clear)


def run(job: "_native.Job[T]", progress: OnProgress | None = None, estimate: Estimate | None = None) -> T:
    """Does `job` on a thread of its own."""
    check_callback(progress)
    workers = _take_spare() or _native.Workers(1)
    try:
        workers.start(job, 0)
        made = wait(job, workers, progress, estimate)
    except BaseException:
        # A traceback may keep these alive for long.
        job.cancel()
        workers.close()
        raise
    _spare.append(workers)
    return made


def wait(
    job: "_native.Job[T]", workers: _native.Workers, progress: OnProgress | None, estimate: Estimate | None = None
) -> T:
    """What a job that has been started makes. If this raises, the caller must cancel the job."""
    reported, due = None, time.monotonic() + REPORT_SECONDS
    while True:
        event: tuple[str, Any] = job.wait(POLL_MILLISECONDS) or ("quiet", None)
        kind, value = event
        if kind == "quiet":
            workers.check_process()
        elif kind == "warning":
            warnings.warn(value, RuntimeWarning, stacklevel=4)
        elif kind == "question" and estimate:
            job.answer(estimate(value))
        if progress is not None and (kind == "done" or time.monotonic() >= due):
            if (report := job.progress()) and report != reported:
                progress(Progress(*report))
                reported = report
            due = time.monotonic() + REPORT_SECONDS
        if kind == "done":
            made: T = value
            return made
