"""Answers about one board."""

import html
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from ._board import Board
from ._pickled import Drawn

if TYPE_CHECKING:
    from fractions import Fraction

Amount: TypeAlias = "int | Fraction"


def amount(units: int, unit: int) -> Amount:
    """An exact cost. It is a Fraction only where prices have fractions."""
    if unit == 1:
        return units
    import fractions

    return fractions.Fraction(units, unit)


@dataclass(frozen=True)
class Printed:
    """A result that prints as the command line does."""

    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Page(Printed):
    """A result that also has a report."""

    _page: str = field(repr=False, compare=False)

    def to_html(self) -> str:
        """The report, as one self-contained page."""
        return self._page

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook.
        style = "width:100%;height:80vh;border:0"
        return f'<iframe title="taquin report" style="{style}" srcdoc="{html.escape(self._page)}"></iframe>'


@dataclass(frozen=True)
class Counts:
    """The further counts of a search."""

    max_depth: int
    taken: int
    final_frontier: int
    branching_factor: float | None


@dataclass(frozen=True)
class Solution:
    """Moves that solve `board`. Printing it, or showing it in a notebook, draws every board."""

    board: Board
    moves: str
    length: int
    optimal: bool
    """Whether the search guarantees that no solution is shorter."""
    expanded: int
    generated: int
    _pictures: _core.Pictures | Drawn = field(repr=False, compare=False)
    peak_frontier: int = 0
    """The most nodes that waited to be expanded at one time."""
    lower_bound: "Amount | None" = None
    """No solution costs less than this. An optimal or a fast search proves one."""
    cost: Amount = 0
    """What the moves cost. Usually that is their number."""
    counts: Counts | None = None
    """It is there at least if `counts=True` asked for it."""

    @property
    def path(self) -> list[Board]:
        """Every board from the start to the goal, both included."""
        return [Board(*tiles) for tiles in self._pictures.path]

    def __str__(self) -> str:
        return self._pictures.text

    def _repr_html_(self) -> str:
        return self._pictures.html


def solution_of(found: tuple[Any, ...]) -> Solution:
    start, moves, length, optimal, expanded, generated, pictures, peak, least, cost, unit, counts = found
    return Solution(
        Board(*start),
        moves,
        length,
        optimal,
        expanded,
        generated,
        pictures,
        peak,
        None if least is None else amount(least, unit),
        amount(cost, unit),
        None if counts is None else Counts(**json.loads(counts)),
    )


@dataclass(frozen=True)
class HintMove:
    """One legal move: the blank's direction, the tile that slides, and the distance afterwards."""

    move: str
    tile: int
    distance: float
    optimal: bool


@dataclass(frozen=True)
class Hint(Printed):
    """A board's distance, how many optimal solutions it has, and its legal moves.

    Unless it is `exact`, each distance is the length of a known solution, and so may be too high, and
    only what is proved is called optimal.
    """

    distance: float
    solutions: int
    moves: list[HintMove]
    exact: bool = True
    lower_bound: float = 0
    """No solution is shorter than this."""
    plan: str = ""
    """The blank's moves in a solution of length `distance`. The first is the move to make."""
