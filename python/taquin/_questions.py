"""Questions about one board."""

import json
from collections.abc import Callable
from typing import Any

from . import _core
from ._arguments import DEFAULT_GOAL, DEFAULT_TIMEOUT, BoardLike, SizeLike, settings, text, whole
from ._functions import estimator, name_of
from ._results import Amount, Hint, HintMove, Solution, amount, solution_of


def is_solvable(board: BoardLike, *, goal: BoardLike = DEFAULT_GOAL, size: SizeLike | None = None) -> bool:
    """Whether any moves lead to the goal. It takes no search, at any size."""
    return _core.is_solvable(text(board), settings(goal, size, DEFAULT_TIMEOUT))


def distance(
    board: BoardLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> "Amount | None":
    """The fewest moves that solve the board or their least cost, or None if it is unsolvable."""
    units, unit = _core.distance(text(board), settings(goal, size, timeout, cost))
    return None if units is None else amount(units, unit)


def search_options(max_nodes: int | None, weight: float = 1.0, **names: object) -> dict[str, Any]:
    """The arguments that were given."""
    options: dict[str, Any] = {name: value for name, value in names.items() if value is not None}
    options["weight"] = weight
    for name, bits in (("depth_limit", 32), ("seed", 64), ("width", 32)):
        if name in options:
            whole(name, options[name], bits=bits)
    if max_nodes is not None:
        options["max_nodes"] = whole("max_nodes", max_nodes)
    return options


def fast_options(fast: bool, width: int | None, algorithm: str | None = None) -> dict[str, Any]:
    if not fast and width is None:
        return {}
    if algorithm == "local-beam" and width is not None and not fast:
        return {"width": whole("width", width)}
    if algorithm not in (None, "beam"):
        raise ValueError(f"fast= and width= search by beam, so leave out algorithm={algorithm!r}")
    return {"algorithm": "beam", "width": None if width is None else whole("width", width)}


def solve(
    board: BoardLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    notation: str = "blank",
    algorithm: str | None = None,
    heuristic: str | Callable[[Any], Any] | None = None,
    weight: float = 1.0,
    order: str | None = None,
    ties: str | None = None,
    depth_limit: int | None = None,
    seed: int | None = None,
    goal_test: str | None = None,
    closed_set: bool | None = None,
    counts: bool | None = None,
    max_nodes: int | None = None,
    fast: bool = False,
    width: int | None = None,
    batch: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Solution | None:
    """An optimal solution, or None if the board is unsolvable.

    Moves name the "blank"'s direction, the sliding "tile"'s, or its "number". `algorithm` is "astar",
    "bfs" or another that `docs/searches.md` lists, and `heuristic` a built-in one. With a `weight` above 1
    A* is faster, and at most that many times optimal. `order`, such as "LRUD", is the order in which moves
    are tried, and `ties` is "last", "first" or "deepest". `max_nodes` limits the nodes in memory.
    `depth_limit`, `seed`, `goal_test`, `closed_set` and `counts` are the command's flags of those names.
    A local search that gets stuck raises a LimitError, which says where.

    `fast` answers any solvable board at once, though perhaps not in the fewest moves. So does a `width`:
    a wider search is slower and finds shorter solutions, the same on every machine.

    `heuristic` may be your own function of a board. With `batch`, A* expands that many nodes at a time, and
    calls the function with all their successors in a uint8 array of shape (boards, cells).
    """
    own: dict[str, Any] = {}
    if callable(heuristic):
        shape = _core.board_shape(text(board), settings(goal, size, timeout, cost))
        nodes = None if batch is None else whole("batch", batch, least=1)
        function = estimator(heuristic, shape, None if nodes is None else 4 * nodes)
        own = {"function": (name_of(heuristic), function), "batch": nodes, "algorithm": algorithm or "astar"}
        heuristic = None
    elif batch is not None:
        raise ValueError("batch= is for a heuristic that is your own function")
    options = (
        search_options(max_nodes, weight, algorithm=algorithm, heuristic=heuristic, order=order, ties=ties)
        | search_options(
            None,
            weight,
            depth_limit=depth_limit,
            seed=seed,
            goal_test=goal_test,
            closed_set=closed_set,
            counts=counts,
        )
        | own
        | fast_options(fast, width, algorithm)
    )
    found = _core.solve(
        text(board),
        settings(goal, size, timeout, cost),
        notation,
        None if options == {"weight": 1.0} else options,
    )
    return None if found is None else solution_of(found)


def hint(
    board: BoardLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    fast: bool = False,
    width: int | None = None,
    plan: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Hint | None:
    """What each legal move leaves, or None if the board is unsolvable.

    With `fast`, `width` or `plan` it answers any board at once, as `solve` does. Pass the last hint's
    `plan`, so that following the hints always reaches the goal.
    """
    options = fast_options(fast or plan is not None, width)
    found = _core.hint(
        text(board),
        settings(goal, size, timeout, cost),
        {"weight": 1.0} | options if options else None,
        plan or "",
    )
    if found is None:
        return None
    fields = json.loads(found[0])
    moves = [HintMove(**move) for move in fields.pop("moves")]
    return Hint(found[1], moves=moves, **fields)
