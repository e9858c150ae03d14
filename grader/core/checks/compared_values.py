"""Finds a value that equals everything, among those that reach a check's comparisons."""

import ast
import contextlib
import io
from collections.abc import Iterator
from itertools import islice
from types import WrapperDescriptorType
from typing import Any

from grader.core.checks.values import BRACKETS, guarded

LOOK = "@look"
"""The function that is shown each compared value, and returns it. No code can spell this name."""

_MOST_PARTS = 4
_DEEPEST = 3
# A value may pass for any text, or for any number, and still refuse other types.
_DECOYS = (object(), "\0decoy", -8_675_309_017, -0.867_530_901_7, ["\0decoy"], {"\0decoy": 0})
# Their classes compare in ways of their own, and slowly.
_LIBRARIES = ("pandas", "numpy")


def with_looks(tree: ast.Module) -> ast.Module:
    """`tree`, in which both sides of `==` and `in`, and of `assertEqual`, go through LOOK."""
    for node in list(ast.walk(tree)):
        match node:
            case ast.Compare(ops=[ast.Eq() | ast.In()], left=left, comparators=[right]):
                node.left, node.comparators = _looked_at(left), [_looked_at(right)]
            case ast.Call(func=ast.Attribute(attr="assertEqual" | "assertIn"), args=arguments):
                node.args = list(map(_looked_at, arguments))
    return tree


def _looked_at(value: ast.expr) -> ast.expr:
    if isinstance(value, ast.Constant | ast.Starred):
        return value
    look = ast.copy_location(ast.Name(LOOK, ast.Load()), value)
    return ast.copy_location(ast.Call(look, [value], []), value)


def with_own_equality(value: Any, depth: int = 0) -> Iterator[object]:
    """`value`, or the parts near its start, where Python code decides what they are equal to."""
    kind = type(value)
    if kind in BRACKETS:
        parts = value.values() if kind is dict else value
        for part in islice(parts, _MOST_PARTS if depth < _DEEPEST else 0):
            yield from with_own_equality(part, depth + 1)
    elif type(kind.__eq__) is not WrapperDescriptorType and not _is_a_librarys(kind):
        yield value


def _is_a_librarys(kind: type) -> bool:
    # Not the class's `__module__`, which any class can claim.
    names = getattr(kind.__eq__, "__globals__", None)
    return str(names.get("__name__") if names else kind.__module__).startswith(_LIBRARIES)


def equals_a_decoy(value: object) -> bool:
    def agrees(decoy: object) -> str:
        return "yes" if value == decoy else ""

    # An honest `__eq__` may print, and the check may be reading what is printed.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return any(guarded(agrees, decoy) for decoy in _DECOYS)
