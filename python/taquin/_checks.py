"""Measuring and auditing the user's functions."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, cast

from . import _core
from ._arguments import (
    DEFAULT_GOAL,
    DEFAULT_TIMEOUT,
    BoardLike,
    SizeLike,
    plain,
    sampling,
    settings,
    text,
    whole,
)
from ._board import Board
from ._datasets import all_boards
from ._datasets import batch as tiles_of
from ._functions import called, estimator, name_of
from ._inside import Inspection
from ._reports import AuditReport, Evaluation, Quality, from_json
from ._results import Solution

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    Heuristic = str | Callable[[Any], Any] | ArrayLike


def evaluate(
    *heuristics: Heuristic | Mapping[str, Heuristic],
    boards: ArrayLike | None = None,
    searches: int | Literal["all"] | None = None,
    seed: int = 0,
    batch: int | None = None,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Evaluation:
    """Measures heuristics against every exact distance, as `taquin heuristics` does.

    Each is a built-in one's name, a function of a board, or an array of predictions for `boards`,
    which are those of `all_boards()` unless given. A dict gives them names. With none, the built-in
    ones are measured. A* solves `searches` boards at each distance, usually 100. With `batch`, functions
    are given arrays of up to that many boards.

    Past 12 cells they are all measured on `boards`, or else on a sample with `searches` boards at each
    distance, usually 15.
    """
    import numpy as np

    tiles, shape = None, _core.shape(settings(goal, size, timeout, cost)) or (3, 3)
    if boards is not None:
        tiles, shape = tiles_of(boards, goal, size)
    named: list[tuple[str, Any]] = []
    if any(isinstance(one, list | tuple) and one and callable(one[0]) for one in heuristics):
        raise ValueError("give each heuristic as its own argument, as in evaluate(*functions)")
    for one in heuristics:
        usual_name = name_of(one) if callable(one) else "predictions"
        named.extend(one.items() if isinstance(one, Mapping) else [(usual_name, one)])

    estimators: list[Any] = []
    for name, heuristic in named:
        if isinstance(heuristic, str):
            estimators.append(heuristic)
        elif callable(heuristic):
            estimators.append(
                (
                    str(name),
                    estimator(heuristic, shape, None if batch is None else whole("batch", batch, least=1)),
                )
            )
        else:
            if tiles is None:
                tiles = all_boards(goal=goal, cost=cost, size=shape)[0].reshape(-1)
            values, count = np.array(heuristic, dtype=np.float64), len(tiles) // math.prod(shape)
            if values.shape not in ((count,), (count, 1)):
                raise ValueError(f"{name}: shape {values.shape} is not one value for each of {count} boards")
            estimators.append((str(name), tiles, values.reshape(-1)))
    sample = sampling("searches", searches, seed)
    # At sizes with a table, `boards` beside predictions only says which boards those are for.
    has_predictions = any(not isinstance(one, str) and not callable(one) for _, one in named)
    given = None if boards is None or (has_predictions and math.prod(shape) <= 12) else tiles
    fields, printed, page, same_boards = _core.evaluate(
        settings(goal, shape, timeout, cost), estimators, sample, given
    )
    return Evaluation(
        printed, page, [from_json(Quality, quality) for quality in json.loads(fields)], same_boards
    )


def reply(answer: object) -> int | str | list[str] | None:
    """A solver's answer as a length, text, a path, or None for unsolvable."""
    answer = answer.moves if isinstance(answer, Solution) else plain(answer)
    if answer is None or answer is False or answer == math.inf:
        return None
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    if isinstance(answer, Integral) and not isinstance(answer, bool) and -1 <= int(answer) < 1 << 32:
        return None if answer == -1 else int(answer)
    if isinstance(answer, list) and answer and all(isinstance(step, list | tuple) for step in answer):
        return [str(board) for board in answer]
    return str(answer)


def audit(
    solver: Callable[[Board], object],
    *,
    boards: int | Literal["all"] | Iterable[BoardLike] | None = None,
    max_distance: int | None = None,
    skip_unsolvable: bool = False,
    notation: str | None = None,
    seed: int = 0,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
) -> AuditReport:
    """Checks that a function is an optimal solver, as `taquin audit` does.

    It is given a flat tuple of tiles. It may return moves as a string or a list, the boards of the
    path, or only a length; and None, False, -1, inf or "unsolvable" if there is no solution. `boards` is
    a count, "all" or your own; the default is 200, chosen to expose faults. It has no time limit.

    It is then called a few more times and watched, so that a diagnosis can name a line.
    """
    given, count = None, cast('int | Literal["all"] | None', boards)
    if isinstance(boards, Iterable) and not isinstance(boards, str):
        given, count = [text(board) for board in boards], None
    deepest = None if max_distance is None else whole("max_distance", max_distance)
    inspection = Inspection(solver)
    fields, printed = _core.audit(
        settings(goal, size, DEFAULT_TIMEOUT, cost),
        lambda tiles, columns: called(solver, Board(tiles, columns), reply),
        lambda tiles, columns, request: reply(inspection.run(Board(tiles, columns), request)),
        sampling("boards", count, seed),
        (given, deepest, skip_unsolvable, notation),
    )
    return from_json(AuditReport, json.loads(fields) | {"_text": printed})


def assert_optimal(solver: Callable[[Board], object], **options: Any) -> None:
    """Raises AssertionError, with the counterexample drawn, unless `audit(solver, **options)` passes."""
    __tracebackhide__ = True  # pytest then points at the caller's line.
    report = audit(solver, **options)
    if not report.passed:
        raise AssertionError(str(report))
