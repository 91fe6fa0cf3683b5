"""Tells which formula a heuristic's values follow, and so what is wrong with it."""

from __future__ import annotations

import math
from itertools import combinations
from typing import Callable, Iterator, Mapping, NamedTuple

from .truth import Board, Puzzle

TILE_COSTS: list[Callable[[int, int], float]] = [
    lambda down, across: abs(down) + abs(across),
    lambda down, across: bool(down or across),
    math.hypot,
]


class Formula(NamedTuple):
    value: Callable[[Board], float]
    # Both are empty for a right one.
    code: str = ""
    fault: str = ""


def tile_sum(puzzle: Puzzle, cost: Callable[[int, int], float], goal: Board, least: int) -> Formula:
    """The sum of a cost over the tiles from `least` up."""

    def value(board: Board) -> float:
        pairs = ((cell, goal.index(tile)) for cell, tile in enumerate(board) if tile >= least)
        columns = puzzle.columns
        return sum(cost(at // columns - home // columns, at % columns - home % columns) for at, home in pairs)

    if goal != puzzle.goal:
        fault = f"it measures the way to {puzzle.text(goal)}, which is not the goal"
        return Formula(value, "heuristic_goal", fault)
    return Formula(value) if least else Formula(value, "counts_blank", "it counts the blank")


def reversed_pairs(puzzle: Puzzle, board: Board) -> int:
    tiles = [(cell, puzzle.goal.index(tile)) for cell, tile in enumerate(board) if tile]
    pairs = [(*one, *other) for one, other in combinations(tiles, 2) if one[1] > other[1]]
    lines = ([divmod(cell, puzzle.columns) for cell in cells] for cells in pairs)
    return sum(len({cell[axis] for cell in cells}) == 1 for cells in lines for axis in (0, 1))


def formulas(puzzle: Puzzle) -> Iterator[Formula]:
    cells = len(puzzle.goal)
    spiral = [(1, 2, 3, 8, 0, 4, 7, 6, 5)] if cells == 9 else []
    for goal in dict.fromkeys([puzzle.goal, (*range(1, cells), 0), tuple(range(cells)), *spiral]):
        yield from (tile_sum(puzzle, cost, goal, least) for least in (1, 0) for cost in TILE_COSTS)
    yield Formula(
        lambda board: puzzle.manhattan(board) + 2 * reversed_pairs(puzzle, board),
        "pair_conflicts",
        "it adds 2 for each reversed pair, and not for each tile that must leave its line",
    )


def formula_of(puzzle: Puzzle, values: Mapping[Board, float]) -> Formula | None:
    """The first that gives all these values, as it is or scaled up."""
    board, largest = max(values.items(), key=lambda pair: pair[1])
    for formula in formulas(puzzle) if len(set(values.values())) > 1 else ():
        scale = largest / (formula.value(board) or math.inf)
        if scale >= 1 and all(math.isclose(scale * formula.value(at), values[at]) for at in values):
            if math.isclose(scale, 1):
                return formula
            return Formula(formula.value, "weighted", f"it is scaled up {scale:.3g} times")
    return None
