"""The parts of a file worth mutating: those where a fair check could notice."""

import ast
import re
from collections.abc import Iterator

from grader.core.text.syntax import is_docstring
from grader.forge.patterns.evidence import called, names

_SKIPPED_FIELDS = {"annotation", "returns", "type_params", "decorator_list", "bases", "pattern"}
# By name, as some are newer than 3.11. Positions in an f-string are unreliable before 3.12,
# and a file should have the same mutants on every version.
_SKIPPED_NODES = {"JoinedStr", "TemplateStr", "TypeAlias", "Assert"}
_LEVELS = {"debug", "info", "warn", "warning", "error", "exception", "critical", "log"}
_LOGGER = re.compile(r"(\b|_)(log|logger|logging|warnings)\b", re.IGNORECASE)
_TUNING = {"flush", "timeout", "buffering", "maxsize", "stacklevel"}
_DECLARATIONS = {"TypeVar", "ParamSpec", "NewType", "getLogger", "basicConfig"}


def sites(node: ast.AST) -> Iterator[ast.AST]:
    if _ignored(node):
        return
    yield node
    if isinstance(node, ast.Raise):
        return
    for field, value in ast.iter_fields(node):
        if field not in _SKIPPED_FIELDS:
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from sites(child)


def _ignored(node: ast.AST) -> bool:
    match node:
        case ast.If(test=test, body=body, orelse=orelse):
            if names(test) & {"__name__", "TYPE_CHECKING"} or "TYPE_CHECKING" in ast.unparse(test):
                return True
            return not orelse and all(map(_ignored, body))
        case (
            ast.Assign(targets=[ast.Name(id=name)])
            | ast.AugAssign(target=ast.Name(id=name))
            | ast.AnnAssign(target=ast.Name(id=name))
        ) if name.startswith("__") and name.endswith("__"):
            return True
        case ast.Expr(value=ast.Call() as call) | ast.Assign(value=ast.Call() as call):
            return _ignored(call)
        case ast.Call(func=ast.Attribute(value=ast.Name(id="__all__"))):
            return True
        case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method in _LEVELS:
            return bool(_LOGGER.search(ast.unparse(owner))) or called(owner) == "getLogger"
        case ast.keyword(arg=option):
            return option in _TUNING
        case ast.Call():
            name = called(node)
            return name in _DECLARATIONS or name.endswith(("Error", "Exception", "Warning"))
    return is_docstring(node) or type(node).__name__ in _SKIPPED_NODES
