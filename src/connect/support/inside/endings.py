"""Faults outside the search: in the test for solvability before it, in the path after it, or a crash."""

from __future__ import annotations

import traceback
from typing import Sequence

from .finding import Finding
from .recorder import Event, Measure
from .searches import Search
from .sites import FUNCTIONS, Kind, Place
from .truth import Board, Puzzle, moves, swapped


def crash(error: BaseException | None, is_in_mid_search: bool) -> Finding | None:
    frames = traceback.extract_tb(error.__traceback__) if error else []
    own = [Place(frame.filename, frame.lineno or 0) for frame in frames if frame.filename in FUNCTIONS]
    if not own or isinstance(error, (EOFError, MemoryError)):
        return None
    is_fatal = is_in_mid_search and isinstance(error, (IndexError, TypeError))
    # The tracked numbers are ours.
    text = str(error).replace("TrackedInt", "int").replace("TrackedFloat", "float")
    return Finding("raises", own[-1], f"raises {type(error).__name__}: {text[:200]}.", is_fatal=is_fatal)


def refusal(puzzle: Puzzle, events: list[Event]) -> Finding | None:
    """For a solvable board that was never searched: the function that said no, or its count of inversions."""
    about = [event for event in events if event.board == puzzle.start]
    answers = [event for event in about if event.site.kind is Kind.RETURN and isinstance(event.value, bool)]
    counts = [event for event in about if isinstance(event.value, Measure)]
    tiles = puzzle.start
    with_blank = sum(later < tile for at, tile in enumerate(tiles) for later in tiles[at:])
    for event in counts if tiles.index(0) % 2 else ():
        if event.value.number == with_blank and event.site.kind is Kind.CALL and not event.site.is_added:
            message = f"counts {with_blank} inversions in {puzzle.text(tiles)}: it counts the blank."
            return Finding("wrong_parity", event.site.tally, message)
    if not answers:
        return None
    message = f"gives {answers[-1].value} for {puzzle.text(tiles)}, which is solvable, and no search follows."
    return Finding("wrong_parity", answers[-1].site.place, message)


def wrong_parent(search: Search) -> Finding | None:
    text = search.puzzle.text
    for site, board, _, parents in search.events:
        is_linked = (
            site.kind is Kind.CALL and board and len(parents) == 1 and parents[0] != search.puzzle.goal
        )
        if (
            is_linked
            and board
            and site.caller
            and parents[0] not in [board, *search.puzzle.neighbours(board)]
        ):
            message = f"gives {text(board)} the parent {text(parents[0])}, which is not one move from it."
            return Finding("broken_path", site.caller, message, is_fatal=True)
    return None


def is_shortest_path(puzzle: Puzzle, boards: Sequence[Board]) -> bool:
    """Either way round, and with or without its start."""
    depths = [puzzle.shortest.get(board) for board in boards if board != puzzle.start]
    whole = list(range(1, puzzle.shortest[puzzle.goal] + 1))
    return depths in (whole, whole[::-1])


def solves(puzzle: Puzzle, letters: str) -> bool:
    """As moves of the blank, or of the tiles."""
    for sign in (1, -1):
        board, steps = puzzle.start, {"u": -puzzle.columns, "d": puzzle.columns, "l": -1, "r": 1}
        for letter in letters:
            cell = board.index(0) + sign * steps[letter]
            board = swapped(board, cell) if cell in puzzle.adjacent[board.index(0)] else puzzle.start
        if board == puzzle.goal:
            return True
    return False


def gapped_path(search: Search) -> Finding | None:
    """If the output cannot be read, only a path with both its ends and a gap is sure to be wrong."""
    puzzle = search.puzzle
    for site, _, _, boards in search.expansions[-1].events:
        has_ends = (
            site.kind is Kind.RETURN and len(set(boards)) > 2 and {puzzle.start, puzzle.goal} <= {*boards}
        )
        if has_ends and {*boards} <= {*puzzle.shortest} and len(boards) <= puzzle.shortest[puzzle.goal]:
            message = (
                f"returns a path of only {len(boards)} boards for {moves(puzzle.shortest[puzzle.goal])}."
            )
            return Finding("broken_path", site.place, message, is_fatal=True)
    return None


def wrong_path(search: Search) -> Finding | None:
    """The search found a shortest way, and what is returned after it is not that way."""
    puzzle, distance = search.puzzle, search.depths.of.get(search.puzzle.goal)
    if distance is None or distance != puzzle.shortest.get(puzzle.goal):
        return None
    expanded = {puzzle.goal, *(each.board for each in search.expansions)}
    faults: list[tuple[Place, str]] = []
    for site, board, value, boards in search.expansions[-1].events:
        fault = None
        if site.kind is not Kind.RETURN or site.uses > 1:
            continue
        if boards and expanded.issuperset(boards):
            if not is_shortest_path(puzzle, boards):
                fault = f"{len(boards)} boards that do not lead from the start to the goal in as many"
        elif not board and isinstance(value, list) and value:
            letters = "".join(str(move)[:1].lower() for move in value if move)
            if letters.strip("udlr"):
                continue
            if len(letters) != distance:
                fault = moves(len(letters))
            elif not solves(puzzle, letters) and solves(puzzle, letters[::-1]):
                fault = "them from the last to the first"
        else:
            continue
        # A caller may put right what it is given, as by reversing it.
        faults = [*faults, (site.place, fault)] if fault else []
    if not faults:
        return None
    message = f"is given a way of {moves(distance)} by the search, and returns {faults[0][1]}."
    return Finding("broken_path", faults[0][0], message, is_fatal=True)
