"""What a rewritten solver calls. These hooks do nothing, and the recorder's take their place during a run."""

from __future__ import annotations

import builtins
from typing import Any

NAME = "_taquin"


class Hooks:
    def install(self) -> None:
        setattr(builtins, NAME, self)

    def called(self, index: int, arguments: tuple[Any, ...]) -> Any:
        """A function starts. The result comes back to `returned`."""

    def returned(self, index: int, call: Any, value: Any) -> Any:
        return value

    def assigned(self, index: int, value: Any) -> bool:
        """True, so that it can stand as a condition in a comprehension."""
        return True

    def attribute_set(self, index: int, value: Any, owner: Any) -> Any:
        return value

    def may_set_item(self, index: int) -> bool:
        return True

    def item_set(self, index: int, container: Any) -> None:
        """An item of a list or dictionary has changed."""

    def tested(self, index: int, value: Any) -> Any:
        return value

    def loop_began(self, index: int) -> None:
        """A `while` loop is about to start."""
