"""Comparing searches, watching one, and seeing what heuristics make of a board."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._arguments import DEFAULT_GOAL, DEFAULT_TIMEOUT, BoardLike, SizeLike, settings, text, whole
from ._board import Board, from_rows
from ._functions import estimator, name_of
from ._questions import search_options
from ._results import Page, Printed, Solution, solution_of


@dataclass(frozen=True)
class Node:
    """A board as a search sees it. `move` led here, and `queued` says whether it went on the frontier."""

    board: Board
    move: str | None
    g: float
    h: float
    f: float
    queued: bool
    depth: int


@dataclass(frozen=True)
class Step(Node):
    """One expansion: the node, its successors, and how many nodes wait afterwards."""

    step: int
    bound: float | None
    backward: bool
    successors: list[Node]
    frontier: int


@dataclass(frozen=True)
class Trace(Printed):
    """A search's first steps. It prints as a worked exercise, and shows in a notebook as the tree."""

    steps: list[Step]
    solution: Solution | None
    """None if the search reached a limit."""
    _svg: str = field(repr=False, compare=False)

    def to_svg(self) -> str:
        """The search tree, as a whole SVG file."""
        return self._svg

    def _repr_svg_(self) -> str:
        return self._svg


@dataclass(frozen=True)
class SearchRun:
    """One search of one board. The counts are None if it reached a `limit`."""

    board: Board
    distance: int | None
    algorithm: str
    heuristic: str | None
    length: int | None
    optimal: bool
    expanded: int | None
    generated: int | None
    peak_frontier: int | None
    seconds: float
    least_expanded: int | None
    """For A*: what any correct one must expand."""
    most_expanded: int | None
    """For A*: what any correct one may expand."""
    limit: str | None
    weight: float = 1.0
    shortcuts: bool = False
    """Whether its counts are not the textbook's."""
    cost: float | None = None
    branching_factor: float | None = None


@dataclass(frozen=True)
class SearchMean:
    """One search on the `boards` at one distance. Each mean is over those that it `solved`."""

    distance: int | None
    boards: int
    solved: int
    algorithm: str
    heuristic: str | None
    length: float | None
    optimal: bool
    expanded: float | None
    generated: float | None
    peak_frontier: float | None
    seconds: float | None
    least_expanded: float | None
    most_expanded: float | None
    limit: str | None
    weight: float = 1.0
    shortcuts: bool = False
    cost: float | None = None
    branching_factor: float | None = None


@dataclass(frozen=True)
class Comparison(Page):
    """Searches, compared. It prints as tables, and shows in a notebook as the report."""

    runs: list[SearchRun]
    by_distance: list[SearchMean]
    textbook: str = field(default="", repr=False, compare=False)
    """Tables of nodes and branching factors by depth."""


@dataclass(frozen=True)
class Estimates(Printed):
    """Each built-in heuristic's value, by name. It prints with the working, tile by tile."""

    solvable: bool
    distance: int | None
    estimates: dict[str, float]


def with_board(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"board": from_rows(fields["board"])}


def step_of(fields: dict[str, Any]) -> Step:
    fields["successors"] = [Node(**with_board(node)) for node in fields["successors"]]
    return Step(**with_board(fields))


def trace(
    board: BoardLike,
    *,
    steps: int = 100,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    algorithm: str | None = None,
    heuristic: str | None = None,
    weight: float = 1.0,
    order: str | None = None,
    ties: str | None = None,
    depth_limit: int | None = None,
    seed: int | None = None,
    width: int | None = None,
    goal_test: str | None = None,
    closed_set: bool | None = None,
    max_nodes: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Trace | None:
    """Searches as `solve` does and keeps the first `steps` expansions. None means unsolvable."""
    options = search_options(
        max_nodes,
        weight,
        algorithm=algorithm,
        heuristic=heuristic,
        order=order,
        ties=ties,
        depth_limit=depth_limit,
        seed=seed,
        width=width,
        goal_test=goal_test,
        closed_set=closed_set,
    )
    traced = _core.trace(text(board), settings(goal, size, timeout, cost), options, whole("steps", steps))
    if traced is None:
        return None
    fields, found, printed, picture = traced
    kept = [step_of(step) for step in json.loads(fields)]
    return Trace(printed, kept, None if found is None else solution_of(found), picture)


def compare(
    *boards: BoardLike,
    algorithms: Iterable[str] | str = (),
    heuristics: Iterable[str | Callable[[Board], float]] | str | Callable[[Board], float] = (),
    weights: Iterable[float] = (),
    order: str | None = None,
    ties: str | None = None,
    depth_limit: int | None = None,
    seed: int | None = None,
    goal_test: str | None = None,
    closed_set: bool | None = None,
    max_nodes: int | None = 10_000_000,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = 10.0,
) -> Comparison:
    """Runs each algorithm, with each heuristic if it uses one, on each solvable board.

    The default is the seven usual algorithms, with "misplaced" and "manhattan". A heuristic may be your own
    function of a board. "astar" and "idastar" run with each of `weights`. For a list, use `*boards`.
    """
    texts, puzzle = [text(board) for board in boards], settings(goal, size, timeout, cost)
    shape = _core.board_shape(texts[0], puzzle) if texts else (3, 3)
    guides = [heuristics] if isinstance(heuristics, str) or callable(heuristics) else heuristics
    fields, printed, page, textbook = _core.compare(
        texts,
        puzzle,
        search_options(
            max_nodes,
            order=order,
            ties=ties,
            depth_limit=depth_limit,
            seed=seed,
            goal_test=goal_test,
            closed_set=closed_set,
        ),
        [algorithms] if isinstance(algorithms, str) else list(algorithms),
        [(name_of(one), estimator(one, shape, None)) if callable(one) else one for one in guides],
        list(weights),
    )
    runs, means = map(json.loads, fields)
    return Comparison(
        printed,
        page,
        [SearchRun(**with_board(run)) for run in runs],
        [SearchMean(**mean) for mean in means],
        textbook,
    )


def estimate(
    board: BoardLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = 5.0,
) -> Estimates:
    """What each built-in heuristic makes of a board. `distance` is None past the `timeout`."""
    fields, printed = _core.estimate(text(board), settings(goal, size, timeout, cost))
    return Estimates(printed, **json.loads(fields))
