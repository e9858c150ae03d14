"""Writes disagreements as a file of checks, which needs nothing but pytest."""

import ast
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.core.text import syntax
from grader.forge.sealing.disagreements import Disagreement
from grader.forge.sealing.expressions import IMPORTS
from grader.forge.sealing.probe import RAISED

_OPENING = """\
# The original code and a planted bug disagree on each of these inputs. They were made by varying
# the calls that the other checks make. Each comes with what the original gives, then the bug.
"""
_JUDGE = """\
def outcome_of(call):
    try:
        return call()
    except Exception as error:
        return type(error).__name__


def hold_to_the_original(recorded, varied, is_exact):
    # Unless the other checks want exactly one result, any will do that is neither the bug's nor
    # a stock answer, given to inputs that call for different ones.
    answers = [(outcome_of(call), promised) for call, promised, *_ in recorded + varied]
    is_exact = is_exact and all(outcome == right for outcome, right in answers[: len(recorded)])
    # A made-up input may lie outside what the code promises, so the answer may turn some down.
    declined = [outcome in ("ValueError", "AssertionError") for outcome, _ in answers]
    declines_all = len(varied) > 3 and all(declined[len(recorded) :])
    wrong, like_the_bug = [], []
    for index, (call, promised, buggy) in enumerate(varied, len(recorded)):
        outcome = answers[index][0]
        is_stock = any(other == outcome and right != promised for other, right in answers)
        is_suspect = (is_exact or is_stock) and (declines_all or not declined[index])
        if outcome != promised and outcome == buggy:
            like_the_bug.append((call, promised))
        elif outcome != promised and is_suspect:
            wrong.append((call, promised))
    # For the same reason it may differ on some, though hardly ever just as the bug does.
    if len(like_the_bug) > len(varied) // 12 or len(like_the_bug + wrong) > len(varied) // 2:
        for call, expected in like_the_bug + wrong:
            assert call() == expected
"""


class Group(NamedTuple):
    """What one bug's check is made of."""

    inputs: Sequence[Disagreement]
    is_exact: bool
    """Whether its tests leave no freedom in the result."""


def varied_checks(groups: Sequence[Group], modules: Collection[str]) -> bytes:
    tests = [_test(number, *group) for number, group in enumerate(groups, 1)]
    body = "\n\n".join(tests)
    imports = [line for text, line in IMPORTS.items() if text in body]
    imports += ["from pytest import approx"] if "approx(" in body else []
    imports += [f"import {name}" for name in modules if re.search(rf"\b{re.escape(name)}\.", body)]
    return "\n\n".join([_OPENING + "\n" + "\n".join(imports) + "\n", _JUDGE, body]).encode()


def _test(number: int, group: Sequence[Disagreement], is_exact: bool) -> str:
    functions: list[str] = []

    def function_for(lines: Sequence[str]) -> str:
        if len(lines) == 1:
            return f"lambda: {lines[0]}"
        name = f"input_{len(functions) + 1}"
        body = "".join(f"    {line}\n" for line in (*lines[:-1], f"return {lines[-1]}"))
        functions.append(f"def {name}():\n{body}\n")
        return name

    models = {each.recorded: each.recorded_outcome for each in group}
    recorded = [f"({function_for(lines)}, {_expected(value)})" for lines, value in models.items()]
    varied = [
        f"({function_for(each.lines)}, {_expected(each.original)}, {_expected(each.buggy)})"
        for each in group
    ]
    lists = "".join(
        f"{name} = [\n" + "".join(f"    {item},\n" for item in items) + "]\n"
        for name, items in (("recorded", recorded), ("varied", varied))
    )
    body = "".join(functions) + lists + f"hold_to_the_original(recorded, varied, {is_exact=})\n"
    indented = re.sub(r"(?m)^(?=.)", "    ", body)
    return f"def test_other_inputs_{number}():\n{indented}"


def _expected(outcome: str) -> str:
    if outcome.startswith(RAISED):
        return repr(outcome.removeprefix(RAISED))
    (statement,) = syntax.parse(outcome).body
    assert isinstance(statement, ast.Expr)
    return ast.unparse(_roughly(statement.value))


def _roughly(node: ast.expr) -> ast.expr:
    """With each float made approximate, as adding in another order is no mistake."""
    match node:
        case ast.Constant(value=float()) | ast.UnaryOp(operand=ast.Constant(value=float())):
            return ast.Call(ast.Name("approx"), [node], [])
        case ast.List() | ast.Tuple():
            node.elts = list(map(_roughly, node.elts))
        case ast.Dict():
            node.values = list(map(_roughly, node.values))
    return node
