"""Tasks for language models, and their scores."""

import json
import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, NotRequired, TypedDict

from . import _core
from ._arguments import DEFAULT_GOAL, DEFAULT_TIMEOUT, BoardLike, Distances, SizeLike, settings, wanted
from ._grading import grade


class Task(TypedDict):
    """A puzzle for a model. It is a plain dict, as in the JSON of `taquin scramble --prompt`."""

    prompt: str
    board: list[list[int]]
    goal: list[list[int | str]]
    cost_rule: NotRequired[str]
    distance: float | None
    answer: str
    """One shortest solution as the blank's directions, or "unsolvable"."""


def tasks(
    count: int = 1,
    *,
    distance: Distances | None = None,
    per_distance: int | None = None,
    unsolvable: float = 0.0,
    seed: int | None = None,
    split: str = "all",
    goal: BoardLike = DEFAULT_GOAL,
    cost: str = "move",
    size: SizeLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Task]:
    """A task for each board that `scramble` would draw.

    `unsolvable` is the share of them, from 0 to 1, in which two tiles are swapped to leave no solution.
    """
    if not isinstance(unsolvable, Real):
        raise ValueError(f"unsolvable must be a share from 0 to 1, not {unsolvable!r}")
    boards = wanted(count, per_distance, distance, seed, split)
    drawn: list[Task] = json.loads(
        _core.tasks(settings(goal, size, timeout, cost), boards, float(unsolvable))
    )
    return drawn


def score(task: Mapping[str, Any], reply: str, *, timeout: float | None = DEFAULT_TIMEOUT) -> float:
    """What a reply to a task is worth, by strict grading.

    It is 1 for a shortest solution, or for a true claim that there is none. A longer solution gets
    distance / cost / 2. Anything else gets 0: so does hedging, and so do several answers.
    """
    if not isinstance(task, Mapping) or not {"board", "goal"} <= task.keys():
        raise ValueError("task must be a dict with a board and a goal, as taquin.tasks gives")
    if not isinstance(reply, str):
        raise ValueError(f"reply must be the model's text, not a {type(reply).__name__}")
    cost = task.get("cost_rule") or "move"
    found = grade(task["board"], reply, goal=task["goal"], cost=cost, strict=True, timeout=timeout)
    if found.verdict not in ("longer", "solved") or not found.cost:
        return float(found.verdict == "correct")
    # On a large board, grading need not find the distance, or may run out of time. The task has it.
    distance = task.get("distance") if found.distance is None else found.distance
    if distance is None:
        raise ValueError("task must have its distance, since the search for it did not end")
    return 1.0 if math.isclose(found.cost, float(distance)) else float(distance) / found.cost / 2
