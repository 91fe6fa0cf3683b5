"""Turns arguments into the text that taquin's one reader takes."""

import random
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

from ._board import Board

BoardLike: TypeAlias = str | Iterable[Any]
SizeLike: TypeAlias = str | int | tuple[int, int]
Distances: TypeAlias = int | tuple[int, int] | range
Settings: TypeAlias = tuple[str, str | None, float | None, str]

DEFAULT_GOAL = "blank-last"
DEFAULT_TIMEOUT = 60.0


def plain(value: object) -> object:
    """Nested lists in place of arrays, tensors and other collections."""
    if isinstance(value, Board):
        return value.rows
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "to_numpy"):
        # A data frame would iterate over the names of its columns.
        return plain(value.to_numpy())
    if isinstance(value, Mapping | set | frozenset):
        raise ValueError(f"a {type(value).__name__} does not say what comes first; give a list")
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [item if type(item) is int else plain(item) for item in value]
    return value


def text(value: object) -> str:
    return value if isinstance(value, str) else str(plain(value))


def settings(goal: BoardLike, size: SizeLike | None, timeout: float | None, cost: str = "move") -> Settings:
    if isinstance(size, tuple | list):
        size = "x".join(map(str, size))
    return text(goal), None if size is None else str(size), timeout, str(cost)


def whole(name: str, value: int, least: int = 0, bits: int = 32) -> int:
    if not hasattr(value, "__index__") or not least <= value < 1 << bits:
        raise ValueError(f"{name} must be from {least} to {(1 << bits) - 1}, not {value!r}")
    return value


def span(distance: Distances) -> tuple[int, int]:
    """The least and the greatest distance."""
    if isinstance(distance, range):
        if distance.step != 1:
            raise ValueError("a range of distances must have a step of 1")
        distance = distance.start, distance.stop - 1
    if isinstance(distance, tuple | list) and len(distance) != 2:
        raise ValueError(f"distance must be a number, a range or a pair, not {distance!r}")
    low, high = distance if isinstance(distance, tuple | list) else (distance, distance)
    return whole("distance", low), whole("the greatest distance", high, least=low)


def wanted(
    count: int, per_distance: int | None, distance: Distances | None, seed: int | None, split: str
) -> tuple[int, bool, tuple[int, int] | None, int, str]:
    """Which boards to draw."""
    if per_distance is not None and count != 1:
        raise ValueError("give count or per_distance, not both")
    return (
        whole("the count", count if per_distance is None else per_distance),
        per_distance is not None,
        None if distance is None else span(distance),
        random.getrandbits(64) if seed is None else whole("seed", seed, bits=64),
        str(split),
    )


def sampling(name: str, count: int | Literal["all"] | None, seed: int) -> tuple[int | None, int]:
    if count is not None:
        count = 0 if count == "all" else whole(name, count, least=1)
    return count, whole("seed", seed, bits=64)
