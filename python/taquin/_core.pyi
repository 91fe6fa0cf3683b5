from collections.abc import Callable
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._errors import LimitError

__all__ = [
    "VERSION",
    "Pictures",
    "all_boards",
    "apply",
    "audit",
    "board_shape",
    "compare",
    "distance",
    "distances",
    "estimate",
    "evaluate",
    "grade",
    "hint",
    "inspector_sources",
    "is_solvable",
    "least_price",
    "moved",
    "run",
    "sample_boards",
    "scramble",
    "shape",
    "shorten",
    "solve",
    "summarize",
    "tasks",
    "trace",
]

_Settings: TypeAlias = tuple[str, str | None, float | None, str]
_Sampling: TypeAlias = tuple[int | None, int]
_Wanted: TypeAlias = tuple[int, bool, tuple[int, int] | None, int, str]
_Tiles: TypeAlias = tuple[bytes, int]
_SolutionParts: TypeAlias = tuple[
    _Tiles, str, int, bool, int, int, Pictures, int, int | None, int, int, str | None
]

VERSION: str

@final
class Pictures:
    @property
    def path(self) -> list[_Tiles]: ...
    @property
    def text(self) -> str: ...
    @property
    def html(self) -> str: ...

def run(arguments: list[str]) -> int: ...
def board_shape(board: str, settings: _Settings) -> tuple[int, int]: ...
def is_solvable(board: str, settings: _Settings) -> bool: ...
def distance(board: str, settings: _Settings) -> tuple[int | None, int]: ...
def solve(
    board: str, settings: _Settings, notation: str, options: dict[str, Any] | None
) -> _SolutionParts | None: ...
def trace(
    board: str, settings: _Settings, options: dict[str, Any], steps: int
) -> tuple[str, _SolutionParts | None, str, str] | None: ...
def compare(
    boards: list[str],
    settings: _Settings,
    options: dict[str, Any],
    algorithms: list[str],
    heuristics: list[Any],
    weights: list[float],
) -> tuple[list[str], str, str, str]: ...
def estimate(board: str, settings: _Settings) -> tuple[str, str]: ...
def hint(
    board: str, settings: _Settings, options: dict[str, Any] | None, plan: str
) -> tuple[str, str] | None: ...
def grade(board: str, settings: _Settings, moves: str, notation: str, strict: bool) -> tuple[str, str]: ...
def shorten(board: str, settings: _Settings, moves: str, notation: str) -> _SolutionParts: ...
def apply(board: str, settings: _Settings, moves: str, notation: str) -> _Tiles: ...
def summarize(grades: list[tuple[str | None, str]]) -> tuple[str, str]: ...
def shape(settings: _Settings) -> tuple[int, int] | None: ...
def distances(tiles: NDArray[np.uint8], settings: _Settings) -> tuple[NDArray[Any], LimitError | None]: ...
def moved(
    tiles: NDArray[np.uint8], moves: NDArray[np.uint8], settings: _Settings
) -> tuple[NDArray[np.uint8], NDArray[np.float64]]: ...
def least_price(settings: _Settings) -> float: ...
def sample_boards(
    settings: _Settings, count: int, distances: tuple[int, int], seed: int, split: str
) -> tuple[NDArray[np.uint8], NDArray[Any]]: ...
def all_boards(
    settings: _Settings, low: int, high: int, split: str
) -> tuple[NDArray[np.uint8], NDArray[Any]]: ...
def scramble(settings: _Settings, wanted: _Wanted, unsolvable: bool) -> list[_Tiles]: ...
def tasks(settings: _Settings, wanted: _Wanted, unsolvable: float) -> str: ...
def evaluate(
    settings: _Settings, estimators: list[Any], sampling: _Sampling, given: NDArray[np.uint8] | None
) -> tuple[str, str, str, bool]: ...
def inspector_sources() -> list[tuple[str, str]]: ...
def audit(
    settings: _Settings,
    ask: Callable[[bytes, int], int | str | list[str] | None],
    inspect: Callable[[bytes, int, str], int | str | list[str] | None],
    sampling: _Sampling,
    plan: tuple[list[str] | None, int | None, bool, str | None],
) -> tuple[str, str]: ...
