"""Runs a solver with one part put right, to see whether that part was the cause."""

from __future__ import annotations

from typing import Any, Callable

from .recorder import Event, Measure, Recorder
from .searches import Depths, shown
from .sites import SITES, Site
from .tracked import Tracked
from .truth import Board, Puzzle


class Repairer(Recorder):
    """A repair names the site to change under what to do there, and the site that shows the `expansions`."""

    def __init__(
        self, puzzle: Puzzle, seconds: float, stop: Callable[[], None], repair: dict[str, Any]
    ) -> None:
        super().__init__(puzzle, seconds, stop)
        self.repair, self.depths, self.current = repair, Depths(puzzle), puzzle.start
        self.stored: set[Board | None] = set()
        self.right_priorities: dict[int, int] = {}

    def note(self, event: Event) -> None:
        if event.site.key == self.repair.get("expansions") and shown(event):
            self.current = shown(event)[0]
            self.depths.expand(self.current)

    def measured(self, site: Site, board: Board, value: Any, measure: Measure) -> Any:
        """Manhattan takes a heuristic's place. The true distance would hide every other fault."""
        if site.key == self.repair.get("heuristic"):
            return self.puzzle.manhattan(board)
        return super().measured(site, board, value, measure) if "priority" in self.repair else value

    def compared(self, one: Tracked, other: Tracked) -> tuple[Any, Any]:
        sides = one.origin, other.origin
        if not all(any(site.key == self.repair["priority"] for site in side.trail) for side in sides):
            return one.plain, other.plain
        # A priority must not change while it is in a heap.
        for board, serial, *_ in sides:
            if serial not in self.right_priorities:
                self.right_priorities[serial] = self.depths.of.get(board, 0) + self.puzzle.manhattan(board)
        return self.right_priorities[one.origin.serial], self.right_priorities[other.origin.serial]

    def tested(self, index: int, value: Any) -> bool:
        """A step along a shortest path is treated as if its board were new."""
        outcome, site = super().tested(index, value), SITES[index]
        if site.key != self.repair.get("test"):
            return outcome
        shortest, board = self.puzzle.shortest, self.latest.get(site.call, self.current)
        is_step = self.current in shortest and shortest.get(board) == shortest[self.current] + 1
        return bool(self.repair["outcome"]) if is_step else outcome

    def may_set_item(self, index: int) -> bool:
        """A longer way does not replace the entry of a shorter one."""
        site, depths = SITES[index], self.depths.of
        if site.key != self.repair.get("entry"):
            return True
        board = self.latest.get(site.call, self.current)
        is_longer = board in self.stored and depths.get(self.current, 0) >= depths.get(board, 0)
        self.stored.add(board)
        return not is_longer
