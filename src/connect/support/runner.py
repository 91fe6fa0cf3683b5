"""Runs a Python solver for an audit: as a script, as the cells of a notebook, or by calling a function.

    runner.py FILE [ARGUMENT...]
    runner.py FILE --call CELLS EXPRESSION

Drawing and pauses are left out, since nobody is watching.
"""

from __future__ import annotations

import ast
import builtins
import importlib
import io
import os
import sys
import time
import types
from contextlib import suppress
from importlib.machinery import ModuleSpec
from itertools import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

DRAWING = {"matplotlib", "seaborn", "plotly", "graphviz", "pydot", "IPython", "ipywidgets", "google"}
PARENTS = ("parent", "prev", "previous", "father", "parent_node", "padre", "pai")
# notebook.rs writes these, and the calls of _run_file and _write_file.
CELL_BREAK = "# %% taquin: cell\n"
FILE_HEADER = "\n# taquin: write "
OUR_CALL = "<call>"

# inspector.rs asks for this. It is imported before the solver's own files can stand in for Python's.
REQUEST = os.environ.pop("TAQUIN_INSIDE", None)
INSPECTOR = REQUEST and importlib.import_module("taquin_inside.scripts").Inspector(
    REQUEST, "taquin-inside.json"
)


class Nothing(types.ModuleType):
    """Stands for a drawing module and all that comes from it."""

    def __getattr__(self, name: str) -> Any:
        if name in ("__all__", "__path__"):
            return []
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **named: object) -> Nothing:
        return self

    def __iter__(self) -> Iterator[Nothing]:
        return iter((self, self))

    def __setitem__(self, key: object, value: object) -> None:
        pass

    def __format__(self, form: str) -> str:
        return ""

    __getitem__ = __call__


class WithoutDrawing:
    """An importer that gives Nothing for each drawing module."""

    def find_spec(self, name: str, *rest: object) -> Any:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if name.split(".")[0] in DRAWING else None

    def create_module(self, spec: Any) -> Nothing:
        return Nothing(spec.name)

    def exec_module(self, module: Nothing) -> None:
        pass


def compiled(source: bytes | ast.Module, path: str) -> Any:
    return compile(
        INSPECTOR.rewritten(source, path) if INSPECTOR else source, path, "exec", dont_inherit=True
    )


def run(statement: ast.stmt, path: str, names: dict[str, Any]) -> None:
    exec(compiled(ast.Module([statement], []), path), names)


def write_file(name: str, mode: str, lines: str) -> None:
    """Does what %%writefile does. Each of the lines starts with its line break."""
    with open(name, mode, encoding="utf-8") as file:
        file.write(lines and lines[1:] + "\n")
    importlib.invalidate_caches()


def run_file(command: list[str], names: dict[str, Any]) -> None:
    """Does what %run does. A file that exits does not end the notebook."""
    names.setdefault("__name__", sys._getframe(1).f_globals["__name__"])  # No main program starts for a call.
    names.setdefault("__file__", command[0])
    with open(command[0], "rb") as file:
        code = compiled(file.read(), command[0])
    outer, sys.argv = sys.argv, command
    try:
        with suppress(SystemExit):
            exec(code, names)
    finally:
        sys.argv = outer


def cells_of(notebook: bytes) -> Iterator[str]:
    """Each cell, after as many empty lines as keep its line numbers."""
    lines_before = 0
    for cell in notebook.decode().split(CELL_BREAK)[1:]:
        yield "\n" * (lines_before + 1) + cell
        lines_before += 1 + cell.count("\n")


def save_if_file(cell: str) -> bool:
    """Writes a cell that is the text of a Python file, and says whether it was one."""
    _, header, rest = cell.partition(FILE_HEADER)
    if header:
        line = rest.partition("\n")[0]
        mode, _, name = line.partition(" ")
        write_file(name, mode, rest[len(line) : -1])
    return bool(header)


def run_cell(statements: list[ast.stmt], path: str, names: dict[str, Any]) -> None:
    """Shows the value that ends the cell, as a notebook does."""
    for statement in statements:
        if statement is statements[-1] and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), path, "eval"), names)
            if value is not None and not isinstance(value, Nothing):
                print(value)
        else:
            run(statement, path, names)


def run_notebook(source: bytes, path: str, names: dict[str, Any]) -> None:
    """Goes on after a cell that fails, as its author would. The run fails if the last cell does."""
    failure = None
    for cell in cells_of(source):
        try:
            statements = [] if save_if_file(cell) else ast.parse(cell, path).body
            if statements:
                run_cell(statements, path, names)
                failure = None
        except Exception as error:
            print(f"{type(error).__name__}: {error}", file=sys.stderr)
            failure = error
    if failure:
        raise failure


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def statements_of(source: bytes, path: str) -> list[ast.stmt]:
    """A broken cell costs a notebook only that cell."""
    if not is_notebook(path):
        return ast.parse(source, path).body
    statements = []
    for cell in cells_of(source):
        try:
            save_if_file(cell)
            statements += ast.parse(cell, path).body
        except (OSError, SyntaxError) as error:
            print(f"a cell was left out: {error}", file=sys.stderr)
    return statements


def define(source: bytes, path: str, names: dict[str, Any], expression: str) -> None:
    """Runs all of a file but the statements that would start a search."""

    def mentioned(tree: ast.AST) -> set[str]:
        return {getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(tree)}

    statements: list[ast.stmt] = []
    for top in statements_of(source, path):
        if isinstance(top, ast.If) and "__name__" in mentioned(top.test):
            # The functions may need a global that the main program sets, such as the goal.
            statements += [inner for inner in top.body if isinstance(inner, ast.Assign)]
        else:
            statements.append(top)
    functions = [node for top in statements for node in ast.walk(top) if isinstance(node, ast.FunctionDef)]
    calls = [node.func for node in ast.walk(ast.parse(expression)) if isinstance(node, ast.Call)]
    searching = {getattr(calls[0], "id", None) or getattr(calls[0], "attr", ""), "input", "mainloop"}
    for _ in functions:
        searching |= {function.name for function in functions if mentioned(function) & searching}
    for statement in statements:
        is_definition = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
        is_driver = isinstance(statement, ast.While) or mentioned(statement) & searching
        if is_definition or not is_driver:
            try:
                run(statement, path, names)
            except (Exception, SystemExit) as error:
                print(f"line {statement.lineno} was left out: {error}", file=sys.stderr)


def parts(value: Any) -> list[Any]:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        slots = [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
        own = getattr(value, "__dict__", {})
        return slots + [own[name] for name in own if "goal" not in name.lower() and name not in PARENTS]
    # The counter that breaks ties in a heap has no end.
    return [] if isinstance(value, count) else list(value)


def board_in(value: Any, cells: int, depth: int = 2) -> str | None:
    """The board that a value is or holds, on one line."""
    tiles = list(value) if isinstance(value, str) else parts(value)
    if len(tiles) < cells:
        tiles = [tile for row in tiles for tile in (row if isinstance(row, str) else parts(row))]
    numbers = {str(tile) for tile in range(1, cells)}
    words = [str(tile) if str(tile) in numbers else "0" for tile in tiles]
    if len(words) == len(set(words)) == cells:
        return " ".join(words)
    inner = (board_in(part, cells, depth - 1) for part in parts(value) if depth)
    return next((board for board in inner if board), None)


def answer_in(value: Any, cells: int, depth: int = 2) -> list[str] | None:
    """The boards or moves that a value is or holds, one a line."""
    parent = next((name for name in PARENTS if hasattr(value, name)), None)
    if parent and board_in(value, cells):
        nodes: dict[int, Any] = {}
        while hasattr(value, parent) and id(value) not in nodes:  # A root may be its own parent.
            nodes[id(value)] = value
            value = getattr(value, parent)
        return [board_in(node, cells) or "" for node in nodes.values()][::-1]
    if isinstance(value, str):
        return [value]
    items = parts(value)
    if items and hasattr(value, "__iter__") and not isinstance(value, dict):
        boards = [board_in(item, cells) or "" for item in items]
        if all(boards):
            return boards
        moves = [getattr(item, "name", item) for item in items if item is not None]
        if all(isinstance(move, str) for move in moves):
            return [" ".join(moves)]
    # Beside the path there may be the boards that were explored, which are never fewer.
    inner = [answer_in(item, cells, depth - 1) for item in items if depth and not board_in(item, cells, 0)]
    return min((answer for answer in inner if answer), key=len, default=None)


def call(source: bytes, path: str, names: dict[str, Any], cells: int, expression: str) -> None:
    """Prints what the call returns if that is an answer, and otherwise what it prints itself."""
    sys.stdin, sys.stdout = io.StringIO(), io.StringIO()
    define(source, path, names, expression)
    for module in list(sys.modules.values()):
        if str(getattr(module, "__file__", "")).startswith(os.getcwd()):
            names.update({**vars(module), **names})  # The call may name what the solver's other files define.
    printed = sys.stdout = io.StringIO()
    value = eval(compile(expression, OUR_CALL, "eval"), names)
    if hasattr(value, "__next__"):
        value = list(value)
    sys.stdout = sys.__stdout__
    answer = answer_in(value, cells)
    lone = value[0] if isinstance(value, tuple) and value and value[0] is None else value
    if answer:
        print("\n".join(answer))
    elif printed.getvalue().strip():
        print(printed.getvalue())
    else:
        print("unsolvable" if lone is None or lone is False else lone)


def solver_frames(error: Exception) -> types.TracebackType | None:
    """An error's traceback without the frames that only run the solver."""
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    kept = None
    for entry in reversed(entries):
        if entry.tb_frame.f_code.co_filename not in (__file__, ast.__file__, OUR_CALL):
            kept = types.TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    # A syntax error names its own line. Any other error with no frame in the solver is ours, and stays whole.
    return kept if kept or isinstance(error, SyntaxError) else error.__traceback__


def main() -> None:
    _, path, *arguments = sys.argv
    is_call = arguments[:1] == ["--call"]
    sys.argv = [path] if is_call else [path, *arguments]
    sys.path[:1] = [os.path.dirname(os.path.abspath(path)), os.getcwd()]
    sys.meta_path.insert(0, WithoutDrawing())
    vars(time).update(sleep=lambda seconds: None, clock=time.perf_counter)  # Python had clock until 3.8.
    vars(builtins).update(display=print, get_ipython=Nothing("ipython"))
    vars(builtins).update(_run_file=run_file, _write_file=write_file)
    module = types.ModuleType("solver" if is_call else "__main__")
    module.__file__ = path
    sys.modules[module.__name__] = module
    with open(path, "rb") as file:
        source = file.read()
    if is_call:
        call(source, path, vars(module), int(arguments[1]), arguments[2])
    elif is_notebook(path):
        run_notebook(source, path, vars(module))
    else:
        exec(compiled(source, path), vars(module))


try:
    main()
except Exception as error:
    if INSPECTOR:
        INSPECTOR.error = error
    frames = solver_frames(error)
    sys.excepthook(type(error), error.with_traceback(frames), frames)
    sys.exit(1)
