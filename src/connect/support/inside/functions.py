"""Looks inside a function that is already loaded, by lending rewritten code to all that it calls."""

from __future__ import annotations

import functools
import gc
import linecache
import sys
import sysconfig
import threading
import time
from contextlib import contextmanager
from types import CodeType, FrameType, FunctionType
from typing import Any, Callable, Iterator

from .explaining import Inquiry
from .hooks import Hooks
from .rewriting import rewritten
from .sites import FUNCTIONS

# There is one set of hooks for the whole interpreter.
ONE_AT_A_TIME = threading.RLock()


class OutOfTimeError(BaseException):
    """No `except Exception` of the solver's stops it."""


def stop() -> None:
    raise OutOfTimeError


def code_run_by(solve: Callable[[], object], seconds: float, ours: str) -> set[CodeType]:
    """The code that runs, and belongs neither to Python, to a package nor to the folder `ours`."""
    seen, deadline = set(), time.process_time() + seconds

    def note(frame: FrameType, event: str, argument: object) -> None:
        seen.add(frame.f_code)
        if time.process_time() > deadline:
            sys.settrace(None)

    earlier = sys.gettrace()
    sys.settrace(note)
    try:
        solve()
    finally:
        sys.settrace(earlier)
    libraries = (ours, *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")))
    return {code for code in seen if not code.co_filename.startswith(libraries)}


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def signature(code: CodeType) -> object:
    return code.co_filename, code.co_firstlineno, code.co_name, code.co_freevars, code.co_argcount


@contextmanager
def lent(codes: set[CodeType]) -> Iterator[None]:
    hooked: dict[object, list[CodeType]] = {}
    for file in {code.co_filename for code in codes}:
        source = "".join(linecache.getlines(file))
        try:
            module = compile(rewritten(source, file), file, "exec", dont_inherit=True)
        except SyntaxError:
            continue
        for code in nested(module):
            hooked.setdefault(signature(code), []).append(code)
    # Two lambdas on one line cannot be told apart.
    codes = {code for code in codes if len(hooked.get(signature(code), ())) == 1}
    owners = gc.get_referrers(*codes) if codes else []
    functions = [(each, each.__code__) for each in owners if isinstance(each, FunctionType)]
    # A cache would hide calls, and keep the values of a repair.
    cache_type = type(functools.lru_cache(stop))
    caches = [each for each in gc.get_objects() if type(each) is cache_type] if codes else []
    caches = [each for each in caches if getattr(each.__wrapped__, "__code__", None) in codes]
    try:
        for cache in caches:
            cache.cache_clear()
        for function, code in functions:
            function.__code__ = hooked[signature(code)][0]
        yield
    finally:
        for function, code in functions:
            function.__code__ = code
        for cache in caches:
            cache.cache_clear()
        Hooks().install()
        FUNCTIONS.clear()


def inspect(solve: Callable[[], object], request: dict[str, Any], ours: str) -> object:
    """What the repaired solver returns, or the report. A solver that is stopped returns an empty text."""
    inquiry, answer = Inquiry(request, stop), None
    with ONE_AT_A_TIME:
        codes = code_run_by(solve, request["seconds"] / 10, ours)
        Hooks().install()
        with lent(codes):
            inquiry.recorder.install()
            try:
                answer = solve()
            except OutOfTimeError:
                answer = ""
            return answer if inquiry.is_repair else inquiry.report(None)
