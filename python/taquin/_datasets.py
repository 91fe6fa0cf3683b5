"""Many boards at once. NumPy is imported when first needed, which keeps the command's start short."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import (
    DEFAULT_GOAL,
    DEFAULT_TIMEOUT,
    BoardLike,
    Distances,
    SizeLike,
    settings,
    span,
    wanted,
    whole,
)
from ._board import Board
from ._errors import LimitError

if TYPE_CHECKING:
    from collections.abc import Sequence

    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def scramble(
    count: int = 1,
    *,
    distance: Distances | None = None,
    per_distance: int | None = None,
    unsolvable: bool = False,
    seed: int | None = None,
    split: str = "all",
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Board]:
    """Distinct random boards, the same as `taquin scramble` draws for the seed.

    `distance` is a number, a range, or a pair that includes both ends. `per_distance` draws up to
    that many at each distance, in place of `count`. `split` is "train" or "test": each board is in
    one of those, whatever the seed.
    """
    boards = wanted(count, per_distance, distance, seed, split)
    drawn = _core.scramble(settings(goal, size, timeout, cost), boards, unsolvable)
    return [Board(*tiles) for tiles in drawn]


def batch(
    boards: ArrayLike, goal: BoardLike, size: SizeLike | None
) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """The boards' tiles end to end, and one board's rows and columns."""
    import numpy as np

    array, stated = np.asarray(boards), _core.shape(settings(goal, size, None))
    if array.shape == (0,):
        return array.astype(np.uint8), stated or (3, 3)
    if array.ndim not in (2, 3) or array.dtype.kind not in "iuf":
        raise ValueError(
            "boards must be numbers of shape (boards, cells) or (boards, rows, columns), "
            f"not {array.dtype} of shape {array.shape}"
        )
    side = math.isqrt(array.shape[1])
    shape = stated or (array.shape[1:] if array.ndim == 3 else (side, side))
    if array.shape[1:] not in (shape, (math.prod(shape),)):
        raise ValueError(
            f"an array of shape {array.shape} is not a batch of {'x'.join(map(str, stated or ['square']))} "
            "boards; check size=, or for one board call distance"
        )
    with np.errstate(invalid="ignore"):
        tiles = np.ascontiguousarray(array, dtype=np.uint8)
    if array.dtype != np.uint8 and not np.array_equal(tiles, array):
        place = tuple(np.argwhere(tiles != array)[0])
        raise ValueError(f"board {place[0]}: `{array[place]}` is not a tile")
    return tiles.reshape(-1), (shape[0], shape[1])


def distances(
    boards: ArrayLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    unknown: int | None = None,
) -> NDArray[Any]:
    """The distance of each board, with -1 for an unsolvable one. They are int16 with the usual cost, and
    else int32, or float64 where prices have fractions.

    `boards` has the shape (boards, cells) or (boards, rows, columns). A C-contiguous uint8 array is
    not copied. In a list, each `Board` keeps its own shape.

    A board whose search reaches its limit gets the value `unknown`. Without that, the others are still
    answered, and a LimitError then holds them all in its `distances`.
    """
    import numpy as np

    limits: list[LimitError] = []

    def of_one_shape(boards: ArrayLike, size: SizeLike | None) -> NDArray[Any]:
        tiles, shape = batch(boards, goal, size)
        found, limit = _core.distances(tiles, settings(goal, shape, timeout, cost))
        limits.extend([] if limit is None else [limit])
        return found

    def finished(found: NDArray[Any]) -> NDArray[Any]:
        if limits and unknown is None:
            limits[0].distances = found
            limits[0].add_note("its `distances` holds the other answers; or pass unknown= to get them back")
            raise limits[0]
        if unknown is not None:
            found[found == -2] = unknown
        return found

    if not isinstance(boards, list | tuple) or not any(isinstance(board, Board) for board in boards):
        return finished(of_one_shape(boards, size))
    stated = _core.shape(settings(goal, size, None))
    found = np.empty(len(boards), dtype=of_one_shape([], size).dtype)
    for shape, places in by_shape(boards).items():
        if shape and stated and shape != stated:
            raise ValueError(
                f"board {places[0]} is {shape[0]}x{shape[1]}, but size= or goal= says {stated[0]}x{stated[1]}"
            )
        found[places] = of_one_shape([boards[place] for place in places], shape or size)
    return finished(found)


def by_shape(boards: Sequence[object]) -> dict[tuple[int, int] | None, list[int]]:
    """The places of the boards of each shape. Plain tiles go with the `Board`s if those have one shape."""
    shapes = [
        (len(board) // board.columns, board.columns) if isinstance(board, Board) else None for board in boards
    ]
    known = set(shapes) - {None}
    usual = known.pop() if len(known) == 1 else None
    places: dict[tuple[int, int] | None, list[int]] = {}
    for place, shape in enumerate(shapes):
        places.setdefault(shape or usual, []).append(place)
    return places


def all_boards(
    *,
    distance: Distances | None = None,
    split: str = "all",
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
) -> tuple[NDArray[np.uint8], NDArray[Any]]:
    """Every solvable board, in an array of shape (boards, cells), and their distances."""
    puzzle = settings(goal, size, DEFAULT_TIMEOUT, cost)
    tiles, found = _core.all_boards(
        puzzle, *span((0, (1 << 32) - 1) if distance is None else distance), str(split)
    )
    return tiles.reshape(len(found), math.prod(_core.shape(puzzle) or (3, 3))), found


def sample_boards(
    count: int,
    *,
    distance: Distances | None = None,
    seed: int = 0,
    split: str = "all",
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> tuple[NDArray[np.uint8], NDArray[Any]]:
    """Distinct boards from shallow to deep, and their distances, as `taquin export --count` draws them."""
    puzzle, ends = (
        settings(goal, size, timeout, cost),
        span((0, (1 << 32) - 1) if distance is None else distance),
    )
    tiles, found = _core.sample_boards(
        puzzle, whole("count", count), ends, whole("seed", seed, bits=64), str(split)
    )
    return tiles.reshape(len(found), math.prod(_core.shape(puzzle) or (3, 3))), found
