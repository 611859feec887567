"""The answers of `verify`, `hint`, `review` and `analyze`, and the parts of answers."""

from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from ._record import Record

if TYPE_CHECKING:
    from ._puzzle import Puzzle

Readers: TypeAlias = dict[str, Callable[[Any], object]]


def _count(digits: str) -> int:
    # `int` refuses a string of over 4,300 digits.
    return int(Decimal(digits))


class Stats(Record):
    """The work that a search took.

    Attributes:
        expanded: The states whose successors were generated.
        generated: The start and every successor, repeats included. The fastest searches do not count them.
        peak_frontier: The most entries that waited in the queue or on the stack at once, if they were counted.
        heuristic: The name of the heuristic that guided the search, or "function".
        initial_estimate: Its value at the start, before any weight.
        seconds: The time on the clock.
    """

    expanded: int
    generated: int | None
    peak_frontier: int | None
    heuristic: str | None
    initial_estimate: float | None
    seconds: float


class Verdict(Record):
    """Whether moves solve a puzzle. It is true if they are `valid`.

    Attributes:
        valid: Whether every move is legal and the last ends on the goal.
        length: The number of legal moves played.
        steps, slides: On a tiles board, those moves counted in each metric.
        illegal_move: The number of the first illegal move, from 1.
        reason: Why the moves fail.
        optimal, shortest: With `optimal=True`, whether the moves are a shortest solution, and that length.
    """

    valid: bool
    length: int
    steps: int | None
    slides: int | None
    illegal_move: int | None
    reason: str | None
    optimal: bool | None
    shortest: int | None

    def __bool__(self) -> bool:
        return self.valid


class Mistake(Record):
    """A `move` that was played, its `number` from 1, and a `better` one."""

    number: int
    move: str
    better: str | None


class Hint(Record):
    """A best next move.

    Attributes:
        status: "solved" if there is a solution from here, "unsolvable" or "limit".
        remaining: The moves left.
        move, words, step: A best next move as text, in words, and as the motion of a piece.
        best_moves: Every next move that lies on a shortest solution, if that was proved.
        optimal: Whether `remaining` is proved to be the fewest.
        reason: Why there is no move to give.
        played, reviewed: The number of moves in `after`, and whether they were judged.
        shortest: The length of a shortest solution from before them.
        first_mistake, lost_by: The first of them that is on no shortest solution, and the one that left no solution.
    """

    status: Literal["solved", "unsolvable", "limit"]
    remaining: int | None
    move: str | None
    words: str | None
    step: dict[str, Any] | None
    best_moves: list[str] | None
    optimal: bool
    reason: str | None
    played: int
    reviewed: bool
    shortest: int | None
    first_mistake: Mistake | None
    lost_by: Mistake | None

    _shown = ("status", "remaining", "move", "optimal", "reason")
    _readers: ClassVar[Readers] = {"first_mistake": Mistake, "lost_by": Mistake}


class Loss(Record):
    """A move that lost ground.

    Attributes:
        number, move, words: Its place among the moves, from 1, and the move as text and in words.
        cost: How many moves it added to the best finish, or None if it left no solution.
        better, better_words: A best move in its place, unless the puzzle was already solved.
    """

    number: int
    move: str
    words: str
    cost: int | None
    better: str | None
    better_words: str | None

    _shown = ("number", "move", "cost", "better")


class Shortcut(Record):
    """The `moves` to play in place of those numbered `first` to `last`, and how many are `saved`."""

    first: int
    last: int
    moves: str
    saved: int


class Review(Record):
    """Where a game lost ground.

    Attributes:
        length, solved: The number of moves played, and whether they end on the goal.
        shortest, lower_bound, best_found: The proved length of a shortest solution, a bound, and the best found.
        judged, losses: How many moves, from the first, were judged by proofs, and those of them that lost ground.
        shortcuts: Where nothing was proved, the stretches that can be played in fewer moves.
        moves: A shortest solution, or else the moves played with every shortcut taken.
        saved: The moves that the losses cost, or that the shortcuts save.
        reason: Why the review is not whole, or why there is no solution.
    """

    length: int
    solved: bool
    shortest: int | None
    lower_bound: int | None
    best_found: int | None
    judged: int
    losses: list[Loss]
    shortcuts: list[Shortcut]
    moves: str | None
    saved: int
    reason: str | None

    _shown = ("length", "solved", "shortest", "saved", "reason")
    _readers: ClassVar[Readers] = {
        "losses": lambda losses: [Loss(loss) for loss in losses],
        "shortcuts": lambda shortcuts: [Shortcut(shortcut) for shortcut in shortcuts],
    }


class Difficulty(Record):
    """An estimate of how hard a person finds a puzzle: a `grade`, from a `score`, from counts along a solution."""

    grade: Literal["easy", "medium", "hard"]
    score: int
    forward_decisions: int
    backward_decisions: int
    forced_opening: int
    forced_ending: int
    traps: int


class Hardest(Record):
    """A position that is farthest from a goal: its `puzzle`, its `length`, and the moves that it is `reached_by`."""

    length: int
    puzzle: "Puzzle"
    reached_by: str

    _shown = ("length", "reached_by")

    def __getitem__(self, name: str) -> Any:
        return self.puzzle if name == "puzzle" else super().__getitem__(name)


class Analysis(Record):
    """Figures for all the states that can be reached.

    Attributes:
        complete, reason: Whether the whole space was explored, and the limit if it was not.
        states, depths: The number of states, and the number at each distance from the start.
        shortest, moves: The length of a shortest solution, and one of them.
        lower_bound: No solution is shorter.
        shortest_solutions: How many shortest solutions there are.
        dead_states: The states that have no way to a goal.
        hardest, difficulty: The state that is farthest from a goal, and an estimate for the start.
        routes, routes_complete, unreachable_cells, has_sum, repairs, repairs_complete: For a maze.
        spare_pieces, spare_pieces_complete: The blocks that could each be taken away without shortening the solution.
    """

    kind: str
    complete: bool
    reason: str | None
    states: int
    depths: list[int]
    shortest: int | None
    moves: str | None
    lower_bound: int | None
    shortest_solutions: int | None
    dead_states: int | None
    hardest: Hardest | None
    difficulty: Difficulty | None
    routes: int | None
    routes_complete: bool | None
    unreachable_cells: int | None
    has_sum: bool | None
    repairs: list[dict[str, Any]] | None
    repairs_complete: bool | None
    spare_pieces: list[str] | None
    spare_pieces_complete: bool | None
    assumed: dict[str, str] | None

    _shown = ("kind", "complete", "states", "shortest", "reason")
    _readers: ClassVar[Readers] = {"shortest_solutions": _count, "routes": _count, "difficulty": Difficulty}
    _hardest_puzzle: "Puzzle | None"

    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        return Hardest(value, puzzle=self._hardest_puzzle) if name == "hardest" and value else value
