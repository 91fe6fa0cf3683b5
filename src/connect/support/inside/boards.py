"""Finds the board in one of the solver's values, and makes a copy of the value with another board."""

from __future__ import annotations

import copy
from itertools import chain
from types import FunctionType, ModuleType
from typing import Any, Tuple, cast

from .truth import Board

# The indexes, keys and attributes that lead from a value to its board.
Route = Tuple[Any, ...]

SEPARATORS = " ,/|\n[]()'"
PLAIN = (int, float, str, type(None))
# A longer list is a queue, and not an entry in one or the successors of a board.
MOST_PARTS = 8
DEEPEST = 3


def parts(value: Any) -> list[tuple[Any, Any]]:
    """What a value holds, the likeliest to be its board first. None of the solver's code is run."""
    if isinstance(value, (*PLAIN, type, ModuleType, FunctionType)):
        return []
    if isinstance(value, tuple):
        return list(enumerate(value)) if len(value) <= MOST_PARTS else []
    if isinstance(value, list):
        # A list of boards is a path, which stands for its last.
        return [(at, value[at]) for at in range(-1, -1 - min(len(value), MOST_PARTS), -1)]
    if isinstance(value, dict):
        fields = value if len(value) <= MOST_PARTS else {}
    else:
        slots = getattr(type(value), "__slots__", ())
        fields = getattr(value, "__dict__", None) or {name: getattr(value, name, None) for name in slots}
    named = [(name, part) for name, part in fields.items() if isinstance(name, str) and name.isidentifier()]
    named = [pair for pair in named if not any(word in pair[0].lower() for word in ("goal", "target"))]
    return sorted(named, key=lambda pair: any(word in pair[0] for word in ("start", "init", "par", "prev")))


def part_at(value: Any, step: Any) -> Any:
    return value[step] if isinstance(value, (list, tuple, dict)) else getattr(value, step)


class Boards:
    def __init__(self, cells: int, columns: int) -> None:
        self.cells, self.columns, self.rows = cells, columns, cells // columns
        self.numbers = {spelling: tile for tile in range(1, cells) for spelling in (tile, str(tile))}

    def tiles(self, value: Any) -> Any:
        """Its cells in one row, if it has the shape of a board."""
        if isinstance(value, str):
            is_spaced = self.cells < len(value) < 8 * self.cells
            return [letter for letter in value if letter not in SEPARATORS] if is_spaced else value
        if isinstance(value, (list, tuple, bytes, bytearray)):
            if len(value) == self.rows and all(isinstance(row, (list, tuple, str)) for row in value):
                return list(chain.from_iterable(cast(Any, value)))
            return value
        is_array = type(value).__name__ in ("ndarray", "matrix") and value.size == self.cells
        return value.__array__().ravel().tolist() if is_array else ()

    def read(self, value: Any) -> Board | None:
        """The board that a value is. Whatever is no tile is the blank."""
        tiles = self.tiles(value)
        if len(tiles) != self.cells or not (isinstance(tiles[0], PLAIN) or hasattr(tiles[0], "dtype")):
            return None
        try:
            board = tuple([self.numbers.get(tile, 0) for tile in tiles])
        except TypeError:
            return None
        return board if len(set(board)) == self.cells else None

    def route(self, value: Any) -> Route | None:
        """The way to the shallowest board in a value."""
        level: list[tuple[Route, Any]] = [((), value)]
        for _ in range(DEEPEST + 1):
            for route, part in level:
                if self.read(part):
                    return route
            level = [((*route, step), inner) for route, part in level for step, inner in parts(part)][:40]
        return None

    def follow(self, value: Any, route: Route | None) -> tuple[Board | None, Any]:
        """The board at the end of a route, and the object that it is."""
        try:
            for step in route or ():
                value = part_at(value, step)
        except (LookupError, AttributeError, TypeError):
            return None, None
        return self.read(value), value

    def within(self, value: Any) -> Board | None:
        return self.follow(value, self.route(value))[0]

    def replaced(self, value: Any, route: Route, board: Board) -> Any:
        if not route:
            return self._spelled_like(value, board)
        step, inner = route[0], self.replaced(part_at(value, route[0]), route[1:], board)
        if isinstance(value, tuple):
            items = [inner if at == step else item for at, item in enumerate(value)]
            return getattr(type(value), "_make", tuple)(items)
        other = copy.copy(value)
        if isinstance(other, (list, dict)):
            other[step] = inner
        else:
            object.__setattr__(other, step, inner)
        return other

    def _spelled_like(self, model: Any, board: Board) -> Any:
        spellings = {self.numbers.get(tile, 0): tile for tile in self.tiles(model)}
        tiles = iter([spellings[tile] for tile in board])

        def refilled(part: Any) -> Any:
            if isinstance(part, str):
                is_spaced = part is model and len(part) > self.cells
                return "".join(
                    letter if is_spaced and letter in SEPARATORS else next(tiles) for letter in part
                )
            return type(part)([next(tiles) for _ in part])

        if hasattr(model, "flat"):
            array = model.copy()
            array.flat[:] = list(tiles)
            return array
        return type(model)(map(refilled, model)) if len(model) == self.rows else refilled(model)
