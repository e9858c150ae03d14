"""Which checks files get the learner's public names without importing them."""

import ast
from collections.abc import Collection

from grader.core.files import Files, module_name, python_sources
from grader.core.lessons.lesson import is_check_file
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


def top_level_modules(file_names: Collection[str]) -> set[str]:
    return {module_name(name).partition(".")[0] for name in file_names if name.endswith(".py")}


def checks_without_imports(checks: Files, learner_files: Collection[str]) -> list[str]:
    roots = top_level_modules(learner_files)
    return [
        name
        for name, source in python_sources(checks).items()
        if is_check_file(name)
        and roots.isdisjoint(module.partition(".")[0] for module in imported_modules(source))
    ]
