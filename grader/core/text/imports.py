"""The modules that a Python file imports."""

import ast

from grader.core.text import syntax


def imported_modules(source: str) -> set[str]:
    """Every module that an import statement names, at any depth of the file."""
    try:
        tree = syntax.parse(source)
    except (SyntaxError, ValueError):
        return set()
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found.add(node.module)
    return found
