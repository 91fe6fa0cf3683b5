"""`Games` in Gymnasium's two interfaces."""

import inspect
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._arguments import Distances, whole
from .._moves import as_actions
from ._drawing import as_picture, as_text
from ._games import Games

DRAWERS = {"ansi": as_text, "rgb_array": as_picture}
METADATA = {"render_modes": list(DRAWERS), "render_fps": 4}


class Playing:
    """What both environments have."""

    def __init__(self, count: int, render_mode: str | None, rules: dict[str, Any]) -> None:
        if render_mode not in (None, *DRAWERS):
            raise ValueError(f'render_mode must be "ansi" or "rgb_array", not {render_mode!r}')
        known = list(inspect.signature(Games).parameters)[1:]
        if unknown := sorted(rules.keys() - known):
            raise ValueError(f"no argument is called {unknown[0]}; there are {', '.join(known)}")
        self.render_mode, self.games = render_mode, Games(count, **rules)

    @property
    def distance(self) -> Distances | None:
        """The distances that episodes start at. A change holds from the next episode."""
        return self.games.distance

    @distance.setter
    def distance(self, distance: Distances | None) -> None:
        self.games.set_distance(distance)

    def _board_space(self) -> gymnasium.Space[Any]:
        return Box(0, self.games.cells - 1, self.games.shape, np.uint8)

    def _frames(self) -> tuple[Any, ...] | None:
        return tuple(map(DRAWERS[self.render_mode], self.games.boards())) if self.render_mode else None


def checked(seed: int | None) -> int | None:
    return None if seed is None else int(whole("seed", seed, bits=128))


class SlidingPuzzleEnv(Playing, gymnasium.Env[NDArray[np.uint8], Any]):
    """One puzzle. An observation is the board's rows, and an action moves the blank U, D, L or R.

    It takes `size`, `goal`, `cost`, `distance`, `split`, `reward` and `patience`: see `docs/learning.md`.
    """

    metadata = METADATA

    def __init__(self, render_mode: str | None = None, **rules: Any) -> None:
        super().__init__(1, render_mode, rules)
        self.observation_space, self.action_space = self._board_space(), Discrete(4)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=checked(seed))
        self.games.reset(self.np_random, options)
        return self.games.seen.boards[0], self._info()

    def step(self, action: Any) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        actions = as_actions("action", action, ())
        if self.games.is_over[0]:
            raise ResetNeeded("the episode is over; call reset")
        reward, terminated, truncated = (one.item() for one in self.games.step(self.np_random, actions))
        return self.games.seen.boards[0], float(reward), bool(terminated), bool(truncated), self._info()

    def render(self) -> Any:
        return (self._frames() or [None])[0]

    def _info(self) -> dict[str, Any]:
        return {name: one[0] if one.ndim > 1 else one.item() for name, one in self.games.info().items()}


class SlidingPuzzleVectorEnv(Playing, VectorEnv[NDArray[np.uint8], Any, NDArray[Any]]):
    """`num_envs` puzzles, stepped as arrays. One that ends starts anew at the next step."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **rules: Any) -> None:
        super().__init__(num_envs, render_mode, rules)
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = self._board_space(), Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=checked(seed))
        self.games.reset(self.np_random, options)
        return self.games.seen.boards, self._infos()

    def step(
        self, actions: Any
    ) -> tuple[NDArray[np.uint8], NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        outcome = self.games.step(self.np_random, as_actions("actions", actions, (self.num_envs,)))
        return self.games.seen.boards, *outcome, self._infos()

    def render(self) -> tuple[Any, ...] | None:
        return self._frames()

    def _infos(self) -> dict[str, Any]:
        """Gymnasium pairs each entry with a mask of the games that have it."""
        info = self.games.info()
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}
