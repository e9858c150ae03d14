"""Parsing Python safely from several threads."""

import ast
import contextlib

_ATTEMPTS = 20


def parse(source: str, filename: str = "<unknown>") -> ast.Module:
    """Parse Python source. Unlike `ast.parse`, this is safe from several threads.

    Some releases of Python 3.11 share one depth counter between threads, and raise SystemError when
    another thread parses in the middle of a parse.
    """
    try:
        for _ in range(_ATTEMPTS - 1):
            with contextlib.suppress(SystemError):
                return ast.parse(source, filename)
        return ast.parse(source, filename)
    except (RecursionError, MemoryError) as error:
        # Callers handle code that Python cannot read as a syntax error, whatever the reason.
        raise SyntaxError("too deeply nested", (filename, 1, 1, "")) from error


def is_docstring(node: ast.AST) -> bool:
    """Whether this is a docstring, or another constant that stands alone."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
