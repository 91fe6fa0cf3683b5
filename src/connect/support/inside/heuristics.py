"""Holds a heuristic to the true distances."""

from __future__ import annotations

import time
from itertools import islice
from typing import Iterator

from .estimates import Estimate
from .finding import Finding
from .truth import Board, Puzzle, moves

# These are looked at however little time there is.
LEAST_BOARDS = 200
ROUNDING = 1e-6


def to_check(puzzle: Puzzle, estimate: Estimate, deadline: float) -> Iterator[tuple[Board, int]]:
    """From the goal outward for as long as there is time, and then the shortest paths from the start."""
    outward = puzzle.outward()
    yield from islice(outward, LEAST_BOARDS)
    while estimate.function and time.process_time() < deadline:
        some = list(islice(outward, 50))
        if not some:
            return
        yield from some
    yield from ((board, puzzle.distances[board]) for board in reversed(list(puzzle.shortest)))


def flaw(puzzle: Puzzle, estimate: Estimate, deadline: float) -> tuple[str, str] | None:
    """The first overestimate, or else the first inconsistency, as a code and in words."""
    jump = None
    # The same amount added to every value changes no order.
    floor = max(0.0, estimate.of(puzzle.goal) or 0.0)
    for board, distance in to_check(puzzle, estimate, deadline):
        value = estimate.of(board)
        if value is None:
            continue
        if value - floor > distance + ROUNDING:
            return (
                "overestimates",
                f"gives {value:.4g} for {puzzle.text(board)}, which is {moves(distance)} away",
            )
        for near in puzzle.closer(board) if jump is None else ():
            other = estimate.values.get(near, value)
            if abs(value - other) > 1 + ROUNDING:
                boards = f"{value:.4g} for {puzzle.text(board)} and {other:.4g} for {puzzle.text(near)}"
                jump = "inconsistent", f"gives {boards}, though they are one move apart"
    if floor and (jump or (estimate.formula and estimate.formula.code)):
        return "overestimates", f"gives {floor:.4g} for the goal itself"
    return jump


def blocks_shortest_paths(puzzle: Puzzle, estimate: Estimate) -> bool:
    """Whether each has a board that looks 2 moves further than it is. No longer path is only 1 longer."""
    is_open: dict[Board, bool] = {}
    for board in reversed(list(puzzle.shortest)):
        looks_near = (estimate.of(board) or 0) < puzzle.distances[board] + 2 or board == puzzle.start
        is_open[board] = looks_near and (board == puzzle.goal or any(map(is_open.get, puzzle.closer(board))))
    return not is_open.get(puzzle.start)


def heuristic_fault(puzzle: Puzzle, parts: list[Estimate], deadline: float) -> Finding | None:
    """It is laid to the innermost part that has it too."""
    whole = parts[-1]
    found = flaw(puzzle, whole, deadline)
    if not found:
        return None
    flaws = ((part, flaw(puzzle, part, 0)) for part in parts[:-1])
    alike = ((part, other) for part, other in flaws if other and other[0] == found[0])
    part, (code, evidence) = next(alike, (whole, found))
    if part.formula and part.formula.code:
        code, evidence = part.formula.code, f"{evidence}: {part.formula.fault}"
    place = (code == "weighted" and part.site.scaled_at) or part.site.tally
    is_harmful = blocks_shortest_paths(puzzle, whole)
    return Finding(code, place, f"{evidence}.", is_harmful=is_harmful, repair={"heuristic": whole.site.key})
