"""Tells a program, which takes a person's input, from code that is only there to be called."""

import ast

from grader.core.files import Files, python_sources
from grader.core.text import syntax

_INPUT_LIBRARIES = ("argparse", "fileinput", "getpass", "click", "typer")
_INPUT_NAMES = ("argv", "stdin", "ArgumentParser")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def program_among(files: Files) -> str | None:
    """The file to start, if the code reads input and one of its files sets that going."""
    trees = {}
    for name, source in python_sources(files).items():
        try:
            trees[name] = syntax.parse(source)
        except (SyntaxError, ValueError):
            continue
    if not any(map(_reads_input, trees.values())):
        return None
    starters = [name for name, tree in trees.items() if any(map(_sets_going, tree.body))]
    return min(starters, key=lambda name: not _has_main_guard(trees[name]), default=None)


def _reads_input(tree: ast.AST) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id="input" | "getpass")):
                return True
            case ast.Attribute(value=ast.Name(id=module)) if module in _INPUT_LIBRARIES:
                return True
            case ast.Attribute(attr=name) | ast.Name(id=name) if name in _INPUT_NAMES:
                return True
    return False


def _sets_going(statement: ast.stmt) -> bool:
    if isinstance(statement, _DEFINITIONS):
        return False
    is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return is_call or _is_main_guard(statement) or _reads_input(statement)


def _has_main_guard(tree: ast.Module) -> bool:
    return any(map(_is_main_guard, tree.body))


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "'__main__'" in ast.unparse(statement.test)
