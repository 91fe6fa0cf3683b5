"""A textbook A* for the 8-puzzle, with the Manhattan distance.

Reads one board a line, such as `1 2 3 4 0 6 7 5 8`, and prints the blank's moves, such as `DR`,
or `unsolvable`.
"""

import heapq
import itertools
import sys
from collections.abc import Iterator

Board = tuple[int, ...]

GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def is_solvable(board: Board) -> bool:
    tiles = [tile for tile in board if tile != 0]
    return sum(a > b for a, b in itertools.combinations(tiles, 2)) % 2 == 0


def manhattan(board: Board) -> int:
    total = 0
    for cell, tile in enumerate(board):
        if tile != 0:
            home = GOAL.index(tile)
            total += abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3)
    return total


def neighbours(board: Board) -> Iterator[tuple[str, Board]]:
    blank = board.index(0)
    for letter, (down, right) in STEPS.items():
        row, column = blank // 3 + down, blank % 3 + right
        if 0 <= row < 3 and 0 <= column < 3:
            cell = 3 * row + column
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield letter, tuple(tiles)


def solve(tiles: tuple[int, ...]) -> str | None:
    """The blank's moves, or None if the board is unsolvable."""
    if not is_solvable(tiles):
        return None
    arrival = itertools.count()
    queue = [(manhattan(tiles), next(arrival), tiles, "")]
    visited: set[Board] = set()
    while queue:
        _, _, board, moves = heapq.heappop(queue)
        if board == GOAL:
            return moves
        if board in visited:
            continue
        visited.add(board)
        for letter, neighbour in neighbours(board):
            if neighbour not in visited:
                priority = len(moves) + 1 + manhattan(neighbour)
                heapq.heappush(queue, (priority, next(arrival), neighbour, moves + letter))
    return None


if __name__ == "__main__":
    for line in sys.stdin:
        if line.strip():
            solution = solve(tuple(int(word) for word in line.split()))
            print("unsolvable" if solution is None else solution, flush=True)
