"""Numbers that remember which board they are about, and how they were made.

A heuristic's value stays one of these while it is added to g, so a queue's comparisons show what it is
ordered by, whether it is a heap, `min` or `sort`.
"""

from __future__ import annotations

import operator
import sys
from typing import Any, Callable, NamedTuple

from .sites import Place, Site, place_of
from .truth import Board


class Origin(NamedTuple):
    board: Board
    # Of two numbers that are added, the newer says which board the sum is about.
    serial: int
    # The functions and attributes that it came through, the innermost first.
    trail: tuple[Site, ...]
    # Takes each comparison's two sides, and gives the two to compare.
    compare: Callable[[Any, Any], tuple[Any, Any]]
    # The last arithmetic, and the last multiplication with what it multiplied.
    made: Place | None = None
    scaled: tuple[Place | None, float] | None = None


class Tracked:
    origin: Origin
    plain: Any
    is_logged = False

    def __reduce_ex__(self, protocol: object) -> Any:
        return type(self.plain), (self.plain,)

    def __deepcopy__(self, memo: object) -> Tracked:
        return self

    def __hash__(self) -> int:
        return hash(self.plain)


class TrackedInt(Tracked, int):
    pass


class TrackedFloat(Tracked, float):
    pass


def number_in(value: Any) -> float | None:
    if isinstance(value, Tracked):
        value = value.plain
    elif type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        value = value.item()
    return value if type(value) in (int, float) else None


def tracked(number: float, origin: Origin) -> Tracked:
    value = TrackedInt(number) if isinstance(number, int) else TrackedFloat(number)
    value.plain, value.origin = number, origin
    return value


def arithmetic(operation: Callable[[Any, Any], Any], is_reflected: bool) -> Callable[[Tracked, Any], Any]:
    def method(self: Tracked, other: Any) -> Any:
        if not isinstance(other, (int, float)):
            return NotImplemented
        origin, place = self.origin, place_of(sys._getframe(1))
        if isinstance(other, Tracked):
            older, origin = sorted((origin, other.origin), key=lambda each: each.serial)
            trail = tuple(dict.fromkeys(older.trail + origin.trail))
            origin, other = origin._replace(trail=trail), other.plain
        if operation is operator.add:
            for site in origin.trail:
                site.is_added = True
        scaled = (place, self.plain) if operation is operator.mul and other != 1 else origin.scaled
        result = operation(other, self.plain) if is_reflected else operation(self.plain, other)
        return tracked(result, origin._replace(made=place, scaled=scaled))

    return method


def comparison(operation: Callable[[Any, Any], Any]) -> Callable[[Tracked, Any], Any]:
    def method(self: Tracked, other: Any) -> Any:
        if isinstance(other, Tracked) and other.origin.board != self.origin.board:
            return operation(*self.origin.compare(self, other))
        return operation(self.plain, other.plain if isinstance(other, Tracked) else other)

    return method


for _name in ("add", "sub", "mul"):
    setattr(Tracked, f"__{_name}__", arithmetic(getattr(operator, _name), is_reflected=False))
    setattr(Tracked, f"__r{_name}__", arithmetic(getattr(operator, _name), is_reflected=True))
for _name in ("lt", "le", "gt", "ge", "eq"):
    setattr(Tracked, f"__{_name}__", comparison(getattr(operator, _name)))
