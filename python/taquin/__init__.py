"""The exact answer key for sliding puzzles.

A board is a string, a flat or nested list or tuple, or an array, with 0 for the blank.
`goal` is "blank-last" (the default), "blank-first", "spiral" or a board, which may repeat tiles and hold "?".
`cost` is "move" (the default), "tile", "inverse", "multi-tile", or prices such as "U=3,L=2" or "5=30".
`size`, such as "2x3" or (2, 3), is needed only where neither the board nor the goal shows it.
`timeout` is the most seconds for one search, or None.

>>> import taquin
>>> taquin.distance("867254301")
31
>>> taquin.solve([[1, 2, 3], [4, 0, 6], [7, 5, 8]]).moves
'DR'
"""

from . import _core, _registration
from ._board import Board
from ._checks import assert_optimal, audit, evaluate
from ._datasets import all_boards, distances, sample_boards, scramble
from ._errors import LimitError, TableError
from ._grading import Grade, GradeSummary, Share, apply, grade, shorten, summarize
from ._moves import Hints, apply_moves, hints
from ._questions import distance, hint, is_solvable, solve
from ._reports import (
    AtDistance,
    AuditReport,
    Counterexample,
    Diagnosis,
    Difference,
    Evaluation,
    Inconsistency,
    Intervals,
    Overestimate,
    Quality,
)
from ._results import Counts, Hint, HintMove, Solution
from ._searches import (
    Comparison,
    Estimates,
    Node,
    SearchMean,
    SearchRun,
    Step,
    Trace,
    compare,
    estimate,
    trace,
)
from ._tasks import Task, score, tasks

__version__: str = _core.VERSION
_registration.register()

__all__ = [
    "AtDistance",
    "AuditReport",
    "Board",
    "Comparison",
    "Counterexample",
    "Counts",
    "Diagnosis",
    "Difference",
    "Estimates",
    "Evaluation",
    "Grade",
    "GradeSummary",
    "Hint",
    "HintMove",
    "Hints",
    "Inconsistency",
    "Intervals",
    "LimitError",
    "Node",
    "Overestimate",
    "Quality",
    "SearchMean",
    "SearchRun",
    "Share",
    "Solution",
    "Step",
    "TableError",
    "Task",
    "Trace",
    "all_boards",
    "apply",
    "apply_moves",
    "assert_optimal",
    "audit",
    "compare",
    "distance",
    "distances",
    "estimate",
    "evaluate",
    "grade",
    "hint",
    "hints",
    "is_solvable",
    "sample_boards",
    "score",
    "scramble",
    "shorten",
    "solve",
    "summarize",
    "tasks",
    "trace",
]
