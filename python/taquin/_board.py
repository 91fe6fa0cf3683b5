"""Boards as taquin returns them."""

from collections.abc import Iterable, Sequence
from typing import Self


class Board(tuple[int, ...]):
    """A flat tuple of tiles, row by row, that also knows how many columns it has."""

    columns: int

    def __new__(cls, tiles: Iterable[int], columns: int) -> Self:
        board = super().__new__(cls, tiles)
        board.columns = columns
        return board

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[int, ...], int]]:
        return type(self), (tuple(self), self.columns)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The tiles as a tuple of rows."""
        return tuple(self[start : start + self.columns] for start in range(0, len(self), self.columns))


def from_rows(rows: Sequence[Sequence[int]]) -> Board:
    return Board((tile for row in rows for tile in row), len(rows[0]))
