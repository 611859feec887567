"""New puzzles."""

import json
import os
from collections.abc import Collection, Sequence

from . import _arguments, _jobs, _native
from ._arguments import Bytes, Time
from ._errors import Error, wrong_type
from ._jobs import OnProgress
from ._puzzle import Puzzle


class ShortfallError(Error):
    """`generate` stopped before it had made all that was asked for. `puzzles` holds those that it did make."""

    puzzles: list[Puzzle]


def _batch_text(puzzles: object) -> str:
    if not isinstance(puzzles, list | tuple | set | frozenset):
        raise wrong_type("`exclude`", "a list of puzzles", puzzles)
    return "\n".join(json.dumps({"puzzle": str(Puzzle(puzzle))}) for puzzle in puzzles)


def generate(
    style: str,
    *,
    count: int = 1,
    seed: int | None = None,
    size: int | str | tuple[int, int] | None = None,
    difficulty: str | Sequence[str] | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    longest: bool = False,
    unique: bool = False,
    single_route: bool = False,
    mask: str | os.PathLike[str] | None = None,
    walls: int | None = None,
    pieces: str | None = None,
    like: Puzzle | str | None = None,
    exclude: Collection[Puzzle] = (),
    allow_similar: bool = False,
    threads: int | None = None,
    time_limit: Time | None = None,
    memory_limit: Bytes | None = None,
    progress: OnProgress | None = None,
    **rules: object,
) -> list[Puzzle]:
    """Makes different puzzles, each checked by the solver. If a limit comes first, it raises `ShortfallError`.

    Args:
        style: The sort of puzzle, such as "tiles", "klotski", "rush-hour" or "rook".
        count: How many to make. The limits are for all of them together.
        seed: The source of every random choice. The default is a new one.
        size: (rows, columns), or one number for a square.
        difficulty: "easy", "medium" or "hard", or a list of those, which share the count in order.
        min_length, max_length: The fewest and the most moves that the shortest solution may have. With both, and no
            difficulty, the lengths rise evenly.
        longest: Give the longest puzzle found within the time limit, or else within a fixed effort.
        unique: Require exactly one shortest solution.
        single_route: Require exactly one route through a maze, of any length.
        mask: A drawing of a maze's outline, or its `Path`: `#` for a cell, `.` for none and `S` for the start.
        walls: The number of wall cells.
        pieces: The blocks, such as "2x2 4*2x1 4*1x1". The first must reach the goal.
        like: For the blocks style, a puzzle whose tray, pieces, goal and rules to keep.
        exclude: Puzzles that the new ones must also be unlike.
        allow_similar: Let puzzles be mirror images of each other, or share much of a solution.
        **rules: Keys of puzzle text, where the style takes them.
    """
    options = _arguments.fields(
        style=_arguments.text("`style`", style),
        count=count,
        seed=seed,
        size=_arguments.joined(size, "x"),
        difficulty=_arguments.joined(difficulty, ","),
        min_length=min_length,
        max_length=max_length,
        longest=longest,
        unique=unique,
        single_route=single_route,
        mask=_native.decode(_arguments.read_file(mask)) if isinstance(mask, os.PathLike) else mask,
        walls=walls,
        pieces=pieces,
        like=None if like is None else str(Puzzle(like)),
        exclude=_batch_text(exclude),
        allow_similar=allow_similar,
        threads=threads,
        time_limit=time_limit,
        memory_limit=memory_limit,
    )
    job = _native.generate(json.dumps(options | {"rules": _arguments.rule_fields(rules)}))
    positions, shortfall = _jobs.run(job, progress)
    puzzles = [Puzzle._of(position) for position in positions]
    if shortfall:
        error = ShortfallError(**json.loads(shortfall))
        error.puzzles = puzzles
        raise error
    return puzzles
