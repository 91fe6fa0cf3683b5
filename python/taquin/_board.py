"""Boards as taquin returns them."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import Self, cast


class Board(tuple[int, ...]):
    """A flat tuple of tiles, row by row, that also knows how many columns it has. By default it is square."""

    columns: int

    def __new__(cls, tiles: Iterable[int], columns: int | None = None) -> Self:
        tiles = tuple(tiles)
        columns = columns or getattr(cls, "columns", None) or math.isqrt(len(tiles))
        kind = cast(type[Self], oblong(columns)) if cls is Board and columns**2 != len(tiles) else cls
        board = tuple.__new__(kind, tiles)
        board.columns = columns
        return board

    def __reduce__(self) -> tuple[type["Board"], tuple[tuple[int, ...], int]]:
        kind = Board if type(self) is oblong(self.columns) else type(self)
        return kind, (tuple(self), self.columns)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The tiles as a tuple of rows."""
        return tuple(self[start : start + self.columns] for start in range(0, len(self), self.columns))


@functools.cache
def oblong(columns: int) -> type[Board]:
    """`dataclasses.asdict` copies a tuple as `type(board)(tiles)`, so the type has to know the shape."""
    return type("Board", (Board,), {"columns": columns})


def from_rows(rows: Sequence[Sequence[int]]) -> Board:
    return Board((tile for row in rows for tile in row), len(rows[0]))
