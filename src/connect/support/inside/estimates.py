"""Finds the heuristic: a number that depends only on the board, and is added to g or orders the queue."""

from __future__ import annotations

import gc
from contextlib import suppress
from itertools import islice
from types import FunctionType
from typing import Any

from .boards import Boards
from .formulas import formula_of
from .recorder import Measure, Priority
from .searches import Search
from .sites import Site
from .tracked import number_in
from .truth import Board, Puzzle

# On fewer boards they may all have one depth, and g + h would pass for h.
LEAST_BOARDS = 6
SAMPLE = 40
# A larger number is a key or a hash.
LARGEST = 1000


class Estimate:
    def __init__(self, puzzle: Puzzle, site: Site, seen: dict[Board, Measure]) -> None:
        self.site, self.boards = site, Boards(len(puzzle.goal), puzzle.columns)
        self.values = {board: measure.number for board, measure in seen.items()}
        sample = dict(islice(self.values.items(), SAMPLE))
        self.formula = formula_of(puzzle, sample)
        self.arguments = next(iter(seen.values())).arguments
        owners = gc.get_referrers(site.code) if self.arguments else []
        self.function = next((owner for owner in owners if isinstance(owner, FunctionType)), None)
        # A node may hold more than its board, such as its depth or where its blank is.
        if any(self._call(board) != number for board, number in sample.items()):
            self.function = None

    def _call(self, board: Board) -> float | None:
        if self.function and self.site.route:
            with suppress(Exception):
                arguments: Any = self.boards.replaced(self.arguments, self.site.route, board)
                return number_in(self.function(*arguments))
        return None

    def of(self, board: Board) -> float | None:
        """None if it was not seen for this board, and cannot be asked."""
        if board not in self.values:
            number = self._call(board)
            if number is None:
                return None
            self.values[board] = number
        return self.values[board]


def priorities(search: Search) -> list[Priority]:
    return [event.value for event in search.events if isinstance(event.value, Priority)]


def estimates(search: Search) -> list[Estimate]:
    """The heuristic last, after the functions that it is made of."""
    puzzle, ordering = search.puzzle, {site for each in priorities(search) for site in each.origin.trail}
    seen: dict[Site, dict[Board, Measure]] = {}
    varying = set()
    for site, board, measure, _ in search.events:
        # The start is often given a value by hand, or one for the search that comes next.
        if isinstance(measure, Measure) and board and board != puzzle.start:
            first = seen.setdefault(site, {}).setdefault(board, measure)
            if first.number != measure.number or abs(measure.number) > LARGEST:
                varying.add(site)
    found = []
    for site, measures in seen.items():
        if site not in varying and len(measures) >= LEAST_BOARDS and (site in ordering or site.is_added):
            estimate = Estimate(puzzle, site, measures)
            is_sum = site in ordering and (site.is_added or estimate.of(puzzle.goal) == 0)
            if estimate.formula or (estimate.function and is_sum and len(set(estimate.values.values())) > 1):
                found.append(estimate)
    return found
