"""Looks inside a program, from the runner that starts it."""

from __future__ import annotations

import ast
import atexit
import json
import os
from importlib.machinery import SourceFileLoader
from typing import Any

from .explaining import Inquiry
from .rewriting import rewritten


class Inspector:
    """Rewrites the solver's modules as they are imported, and writes its report at the exit."""

    def __init__(self, request: str, report_file: str) -> None:
        self.inquiry = Inquiry(json.loads(request), self.end)
        self.report_file, self.folder = os.path.abspath(report_file), os.path.join(os.getcwd(), "")
        self.error: BaseException | None = None
        plain = SourceFileLoader.source_to_code

        def source_to_code(loader: Any, source: Any, path: Any, *more: Any, **named: Any) -> Any:
            is_own = os.path.abspath(path).startswith(self.folder)
            return plain(loader, rewritten(source, path) if is_own else source, path, *more, **named)

        SourceFileLoader.source_to_code = source_to_code  # type: ignore[assignment]
        if not self.inquiry.is_repair:
            atexit.register(self.end)
        self.inquiry.recorder.install()

    def rewritten(self, source: bytes | ast.Module, path: str) -> ast.Module:
        return rewritten(source, path)

    def end(self) -> None:
        """It raises nothing, since the solver might catch that."""
        try:
            if not self.inquiry.is_repair:
                report = json.dumps(self.inquiry.report(self.error))
                with open(self.report_file, "w", encoding="utf-8") as file:
                    file.write(report)
        except Exception:
            import traceback

            traceback.print_exc()
        finally:
            os._exit(0)
