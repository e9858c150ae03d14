"""Finds the built-ins, methods and modules that a lesson forbids, in the syntax tree."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NoReturn

from grader.core.checks.keyboard import CheckStopped
from grader.core.text.language import tr

FORBID_CHECK = "forbid::forbidden_names"

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_COLLECTIONS = (ast.List, ast.Dict, ast.Set, ast.Tuple, ast.Constant, *_COMPREHENSIONS)

Scope = dict[str, str | None]
"""Each name that a scope binds, with its dotted origin if it was imported from a library."""


@dataclass(frozen=True)
class Use:
    name: str
    line: int
    node: ast.AST


def refusal(name: str) -> str:
    return tr("This lesson forbids {name}: solve it without.", name=name)


def refuse(name: str) -> NoReturn:
    raise CheckStopped("Forbidden", refusal(name))


def forbidden_uses(
    tree: ast.Module, forbid: Collection[str], own_modules: Collection[str] = ()
) -> list[Use]:
    finder = _Finder(tree, forbid, own_modules)
    return sorted(finder.search(tree, [], None), key=lambda use: use.line)


def disarm(tree: ast.Module, uses: list[Use]) -> None:
    """Make each use raise, so that a bug that was fixed by forbidden means earns nothing."""
    names = {use.node: use.name for use in uses if isinstance(use.node, ast.expr)}

    class Disarmer(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if node not in names:
                return self.generic_visit(node)
            source = f"__import__({__name__!r}, fromlist=['_']).refuse({names[node]!r})"
            call = ast.parse(source, mode="eval").body
            for part in ast.walk(call):
                ast.copy_location(part, node)
            return call

    if names:
        Disarmer().visit(tree)


class _Finder:
    def __init__(self, tree: ast.Module, forbid: Collection[str], own: Collection[str]) -> None:
        self._forbid = forbid
        self._own_modules = own
        self._own_attributes: set[str] = set()
        self._collections: set[str] = set()
        self._called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                self._own_attributes |= set(self._scope(node))
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                self._own_attributes.add(node.attr)
            elif isinstance(node, ast.Assign) and _is_collection(node.value):
                self._collections |= set(map(ast.unparse, node.targets))
            elif isinstance(node, ast.AnnAssign) and _is_collection(node.value):
                self._collections.add(ast.unparse(node.target))

    def search(self, node: ast.AST, scopes: list[Scope], inside: ast.AST | None) -> Iterator[Use]:
        """The forbidden uses under `node`. `inside` is the function or class that holds it."""
        if name := self._forbidden_name(node, scopes, inside):
            yield Use(name, _line_of(node), node)
            return
        if isinstance(node, (ast.Module, ast.ClassDef, *_FUNCTIONS, *_COMPREHENSIONS)):
            # The names of a class are not in scope in its methods.
            outer = scopes[:-1] if isinstance(inside, ast.ClassDef) else scopes
            scopes, inside = [*outer, self._scope(node)], node
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                    yield from self.search(child, scopes, inside)

    def _forbidden_name(self, node: ast.AST, scopes: list[Scope], inside: ast.AST | None) -> str:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origins = [origin for _, origin in self._imports(node, whole=True) if origin]
            return next(filter(None, map(self._matching, origins)), "")
        if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
            return ""
        origin = _origin(node, scopes)
        if self._is_a_limit(node, origin):
            return ""
        if origin:
            return self._matching(origin)
        if isinstance(node, ast.Attribute) and not self._is_own(node, scopes, inside):
            methods = {f"{kind}.{node.attr}" for kind in ("list", "dict", "set", "str")}
            return next((name for name in self._forbid if name in {node.attr, *methods}), "")
        return ""

    def _is_a_limit(self, node: ast.expr, origin: str | None) -> bool:
        """As in `date.max` or `summary.min`: a value that is read, and no function."""
        is_named_so = isinstance(node, ast.Attribute) and node.attr in ("min", "max")
        is_built_in = (origin or "").startswith(("builtins.", "__builtins__."))
        return is_named_so and node not in self._called and not is_built_in

    def _matching(self, origin: str) -> str:
        for name in self._forbid:
            if f"{origin}.".startswith(f"{name}.") or origin.endswith(f".{name}"):
                return name
        return ""

    def _is_own(self, node: ast.Attribute, scopes: list[Scope], inside: ast.AST | None) -> bool:
        receiver = ast.unparse(node.value)
        if receiver in self._own_modules:
            return True
        if node.attr not in self._own_attributes:
            return False
        # The learner has a method of this name, so only the plainly built-in uses count.
        wraps_it = getattr(inside, "name", "") == node.attr and receiver.startswith("self.")
        return not (wraps_it or receiver in self._collections or _is_collection(node.value))

    def _scope(self, owner: ast.AST) -> Scope:
        scope: Scope = {}
        pending = list(ast.iter_child_nodes(owner))
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Import | ast.ImportFrom):
                scope |= dict(self._imports(node))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                scope.setdefault(node.id, None)
            elif isinstance(node, ast.arg):
                scope.setdefault(node.arg, None)
            elif isinstance(name := getattr(node, "name", None), str):
                scope.setdefault(name, None)
            if not isinstance(node, (ast.ClassDef, *_FUNCTIONS, *_COMPREHENSIONS)):
                pending += ast.iter_child_nodes(node)
        return scope

    def _imports(
        self, node: ast.Import | ast.ImportFrom, whole: bool = False
    ) -> Iterator[tuple[str, str | None]]:
        """Each bound name with its origin; `whole` gives all of `a.b`, though it binds `a`."""
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                bound, origin = alias.asname or alias.name, f"{node.module}.{alias.name}"
            else:
                bound = alias.asname or alias.name.partition(".")[0]
                origin = alias.name if whole or alias.asname else bound
            is_own = getattr(node, "level", 0) or origin.partition(".")[0] in self._own_modules
            yield bound, None if is_own else origin


def _origin(node: ast.expr, scopes: list[Scope]) -> str | None:
    """What a name or a dotted path stands for, if it is a built-in or comes from a library."""
    if isinstance(node, ast.Attribute):
        parent = _origin(node.value, scopes)
        return parent and f"{parent}.{node.attr}"
    if isinstance(node, ast.Name):
        return next((scope[node.id] for scope in reversed(scopes) if node.id in scope), node.id)
    return None


def _line_of(node: ast.AST) -> int:
    """Where a name is written. In a chain over several lines, a method's is at its node's end."""
    assert isinstance(node, ast.expr | ast.stmt)
    if isinstance(node, ast.Attribute):
        return node.end_lineno or node.lineno
    return node.lineno


def _is_collection(node: ast.expr | None) -> bool:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return node.func.id in ("list", "dict", "set", "str", "tuple", "sorted")
    is_none = isinstance(node, ast.Constant) and node.value is None
    return isinstance(node, _COLLECTIONS) and not is_none
