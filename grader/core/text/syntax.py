"""Parsing Python safely from several threads."""

import ast

_ATTEMPTS = 20


def parse(source: str, filename: str = "<unknown>") -> ast.Module:
    """Parse Python source. Unlike `ast.parse`, this is safe from several threads.

    Some releases of Python 3.11 share one depth counter between threads, and raise SystemError when
    another thread parses in the middle of a parse.
    """
    for _ in range(_ATTEMPTS - 1):
        try:
            return ast.parse(source, filename)
        except SystemError:
            continue
    return ast.parse(source, filename)


def is_docstring(node: ast.AST) -> bool:
    """Whether this is a docstring, or another constant that stands alone."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
