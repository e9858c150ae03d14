"""Mistakes at the edges of ranges and sequences."""

import ast

from grader.core.text.language import later
from grader.forge.patterns.evidence import called, function_of, integer
from grader.forge.patterns.rule import Edits, rule
from grader.forge.patterns.source_edits import Edit, Source


def _shifted(source: Source, node: ast.expr, step: int) -> Edit:
    """Move a bound by one. Where it has a correction, the likely slip is to forget that."""
    if (value := integer(node)) is not None:
        return source.replace(node, str(value + step))
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub()) if integer(node.right) == 1:
            return source.unwrap(node, node.left)
        case (
            ast.IfExp()
            | ast.BoolOp()
            | ast.NamedExpr()
            | ast.BinOp(op=ast.LShift() | ast.RShift() | ast.BitAnd() | ast.BitOr() | ast.BitXor())
        ):
            text = f"({source.of(node)})"
        case _:
            text = source.of(node)
    return source.replace(node, _gap(source, node).join([text, "+" if step > 0 else "-", "1"]))


def _gap(source: Source, node: ast.expr) -> str:
    """The spacing of the sums nearby: one spaced differently would stand out."""
    tight = [
        source.is_tight(other)
        for other in ast.walk(function_of(source, node) or source.tree)
        if isinstance(other, ast.BinOp) and isinstance(other.op, ast.Add | ast.Sub)
    ]
    return "" if 2 * sum(tight) > len(tight) else " "


@rule(
    "range-off-by-one",
    ast.Call,
    later("off by one in a range"),
    later("A loop runs once too often, or once too few."),
    later(
        "`range(a, b)` includes `a` and stops before `b`, while everyday counting includes both. "
        "Write down the first and last values for a tiny input."
    ),
)
def range_off_by_one(source: Source, node: ast.Call) -> Edits:
    if called(node) != "range" or any(isinstance(arg, ast.Starred) for arg in node.args):
        return
    if len(node.args) == 1:
        yield Edit(source.start(node.args[0]), source.start(node.args[0]), "1, ")
    for index, bound in enumerate(node.args[:2]):
        is_start = index == 0 and len(node.args) > 1
        yield _shifted(source, bound, 1 if is_start and integer(bound) != 1 else -1)


@rule(
    "slice-off-by-one",
    ast.Slice,
    later("off by one in a slice"),
    later("A piece cut from a sequence is one item too long or too short."),
    later(
        "A slice includes its start and leaves out its end. Bounds that are too large raise no "
        "error, so compare the length that you got with the length that you meant."
    ),
)
def slice_off_by_one(source: Source, node: ast.Slice) -> Edits:
    if node.lower:
        yield _shifted(source, node.lower, -1 if integer(node.lower) == -1 else 1)
    if node.upper:
        yield _shifted(source, node.upper, 1 if integer(node.upper) == 1 else -1)


@rule(
    "index-off-by-one",
    (ast.BinOp, ast.Call),
    later("off by one in a position"),
    later("Something is counted from 0 in one place and from 1 in another."),
    later(
        "Python counts positions from 0, so the last one is the length less 1. People count from "
        "1, and the correction is easy to forget. Try the first item and the last."
    ),
)
def index_off_by_one(source: Source, node: ast.BinOp | ast.Call) -> Edits:
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub()) if integer(node.right) == 1:
            if called(node.left) == "len" or isinstance(source.parent(node), ast.Subscript):
                yield source.unwrap(node, node.left)
        case (
            ast.Call(args=[items, start])
            | ast.Call(args=[items], keywords=[ast.keyword(value=start)])
        ):
            if called(node) == "enumerate" and integer(start) == 1:
                yield source.replace(node, f"{source.of(node.func)}({source.of(items)})")


@rule(
    "wrong-end",
    (ast.Subscript, ast.Call),
    later("the wrong end of a list"),
    later("Something is taken from the wrong end of a sequence."),
    later(
        "`items[0]` is the first item, while `items[-1]` and `items.pop()` give the last. With a "
        "single item the two ends are the same, so try three different ones."
    ),
)
def wrong_end(source: Source, node: ast.Subscript | ast.Call) -> Edits:
    match node:
        case ast.Subscript(slice=index) if integer(index) in (0, -1):
            yield source.replace(index, "0" if integer(index) else "-1")
        case ast.Subscript(
            slice=ast.Slice(lower=ast.UnaryOp(op=ast.USub(), operand=size), upper=None, step=None)
        ):
            yield source.replace(node.slice, f":{source.of(size)}")
        case ast.Subscript(slice=ast.Slice(lower=None, upper=ast.Name(id=name), step=None)):
            yield source.replace(node.slice, f"-{name}:")
        case ast.Call(func=ast.Attribute(attr="pop"), args=[]):
            yield Edit(source.end(node) - 1, source.end(node) - 1, "0")
        case ast.Call(func=ast.Attribute(attr="pop"), args=[index]) if integer(index) == 0:
            yield Edit(source.start(index), source.end(index), "")
        case ast.Call(func=ast.Attribute(attr="popleft" | "appendleft") as method):
            yield source.rename(method, method.attr.removesuffix("left"))


_BOUNDARIES = {ast.Lt: "<=", ast.LtE: "<", ast.Gt: ">=", ast.GtE: ">"}


@rule(
    "boundary-comparison",
    ast.Compare,
    later("the wrong side of a limit"),
    later("A value exactly on a limit is treated wrongly."),
    later(
        "`<` and `<=` differ only when both sides are equal, so most inputs hide the mistake. Try "
        "the limit itself, and the values on either side of it."
    ),
)
def boundary_comparison(source: Source, node: ast.Compare) -> Edits:
    if _clamps(source.parent(node), node):
        return
    for left, op, right in zip(
        [node.left, *node.comparators], node.ops, node.comparators, strict=False
    ):
        if type(op) in _BOUNDARIES:
            yield source.operator(left, right, _BOUNDARIES[type(op)])


def _clamps(parent: ast.AST, test: ast.Compare) -> bool:
    """Whether this is like `if a > b: b = a`, where it makes no difference which way a tie goes."""
    match parent:
        case (
            ast.If(body=[ast.Assign(targets=[one], value=other)], orelse=[])
            | ast.IfExp(body=one, orelse=other)
        ):
            operands = {ast.unparse(operand) for operand in (test.left, *test.comparators)}
            return operands == {ast.unparse(one), ast.unparse(other)}
    return False
