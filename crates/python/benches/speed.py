"""Times the installed package beside its own `loyd` command, and beside `slidingpuzzle` if that is installed.

Each figure is the median CPU time of several rounds on one thread. The two sides take turns, and each turn begins
with no tables. The command's start-up, which is mostly Python's, is taken off its time.
"""

import argparse
import importlib
import importlib.util
import os
import statistics
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from unittest import mock

import numpy

import loyd

COMMAND = Path(sysconfig.get_path("scripts"), "loyd")


def cpu_seconds(work: Callable[[], object]) -> float:
    def now() -> float:
        children = getrusage(RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, LOYD_CACHE_DIR=cache):
        start = now()
        work()
        return now() - start


def command_seconds(lines: Sequence[str], *flags: str) -> float:
    def run(*arguments: str, text: str = "") -> None:
        done = subprocess.run([COMMAND, *arguments], input=text.encode(), stdout=subprocess.DEVNULL, check=False)
        # Status 1 only says that some puzzle is unsolvable.
        if done.returncode != 1:
            done.check_returncode()

    batch = partial(run, "solve", "--batch", "-", "--json", "--threads", "1", *flags, text="\n".join(lines))
    return cpu_seconds(batch) - cpu_seconds(partial(run, "--version"))


def compare(title: str, rounds: int, work: Callable[[], object], other: str, seconds: Callable[[], float]) -> None:
    pairs = [(cpu_seconds(work), seconds()) for _ in range(rounds)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(one / two for one, two in pairs)
    print(f"{title}: {ours:.3g} s; {other}: {theirs:.3g} s; ratio {ratio:.3g}", flush=True)


def read_or_generate(path: Path | None, style: str, count: int, size: int | None = None) -> list[str]:
    if path:
        return path.read_text(encoding="utf-8").strip().splitlines()
    return [puzzle.to_text("line") for puzzle in loyd.generate(style, count=count, size=size, seed=1)]


def klotski(path: Path | None, rounds: int) -> None:
    lines = read_or_generate(path, "klotski", 420)
    works: dict[str, Callable[[], object]] = {
        "a loop of solve": lambda: [loyd.Puzzle(line).solve(threads=1) for line in lines],
        "solve_many": lambda: list(loyd.solve_many(lines, threads=1)),
    }
    for name, work in works.items():
        compare(f"{len(lines)} Klotski layouts, {name}", rounds, work, "batch", partial(command_seconds, lines))


def eights(rounds: int) -> None:
    boards = numpy.random.default_rng(1).permuted(numpy.tile(numpy.arange(9), (100_000, 1)), axis=1).reshape(-1, 3, 3)
    seconds = statistics.median(cpu_seconds(partial(loyd.distances, boards, threads=1)) for _ in range(rounds))
    print(f"{len(boards):,} random 8-puzzles, distances: {seconds:.3g} s", flush=True)


def fifteens(path: Path | None, rounds: int) -> None:
    lines = read_or_generate(path, "tiles", 100, size=4)
    work = partial(loyd.distances, numpy.array([loyd.Puzzle(line).to_list() for line in lines]), threads=1)
    compare(f"{len(lines)} 15-puzzles, distances", rounds, work, "batch", partial(command_seconds, lines, "--optimal"))


def own_heuristic(rounds: int) -> None:
    calls = 0

    def nothing(_: loyd.Puzzle) -> float:
        nonlocal calls
        calls += 1
        return 0

    (puzzle,) = loyd.generate("tiles", size=3, seed=1, min_length=18, max_length=18)
    work = partial(puzzle.solve, heuristic=nothing)
    seconds = sum(cpu_seconds(work) for _ in range(rounds))
    print(f"asking a Python heuristic: {seconds / calls * 1e6:.3g} microseconds a call", flush=True)


def peer(title: str, puzzles: Sequence[loyd.Puzzle], rounds: int) -> None:
    slidingpuzzle = importlib.import_module("slidingpuzzle")
    boards = [puzzle.to_numpy() for puzzle in puzzles]
    shortest = [puzzle.solve(heuristic="linear-conflict").length for puzzle in puzzles]

    def theirs() -> None:
        if [len(slidingpuzzle.search(board).solution) for board in boards] != shortest:
            print("slidingpuzzle's lengths are not the shortest")

    def ours(heuristic: str | None = None) -> None:
        for board in boards:
            loyd.Puzzle(board).solve(threads=1, heuristic=heuristic)

    seconds = cpu_seconds(theirs)
    compare(f"{title}, default", rounds, ours, "slidingpuzzle", lambda: seconds)
    like_theirs = partial(ours, heuristic="linear-conflict")
    compare(f"{title}, A* on linear conflicts", rounds, like_theirs, "slidingpuzzle", lambda: seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--klotski", type=Path, help="a file of one layout a line (default: 420 are generated)")
    parser.add_argument("--fifteen", type=Path, help="a file of one 15-puzzle a line (default: 100 are generated)")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    klotski(arguments.klotski, arguments.rounds)
    eights(arguments.rounds)
    fifteens(arguments.fifteen, arguments.rounds)
    own_heuristic(arguments.rounds)
    if importlib.util.find_spec("slidingpuzzle"):
        small = loyd.generate("tiles", size=3, count=50, seed=1)
        large = loyd.generate("tiles", size=4, count=10, seed=1, min_length=30, max_length=34)
        peer("50 random 8-puzzles", small, arguments.rounds)
        peer("10 15-puzzles of 30 to 34 moves", large, arguments.rounds)


if __name__ == "__main__":
    main()
