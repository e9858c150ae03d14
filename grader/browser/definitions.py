"""Finds where the name under the editor's cursor is defined, without running anything.

Types are not inferred: for an attribute of an unknown object, each class that has one is offered.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.core.modules import importable
from grader.core.text import syntax

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ClassDef)
_MOST_REEXPORTS = 5


class Place(NamedTuple):
    file: str
    line: int


def definitions(
    texts: dict[str, str], pythonpath: list[str], file: str, line: int, column: int
) -> list[dict[str, object]]:
    text = texts[file].split("\n")[line - 1]
    words = (each for each in re.finditer(r"\w+", text) if each.start() <= column <= each.end())
    if not (word := next(words, None)):
        return []
    owner = re.search(r"([\w.]*)(?<=[\w)\]'\"])\.$", text[: word.start()])
    project = _Project({n: each for n, each in texts.items() if n.endswith(".py")}, pythonpath)
    found = project.find(file, line, word[0], owner and owner[1]) or project.by_text(word[0])
    return [place._asdict() for place in dict.fromkeys(found)]


class _Project:
    def __init__(self, texts: dict[str, str], pythonpath: list[str]) -> None:
        self._texts = texts
        self._modules = importable(texts, pythonpath)

    def find(self, file: str, line: int, name: str, owner: str | None) -> list[Place]:
        """`owner` is what stands before the dot, if the name is an attribute."""
        tree = self._tree(file)
        around = [
            node
            for node in ast.walk(tree)
            if isinstance(node, _SCOPES) and node.lineno <= line <= (node.end_lineno or 0)
        ]
        if owner is None:
            # A method's body does not see the names of its class.
            scopes = [n for n in around if not isinstance(n, ast.ClassDef) or n is around[-1]]
            found = (self._in_scope(file, scope, name) for scope in [*reversed(scopes), tree])
            return next(filter(None, found), []) or self._module_in_import(file, line, name)
        classes = [node for node in around if isinstance(node, ast.ClassDef)]
        if owner in ("self", "cls") and classes and (own := _member(file, classes[-1], name)):
            return own
        for place in self._in_scope(file, tree, owner) or self._module(owner):
            for node in self._tree(place.file).body:
                if isinstance(node, ast.ClassDef) and node.lineno == place.line:
                    return _member(place.file, node, name) or self._members(name)
            if place.line == 1 and (inside := self._top_level(place.file, name)):
                return inside
        return self._module(f"{owner}.{name}") or self._members(name)

    def by_text(self, name: str) -> list[Place]:
        """For a file that does not parse, a name from `import *`, and a check's use of one."""
        pattern = re.compile(rf"\s*(?:async +)?(?:def|class) +{name}\b|{name} *(?::.*)?=[^=]")
        return [
            Place(file, number)
            for file, text in self._texts.items()
            for number, line in enumerate(text.split("\n"), 1)
            if pattern.match(line)
        ]

    def _tree(self, file: str) -> ast.Module:
        try:
            return syntax.parse(self._texts.get(file, ""))
        except (SyntaxError, ValueError):
            return ast.Module([], [])

    def _top_level(self, file: str, name: str, hops: int = 0) -> list[Place]:
        return self._in_scope(file, self._tree(file), name, hops) if hops < _MOST_REEXPORTS else []

    def _in_scope(self, file: str, scope: ast.AST, name: str, hops: int = 0) -> list[Place]:
        for node in _nodes_in(scope):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    if (alias.asname or alias.name) == name:
                        return self._imported(file, node, alias.name, hops) or [
                            Place(file, alias.lineno)
                        ]
            elif _bound_by(node) == name:
                return [Place(file, getattr(node, "lineno", 1))]
        return []

    def _imported(
        self, file: str, node: ast.Import | ast.ImportFrom, name: str, hops: int
    ) -> list[Place]:
        if isinstance(node, ast.Import):
            return self._module(name)
        module = _source_module(file, node)
        inside = [p for m in self._module(module) for p in self._top_level(m.file, name, hops + 1)]
        return self._module(f"{module}.{name}".lstrip(".")) or inside

    def _module_in_import(self, file: str, line: int, name: str) -> list[Place]:
        for node in ast.walk(self._tree(file)):
            if isinstance(node, ast.ImportFrom) and node.lineno == line:
                return self._module(_source_module(file, node))
        return self._module(name)

    def _module(self, name: str) -> list[Place]:
        return [Place(self._modules[name], 1)] if name in self._modules else []

    def _members(self, name: str) -> list[Place]:
        return [
            place
            for file, text in self._texts.items()
            if name in text
            for node in ast.walk(self._tree(file))
            if isinstance(node, ast.ClassDef)
            for place in _member(file, node, name)
        ]


def _source_module(file: str, node: ast.ImportFrom) -> str:
    package = file.split("/")[: -node.level] if node.level else []
    return ".".join(filter(None, [*package, node.module]))


def _nodes_in(scope: ast.AST) -> Iterator[ast.AST]:
    """In the order of the text, without what lies inside its functions and classes."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, _SCOPES):
            yield from _nodes_in(child)


def _bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.ExceptHandler():
            return node.name
        case ast.Name(ctx=ast.Store()):
            return node.id
        case ast.arg():
            return node.arg
    return None


def _member(file: str, owner: ast.ClassDef, name: str) -> list[Place]:
    """Its first definition in the class's body, or else its first assignment through `self`."""
    in_body: Iterable[ast.AST] = (node for node in _nodes_in(owner) if _bound_by(node) == name)
    assigned = (
        node
        for node in ast.walk(owner)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if node.attr == name and ast.unparse(node.value) == "self"
    )
    lines = [getattr(node, "lineno", 1) for node in in_body] or [n.lineno for n in assigned]
    return [Place(file, min(lines))] if lines else []
