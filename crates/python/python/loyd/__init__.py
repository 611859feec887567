"""Solves, analyses, generates and draws sliding tiles, sliding blocks, number jump mazes and arrow mazes.

>>> import loyd
>>> loyd.Puzzle([[0, 1, 3], [4, 2, 5], [7, 8, 6]]).solve().moves
'RDRD'
"""

from ._answers import Analysis, Difficulty, Hardest, Hint, Loss, Mistake, Review, Shortcut, Stats, Verdict
from ._batch import solve_many
from ._distances import distances
from ._errors import Error
from ._generate import ShortfallError, generate
from ._jobs import Progress
from ._native import VERSION as _VERSION
from ._puzzle import Puzzle, catalogue
from ._result import Result

__version__: str = _VERSION
__all__ = [
    "Analysis",
    "Difficulty",
    "Error",
    "Hardest",
    "Hint",
    "Loss",
    "Mistake",
    "Progress",
    "Puzzle",
    "Result",
    "Review",
    "Shortcut",
    "ShortfallError",
    "Stats",
    "Verdict",
    "catalogue",
    "distances",
    "generate",
    "solve_many",
]

# Tracebacks and pickles then hold the public names, which outlast the layout of these files.
for _name in __all__:
    globals()[_name].__module__ = __name__
