"""Holds the boards that a search makes to the legal moves."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from typing import Any

from .finding import Finding
from .searches import Expansion, Search, shown
from .sites import Kind, Place, Site
from .truth import Board, swapped

# A test that runs more often for one board is about its tiles, and not about its moves.
MOST_MOVES = 4
# A recursive search leaves some moves untried on its way to the goal.
LEAST_MISSES_IN_RECURSION = 6


def finished(search: Search) -> list[Expansion]:
    """Those that were not cut short by the goal or by the end of the run."""
    goal, whole = search.puzzle.goal, search.expansions[:-1] or search.expansions
    return [each for each in whole if goal != each.board and goal not in search.puzzle.neighbours(each.board)]


def edge_tests(search: Search) -> dict[Site, dict[int, tuple[bool, ...]]]:
    """The tests that depend on where the blank is and on nothing else, with their outcomes for each cell."""
    tests: dict[Site, dict[int, set[tuple[bool, ...]]]] = {}
    for expansion in finished(search):
        outcomes: dict[Site, list[bool]] = {}
        for event in expansion.events:
            if event.site.kind is Kind.TEST:
                outcomes.setdefault(event.site, []).append(event.value)
        for site, these in outcomes.items():
            tests.setdefault(site, {}).setdefault(expansion.board.index(0), set()).add(tuple(these))
    return {
        site: {cell: min(seen) for cell, seen in cells.items()}
        for site, cells in tests.items()
        if all(len(seen) == 1 and len(min(seen)) <= MOST_MOVES for seen in cells.values())
        and len({min(seen) for seen in cells.values()}) > 1
    }


def deciding_place(search: Search, step: int) -> Place:
    """The line that decides whether the blank moves on by this many cells."""
    made = {
        each.board.index(0)
        for each in finished(search)
        if 0 <= each.board.index(0) + step < len(each.board)
        and swapped(each.board, each.board.index(0) + step) in each.boards()
    }
    tests = edge_tests(search)
    for site, cells in tests.items():
        for turn in range(MOST_MOVES):
            agrees = {seen[turn : turn + 1] == (cell in made,) for cell, seen in cells.items()}
            if len(agrees) == 1 and all(len(seen) > turn for seen in cells.values()):
                return site.place
    first = search.expansions[0]
    makers = (event.site for event in first.events if set(shown(event)) - {first.board, search.puzzle.goal})
    return next(chain(tests, makers), search.site).place


def illegal_move(search: Search) -> Finding | None:
    puzzle, reached = search.puzzle, {search.puzzle.start}
    taken = {expansion.board for expansion in search.expansions} | {puzzle.goal}
    for expansion in search.expansions:
        board, blank = expansion.board, expansion.board.index(0)
        reached.update(puzzle.neighbours(board))
        # The goal passes through tests of every board, so it counts only where a move makes it.
        made = {each for event in expansion.events if event.site.kind is Kind.ITEM for each in shown(event)}
        for child in sorted(((expansion.boards() - {puzzle.goal}) | made) & taken - reached):
            if child == swapped(board, child.index(0)):
                step = child.index(0) - blank
                is_wrap = abs(step) in (1, puzzle.columns - 1) or abs(step) > puzzle.columns + 1
                how = "across the edge" if is_wrap else "to a cell that is not beside it"
                message = f"lets the blank go {how}: from {puzzle.text(board)} it makes {puzzle.text(child)}."
                code = "crosses_edge" if is_wrap else "illegal_move"
                return Finding(code, deciding_place(search, step), message, is_fatal=True)
    return None


def missing_move(search: Search) -> Finding | None:
    """A move that is never made from some cell, though it leads to a new board."""
    puzzle, seen = search.puzzle, {search.puzzle.start}
    missed: dict[tuple[int, int], Board] = {}
    misses: Counter[tuple[int, int]] = Counter()
    made = set()
    for expansion in finished(search):
        boards = expansion.boards()
        for near in puzzle.neighbours(expansion.board):
            move = expansion.board.index(0), near.index(0)
            if near in boards:
                made.add(move)
            elif near not in seen:
                misses[move] += 1
                missed.setdefault(move, expansion.board)
        seen |= boards
    for (blank, cell), board in missed.items():
        is_needed = board in puzzle.shortest and swapped(board, cell) in puzzle.closer(board)
        least = LEAST_MISSES_IN_RECURSION if not search.take else 1 if is_needed else 2
        if (blank, cell) not in made and misses[blank, cell] >= least:
            step = cell - blank
            way = {-1: "left", 1: "right"}.get(step, "up" if step < 0 else "down")
            message = f"leaves out a move: from {puzzle.text(board)} the blank can go {way}, and never does."
            return Finding("missing_move", deciding_place(search, step), message, is_fatal=True)
    return None


def shares_tiles(one: Any, other: Any) -> bool:
    if one is other or getattr(one, "base", None) is other:
        return True
    rows = [row for row in one if isinstance(row, list)] if isinstance(one, list) else []
    return isinstance(other, (list, tuple)) and any(row is part for row in rows for part in other)


def changed_parent(search: Search) -> Finding | None:
    """Each move is made on top of the last. Making one and taking it back is no fault."""
    puzzle = search.puzzle
    for expansion in finished(search) if search.take else ():
        allowed = {expansion.board, *puzzle.neighbours(expansion.board)}
        # Moves that happen to undo one another show only in a search that then gets nowhere.
        if len({each.board for each in search.expansions}) <= 2 and puzzle.goal not in search.depths.of:
            allowed = {expansion.board}
        for event in expansion.events:
            is_change = event.site.kind is Kind.ITEM and shown(event) and event.board not in allowed
            if is_change and shares_tiles(event.value, expansion.events[0].value):
                message = (
                    f"changes the board that is being expanded, so that {puzzle.text(expansion.board)} "
                    f"becomes {puzzle.text(shown(event)[0])}. Copy it, and each of its rows, before a move."
                )
                return Finding("changes_parent", event.site.place, message, is_fatal=True)
    return None


def successor_fault(search: Search) -> Finding | None:
    return changed_parent(search) or illegal_move(search) or missing_move(search)
