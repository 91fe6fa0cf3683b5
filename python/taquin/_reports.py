"""The outcomes of `evaluate` and `audit`. Their fields are those of the command line's JSON."""

import html
import math
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ._board import Board, from_rows
from ._results import Page, Printed

Record = TypeVar("Record")


@dataclass(frozen=True)
class Overestimate:
    """A board on which a heuristic is above the distance."""

    board: Board
    distance: int
    estimate: float


@dataclass(frozen=True)
class Inconsistency:
    """A move across which a heuristic falls by more than the move costs."""

    board: Board
    distance: int
    estimate: float
    neighbour: Board
    neighbour_estimate: float


@dataclass(frozen=True)
class Difference:
    """The shallowest board that tells a heuristic from the `other`, which is the one before it."""

    other: str
    board: Board
    distance: float
    estimate: float
    other_estimate: float


@dataclass(frozen=True)
class AtDistance:
    """A heuristic on the boards at one distance. The costs are None where no search ran."""

    distance: int
    boards: int
    mean: float
    min: float
    max: float
    searches: int
    expanded: float | None
    generated: float | None
    branching_factor: float | None
    longer_solutions: int | None


@dataclass(frozen=True)
class Intervals:
    """95% intervals for a sample's figures, each as [low, high]."""

    mean: list[float]
    mean_error: list[float]
    mean_absolute_error: list[float]
    rms_error: list[float]
    best_move_rate: list[float] | None


@dataclass(frozen=True)
class Quality:
    """One heuristic, measured. It is admissible with no overestimates, and consistent with no such edges."""

    name: str
    boards: int
    sampled: bool
    mean: float
    max: float
    exact: int
    mean_error: float
    correlation: float | None
    overestimates: int
    first_overestimate: Overestimate | None
    inconsistent_edges: int
    first_inconsistency: Inconsistency | None
    dominates: list[str]
    by_distance: list[AtDistance] = field(repr=False)
    mean_distance: float = math.nan
    mean_absolute_error: float = math.nan
    rms_error: float = math.nan
    best_move_rate: float | None = None
    """How often the neighbour with the lowest estimate lies on an optimal path."""
    pairs: int = 0
    hunted: int = 0
    intervals: Intervals | None = None
    first_difference: Difference | None = None


@dataclass(frozen=True)
class Evaluation(Page):
    """Heuristics, measured. It prints as tables, and shows in a notebook as the report."""

    heuristics: list[Quality]
    same_boards: bool = True
    """If not, the heuristics' figures do not compare."""


@dataclass(frozen=True)
class Counterexample:
    """A board that the solver did not get right."""

    board: Board
    verdict: str
    distance: int | None
    length: int | None
    answer: str
    optimal_moves: str | None
    first_mistake: int | None
    cost: float | None = None


@dataclass(frozen=True)
class Diagnosis:
    """A likely cause of a failure, or a remark."""

    code: str
    message: str
    suggestion: str | None = None
    """The goal for other_goal, the cost for other_cost, and the notation for other_notation."""
    file: str | None = None
    line: int | None = None
    function: str | None = None
    source: str | None = None
    """The text of the line with the fault, if looking inside the solver showed one."""


@dataclass(frozen=True)
class AuditReport(Printed):
    """What an audit found. It is true if the solver passed."""

    passed: bool
    proven: bool
    """Whether it passed on every solvable board there is."""
    boards: int
    planned: int
    verdicts: dict[str, int]
    counterexample: Counterexample | None
    diagnosis: list[Diagnosis]
    reading: str | None
    stopped: str | None
    remarks: list[Diagnosis] = field(default_factory=list)
    """What is worth knowing about the solver, and changed no verdict."""

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._text)}</pre>"


NESTED: dict[str, type] = {
    "first_overestimate": Overestimate,
    "first_inconsistency": Inconsistency,
    "first_difference": Difference,
    "by_distance": AtDistance,
    "intervals": Intervals,
    "counterexample": Counterexample,
    "diagnosis": Diagnosis,
    "remarks": Diagnosis,
}


def from_json(kind: type[Record], fields: dict[str, Any]) -> Record:
    def converted(name: str, value: Any) -> Any:
        if name in ("board", "neighbour"):
            return from_rows(value)
        if name not in NESTED or value is None:
            return value
        if isinstance(value, list):
            return [from_json(NESTED[name], item) for item in value]
        return from_json(NESTED[name], value)

    # Only a program has a command.
    return kind(**{name: converted(name, value) for name, value in fields.items() if name != "command"})
