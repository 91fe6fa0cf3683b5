"""Looks for boards on which a heuristic that overestimates leads A* to a longer path."""

from __future__ import annotations

import heapq
import time

from .estimates import Estimate
from .truth import Board, Puzzle

WANTED = 12


def length_found(puzzle: Puzzle, estimate: Estimate, start: Board, deadline: float) -> int:
    """By the textbook's A*. It is 0 if time runs out."""
    queue, depths = [(0.0, 0, start)], {start: 0}
    while queue and time.process_time() < deadline:
        _, depth, board = heapq.heappop(queue)
        if board == puzzle.goal:
            return depth
        for near in puzzle.neighbours(board) if depth == depths[board] else ():
            if depth + 1 < depths.get(near, depth + 2):
                depths[near] = depth + 1
                heapq.heappush(queue, (depth + 1 + (estimate.of(near) or 0), depth + 1, near))
    return 0


def suspects(puzzle: Puzzle, estimate: Estimate, deepest: int, deadline: float) -> list[Board]:
    """Only a board whose shortest paths all pass an overestimate of 2 or more is worth a search."""
    floor = estimate.of(puzzle.goal) or 0
    # For each board, the greatest overestimate on its best shortest path.
    worst: dict[Board, float] = {}
    found: list[Board] = []
    for board, distance in puzzle.outward() if estimate.function else ():
        if distance > deepest or len(found) == WANTED or time.process_time() > deadline:
            break
        ahead = min((worst[near] for near in puzzle.closer(board)), default=0)
        worst[board] = max(ahead, (estimate.of(board) or 0) - floor - distance)
        if ahead >= 2 and length_found(puzzle, estimate, board, deadline) > distance:
            found.append(board)
    return found
