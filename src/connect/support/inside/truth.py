"""The puzzle's own moves and distances."""

from __future__ import annotations

from functools import cached_property
from typing import Iterator, Tuple

Board = Tuple[int, ...]

# All of the 8-puzzle. Of a larger one, only the boards near the goal are known.
MOST_BOARDS = 200_000


def swapped(board: Board, cell: int) -> Board:
    """With the blank moved to a cell, legally or not."""
    tiles = list(board)
    tiles[board.index(0)], tiles[cell] = tiles[cell], 0
    return tuple(tiles)


def moves(count: float) -> str:
    return "1 move" if count == 1 else f"{count:g} moves"


class Puzzle:
    def __init__(self, start: Board, goal: Board, columns: int) -> None:
        self.start, self.goal, self.columns = start, goal, columns
        cells = range(len(goal))
        self.adjacent = [[other for other in cells if self.steps(cell, other) == 1] for cell in cells]
        self.distances = {goal: 0}
        self._layers = [[goal]]

    def steps(self, cell: int, other: int) -> int:
        columns = self.columns
        return abs(cell // columns - other // columns) + abs(cell % columns - other % columns)

    def neighbours(self, board: Board) -> list[Board]:
        return [swapped(board, cell) for cell in self.adjacent[board.index(0)]]

    def manhattan(self, board: Board) -> int:
        return sum(self.steps(cell, self.goal.index(tile)) for cell, tile in enumerate(board) if tile)

    def text(self, board: Board) -> str:
        rows = (board[at : at + self.columns] for at in range(0, len(board), self.columns))
        return "/".join(" ".join(map(str, row)) for row in rows)

    def outward(self) -> Iterator[tuple[Board, int]]:
        """Each board with its distance, the nearest first."""
        distance = 0
        while distance < len(self._layers) or self._grow():
            for board in self._layers[distance]:
                yield board, distance
            distance += 1

    def closer(self, board: Board) -> list[Board]:
        """The next boards on the shortest paths from one whose distance is known."""
        distance = self.distances[board] - 1
        return [near for near in self.neighbours(board) if self.distances.get(near) == distance]

    @cached_property
    def shortest(self) -> dict[Board, int]:
        """The boards on all shortest paths from the start, with their depths. Empty if that is too far."""
        while self.start not in self.distances:
            if not self._grow():
                return {}
        depths, queue = {self.start: 0}, [self.start]
        for board in queue:
            new = [near for near in self.closer(board) if near not in depths]
            depths.update(dict.fromkeys(new, depths[board] + 1))
            queue += new
        return depths

    def _grow(self) -> bool:
        if len(self.distances) > MOST_BOARDS:
            return False
        found = (near for board in self._layers[-1] for near in self.neighbours(board))
        layer = dict.fromkeys((near for near in found if near not in self.distances), len(self._layers))
        self.distances.update(layer)
        if layer:
            self._layers.append(list(layer))
        return bool(layer)
