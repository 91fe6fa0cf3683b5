"""The exceptions that Python has no name for. Bad input is a ValueError."""

from typing import Any


class LimitError(RuntimeError):
    """A search reached its limit of time or memory."""

    lower_bound: int
    """No solution is shorter than this."""
    upper_bound: int | None
    """The length of a solution that a fast search found, if the search that stopped was optimal."""

    distances: Any = None
    """From `distances`: the array of every answer, with -2 for each board that reached a limit."""

    def __init__(self, message: str, lower_bound: int, upper_bound: int | None = None) -> None:
        super().__init__(message, lower_bound, upper_bound)
        self.lower_bound = lower_bound
        self.upper_bound = upper_bound

    def __str__(self) -> str:
        return str(self.args[0])


class TableError(RuntimeError):
    """A table is damaged, or is large and has not been built. The message gives the remedy."""
