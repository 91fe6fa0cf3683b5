"""Grading answers."""

import html
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _core
from ._arguments import DEFAULT_GOAL, DEFAULT_TIMEOUT, BoardLike, SizeLike, settings, text
from ._board import Board
from ._results import Printed, Solution, solution_of


@dataclass(frozen=True)
class Grade(Printed):
    """What an answer is worth. It is true if the answer is correct."""

    verdict: str
    """correct, longer, solved, illegal, unfinished, wrong_solvability or unreadable."""
    length: int | None
    distance: float | None
    remaining: float | None
    """The distance after its legal moves."""
    first_mistake: int | None
    """The first move, counted from 1, that is illegal or on no optimal path."""
    other_notation: str | None
    """Set if the moves fail as given, but solve the board in this notation."""
    extracted: str | None = None
    """The part of the answer that was judged."""
    lower_bound: float | None = None
    """Set if the board is solvable but its distance is not known."""
    illegal_move: int | None = None
    """The move, counted from 1, that cannot be made."""
    reason: str | None = None
    """What that move is, or why the answer is unreadable."""
    cost: float | None = None
    """What its legal moves cost."""

    def __bool__(self) -> bool:
        return self.verdict == "correct"


@dataclass(frozen=True)
class Share:
    """How many of some answers got one verdict, with the share's 95% Wilson interval."""

    group: str | None
    scope: str
    """Which boards they answer: all, distance (those at one), unknown or unsolvable."""
    distance: int | None
    verdict: str
    count: int
    answers: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class GradeSummary(Printed):
    """Each verdict's share, overall and by distance. It prints as tables."""

    shares: list[Share]

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._text)}</pre>"


def written(moves: str | Iterable[Any] | Solution) -> str:
    """An answer as text. A dict is a model's reply in JSON, and so is a list of them."""
    if isinstance(moves, Solution):
        return moves.moves
    steps = moves if isinstance(moves, str | Mapping) else list(moves)
    if isinstance(steps, Mapping) or any(isinstance(step, Mapping) for step in steps):
        return json.dumps(steps, default=str)
    return text(steps)


def grade(
    board: BoardLike,
    moves: str | Iterable[Any] | Solution | None,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    notation: str = "blank",
    strict: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Grade:
    """Judges moves such as "DR", ["down", "right"] or [5, 8], the boards of a path, or a model's reply.

    None claims that there is no solution. With `strict`, only a marked answer counts, as in
    "<answer>DR</answer>", and it must hold nothing but moves or a claim.
    """
    answer = "unsolvable" if moves is None else written(moves)
    fields, printed = _core.grade(text(board), settings(goal, size, timeout, cost), answer, notation, strict)
    return Grade(printed, **json.loads(fields))


def apply(
    board: BoardLike,
    moves: str | Iterable[Any] | Solution,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: SizeLike | None = None,
    notation: str = "blank",
) -> Board:
    """The board after moves in any form that `grade` reads. Raises ValueError if one cannot be made.

    It needs the `goal` only if that lets the board repeat a tile.
    """
    return Board(*_core.apply(text(board), settings(goal, size, None), written(moves), notation))


def shorten(
    board: BoardLike,
    moves: str | Iterable[Any] | Solution,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    notation: str = "blank",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Solution:
    """A solution that costs no more than these moves, and is optimal wherever that is quick.

    Raises ValueError unless the moves solve the board.
    """
    rules = settings(goal, size, timeout, cost)
    return solution_of(_core.shorten(text(board), rules, written(moves), notation))


def summarize(grades: Iterable[Grade], *, by: Iterable[object] | None = None) -> GradeSummary:
    """Each verdict's share, overall and by distance. `by` has each grade's group, such as its model."""
    fields = [
        json.dumps({name: int(it) if isinstance(it, float) else it for name, it in vars(one).items()})
        for one in grades
    ]
    groups = [None] * len(fields) if by is None else [str(group) for group in by]
    if isinstance(by, str) or len(groups) != len(fields):
        raise ValueError(f"by must have one group for each of the {len(fields)} grades")
    shares, printed = _core.summarize(list(zip(groups, fields, strict=True)))
    return GradeSummary(printed, [Share(**share) for share in json.loads(shares)])
