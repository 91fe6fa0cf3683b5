"""Finds the line at which a search loses a shorter way to a board."""

from __future__ import annotations

from typing import Iterator, NamedTuple

from .finding import Finding
from .searches import Depths, Expansion, Search
from .sites import Kind, Site
from .truth import Board, moves

MOST_TRIALS = 3


class ShorterWay(NamedTuple):
    """To a board on a shortest path, which had been reached by a longer one."""

    expansion: Expansion
    board: Board
    depth_before: int
    was_expanded: bool


def shorter_ways(search: Search) -> Iterator[ShorterWay]:
    depths, expanded = Depths(search.puzzle), set()
    for expansion in search.expansions:
        expanded.add(expansion.board)
        for near, before in depths.expand(expansion.board):
            if before is not None and depths.of[near] == search.puzzle.shortest.get(near):
                yield ShorterWay(expansion, near, before, near in expanded)


def outcomes(search: Search) -> tuple[dict[Site, set[bool]], dict[Site, set[bool]]]:
    """How each test comes out for a neighbour that is new, and for one that was expanded."""
    new: dict[Site, set[bool]] = {}
    old: dict[Site, set[bool]] = {}
    depths = Depths(search.puzzle)
    expanded: set[Board] = set()
    for expansion in search.expansions[:-1]:
        fresh = {near for near, before in depths.expand(expansion.board) if before is None}
        done = expanded.intersection(search.puzzle.neighbours(expansion.board))
        for site, board, outcome, _ in expansion.events:
            if site.kind is Kind.TEST and (board in fresh or board in done):
                (new if board in fresh else old).setdefault(site, set()).add(outcome)
        expanded.add(expansion.board)
    return new, old


def turned_away(search: Search) -> list[Finding]:
    """Tests that treat a shorter way as they never treat a new board. A right one may, so each is tried."""
    new, old = outcomes(search)
    found: dict[Site, Finding] = {}
    for way in shorter_ways(search):
        for site, board, outcome, _ in way.expansion.events:
            if site.kind is not Kind.TEST or board != way.board or new.get(site) != {not outcome}:
                continue
            if way.was_expanded:
                code, advice = "no_reopening", "Open a closed board again if a shorter way to it is found"
            elif old.get(site) == {outcome}:
                code, advice = "visited_when_queued", "Count a board as visited only when it is expanded"
            else:
                code, advice = "no_update", "Queue it again, with its new g and parent"
            message = (
                f"drops a way of {moves(search.puzzle.shortest[way.board])} "
                f"to {search.puzzle.text(way.board)}, "
                f"because it has met that board after {way.depth_before}. {advice}."
            )
            repair = {"test": site.key, "outcome": not outcome, "expansions": search.site.key}
            found.setdefault(site, Finding(code, site.place, message, is_certain=False, repair=repair))
    return list(found.values())[:MOST_TRIALS]


def overwritten(search: Search) -> list[Finding]:
    """The entries for a board, such as its parent, that a longer way to it replaces."""
    depths, stored = Depths(search.puzzle), set()
    found: dict[Site, Finding] = {}
    for expansion in search.expansions:
        depths.expand(expansion.board)
        depth, neighbours = depths.of.get(expansion.board, 0) + 1, search.puzzle.neighbours(expansion.board)
        for site, board, value, _ in expansion.events:
            if site.kind is Kind.ITEM and value is True and board in neighbours and board in depths.of:
                if (site, board) in stored and depth > depths.of[board]:
                    message = (
                        f"replaces its entry for {search.puzzle.text(board)}, which it had reached in "
                        f"{moves(depths.of[board])}, with one for a way of {depth}. Keep the shorter."
                    )
                    repair = {"entry": site.key, "expansions": search.site.key}
                    finding = Finding("stale_link", site.place, message, is_certain=False, repair=repair)
                    found.setdefault(site, finding)
                stored.add((site, board))
    return list(found.values())[:MOST_TRIALS]
