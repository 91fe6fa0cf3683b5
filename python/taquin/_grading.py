"""Grading answers."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _core
from ._arguments import DEFAULT_GOAL, DEFAULT_TIMEOUT, BoardLike, SizeLike, plain, settings, text
from ._results import Printed


@dataclass(frozen=True)
class Grade(Printed):
    """What an answer is worth. It is true if the answer is correct."""

    verdict: str
    """correct, longer, illegal, unfinished, wrong_solvability or unreadable."""
    length: int | None
    distance: int | None
    remaining: int | None
    """The distance after its legal moves."""
    first_mistake: int | None
    """The first move, counted from 1, that is illegal or on no optimal path."""
    other_notation: str | None
    """Set if the moves fail as given, but solve the board in this notation."""

    def __bool__(self) -> bool:
        return self.verdict == "correct"


def grade(
    board: BoardLike,
    moves: str | Iterable[Any] | None,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: SizeLike | None = None,
    notation: str = "blank",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Grade:
    """Judges moves such as "DR", ["down", "right"] or [5, 8]. None claims that there is no solution."""
    moves = moves if moves is None or isinstance(moves, str) else list(moves)
    if isinstance(moves, list) and any(isinstance(plain(move), list | tuple) for move in moves):
        raise ValueError("grade takes moves, not the boards of a path")
    answer = "unsolvable" if moves is None else text(moves)
    fields, printed = _core.grade(text(board), settings(goal, size, timeout), answer, notation)
    return Grade(printed, **json.loads(fields))
