"""Answers a request: sets up the hooks for a run, and then checks its parts, the root causes first."""

from __future__ import annotations

import io
import time
from contextlib import redirect_stdout
from typing import Any, Callable, Iterator

from .endings import crash, gapped_path, refusal, wrong_parent, wrong_path
from .estimates import Estimate, estimates
from .finding import Finding
from .frontier import hill_climbing, order_fault, priority_fault, takes_worst
from .heuristics import heuristic_fault
from .hooks import Hooks
from .hunt import suspects
from .lost_ways import overwritten, shorter_ways, turned_away
from .recorder import Recorder
from .repairs import Repairer
from .searches import Search, searches
from .successors import successor_fault
from .truth import Puzzle

WRONG_PATHS = ("longer", "too_short", "illegal", "unfinished")


class Inquiry:
    def __init__(self, request: dict[str, Any], stop: Callable[[], None]) -> None:
        """`stop` is called from a hook when the run has had its share of the time, and must not return."""
        self.request, self.verdict = request, request.get("verdict")
        self.puzzle = Puzzle(tuple(request["board"]), tuple(request["goal"]), request["columns"])
        self.is_repair = "repair" in request
        if self.is_repair:
            self.recorder: Recorder = Repairer(self.puzzle, request["seconds"], stop, request["repair"])
        else:
            self.recorder = Recorder(self.puzzle, request["seconds"] / 4, stop)

    def deadline(self, share: float) -> float:
        return time.process_time() + share * float(
            min(self.request["seconds"], self.request["audit_seconds"])
        )

    def report(self, error: BaseException | None) -> dict[str, Any]:
        Hooks().install()
        found = list(searches(self.puzzle, self.recorder.events))
        with redirect_stdout(io.StringIO()):
            findings = {(each.code, each.place): each for each in self.findings(found, error)}
        names = {search.function for search in found}
        return {
            "search": names.pop() if len(names) == 1 else None,
            "findings": [finding.record() for finding in findings.values()],
        }

    def findings(self, found: list[Search], error: BaseException | None) -> Iterator[Finding]:
        for search in found:
            parts = estimates(search)
            if self.verdict == "correct":
                yield from self.remarks(parts, 1 / len(found))
            else:
                # Iterative deepening runs one search again and again, and owes its boards no order.
                is_repeated = sum(other.site is search.site for other in found) > 1
                yield from self.causes(search, parts, is_repeated, 1 / len(found))
        if self.verdict == "crash":
            is_in_mid_search = bool(found) and self.puzzle.goal not in found[-1].depths.of
            yield from filter(None, [crash(error, is_in_mid_search)])
        elif self.verdict == "wrong_solvability" and not found:
            yield from filter(None, [refusal(self.puzzle, self.recorder.events)])

    def remarks(self, parts: list[Estimate], share: float) -> Iterator[Finding]:
        """The answer was right, but the heuristic may spoil another."""
        fault = parts and heuristic_fault(self.puzzle, parts, self.deadline(share / 5))
        if fault:
            deepest = self.request.get("hunt") or 0
            boards = suspects(self.puzzle, parts[-1], deepest, self.deadline(share / 3))
            yield fault._replace(suspects=boards, is_harmful=True)

    def causes(
        self, search: Search, parts: list[Estimate], is_repeated: bool, share: float
    ) -> Iterator[Finding]:
        broken = successor_fault(search) or wrong_parent(search)
        if broken:
            yield broken
            return
        ways = list(shorter_ways(search))
        if parts:
            fault = heuristic_fault(self.puzzle, parts, self.deadline(share / 20))
            if fault:
                closes_too_soon = any(way.was_expanded for way in ways)
                yield fault._replace(is_harmful=fault.is_harmful or closes_too_soon)
            misorder = None if is_repeated else self.misorder(search, parts[-1])
            if misorder:
                yield misorder
                if misorder.is_certain:
                    return
        if search.take:
            yield from turned_away(search)
            yield from overwritten(search)
        if self.verdict in WRONG_PATHS and not ways:
            yield from filter(None, [wrong_path(search)])
        elif self.verdict == "unreadable":
            yield from filter(None, [gapped_path(search)])

    def misorder(self, search: Search, heuristic: Estimate) -> Finding | None:
        if not search.take or self.verdict == "unreadable":
            return takes_worst(search, heuristic)
        return (
            takes_worst(search, heuristic)
            or hill_climbing(search, heuristic)
            or priority_fault(search, heuristic)
            or order_fault(search, heuristic)
        )
