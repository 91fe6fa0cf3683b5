"""Questions about one board."""

import json

from . import _core
from ._arguments import DEFAULT_GOAL, DEFAULT_TIMEOUT, BoardLike, SizeLike, settings, text
from ._board import Board
from ._results import Hint, HintMove, Solution


def is_solvable(board: BoardLike, *, goal: BoardLike = DEFAULT_GOAL, size: SizeLike | None = None) -> bool:
    """Whether any moves lead to the goal. It takes no search, at any size."""
    return _core.is_solvable(text(board), settings(goal, size, DEFAULT_TIMEOUT))


def distance(
    board: BoardLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> int | None:
    """The fewest moves that solve the board, or None if it is unsolvable."""
    return _core.distance(text(board), settings(goal, size, timeout))


def solve(
    board: BoardLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: SizeLike | None = None,
    notation: str = "blank",
    algorithm: str | None = None,
    heuristic: str | None = None,
    weight: float = 1.0,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Solution | None:
    """An optimal solution, or None if the board is unsolvable.

    Moves name the "blank"'s direction, the sliding "tile"'s, or its "number". `algorithm` is "astar"
    or "idastar", and `heuristic` a built-in one. A `weight` above 1 is faster, and at most that many
    times optimal.
    """
    found = _core.solve(text(board), settings(goal, size, timeout), notation, algorithm, heuristic, weight)
    return None if found is None else Solution(Board(*found[0]), *found[1:])


def hint(
    board: BoardLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Hint | None:
    """What each legal move leaves, or None if the board is unsolvable."""
    found = _core.hint(text(board), settings(goal, size, timeout))
    if found is None:
        return None
    fields = json.loads(found[0])
    moves = [HintMove(**move) for move in fields.pop("moves")]
    return Hint(found[1], moves=moves, **fields)
