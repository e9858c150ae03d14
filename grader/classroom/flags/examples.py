"""The literal inputs and expected results that a lesson's checks spell out."""

import ast
import contextlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.core.checks.check_files import is_transcript
from grader.core.checks.transcripts import read_dialogues
from grader.core.files import Files
from grader.core.text import syntax
from grader.core.text.charsets import decode


class Example(NamedTuple):
    given: frozenset[object]
    expected: frozenset[object]


def examples_in(checks: Files) -> set[Example]:
    examples: set[Example] = set()
    for name, data in checks.items():
        with contextlib.suppress(SyntaxError, ValueError):
            if name.endswith(".py"):
                examples.update(_in_python(syntax.parse(decode(data).text)))
            elif is_transcript(name):
                for dialogue in read_dialogues(decode(data).text):
                    typed = {*dialogue.typed, *(int(n) for n in dialogue.typed if n.isdecimal())}
                    lines = (frozenset([line]) for line in dialogue.lines)
                    examples.update(Example(frozenset(typed), line) for line in lines)
    return examples


def _in_python(tree: ast.Module) -> Iterator[Example]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            setting = _literals(
                each for each in node.body if isinstance(each, ast.Assign | ast.Expr)
            )
            for call, expected in filter(None, map(_sides, ast.walk(node))):
                yield Example(_literals([call]) | setting, expected)
        # A table of cases, as for `parametrize`, has the result last.
        elif isinstance(node, ast.List):
            rows = (each.elts for each in node.elts if isinstance(each, ast.Tuple))
            yield from (Example(_literals(r[:-1]), _literals(r[-1:])) for r in rows if len(r) > 1)


def _sides(node: ast.AST) -> tuple[ast.expr, frozenset[object]] | None:
    """What an assertion tries, and the literals that it expects."""
    match node:
        case (
            ast.Assert(test=ast.Compare(left=left, ops=[ast.Eq() | ast.Is()], comparators=[right]))
            | ast.Call(func=ast.Attribute(attr="assertEqual"), args=[left, right, *_])
        ):
            if isinstance(left, ast.Constant | ast.List | ast.Dict):
                left, right = right, left
            return left, _literals([right])
        case ast.Assert(test=ast.UnaryOp(op=ast.Not(), operand=call)):
            return call, frozenset([False])
        case ast.Assert(test=ast.Call() as call):
            return call, frozenset([True])
    return None


def _literals(nodes: Iterable[ast.AST]) -> frozenset[object]:
    inside = (each for node in nodes for each in ast.walk(node))
    return frozenset(each.value for each in inside if isinstance(each, ast.Constant))
