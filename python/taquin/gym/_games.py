"""The rules of an episode, for many games side by side."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .. import _core
from .._arguments import DEFAULT_GOAL, BoardLike, Distances, SizeLike, settings, span, text, whole
from ._spaces import States, View, space


class Games:
    def __init__(
        self,
        count: int,
        *,
        size: SizeLike | None = None,
        goal: BoardLike = DEFAULT_GOAL,
        cost: str = "move",
        distance: Distances | None = None,
        split: str = "all",
        reward: str = "sparse",
        patience: int = 3,
    ) -> None:
        if reward not in ("sparse", "distance"):
            raise ValueError(f'reward must be "sparse" or "distance", not {reward!r}')
        self.count, self.patience = whole("num_envs", count, least=1), whole("patience", patience, 1, bits=16)
        self.shape = _core.shape(settings(goal, size, None)) or (3, 3)
        self.cells, self.is_sparse, self.split = math.prod(self.shape), reward == "sparse", str(split)
        self.space = space(text(goal), str(cost), self.shape)
        self.set_distance(distance)
        self.states: States | None = None
        self.steps_left, self.is_over = np.zeros(count, np.int32), np.zeros(count, np.bool_)

    def set_distance(self, distance: Distances | None) -> None:
        ends = None if distance is None else span(distance)
        if ends and ends[1] == 0:
            raise ValueError("distance must be at least 1, or the episode would be over at its start")
        self.deal = self.space.dealer(ends and (max(ends[0], 1), ends[1]), self.split)
        self.distance = distance

    def reset(self, random: np.random.Generator, options: Mapping[str, Any] | None) -> None:
        for name, value in (options or {}).items():
            if name != "distance":
                raise ValueError(f'the only option is "distance", not {name!r}')
            if value != self.distance:
                self.set_distance(value)
        self.is_over[:] = True
        self.arrive(self.deal(random, self.count))

    def step(
        self, random: np.random.Generator, actions: NDArray[np.uint8]
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """The rewards, terminations and truncations. A game that was over starts anew, and earns nothing."""
        if self.states is None:
            raise ResetNeeded("call reset before step")
        states, before, restarts = self.space.moved(self.states, actions), self.distances, self.is_over
        if fresh := np.count_nonzero(restarts):
            states[restarts] = self.deal(random, int(fresh))
        self.arrive(states)
        terminated = self.distances == 0
        rewards = (terminated if self.is_sparse else before - self.distances).astype(np.float64)
        rewards[restarts] = 0
        return rewards, terminated, self.is_over & ~terminated

    def arrive(self, states: States) -> None:
        self.seen: View = self.space.view(states)
        # The caller gets `seen`, and may change it.
        self.states, self.distances = states, self.seen.distance.copy()
        self.steps_left = self.steps_left - 1
        # No optimal solution has more moves than its cost would buy of the cheapest.
        moves = (self.distances[self.is_over] / self.space.least_price + 1e-9).astype(np.int32)
        self.steps_left[self.is_over] = self.patience * moves
        self.is_over = (self.distances == 0) | (self.steps_left == 0)

    def info(self) -> dict[str, NDArray[Any]]:
        return {
            "distance": self.seen.distance,
            "steps_left": self.steps_left.copy(),
            "action_mask": self.seen.legal,
            "optimal_actions": self.seen.optimal,
        }

    def boards(self) -> NDArray[np.uint8]:
        if self.states is None:
            raise ResetNeeded("call reset before render")
        return self.space.view(self.states).boards
