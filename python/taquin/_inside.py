"""Explains a failure with the inspector of `taquin audit`, whose source is part of the library."""

from __future__ import annotations

import importlib
import json
import os
import sys
import time
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from . import _core
from ._board import Board

PACKAGE = f"{__name__}_modules"
# As for a program.
LEAST_SECONDS, MOST_SECONDS = 1.0, 20.0


class Importer:
    def find_spec(self, name: str, *rest: object) -> ModuleSpec | None:
        loader: Any = self
        is_ours = name == PACKAGE or name.startswith(f"{PACKAGE}.")
        return ModuleSpec(name, loader, is_package=name == PACKAGE) if is_ours else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__.removeprefix(PACKAGE).lstrip(".") or "__init__"
        source = dict(_core.inspector_sources())[name]
        exec(compile(source, f"<taquin inside {name}>", "exec", dont_inherit=True), vars(module))


class Inspection:
    """All its runs together may take as long as the audit had before the first."""

    def __init__(self, solver: Callable[[Board], object]) -> None:
        self.solver, self.started = solver, time.process_time()
        self.audit_seconds: float | None = None

    def run(self, board: Board, request: str) -> object:
        """The repaired solver's answer, or a report as JSON. If looking inside fails, the text is empty."""
        spent = time.process_time() - self.started
        self.audit_seconds = self.audit_seconds or spent
        left = min(max(self.audit_seconds, LEAST_SECONDS), MOST_SECONDS) - (spent - self.audit_seconds)
        fields = json.loads(request) | {"seconds": left, "audit_seconds": self.audit_seconds}
        if left <= 0:
            return ""
        if not any(isinstance(finder, Importer) for finder in sys.meta_path):
            sys.meta_path.append(Importer())
        inspect = importlib.import_module(f"{PACKAGE}.functions").inspect
        try:
            result = inspect(lambda: self.solver(board), fields, os.path.dirname(__file__) + os.sep)
        except Exception:
            return ""
        return result if "repair" in fields else json.dumps(result)
