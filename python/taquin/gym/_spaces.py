"""A puzzle's states, for many games at once. One kind asks the library; the other remembers its answers."""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arguments import settings
from .._datasets import all_boards, scramble
from .._moves import hints, try_moves

States: TypeAlias = NDArray[Any]
Dealer: TypeAlias = Callable[[np.random.Generator, int], States]

MOST_TABULATED_CELLS = 10
FURTHEST = 1000


class View(NamedTuple):
    boards: NDArray[np.uint8]
    distance: NDArray[Any]
    legal: NDArray[np.int8]
    optimal: NDArray[np.int8]


class Searched:
    """A state is a row of tiles."""

    def __init__(self, goal: str, cost: str, shape: tuple[int, int]) -> None:
        self.goal, self.cost, self.shape = goal, cost, shape
        self.least_price = _core.least_price(settings(goal, shape, None, cost))

    def dealer(self, distances: tuple[int, int] | None, split: str) -> Dealer:
        """Draws starts: first a distance, each as likely as the next, and then a board."""
        if distances is None:
            raise ValueError(
                f"distance must be given past {MOST_TABULATED_CELLS} cells and with ?, such as (5, 20)"
            )
        # This draws nothing, but refuses a bad range or split now rather than in the first episode.
        scramble(0, distance=distances, split=split, **self.puzzle())

        def one(distance: int, seed: int) -> list[Any]:
            return scramble(per_distance=1, distance=distance, seed=seed, split=split, **self.puzzle())

        def deal(random: np.random.Generator, count: int) -> States:
            boards: list[Any] = []
            # The split may have no board at some distance.
            possible = list(range(distances[0], min(distances[1], FURTHEST) + 1))
            while len(boards) < count:
                if not possible:
                    raise no_board(distances, split)
                distance = possible[random.integers(len(possible))]
                if drawn := one(distance, int(random.integers(1 << 63))):
                    boards += drawn
                else:
                    possible.remove(distance)
            return np.array(boards, dtype=np.uint8)

        return deal

    def puzzle(self) -> dict[str, Any]:
        return {"goal": self.goal, "cost": self.cost, "size": self.shape}

    def moved(self, states: States, actions: NDArray[np.uint8]) -> States:
        return try_moves(states, actions, **self.puzzle())[0]

    def view(self, states: States) -> View:
        found = hints(states, **self.puzzle())
        boards = states.reshape(-1, *self.shape).copy()
        return View(boards, found.distance, found.legal.view(np.int8), found.optimal.view(np.int8))


class Tabulated(Searched):
    """A state is a board's number, so that a step is a few lookups."""

    def __init__(self, goal: str, cost: str, shape: tuple[int, int]) -> None:
        super().__init__(goal, cost, shape)
        boards = all_boards(**self.puzzle())[0]
        boards = boards[keys(boards).argsort()]
        self.keys, self.all = keys(boards), super().view(boards)
        moved = super().moved
        after = [self.numbers(moved(boards, np.full(len(boards), action, np.uint8))) for action in range(4)]
        self.next = np.stack(after, axis=1).ravel()

    def numbers(self, boards: NDArray[np.uint8]) -> States:
        return self.keys.searchsorted(keys(boards)).astype(np.int32)

    def dealer(self, distances: tuple[int, int] | None, split: str) -> Dealer:
        boards, costs = all_boards(distance=distances, split=split, **self.puzzle())
        boards, depths = boards[costs > 0], costs[costs > 0].astype(np.int32)
        if not len(boards):
            raise no_board(distances or (1, FURTHEST), split)
        starts = self.numbers(boards)[depths.argsort(kind="stable")]
        sizes = np.unique(depths, return_counts=True)[1]
        firsts = sizes.cumsum() - sizes

        def deal(random: np.random.Generator, count: int) -> States:
            layers = random.integers(len(sizes), size=count)
            dealt: States = starts[firsts[layers] + random.integers(sizes[layers])]
            return dealt

        return deal

    def moved(self, states: States, actions: NDArray[np.uint8]) -> States:
        after: States = self.next.take(4 * states + actions)
        return after

    def view(self, states: States) -> View:
        return View._make(column.take(states, axis=0) for column in self.all)


def keys(boards: NDArray[np.uint8]) -> NDArray[np.int64]:
    packed: NDArray[np.int64] = boards @ 16 ** np.arange(boards.shape[1], dtype=np.int64)
    return packed


def no_board(distances: tuple[int, int], split: str) -> ValueError:
    which = "" if split == "all" else f" of the {split} split"
    return ValueError(f"no board{which} is at a distance from {distances[0]} to {distances[1]}")


@functools.lru_cache(maxsize=4)
def space(goal: str, cost: str, shape: tuple[int, int]) -> Searched:
    # With open cells, the table lists one board for many.
    is_listed = math.prod(shape) <= MOST_TABULATED_CELLS and "?" not in goal
    return (Tabulated if is_listed else Searched)(goal, cost, shape)
