"""A position with its rules, and all that can be asked of it."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, final

from . import _arguments, _jobs, _native, _reading, _result
from ._answers import Analysis, Hint, Review, Verdict
from ._arguments import Bytes, FilePath, Moves, Time, options_json
from ._errors import Error, from_json, wrong_type
from ._jobs import OnProgress
from ._record import shorten
from ._result import Result

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Array(Protocol):
    def __array__(self) -> Any: ...


Source: TypeAlias = "Puzzle | str | bytes | os.PathLike[str] | Sequence[Any] | Array"
Heuristic: TypeAlias = str | Callable[["Puzzle"], float]
Places: TypeAlias = dict[int | str, list[tuple[int, int]]]
Labels: TypeAlias = tuple[tuple[str, int, int], ...]
State: TypeAlias = tuple[str, str, Labels]

MAX_CELLS_IN_REPR = 64


@final
class Puzzle:
    """A position with its rules and goal: sliding tiles, sliding blocks, a number jump maze or an arrow maze.

    It cannot be changed, and can be hashed, compared and pickled. `str` gives its canonical text.

    Args:
        source: Puzzle text, a catalogue name, a `Path`, a file's bytes, nested lists, an array or another puzzle.
        **rules: Keys of puzzle text, such as `metric="steps"` or `goal="snail"`. They win over the source's own.

    Every search takes these keywords:
        threads: The threads to use. The default is all cores.
        time_limit: Seconds, a `timedelta`, or text such as "5m".
        memory_limit: Bytes, or text such as "4G". The default is half of what is available.
        progress: A function that is given a `Progress` now and then. If it raises, the search stops.
    """

    _position: _native.Position

    def __init__(self, source: Source, /, **rules: object) -> None:
        if isinstance(source, Puzzle):
            position = _reading.reread(source._position, rules)
        else:
            position = _reading.read(source, rules)
        vars(self).setdefault("_position", position)

    @staticmethod
    def _of(position: _native.Position) -> Puzzle:
        puzzle = object.__new__(Puzzle)
        vars(puzzle)["_position"] = position
        return puzzle

    @property
    def kind(self) -> str:
        """The family: "jump", "blocks", "tiles" or "arrows"."""
        return self._position.kind()

    @property
    def name(self) -> str | None:
        """The name that the puzzle text gave."""
        return self._position.name()

    @property
    def shape(self) -> tuple[int, int]:
        """The board's rows and columns."""
        return self._position.shape()

    @property
    def rules(self) -> list[str]:
        """The rules in force, one sentence each."""
        return self._position.rules()

    @property
    def assumed(self) -> dict[str, str]:
        """The keys that the source left open, with the values that were guessed."""
        return dict(self._position.assumed())

    def is_solved(self) -> bool:
        """Whether the position meets the goal."""
        return self._position.is_solved()

    def legal_moves(self) -> list[str]:
        """One move for each position that a move can reach."""
        return self._position.legal_moves()

    def play(self, moves: Moves, *, notation: str | None = None) -> Puzzle:
        """The puzzle that is left after `moves`, a string or a list, in a `notation` as for `solve`.

        An illegal move raises `Error`.
        """
        name = None if notation is None else _arguments.text("`notation`", notation)
        return Puzzle._of(self._position.after(_arguments.moves_text(moves), name))

    def split_moves(self, moves: str) -> list[str]:
        """The moves of a string one by one, each as `play` reads it. They are not checked."""
        return self._position.split_moves(_arguments.text("`moves`", moves))

    def pieces(self) -> Places:
        """The cells of each tile, of each block, or of a maze's "player", as (row, column) from 0.

        Tiles that are alike share one entry.
        """
        return _by_name(self._position.pieces())

    def goals(self) -> Places:
        """The cells that each of `pieces` must cover, if the goal names it. A maze's player may reach any one."""
        return _by_name(self._position.targets())

    def to_list(self) -> list[list[int | str]]:
        """The board's rows, with each cell as puzzle text has it and 0 for a blank. The goal and rules are left out."""
        return self._position.rows()

    def to_numpy(self) -> NDArray[Any]:
        """`to_list` as an array: of integers if every cell is a number, else of strings."""
        import numpy

        return numpy.array(self.to_list())

    def to_text(self, form: str = "canonical") -> str:
        """The puzzle in a `form` that reads back: "canonical", "line", "json", "code" or "rush-hour"."""
        return self._position.write_as(_arguments.text("`form`", form))

    def solve(
        self,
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
    ) -> Result:
        """Finds a shortest solution, or proves that there is none. A limit gives the status "limit".

        Args:
            algorithm: Such as "bfs", "dfs", "astar", "idastar", "greedy" or "beam". The default suits the puzzle.
            heuristic: What guides "astar" (which it implies), "idastar" or "greedy". For tiles: "none", "misplaced",
                "manhattan", "linear-conflict" or "pdb"; else "none" or "default". Or a function from a `Puzzle` to
                a number, which is not trusted for a proof.
            weight: Multiplies the heuristic. With a named one, the solution is at most this many times the shortest.
            optimal: Accept only a solution that is proved shortest.
            all: List every shortest solution, in `solutions`.
            routes: List every route through a maze.
            max: List at most this many. The default is 1000.
            notation: What a move of a tiles board names: "blank" (the default), "tile" or "numbers". "counts" and
                "tile-counts" write `RRDDD` as `R2D3`.
        """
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
        ending = _jobs.run(solver.job(self._position, 1, 0), progress, estimate)
        if isinstance(ending, str):
            raise from_json(ending)
        return _result.ended(self, ending)

    def verify(
        self,
        moves: Moves,
        *,
        optimal: bool = False,
        notation: str | None = None,
        threads: int | None = None,
        time_limit: Time | None = None,
        memory_limit: Bytes | None = None,
        progress: OnProgress | None = None,
    ) -> Verdict:
        """Checks that `moves` solve the puzzle and, with `optimal`, that no solution is shorter."""
        options = options_json(
            optimal=optimal, notation=notation, threads=threads, time_limit=time_limit, memory_limit=memory_limit
        )
        job = _native.verify(self._position, _arguments.moves_text(moves), options)
        return Verdict(json.loads(_jobs.run(job, progress)))

    def hint(
        self,
        after: Moves = "",
        *,
        all: bool = False,
        notation: str | None = None,
        threads: int | None = None,
        time_limit: Time | None = None,
        memory_limit: Bytes | None = None,
        progress: OnProgress | None = None,
    ) -> Hint:
        """Gives the moves left and a best next move.

        Args:
            after: Moves played so far. The hint is for the position after them, and says where they went wrong.
            all: Prove `best_moves` even where that takes much longer than the hint.
        """
        options = options_json(
            all=all, notation=notation, threads=threads, time_limit=time_limit, memory_limit=memory_limit
        )
        job = _native.hint(self._position, _arguments.moves_text(after), options)
        return Hint(json.loads(_jobs.run(job, progress)))

    def review(
        self,
        moves: Moves,
        *,
        notation: str | None = None,
        threads: int | None = None,
        time_limit: Time | None = None,
        memory_limit: Bytes | None = None,
        progress: OnProgress | None = None,
    ) -> Review:
        """Finds each of `moves` that lost ground. On a board too large to prove, it finds shortcuts instead."""
        options = options_json(notation=notation, threads=threads, time_limit=time_limit, memory_limit=memory_limit)
        job = _native.review(self._position, _arguments.moves_text(moves), options)
        return Review(json.loads(_jobs.run(job, progress)))

    def analyze(
        self,
        *,
        repair: bool = False,
        notation: str | None = None,
        threads: int | None = None,
        time_limit: Time | None = None,
        memory_limit: Bytes | None = None,
        progress: OnProgress | None = None,
    ) -> Analysis:
        """Explores every state that can be reached. `repair` lists the changes that remove a maze's longer routes."""
        options = options_json(
            repair=repair, notation=notation, threads=threads, time_limit=time_limit, memory_limit=memory_limit
        )
        answer, hardest = _jobs.run(_native.analyze(self._position, options), progress)
        return Analysis(json.loads(answer), _hardest_puzzle=Puzzle._of(hardest) if hardest else None)

    def render(
        self,
        path: FilePath,
        *,
        solution: bool = False,
        moves: Moves | None = None,
        notation: str | None = None,
        range: str | tuple[int, int] | None = None,
        crop: str | None = None,
        cell_size: int | None = None,
        paper: str | None = None,
        threads: int | None = None,
        time_limit: Time | None = None,
        memory_limit: Bytes | None = None,
        progress: OnProgress | None = None,
    ) -> None:
        """Draws the puzzle into a file, whose ending picks the format: svg, png, gif or pdf.

        Args:
            solution: Solve it and show the moves. If no solution is found, it raises `Error`.
            moves, notation: Show these moves instead.
            range: Show only these moves, counted from 1, such as `(1, 40)`.
            crop: Show only the cells between two corners, such as "r1c1-r20c20".
            cell_size: The side of a cell, in pixels.
            paper: For PDF, "a4", "a5", "letter", or a size such as "6x9in".
        """
        options = options_json(
            solution=solution,
            moves=None if moves is None else _arguments.moves_text(moves),
            notation=notation,
            range=_arguments.joined(range, "-"),
            crop=crop,
            cell_size=cell_size,
            paper=paper,
            threads=threads,
            time_limit=time_limit,
            memory_limit=memory_limit,
        )
        if not isinstance(path, str | os.PathLike):
            raise wrong_type("`path`", "a string or a Path", path)
        _jobs.run(_native.render(self._position, _arguments.text("`path`", os.fspath(path)), options), progress)

    @cached_property
    def _key(self) -> tuple[str, Labels]:
        # Canonical text has one character for a label, but moves use the whole of it.
        return self._position.text(), tuple(sorted(self._position.labels()))

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        return self._key[0]

    def __repr__(self) -> str:
        rows, columns = self.shape
        name = f" {shorten(self.name)}" if self.name else ""
        if rows * columns > MAX_CELLS_IN_REPR:
            return f"<Puzzle{name} {self.kind} {rows}x{columns}>"
        board = [[str(cell) for cell in row] for row in self.to_list()]
        is_packed = self.kind == "blocks" and all(len(cell) == 1 for row in board for cell in row)
        return f"<Puzzle{name} {self.kind} {'/'.join(('' if is_packed else ' ').join(row) for row in board)}>"

    def __getstate__(self) -> State:
        # The text of a sum maze has the same solutions, but does not bar the cells visited.
        return *self._position.history(), self._key[1]

    def __setstate__(self, state: State) -> None:
        text, moves, labels = state
        vars(self).setdefault("_position", _reading.read(text, {}).with_labels(list(labels)).after(moves))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise Error("unsupported", "a puzzle has no array to share")
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def _repr_svg_(self) -> str:
        return _jobs.run(_native.preview(self._position, "", 0, "", False)).decode()

    # Hidden from type checkers, which would otherwise accept any assignment.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            raise AttributeError("a Puzzle cannot be changed")

        def __delattr__(self, name: str) -> None:
            raise AttributeError("a Puzzle cannot be changed")


def _by_name(entries: list[tuple[int | str, list[tuple[int, int]]]]) -> Places:
    places: Places = {}
    for name, cells in entries:
        places.setdefault(name, []).extend(cells)
    return {name: sorted(cells) for name, cells in places.items()}


def catalogue() -> dict[str, str]:
    """The name of each built-in puzzle, with what it is."""
    return dict(_native.catalogue())


def make_solver(heuristic: Heuristic | None, **options: object) -> tuple[_native.Solver, _jobs.Estimate | None]:
    """The checked options of `solve` and, if the heuristic is a function, what answers the search's questions."""
    if not callable(heuristic):
        return _native.Solver(options_json(heuristic=heuristic, **options), False), None

    def estimate(position: _native.Position) -> float:
        value = heuristic(Puzzle._of(position))
        try:
            # Unlike `float`, this takes no string.
            return math.ldexp(value, 0)
        except (TypeError, OverflowError):
            raise wrong_type("the value of `heuristic`", "a number that fits a float", value) from None

    return _native.Solver(options_json(**options), True), estimate
