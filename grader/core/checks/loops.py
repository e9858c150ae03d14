"""Tells slow code from an endless loop, by two looks at the loops that it is in."""

import ast
import contextlib
import operator
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any

from grader.core.checks.failures import Place
from grader.core.checks.sources import Sources
from grader.core.checks.values import attributes_of
from grader.core.text import syntax

Distances = dict[str, float | None]
"""How far each loop around the running line is from its end; None where that cannot be told."""

_Loop = ast.While | ast.For | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Div: operator.truediv,
    ast.Pow: lambda base, exponent: base**exponent if abs(exponent) < _LARGEST_EXPONENT else None,
}
_LARGEST = 1e150
_LARGEST_EXPONENT = 500
_SIZED = (list, tuple, dict, set, str, bytes, range)
_FINITE_CALLS = {
    *("range", "enumerate", "zip", "sorted", "reversed", "list", "set", "len", "int", "min", "max"),
    *("items", "keys", "values", "split", "splitlines", "permutations", "combinations", "product"),
}


class _UnknownError(Exception):
    """Finding the value would mean running the learner's code."""


def distances(stack: Sequence[Place], sources: Sources) -> Distances:
    own = [place for place in stack if place.path in sources.names]
    if not own:
        return {"": None}
    loops = {path: _loops_in(sources.lines(path)) for path in {place.path for place in own}}
    found: Distances = {}
    for place in own:
        for loop in loops[place.path]:
            name = f"{type(loop).__name__} {place.path}:{loop.lineno}"
            # A function that calls itself is judged by its outermost call.
            if place.frame and loop.lineno <= place.line <= (loop.end_lineno or 0):
                found.setdefault(name, _distance(loop, place.frame))
    return found


def is_progress(before: Distances, after: Distances) -> bool:
    """Whether the code is on its way to an end."""
    if None in (*before.values(), *after.values()):
        return False
    moved = {name: (after[name] or 0) - (before[name] or 0) for name in before if name in after}
    whiles = [name for name in {**before, **after} if name.startswith("While")]
    if any(change > 0 for name, change in moved.items() if name not in whiles):
        return False
    # An inner loop starts afresh each time, so the outermost that has moved decides.
    changes = [moved[name] for name in whiles if moved.get(name)]
    return changes[0] < 0 if changes else not whiles


def _loops_in(lines: list[str]) -> list[_Loop]:
    with contextlib.suppress(SyntaxError, ValueError):
        nodes = ast.walk(syntax.parse("\n".join(lines)))
        return [node for node in nodes if isinstance(node, _Loop)]
    return []


def _distance(loop: _Loop, frame: FrameType) -> float | None:
    try:
        if isinstance(loop, ast.While):
            gap: float = _gap(loop.test, frame)
            return gap
        if isinstance(loop, ast.For):
            return _length(loop.iter, frame)
        return sum(_length(each.iter, frame) for each in loop.generators)
    except (_UnknownError, ArithmeticError, TypeError):
        return None


def _length(items: ast.expr, frame: FrameType) -> int:
    """The size of what a `for` walks, which may be growing; 0 for what is fixed at its start."""
    if isinstance(items, ast.Name | ast.Attribute):
        return len(_value(items, frame))
    calls = (node.func for node in ast.walk(items) if isinstance(node, ast.Call))
    if not {ast.unparse(call).rpartition(".")[2] for call in calls} <= _FINITE_CALLS:
        raise _UnknownError
    names = (node for node in ast.walk(items) if isinstance(node, ast.Name | ast.Attribute))
    if any(issubclass(type(_evaluated_if_plain(name, frame)), Iterator) for name in names):
        raise _UnknownError
    return 0


def _evaluated_if_plain(node: ast.expr, frame: FrameType) -> object:
    with contextlib.suppress(_UnknownError):
        return _evaluated(node, frame)
    return None


def _gap(test: ast.expr, frame: FrameType) -> Any:
    """How far a `while` condition is from turning false."""
    match test:
        case ast.Compare(left=left, comparators=[right]):
            return abs(_number(left, frame) - _number(right, frame))
        case ast.BoolOp(op=ast.And(), values=[first, *_]):
            return _gap(first, frame)
    value = _value(test, frame)
    return len(value) if type(value) in _SIZED else abs(_number(test, frame))


def _number(node: ast.expr, frame: FrameType) -> Any:
    """A number that is small enough to work with at once."""
    value = _value(node, frame)
    if type(value) in _SIZED or not abs(value) < _LARGEST:
        raise _UnknownError
    return value


def _value(node: ast.expr, frame: FrameType) -> Any:
    """A number or a built-in collection."""
    value = _evaluated(node, frame)
    if type(value) not in (int, float, *_SIZED):
        raise _UnknownError
    return value


def _evaluated(node: ast.expr, frame: FrameType) -> object:
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name):
            return frame.f_locals.get(name, frame.f_globals.get(name))
        case ast.Attribute(value=owner, attr=name):
            return (attributes_of(_evaluated(owner, frame)) or {}).get(name)
        case ast.Call(func=ast.Name(id="len"), args=[items]):
            return len(_value(items, frame))
        case ast.BinOp(left=left, right=right) if type(node.op) in _ARITHMETIC:
            return _ARITHMETIC[type(node.op)](_number(left, frame), _number(right, frame))
    raise _UnknownError
