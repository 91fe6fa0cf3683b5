"""The places in a solver's source that have a hook."""

from __future__ import annotations

import linecache
import os
from enum import Enum, auto
from types import CodeType, FrameType
from typing import NamedTuple

from .boards import Route


class Place(NamedTuple):
    file: str
    line: int

    def function(self) -> str | None:
        """The innermost one around it, as `Class.method`."""
        around = [span for span in FUNCTIONS.get(self.file, ()) if span[0] <= self.line <= span[1]]
        return max(around)[2] if around else None

    def source(self) -> str:
        return linecache.getline(self.file, self.line).strip()

    def short_file(self) -> str:
        here = os.path.join(os.getcwd(), "")
        return (self.file[len(here) :] if self.file.startswith(here) else self.file).replace(os.sep, "/")


class Kind(Enum):
    CALL = auto()
    RETURN = auto()
    ASSIGN = auto()
    ATTRIBUTE = auto()
    ITEM = auto()
    TEST = auto()
    LOOP = auto()


class Site:
    def __init__(self, kind: Kind, place: Place, column: int, call: Site | None) -> None:
        self.kind, self.place = kind, place
        # The same in each run, though the solver's copy is in another folder.
        self.key = f"{place.short_file()}:{place.line}:{column}:{kind.name}"
        # The start of the function that it is in.
        self.call = call
        # The function or attribute, and for a function the line that adds up its result.
        self.name, self.tally = "", place
        self.is_in_while = False
        # Whether an attribute is set to a bare parameter, so that the caller chose its value.
        self.is_passed_in = False
        self.code: CodeType | None = None
        self.caller: Place | None = None
        self.scaled_at: Place | None = None
        self.route: Route | None = None
        self.uses = self.boards_found = 0
        # Whether a number from here was added to another.
        self.is_added = False


# A hook names its site by its index here.
SITES: list[Site] = []
# For each rewritten file, the first line, last line and name of each function.
FUNCTIONS: dict[str, list[tuple[int, int, str]]] = {}


def place_of(frame: FrameType | None) -> Place | None:
    """The line of the solver's own that a frame is at, or was called from."""
    while frame and frame.f_code.co_filename not in FUNCTIONS:
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno) if frame else None
