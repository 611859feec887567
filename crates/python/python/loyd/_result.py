"""The answer of `solve`."""

import base64
import html
import json
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from . import _jobs, _native
from ._answers import Readers, Stats
from ._errors import Error, from_json
from ._record import Record

if TYPE_CHECKING:
    from ._puzzle import Puzzle

# The answer's JSON, its summary, the moves that a preview shows and the moves if the JSON lacks them; or an error.
Ending: TypeAlias = tuple[str, str, str, _native.LongMoves | None] | str


class Result(Record):
    """What a search found. It is true if it has a solution, which a notebook shows as an animation.

    Attributes:
        puzzle: The puzzle that was solved.
        kind: "jump", "blocks", "tiles" or "arrows".
        status: "solved", "unsolvable", "limit" or, from `solve_many`, "error".
        length, moves: The number of moves, and the moves as one string.
        optimal: True only if the solution is proved shortest.
        lower_bound: No solution is shorter.
        path: In a maze, the cells visited.
        reason: Why there is no solution or no answer.
        error: Why `solve_many` refused the puzzle.
        assumed: The keys that were guessed when the puzzle was read.
        stats: The work done.
        solutions, complete: With `all` or `routes`, the list and whether it is whole.
    """

    puzzle: "Puzzle | None"
    kind: str | None
    status: Literal["solved", "unsolvable", "limit", "error"]
    length: int | None
    moves: str | None
    optimal: bool | None
    lower_bound: int | None
    path: list[str] | None
    reason: str | None
    error: Error | None
    assumed: dict[str, str] | None
    stats: Stats | None
    solutions: list[str] | None
    complete: bool | None

    _shown = ("status", "length", "optimal", "moves", "reason", "error")
    _readers: ClassVar[Readers] = {"stats": Stats, "error": lambda fields: Error(**fields)}
    _summary: str
    _opening: str
    _long_moves: _native.LongMoves | None

    def to_dict(self) -> dict[str, Any]:
        """The answer as `solve --json` gives it."""
        self._write_moves()
        return super().to_dict()

    def __getitem__(self, name: str) -> Any:
        if name == "moves":
            self._write_moves()
        return super().__getitem__(name)

    def __bool__(self) -> bool:
        return self.length is not None

    def __str__(self) -> str:
        return self._summary

    def __getstate__(self) -> dict[str, Any]:
        self._write_moves()
        return vars(self)

    def _write_moves(self) -> None:
        """Millions of moves become text only when they are asked for."""
        if long_moves := self._long_moves:
            self._fields["moves"] = _jobs.run(long_moves.job())
            vars(self)["_long_moves"] = None

    def _picture(self, is_gif: bool) -> bytes | None:
        if self.puzzle is None:
            return None
        return _jobs.run(_native.preview(self.puzzle._position, self._opening, self.length or 0, self._summary, is_gif))

    def _repr_svg_(self) -> str | None:
        picture = self._picture(is_gif=False)
        return picture.decode() if picture else None

    def _repr_html_(self) -> str | None:
        # A maze's SVG has all its arrows at once, and its GIF adds them one by one.
        is_gif = self.path is not None and bool(self._opening)
        if not (picture := self._picture(is_gif)):
            return None
        source = f"data:image/{'gif' if is_gif else 'svg+xml'};base64,{base64.b64encode(picture).decode()}"
        return f'<img src="{source}" alt="{html.escape(self._summary)}">'


def ended(puzzle: "Puzzle", ending: Ending) -> Result:
    if isinstance(ending, str):
        return refused(puzzle, from_json(ending))
    answer, summary, opening, long_moves = ending
    return Result(json.loads(answer), puzzle=puzzle, _summary=summary, _opening=opening, _long_moves=long_moves)


def refused(puzzle: "Puzzle | None", error: Error) -> Result:
    fields = {"status": "error", "error": error.to_dict()}
    return Result(fields, puzzle=puzzle, _summary=error.message, _opening="", _long_moves=None)
