"""Logs the boards and numbers that pass through the hooks."""

from __future__ import annotations

import sys
import time
from typing import Any, Callable, NamedTuple

from .boards import MOST_PARTS, PLAIN, Boards, Route
from .hooks import Hooks
from .sites import SITES, Kind, Place, Site, place_of
from .tracked import Origin, Tracked, number_in, tracked
from .truth import Board, Puzzle

MOST_EVENTS = 400_000
# A site that has shown no board in this many uses is not looked at again.
PATIENCE = 30
LONGEST_PATH = 200


class Event(NamedTuple):
    site: Site
    # The board that passed, or for a test or an entry in a dictionary, the last that its function saw.
    board: Board | None
    # The object that is the board, the outcome of a test, or the number for a board.
    value: Any = None
    # The other boards that passed with it.
    others: tuple[Board, ...] = ()


class Call(NamedTuple):
    board: Board | None
    serial: int
    arguments: tuple[Any, ...]


class Measure(NamedTuple):
    """A number that a function gave for a board, or that was stored beside one."""

    number: float
    arguments: tuple[Any, ...] | None


class Priority(NamedTuple):
    """A number that was compared with one for another board."""

    number: float
    origin: Origin
    place: Place | None


class Recorder(Hooks):
    def __init__(self, puzzle: Puzzle, seconds: float, stop: Callable[[], None]) -> None:
        self.puzzle, self.stop, self.deadline = puzzle, stop, time.process_time() + seconds
        self.boards = Boards(len(puzzle.goal), puzzle.columns)
        self.events: list[Event] = []
        self.latest: dict[Site | None, Board] = {}
        self.serial = 0
        self.was_stopped = False

    def note(self, event: Event) -> None:
        self.events.append(event)

    def use(self, index: int) -> Site:
        site = SITES[index]
        site.uses += 1
        self.serial += 1
        if not self.serial % 256 and (time.process_time() > self.deadline or len(self.events) > MOST_EVENTS):
            self.was_stopped = True
            self.stop()
        return site

    def find(
        self, site: Site, value: Any, route_to: Callable[[Any], Route | None]
    ) -> tuple[Board | None, Any]:
        """The board in a value, by the way that led to one the last time if that still does."""
        if (site.uses > PATIENCE and not site.boards_found) or isinstance(value, (int, float)):
            return None, None
        board, holder = self.boards.follow(value, site.route)
        if not board:
            route = route_to(value)
            board, holder = self.boards.follow(value, route)
            site.route = route if board and board != self.puzzle.goal else site.route
        site.boards_found += bool(board)
        return board, holder

    def subject(self, arguments: tuple[Any, ...]) -> Route | None:
        """Which argument a function is about: not the goal, and a board rather than what holds one."""
        found = [(at, self.boards.route(argument)) for at, argument in enumerate(arguments)]
        routes = [(at, *route) for at, route in found if route is not None]

        def unlikeliness(route: Route) -> tuple[bool, int, int]:
            is_goal = self.boards.follow(arguments, route)[0] == self.puzzle.goal
            # Of `self` or a problem, and a node, the node comes last.
            return is_goal, len(route), route[0] if len(route) == 1 else -route[0]

        return min(routes, key=unlikeliness, default=None)

    def called(self, index: int, arguments: tuple[Any, ...]) -> Call:
        site, frame = self.use(index), sys._getframe(1)
        board, holder = self.find(site, arguments, self.subject)
        site.code, site.caller = frame.f_code, place_of(frame.f_back)
        if board:
            self.latest[site] = board
            own_kind = [part for part in arguments[1:] if type(part) is type(arguments[0])]
            parents = map(self.boards.within, own_kind if site.name == "__init__" else ())
            self.note(Event(site, board, holder, tuple(filter(None, parents))))
        return Call(board, self.serial, arguments)

    def returned(self, index: int, call: Call | None, value: Any) -> Any:
        site, number = self.use(index), number_in(value)
        if not (call and site.call):
            return value
        if number is not None:
            is_stored = isinstance(value, Tracked) and value.origin.serial < call.serial
            if call.board and not is_stored:
                return self.measured(site.call, call.board, value, Measure(number, call.arguments))
        elif isinstance(value, bool) or value is None:
            self.note(Event(site, call.board, value))
        else:
            self.passed(site, value)
        return value

    def measured(self, site: Site, board: Board, value: Any, measure: Measure) -> Any:
        self.note(Event(site, board, measure))
        origin = value.origin if isinstance(value, Tracked) else Origin(board, 0, (), self.compared)
        site.scaled_at = origin.scaled[0] if origin.scaled else place_of(sys._getframe(1))
        trail = (*(earlier for earlier in origin.trail if earlier is not site), site)
        return tracked(measure.number, origin._replace(board=board, serial=self.serial, trail=trail))

    def passed(self, site: Site, value: Any) -> Board | None:
        """Notes the boards in a value, which may be a list of successors or a path."""
        board, holder = self.find(site, value, self.boards.route)
        is_result = site.kind is Kind.RETURN
        if board and holder is not value and isinstance(value, (list, tuple, dict)):
            items = list(value.values() if isinstance(value, dict) else value)
            is_short = len(items) <= (LONGEST_PATH if is_result and site.uses == 1 else MOST_PARTS)
            others = (self.boards.within(item) for item in items if is_short)
            self.note(Event(site, board, holder, tuple(filter(None, others))))
        elif board:
            self.note(Event(site, board, holder))
        elif is_result and site.uses == 1 and isinstance(value, (list, str)):
            self.note(Event(site, None, [item for item in value[:LONGEST_PATH] if isinstance(item, PLAIN)]))
        return board

    def assigned(self, index: int, value: Any) -> bool:
        site = self.use(index)
        board = self.passed(site, value)
        if board:
            self.latest[site.call] = board
        return True

    def attribute_set(self, index: int, value: Any, owner: Any) -> Any:
        site, number = self.use(index), number_in(value)
        if number is None:
            self.passed(site, value)
            return value
        board = self.find(site, owner, self.boards.route)[0]
        return self.measured(site, board, value, Measure(number, None)) if board else value

    def item_set(self, index: int, container: Any) -> None:
        site = self.use(index)
        if isinstance(container, dict):
            self.note(Event(site, self.latest.get(site.call), True))
        elif self.boards.read(container):
            self.note(Event(site, self.boards.read(container), container))

    def tested(self, index: int, value: Any) -> bool:
        site, outcome = self.use(index), bool(value)
        self.note(Event(site, self.latest.get(site.call), outcome))
        return outcome

    def loop_began(self, index: int) -> None:
        self.note(Event(self.use(index), None))

    def compared(self, one: Tracked, other: Tracked) -> tuple[Any, Any]:
        for side in (one, other):
            if not side.is_logged:
                side.is_logged = True
                priority = Priority(side.plain, side.origin, place_of(sys._getframe(1)))
                self.note(Event(side.origin.trail[-1], None, priority))
        return one.plain, other.plain
