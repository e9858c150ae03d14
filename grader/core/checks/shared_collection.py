"""Which checks can be collected once for a whole class, before any submission is loaded.

Collecting is nearly half of a run. It can be shared when nothing that runs as the checks load can
touch the learner's names, so that it is enough to repeat the imports of them afterwards.
"""

import ast
import sys
from collections.abc import Collection, Iterator

from grader.core.checks.check_files import checks_without_imports, is_check_file
from grader.core.files import Files, python_sources, top_level_modules
from grader.core.text import syntax

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_PLAIN_STATEMENTS = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign, ast.ClassDef)


def can_collect_ahead(checks: Files, learner_files: Collection[str]) -> bool:
    roots = top_level_modules(learner_files)
    sources = python_sources(checks)
    return (
        roots.isdisjoint(sys.stdlib_module_names)
        and not any("/" in name for name in learner_files)
        and all(map(is_check_file, sources))
        and not checks_without_imports(checks, learner_files)
        and all(_is_inert(syntax.parse(source), roots) for source in sources.values())
    )


def learner_imports(source: str, roots: Collection[str]) -> ast.Module:
    """The file's top-level imports of the learner's modules, on their own lines."""
    body = syntax.parse(source).body
    return ast.Module([each for each in body if set(_imported(each)) & set(roots)], [])


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    return [(node.module or "").partition(".")[0]] if isinstance(node, ast.ImportFrom) else []


def _is_inert(tree: ast.Module, roots: set[str]) -> bool:
    # The file's own functions and classes count, as they may reach the learner's names.
    tainted: list[str] = []
    for statement in tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            modules = set(_imported(statement))
            if not modules <= {*roots, *sys.stdlib_module_names, "pytest"} - {"importlib", "runpy"}:
                return False
            tainted += [each.asname or each.name for each in statement.names if modules & roots]
        elif isinstance(statement, (*_FUNCTIONS, ast.ClassDef)):
            tainted.append(statement.name)
        elif not isinstance(statement, _PLAIN_STATEMENTS) and not syntax.is_docstring(statement):
            return False
    at_load = list(_run_at_load(tree))
    names = {node.id for node in at_load if isinstance(node, ast.Name)}
    return (
        len(set(tainted)) == len(tainted)
        and names.isdisjoint([*tainted, "__import__", "sys", "os", "globals"])
        and not any(name == "*" or name.startswith("pytest_") for name in tainted)
        and not any(_imported(node) for node in at_load if node not in tree.body)
        and not any(getattr(node, "name", "") == "pytest_generate_tests" for node in at_load)
        and not any(getattr(node, "attr", "") == "importorskip" for node in at_load)
    )


def _run_at_load(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those in the bodies of `def`s. A lambda may be called on the spot."""
    body = node.body if isinstance(node, _FUNCTIONS) else []
    for child in ast.iter_child_nodes(node):
        if child not in body:
            yield child
            yield from _run_at_load(child)
