"""Moves and hints for arrays of boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._arguments import DEFAULT_GOAL, DEFAULT_TIMEOUT, BoardLike, SizeLike, settings
from ._datasets import batch, distances

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

DIRECTIONS = "UDLR"
"""The blank's directions. An action is a place in this."""


class Hints(NamedTuple):
    """What `hints` finds. All but `distance` have a column for each move of the blank: U, D, L and R."""

    distance: NDArray[Any]
    """-1 for an unsolvable board."""
    after: NDArray[Any]
    """The distance that each move leaves, or -1 if it is illegal or the board is unsolvable."""
    legal: NDArray[np.bool_]
    optimal: NDArray[np.bool_]


def as_actions(name: str, given: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    import numpy as np

    array = np.asarray(given)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    if array.size and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() > 3):
        bad = next(it for it in array.ravel().tolist() if type(it) is not int or not 0 <= it <= 3)
        raise ValueError(f"{name} must be 0, 1, 2 or 3, for U, D, L or R, not {bad!r}")
    return array.astype(np.uint8).ravel()


def try_moves(
    tiles: NDArray[np.uint8],
    actions: NDArray[np.uint8],
    size: tuple[int, int],
    goal: BoardLike,
    cost: str = "move",
) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    """Each board after its move, as a row, and what that cost. An illegal one changes nothing and costs 0."""
    after, costs = _core.moved(tiles.ravel(), actions, settings(goal, size, None, cost))
    return after.reshape(len(actions), size[0] * size[1]), costs


def apply_moves(
    boards: ArrayLike, moves: ArrayLike, *, goal: BoardLike = DEFAULT_GOAL, size: SizeLike | None = None
) -> NDArray[np.uint8]:
    """Each board after one move of its blank, in an array shaped like `boards`.

    `moves` has a number for each board: 0, 1, 2 or 3 for U, D, L or R. Raises ValueError if one is illegal.
    """
    import numpy as np

    tiles, shape = batch(boards, goal, size)
    actions = as_actions("moves", moves, np.shape(boards)[:1])
    after, costs = try_moves(tiles, actions, shape, goal)
    if not costs.all():
        place = costs.argmin()
        raise ValueError(f"board {place}: the move {DIRECTIONS[actions[place]]} leaves the board")
    return after.reshape(np.shape(boards))


def hints(
    boards: ArrayLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Hints:
    """Rates each move of each board. `boards` is an array, as for `distances`."""
    import numpy as np

    tiles, shape = batch(boards, goal, size)
    rows = tiles.reshape(-1, shape[0] * shape[1])
    distance = distances(rows, goal=goal, cost=cost, size=shape, timeout=timeout)
    actions = np.tile(np.arange(4, dtype=np.uint8), len(rows))
    neighbours, costs = try_moves(rows.repeat(4, axis=0), actions, shape, goal, cost)
    after, legal = np.full(len(actions), -1, dtype=distance.dtype), costs > 0
    after[legal] = distances(neighbours[legal], goal=goal, cost=cost, size=shape, timeout=timeout)
    optimal = (after >= 0) & (after + costs < distance.repeat(4) + 1e-9)
    return Hints(distance, after.reshape(-1, 4), legal.reshape(-1, 4), optimal.reshape(-1, 4))
