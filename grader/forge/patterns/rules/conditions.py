"""Mistakes in deciding which case applies."""

import ast

from grader.core.text.language import later
from grader.forge.patterns.evidence import (
    EXITS,
    called,
    function_of,
    integer,
    is_condition,
    kind,
    names,
    same,
)
from grader.forge.patterns.rule import Edits, rule
from grader.forge.patterns.source_edits import Edit, Source


@rule(
    "none-as-falsy",
    ast.Compare,
    later("empty mistaken for missing"),
    later("A zero or an empty value is treated as if there were no value."),
    later(
        "`if not value` reads like a test for `None`, but also holds for `0` and for empty "
        "strings and collections. Where those are valid values, write `is None`."
    ),
)
def none_as_falsy(source: Source, node: ast.Compare) -> Edits:
    match node:
        case ast.Compare(
            ops=[ast.Is() | ast.IsNot() as op],
            comparators=[ast.Constant(value=None)],
            left=ast.Name() | ast.Attribute() | ast.Subscript() | ast.Call(),
        ):
            if _always_true(source, node.left):
                return
            if is_condition(source, node) and not _fills_with_empty(source.parent(node)):
                negation = "not " if isinstance(op, ast.Is) else ""
                yield source.replace(node, negation + source.of(node.left))


def _always_true(source: Source, value: ast.expr) -> bool:
    """Whether the value is a function or a regular expression's match, which is never empty."""
    searches = ("match", "search", "fullmatch")
    for node in ast.walk(function_of(source, value) or source.tree):
        match node:
            case ast.Call(func=callee) if same(callee, value):
                return True
            case ast.Assign(targets=[target]) if called(node.value) in searches and same(
                target, value
            ):
                return True
    return called(value) in searches


def _fills_with_empty(node: ast.AST) -> bool:
    """Whether it puts an empty value in place of None, which is seldom observable."""
    match node:
        case ast.If(body=[ast.Assign(value=value)]) | ast.IfExp(body=value):
            return ast.unparse(value) in ("[]", "{}", "set()", "()", "''", "0")
    return False


@rule(
    "missing-guard",
    ast.If,
    later("a missing guard"),
    later("A special case is no longer dealt with before the main work."),
    later(
        "Code is usually written for the typical input first, and the odd cases get forgotten. "
        "Try an empty input, a zero and an invalid value, and follow each from the top."
    ),
)
def missing_guard(source: Source, node: ast.If) -> Edits:
    guards = not node.orelse and len(node.body) <= 2 and isinstance(node.body[-1], EXITS)
    if guards and source.following(node) and source.removable(node) and not _is_case(source, node):
        yield source.remove(node)


def _is_case(source: Source, node: ast.If) -> bool:
    """One of a row such as `if n == 1`, `if n == 2`, `if n == 3`, where a gap would show."""

    def subject(statement: ast.stmt) -> str:
        match statement:
            case ast.If(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[value])):
                return ast.unparse(left) if integer(value) is not None else ""
        return ""

    own = subject(node)
    return bool(own) and sum(subject(other) == own for other in source.block(node)) > 2


@rule(
    "incomplete-condition",
    ast.BoolOp,
    later("half a condition"),
    later("A condition tests only part of what it should."),
    later(
        "A rule with several parts is easily coded with one left out, and most examples still "
        "pass. Say the rule in words, then try an input for which each part alone decides."
    ),
)
def incomplete_condition(source: Source, node: ast.BoolOp) -> Edits:
    if len(node.values) == 2:
        first, second = node.values
        yield source.unwrap(node, first)
        if is_condition(source, node) or kind(source, second) == "bool":
            yield source.unwrap(node, second)
        return
    for earlier, value in zip(node.values, node.values[1:], strict=False):
        if source.text[source.end(earlier) : source.start(value)].strip() in ("and", "or"):
            yield Edit(source.end(earlier), source.end(value), "")


@rule(
    "missing-filter",
    ast.comprehension,
    later("a missing filter"),
    later("Items that should be left out get through."),
    later(
        "When every item of the sample data is wanted, a missing filter changes nothing. Add an "
        "item that should be left out, and see how far it travels."
    ),
)
def missing_filter(source: Source, node: ast.comprehension) -> Edits:
    if len(node.ifs) != 1:
        return
    outer = source.parent(node)
    if (
        isinstance(outer, ast.ListComp)
        and outer.generators == [node]
        and same(outer.elt, node.target)
    ):
        # `[x for x in items]` would look unfinished, and so would `items = list(items)`.
        match source.parent(outer):
            case ast.Assign(targets=[target]) as statement if same(target, node.iter):
                if source.removable(statement):
                    yield source.remove(statement)
            case _:
                yield source.replace(outer, f"list({source.of(node.iter)})")
    elif source.text[source.end(node.iter) : source.start(node.ifs[0])].strip() == "if":
        yield Edit(source.end(node.iter), source.end(node.ifs[0]), "")


@rule(
    "elif-as-if",
    ast.If,
    later("branches that overlap"),
    later("Two branches can both run where only one should."),
    later(
        "An `if` starts a new decision, while an `elif` is tried only when the tests above it "
        "failed. A final `else` belongs to the last decision alone. Follow an input that passes "
        "the first test."
    ),
)
def elif_as_if(source: Source, node: ast.If) -> Edits:
    above = source.parent(node)
    if not source.is_elif(node) or not isinstance(above, ast.If):
        return
    last = node
    while len(last.orelse) == 1 and isinstance(last.orelse[0], ast.If):
        last = last.orelse[0]
    # Tests of equality exclude each other anyway, unless an `else` catches what is left.
    exclusive = isinstance(node.test, ast.Compare) and isinstance(node.test.ops[0], ast.Eq)
    if not isinstance(above.body[-1], EXITS) and (last.orelse or not exclusive):
        yield Edit(source.start(node), source.start(node) + len("elif"), "if")


@rule(
    "except-too-wide",
    ast.ExceptHandler,
    later("an except too wide"),
    later("An error that should be reported is handled as if it were expected."),
    later(
        "`except Exception` is a quick way to stop a crash, but it also catches errors that "
        "nobody planned for. Name only the exceptions that you can deal with, and the others will "
        "show themselves."
    ),
)
def except_too_wide(source: Source, node: ast.ExceptHandler) -> Edits:
    # These are as wide already, or guard code that raises nothing else.
    skipped = {"Exception", "BaseException", "KeyboardInterrupt", "SystemExit", "ImportError"}
    if node.type and not names(node.type) & skipped:
        yield source.replace(node.type, "Exception")
