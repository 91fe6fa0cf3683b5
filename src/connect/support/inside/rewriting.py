"""Puts hooks into a syntax tree. Every line keeps its number, and the hooks alone change no behaviour."""

from __future__ import annotations

import ast
from typing import Any

from .hooks import NAME
from .sites import FUNCTIONS, SITES, Kind, Place, Site

# The local variable that ties a function's results to its arguments.
CALL = f"{NAME}_call"


def rewritten(source: str | bytes | ast.Module, file: str) -> ast.Module:
    tree = source if isinstance(source, ast.Module) else ast.parse(source, file)
    FUNCTIONS.setdefault(file, [])
    return ast.fix_missing_locations(Rewriter(file).generic_visit(tree))  # type: ignore[return-value]


def loaded(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def reread(target: ast.expr) -> ast.expr | None:
    """An expression for what was just assigned, if it is only names and their attributes."""
    if isinstance(target, ast.Name):
        return loaded(target.id)
    if isinstance(target, ast.Attribute):
        owner = reread(target.value)
        return owner and ast.Attribute(owner, target.attr, ast.Load())
    if isinstance(target, (ast.Tuple, ast.List)):
        return ast.Tuple([item for item in map(reread, target.elts) if item], ast.Load())
    return None


def container_of(target: ast.expr) -> ast.expr | None:
    """The `board` of `board[row][column]`."""
    if isinstance(target, ast.Tuple) and target.elts:
        return container_of(target.elts[0])
    if not isinstance(target, ast.Subscript):
        return None
    return container_of(target.value) or reread(target.value)


def parameters(arguments: ast.arguments) -> list[str]:
    return [parameter.arg for parameter in arguments.posonlyargs + arguments.args]


class Rewriter(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self.file = file
        self.call: Site | None = None
        self.names: list[str] = []
        self.parameters: list[str] = []
        self.is_in_while = False

    def site(self, kind: Kind, node: Any) -> Site:
        SITES.append(Site(kind, Place(self.file, node.lineno), node.col_offset, self.call))
        SITES[-1].is_in_while = self.is_in_while
        return SITES[-1]

    def hook(self, name: str, node: ast.AST, *arguments: ast.expr) -> ast.expr:
        """A call for the newest site."""
        method = ast.Attribute(loaded(NAME), name, ast.Load())
        return ast.copy_location(ast.Call(method, [ast.Constant(len(SITES) - 1), *arguments], []), node)

    def statement(self, name: str, node: ast.AST, *arguments: ast.expr) -> ast.stmt:
        return ast.copy_location(ast.Expr(self.hook(name, node, *arguments)), node)

    def enter(self, node: ast.FunctionDef | ast.Lambda, name: str) -> tuple[Rewriter, ast.expr]:
        """A rewriter for a function's body, and the hook for its start."""
        inner = Rewriter(self.file)
        inner.call, inner.names = self.site(Kind.CALL, node), [*self.names, name]
        inner.call.name, inner.parameters = name, parameters(node.args)
        sums = [part.lineno for part in ast.walk(node) if isinstance(part, ast.AugAssign)]
        inner.call.tally = Place(self.file, max(sums, default=node.end_lineno or node.lineno))
        return inner, self.hook("called", node, ast.Tuple([*map(loaded, inner.parameters)], ast.Load()))

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        inner = Rewriter(self.file)
        inner.names = [*self.names, node.name]
        node.body = [inner.visit(part) if isinstance(part, ast.FunctionDef) else part for part in node.body]
        return node

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        inner, start = self.enter(node, node.name)
        FUNCTIONS[self.file].append((node.lineno, node.end_lineno or node.lineno, ".".join(inner.names)))
        body = ast.Module(node.body, [])
        inner.generic_visit(body)
        begin = ast.copy_location(ast.Assign([ast.Name(CALL, ast.Store())], start), node)
        body.body.insert(ast.get_docstring(node) is not None, begin)
        node.body = body.body
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        inner, start = self.enter(node, "lambda")
        body = inner.visit(node.body)
        inner.site(Kind.RETURN, body)
        node.body = inner.hook("returned", body, start, body)
        return node

    def visit_Return(self, node: ast.Return | ast.Yield) -> ast.AST:
        self.generic_visit(node)
        if node.value:
            self.site(Kind.RETURN, node)
            node.value = self.hook("returned", node, loaded(CALL), node.value)
        return node

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        return self.visit_Return(node)

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> Any:
        self.generic_visit(node)
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        container, value = container_of(target), reread(target)
        if not node.value:
            return node
        if container:
            self.site(Kind.ITEM, node)
            body = [node, self.statement("item_set", node, container)]
            return ast.copy_location(ast.If(self.hook("may_set_item", node), body, []), node)
        if isinstance(value, ast.Attribute):
            site = self.site(Kind.ATTRIBUTE, node)
            site.name, site.is_passed_in = value.attr, getattr(node.value, "id", "") in self.parameters
            node.value = self.hook("attribute_set", node, node.value, value.value)
        elif value:
            self.site(Kind.ASSIGN, node)
            return [node, self.statement("assigned", node, value)]
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return self.visit_Assign(node)

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        value = reread(node.target)
        if value:
            self.site(Kind.ASSIGN, node)
            node.body.insert(0, self.statement("assigned", node, value))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs = [self.test(condition) for condition in node.ifs]
        value = reread(node.target)
        if node.ifs and value:
            self.site(Kind.ASSIGN, node.target)
            node.ifs.insert(0, self.hook("assigned", node.target, value))
        return node

    def test(self, condition: ast.expr) -> ast.expr:
        self.site(Kind.TEST, condition)
        return self.hook("tested", condition, condition)

    def visit_If(self, node: ast.If) -> ast.AST:
        self.generic_visit(node)
        node.test = self.test(node.test)
        return node

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        was_in_while, self.is_in_while = self.is_in_while, True
        self.generic_visit(node)
        self.is_in_while = was_in_while
        node.test = self.test(node.test)
        self.site(Kind.LOOP, node)
        return [self.statement("loop_began", node), node]
