"""What a Python file imports, at any depth of the file."""

import ast
import re
from functools import lru_cache

from grader.core.text import syntax

_IMPORT_LINE = re.compile(
    r"^[ \t]*(?:from +(\w[\w.]*) +import\b|import +([\w., ]+?) *(?:[#;].*)?$)", re.MULTILINE
)
_FROM_LINE = re.compile(
    r"^[ \t]*from +(\w[\w.]*) +import +(?:\(([\w\s,]+)|([\w ,]+))", re.MULTILINE
)


def roughly_imported(source: str) -> set[str]:
    """Like `imported_modules`, far quicker and for any Python; but a docstring may mislead it."""
    lists = (one or several for one, several in _IMPORT_LINE.findall(source))
    return {part.split()[0] for each in lists for part in each.split(",") if part.strip()}


def roughly_imported_names(source: str) -> set[str]:
    """In the same way, what it takes from modules: `http.server`, for `from http import server`."""
    return {
        f"{module}.{part.split()[0]}"
        for module, bracketed, plain in _FROM_LINE.findall(source)
        for part in (bracketed or plain).split(",")
        if part.strip()
    }


def imported_modules(source: str) -> set[str]:
    """The modules that its import statements name: `http`, for `from http import server`."""
    return {module for module, _ in _imports(source)}


def imported_names(source: str) -> set[str]:
    """All that it imports, dotted in full: `http.server`, for `from http import server`."""
    return {name for _, name in _imports(source)}


# Each save asks again about the lesson's own files.
@lru_cache(maxsize=64)
def _imports(source: str) -> tuple[tuple[str, str], ...]:
    """The module and the full name of each absolute import; none if the file does not parse."""
    try:
        tree = syntax.parse(source)
    except (SyntaxError, ValueError):
        return ()
    found: list[tuple[str, str]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += ((alias.name, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found += ((node.module, f"{node.module}.{alias.name}") for alias in node.names)
    return tuple(found)
