"""Parsing Python safely from several threads."""

import ast

_ATTEMPTS = 20


def parse(source: str, filename: str = "<unknown>") -> ast.Module:
    """Use this, not `ast.parse`.

    Some releases of Python 3.11 share one depth counter between threads, and raise SystemError
    when another thread parses in the middle of a parse.
    """
    for _ in range(_ATTEMPTS - 1):
        try:
            return ast.parse(source, filename)
        except SystemError:
            continue
    return ast.parse(source, filename)
