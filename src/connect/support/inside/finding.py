"""A fault, and the line that it is on."""

from __future__ import annotations

from typing import Any, NamedTuple, Sequence

from .sites import Place
from .truth import Board


class Finding(NamedTuple):
    code: str
    place: Place
    # Goes on from the name of the function.
    message: str
    # If not, it is reported only if its repair puts the answer right.
    is_certain: bool = True
    # Whether it can have made this answer wrong.
    is_harmful: bool = True
    # Whether it keeps a search from solving boards, however they are given to it.
    is_fatal: bool = False
    # What `repairs` needs to put a right part in its place.
    repair: dict[str, Any] | None = None
    # Boards on which it should lead to a longer path.
    suspects: Sequence[Board] = ()

    def record(self) -> dict[str, Any]:
        file, line, function = self.place.short_file(), self.place.line, self.place.function()
        subject = f"`{function}` ({file}:{line})" if function else f"Line {line} of {file}"
        fields = {name: value for name, value in self._asdict().items() if name != "place"}
        where = {"file": file, "line": line, "function": function, "source": self.place.source()}
        return {**fields, **where, "message": f"{subject} {self.message}"}
