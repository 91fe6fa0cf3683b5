"""Finds the searches in a log, and the order in which each expands its boards."""

from __future__ import annotations

from collections import Counter
from typing import Iterator, NamedTuple

from .recorder import Event
from .sites import Kind, Site
from .truth import Board, Puzzle, swapped

# A loop that starts more often than this is a part of a search, and not one itself.
MOST_SEARCHES = 40


def shown(event: Event) -> tuple[Board, ...]:
    """The boards that an event shows the solver to have made."""
    if not event.board or isinstance(event.value, bool):
        return ()
    return (event.board, *event.others)


class Expansion(NamedTuple):
    board: Board
    # Up to the next expansion.
    events: list[Event]

    def boards(self) -> set[Board]:
        return {board for event in self.events for board in shown(event)}


class Depths:
    """The fewest moves to each board through those that were expanded: a right search's g."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.of = puzzle, {puzzle.start: 0}

    def expand(self, board: Board) -> list[tuple[Board, int | None]]:
        """The neighbours that this brings nearer, each with its depth until now."""
        if board not in self.of:
            return []
        depth = self.of[board] + 1
        known = [(near, self.of.get(near)) for near in self.puzzle.neighbours(board)]
        nearer = [(near, before) for near, before in known if before is None or before > depth]
        self.of.update((near, depth) for near, _ in nearer)
        return nearer


class Search:
    def __init__(self, puzzle: Puzzle, events: list[Event], sites: list[Site]) -> None:
        """Each of the `sites` shows the board that is being expanded. The first to do so comes first."""
        self.puzzle, self.events = puzzle, events
        # The line that takes a board from the queue. A recursive search has none.
        self.take = next((site for site in sites if site.is_in_while), None)
        self.function = (self.take or sites[0]).place.function()
        # A board that is taken and then skipped does not get as far as the others.
        ways = [(site, expansions_at(site, events)) for site in sites]
        self.site, self.expansions = min(ways, key=lambda way: len(way[1]))
        self.depths = Depths(puzzle)
        for expansion in self.expansions:
            self.depths.expand(expansion.board)


def expansions_at(site: Site, events: list[Event]) -> list[Expansion]:
    found: list[Expansion] = []
    for event in events:
        if event.site is site and shown(event) and (not found or found[-1].board != event.board):
            found.append(Expansion(shown(event)[0], []))
        if found:
            found[-1].events.append(event)
    return found


def expanding_sites(puzzle: Puzzle, events: list[Event]) -> list[Site]:
    """The sites whose latest board is the one that each new board comes from."""
    seen = {puzzle.start, puzzle.goal}
    latest: dict[Site, Board] = {}
    first: dict[Site, Board] = {}
    scores: Counter[Site] = Counter()
    for event in events:
        boards = shown(event)
        for board in set(boards) - seen:
            seen.add(board)
            parents = {swapped(board, cell) for cell in range(len(board))}
            scores.update(site for site, last in latest.items() if last in parents)
        if boards and event.site.kind in (Kind.CALL, Kind.ASSIGN, Kind.ATTRIBUTE):
            latest[event.site] = boards[0]
            first.setdefault(event.site, boards[0])
    sites = [site for site, board in first.items() if board == puzzle.start and scores[site]]
    best = max((scores[site] for site in sites), default=0)
    return [site for site in sites if scores[site] >= 0.9 * best]


def runs(puzzle: Puzzle, events: list[Event]) -> Iterator[list[Event]]:
    """Cuts the log at each loop that sets out from the start again."""
    begin, loop = 0, None
    seen: set[Board] = set()
    for at, event in enumerate(events):
        if event.site.kind is Kind.LOOP and event.site.uses <= MOST_SEARCHES:
            loop = at
        elif shown(event):
            if loop is not None and event.board == puzzle.start and len(seen - {puzzle.goal}) > 2:
                yield events[begin:loop]
                begin, seen = loop, set()
            seen.update(shown(event))
            loop = None
    yield events[begin:]


def searches(puzzle: Puzzle, events: list[Event]) -> Iterator[Search]:
    for run in runs(puzzle, events):
        sites = expanding_sites(puzzle, run)
        if sites:
            search = Search(puzzle, run, sites)
            made = {board for event in run for board in shown(event)} - {puzzle.goal}
            # A loop that prints the path makes no board beside it.
            if len(made) > len({expansion.board for expansion in search.expansions}):
                yield search
