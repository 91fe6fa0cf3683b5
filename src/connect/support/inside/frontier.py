"""Checks what a queue is ordered by, and that its first board is the one that is taken."""

from __future__ import annotations

import math

from .estimates import Estimate, priorities
from .finding import Finding
from .recorder import Measure, Priority
from .searches import Depths, Search
from .sites import Kind, Place, Site
from .truth import Board

LEAST_PRIORITIES = 4
# After more, a board may have been met twice, so that its g is in doubt.
FIRST_EXPANSIONS = 6
ROUNDING = 1e-6


def names_priority(site: Site) -> bool:
    name = site.name.lower().strip("_")
    words = ("priority", "total", "key", "lambda", "eval", "fval", "fscore", "fcost")
    return name in ("fn", "cost", "score") or "f" in name.split("_") or any(word in name for word in words)


def without_g(search: Search, heuristic: Estimate, priority: Priority) -> Place:
    """The line that should have brought the moves made so far into a priority."""
    trail = priority.origin.trail
    numbers: dict[Site, set[float]] = {site: set() for site in trail if site.kind is Kind.ATTRIBUTE}
    for event in search.events:
        if event.site in numbers and isinstance(event.value, Measure) and event.board != search.puzzle.start:
            numbers[event.site].add(event.value.number)
    stuck = [site for site, seen in numbers.items() if len(seen) == 1]
    if stuck:
        return (stuck[-1].is_passed_in and stuck[-1].call and stuck[-1].call.caller) or stuck[-1].place
    # Where h alone is passed on, only the names tell which step was meant to add g.
    if len(trail) > 1 and names_priority(trail[-1]):
        return trail[-1].tally
    if priority.place and (priority.place.function() or "").endswith("__"):
        return priority.place
    return heuristic.site.caller or priority.place or heuristic.site.place


def priority_fault(search: Search, heuristic: Estimate) -> Finding | None:
    """Each priority should be h and the length of some way to its board."""
    puzzle, depths = search.puzzle, search.depths.of
    rows = [
        (each, heuristic.values[each.origin.board], depths[each.origin.board])
        for each in priorities(search)
        if heuristic.site in each.origin.trail
        and each.origin.board in heuristic.values
        and depths.get(each.origin.board, 0) > 0
    ]
    # Where f is compared first, h may still be compared to break ties.
    sums = [row for row in rows if not math.isclose(row[0].number, row[1])]
    rows = sums if len(sums) >= LEAST_PRIORITIES else rows
    if len(rows) < LEAST_PRIORITIES or len({depth for _, _, depth in rows}) < 2:
        return None
    priority, h, depth = max(rows, key=lambda row: (row[1] > 0, row[2]))
    evidence = f"gives {puzzle.text(priority.origin.board)} the priority {priority.number:.4g}, "
    evidence += f"where g + h is {depth} + {h:.4g}"
    repair = {"priority": heuristic.site.key, "expansions": search.site.key}
    if len({round(each.number - value, 6) for each, value, _ in rows}) == 1:
        message = f"{evidence}: the moves made so far do not count, so the search is greedy."
        return Finding("ignores_g", without_g(search, heuristic, priority), message, repair=repair)
    extras = [each.number - value - least for each, value, least in rows]
    if max(map(extras.count, set(extras[:20]))) > len(extras) / 2 and min(extras) >= -1 - ROUNDING:
        return None
    place, scaled = priority.origin.scaled or (None, None)
    if place and scaled == h:
        return Finding("weighted", place, f"{evidence}: h is scaled up.", is_certain=False, repair=repair)
    place = priority.origin.made or priority.place or heuristic.site.place
    return Finding("wrong_priority", place, f"{evidence}.", is_certain=False, repair=repair)


def first_out_of_order(search: Search, heuristic: Estimate, weight_of_g: int) -> tuple[Board, Board] | None:
    """A board that was taken and a better one that waited. Once a shorter way turns up, g is in doubt."""
    depths, waiting = Depths(search.puzzle), {search.puzzle.start: 0.0}
    for expansion in search.expansions:
        taken = waiting.pop(expansion.board, None)
        best = min(waiting, key=waiting.__getitem__, default=None)
        if taken is not None and best and waiting[best] < taken - ROUNDING:
            return expansion.board, best
        for near, before in depths.expand(expansion.board):
            if before is not None:
                return None
            if near in heuristic.values and near in expansion.boards():
                waiting[near] = weight_of_g * depths.of[near] + heuristic.values[near]
    return None


def hill_climbing(search: Search, heuristic: Estimate) -> Finding | None:
    puzzle, boards = search.puzzle, [expansion.board for expansion in search.expansions]
    is_walk = all(boards[at] in puzzle.neighbours(boards[at - 1]) for at in range(1, len(boards)))
    gave_up = puzzle.goal not in search.depths.of
    if not (search.take and is_walk and (gave_up or first_out_of_order(search, heuristic, 0))):
        return None
    message = "only ever goes on from its latest board, as a hill climber does. Keep the others in a queue."
    return Finding("hill_climbing", search.take.place, message)


def takes_worst(search: Search, heuristic: Estimate) -> Finding | None:
    """A queue that is the wrong way round. It is fatal if the heuristic shows that the goal is ours."""
    depths, waiting, choices = Depths(search.puzzle), {search.puzzle.start: 0.0}, 0
    for expansion in search.expansions[:FIRST_EXPANSIONS]:
        taken = waiting.pop(expansion.board, math.inf)
        if taken < max(waiting.values(), default=0):
            return None
        choices += min(waiting.values(), default=math.inf) < taken < math.inf
        for near, before in depths.expand(expansion.board):
            if before is None and near in heuristic.values:
                waiting[near] = depths.of[near] + heuristic.values[near]
    compared = priorities(search)
    if not (search.take and compared and heuristic.formula and choices >= LEAST_PRIORITIES):
        return None
    place = compared[0].place
    if not (place and (place.function() or "").endswith("__")):
        place = search.take.place
    message = f"puts the board with the greatest g + h first, and not the least, {choices} times running."
    return Finding("out_of_order", place, message, is_fatal=not heuristic.formula.code)


def order_fault(search: Search, heuristic: Estimate) -> Finding | None:
    found = search.take and first_out_of_order(search, heuristic, 1)
    if not (search.take and found):
        return None
    taken, waiting = (
        f"{search.puzzle.text(board)} with g + h = {search.depths.of[board] + heuristic.values[board]:.4g}"
        for board in found
    )
    return Finding("out_of_order", search.take.place, f"takes {taken} while {waiting} is waiting.")
