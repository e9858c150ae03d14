"""Tells which side of a failed comparison the check expected, where its code shows that."""

import ast
import contextlib
import re
from collections.abc import Collection
from enum import IntEnum
from functools import cached_property, lru_cache
from types import FrameType, FunctionType, ModuleType

from grader.core.checks.sources import Sources
from grader.core.modules import importable
from grader.core.text import syntax

_EXPECTED = re.compile(r"(?:^|_)(?:exp|expect\w*|want\w*)(?:_|$)", re.IGNORECASE)
_OBSERVED = re.compile(r"(?:^|_)(?:actual|got|observed|results?)(?:_|$)", re.IGNORECASE)


class _Origin(IntEnum):
    """Where a value comes from. Of two sides, the one that ranks higher is what was expected."""

    LEARNER = 0
    UNKNOWN = 1
    CHECK = 2
    WRITTEN_OUT = 3


class Sides:
    """Judges the expressions in one frame of a check."""

    def __init__(self, frame: FrameType, sources: Sources, parameters: Collection[str]) -> None:
        """`parameters` are the names to which pytest's `parametrize` gave values."""
        self._frame = frame
        self._sources = sources
        self._parameters = parameters
        self._modules = set(importable(sources.texts))

    def expected(self, left: ast.expr, right: ast.expr) -> ast.expr | None:
        """The side that the check expected; None where there is no telling."""
        written_out = [side for side in (left, right) if not _names(side)]
        if len(written_out) == 1:
            return written_out[0]
        of_left, of_right = self._origin(left, ()), self._origin(right, ())
        is_plain = _Origin.LEARNER in (of_left, of_right) or _Origin.WRITTEN_OUT in (
            of_left,
            of_right,
        )
        if of_left == of_right or not is_plain:
            return None
        return left if of_left > of_right else right

    def _origin(self, node: ast.AST, following: tuple[str, ...]) -> _Origin:
        """`following` are the variables whose assignments have led here."""
        if isinstance(node, ast.Name):
            return self._origin_of_name(node.id, following)
        parts = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Call) and isinstance(self._value_of(node.func), type):
            # Even with the learner's class, `Coin(5)` only spells a value out.
            parts.remove(node.func)
            return min([_Origin.CHECK, *(self._origin(part, following) for part in parts)])
        origin = min((self._origin(part, following) for part in parts), default=_Origin.WRITTEN_OUT)
        if not isinstance(node, ast.Attribute) or type(self._value_of(node.value)) is ModuleType:
            return origin
        if any(self._is_learners(self._value_of(ast.Name(name))) for name in _names(node)):
            return _Origin.LEARNER
        if _EXPECTED.search(node.attr):
            return _Origin.WRITTEN_OUT
        # An object's state, such as a file's text, may be the learner's doing.
        return origin if origin is _Origin.WRITTEN_OUT else min(origin, _Origin.UNKNOWN)

    def _origin_of_name(self, name: str, following: tuple[str, ...]) -> _Origin:
        value = self._value_of(ast.Name(name))
        if _EXPECTED.search(name) and not callable(value):
            return _Origin.WRITTEN_OUT
        is_called_observed = _OBSERVED.search(name) and name not in self._parameters
        if is_called_observed or self._is_learners(value):
            return _Origin.LEARNER
        if name not in self._frame.f_locals:
            # A function of the checks may well call the learner's.
            is_helper = type(value) is FunctionType and self._sources.is_check(
                value.__code__.co_filename
            )
            return _Origin.UNKNOWN if is_helper else _Origin.CHECK
        if name in self._parameters:
            origin = _Origin.WRITTEN_OUT
        elif name in following or name not in self._assigned:
            return _Origin.UNKNOWN
        else:
            values = self._assigned[name]
            origin = min(_Origin.CHECK, *(self._origin(v, (*following, name)) for v in values))
        may_have_changed = type(value) in (list, dict, set) and name in self._lent
        return min(origin, _Origin.UNKNOWN) if may_have_changed else origin

    def _value_of(self, node: ast.AST) -> object:
        """What a plain name, or a module's attribute, stands for."""
        if isinstance(node, ast.Attribute):
            owner = self._value_of(node.value)
            return vars(owner).get(node.attr) if type(owner) is ModuleType else None
        frame = self._frame
        scopes = (frame.f_locals, frame.f_globals, frame.f_builtins)
        name = node.id if isinstance(node, ast.Name) else ""
        return next((scope[name] for scope in scopes if name in scope), None)

    def _is_learners(self, value: object) -> bool:
        if type(value) is ModuleType:
            return value.__name__ in self._modules
        defined = value if type(value) in (FunctionType, type) else type(value)
        return getattr(defined, "__module__", None) in self._modules

    @cached_property
    def _earlier(self) -> list[ast.AST]:
        """The nodes of the check's function above the line that failed."""
        first, last = self._frame.f_code.co_firstlineno, self._frame.f_lineno
        nearby = []
        for statement in _statements(self._sources.text(self._frame.f_code.co_filename)):
            if (statement.end_lineno or 0) >= first:
                nearby.append(statement)
            if statement.lineno >= last:
                break
        nodes = ast.walk(ast.Module(nearby, []))
        return [node for node in nodes if first <= getattr(node, "lineno", 0) < last]

    @cached_property
    def _assigned(self) -> dict[str, list[ast.expr]]:
        found: dict[str, list[ast.expr]] = {}
        for node in self._earlier:
            match node:
                case (
                    ast.Assign(targets=[target, *_], value=value)
                    | ast.AnnAssign(target=target, value=ast.expr() as value)
                    | ast.AugAssign(target=target, value=value)
                    | ast.For(target=target, iter=value)
                ):
                    for name in _names(target):
                        found.setdefault(name, []).append(value)
        return found

    @cached_property
    def _lent(self) -> set[str]:
        """The variables that a call has had the chance to change."""
        calls = (node for node in self._earlier if isinstance(node, ast.Call))
        return {name for call in calls for name in _names(call)}


# One bug often fails many checks of a file.
@lru_cache(maxsize=4)
def _statements(source: str) -> list[ast.stmt]:
    with contextlib.suppress(SyntaxError, ValueError):
        return syntax.parse(source).body
    return []


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
