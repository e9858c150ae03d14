"""What a Python file imports, at any depth of the file."""

import ast
from collections.abc import Iterator

from grader.core.text import syntax


def imported_modules(source: str) -> set[str]:
    """The modules that its import statements name: `http`, for `from http import server`."""
    return {module for module, _ in _imports(source)}


def imported_names(source: str) -> set[str]:
    """All that it imports, dotted in full: `http.server`, for `from http import server`."""
    return {name for _, name in _imports(source)}


def _imports(source: str) -> Iterator[tuple[str, str]]:
    """The module and the full name of each absolute import; none if the file does not parse."""
    try:
        tree = syntax.parse(source)
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from ((node.module, f"{node.module}.{alias.name}") for alias in node.names)
