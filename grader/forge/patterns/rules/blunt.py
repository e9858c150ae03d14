"""Faults that nobody would write, but that good checks notice."""

import ast

from grader.core.text.language import later
from grader.forge.patterns.evidence import bound_before, called, function_of, integer, kind, names
from grader.forge.patterns.rule import Edits, rule
from grader.forge.patterns.rules import flow
from grader.forge.patterns.source_edits import Edit, Source


@rule(
    "changed-number",
    ast.Constant,
    later("a changed number"),
    later("A number in the code is wrong."),
    later(
        "A mistyped number is still valid Python. Compare each number with the rule that it "
        "stands for."
    ),
    natural=False,
)
def changed_number(source: Source, node: ast.Constant) -> Edits:
    # Bounds and ends have natural patterns of their own, and a longer sleep shows nowhere.
    parent = source.parent(node)
    if isinstance(parent, ast.UnaryOp):
        parent = source.parent(parent)
    if isinstance(parent, ast.Slice) or called(parent) in ("range", "sleep"):
        return
    if isinstance(parent, ast.Subscript) and integer(parent.slice) in (0, -1):
        return
    if isinstance(node.value, int | float) and not isinstance(node.value, bool):
        yield source.replace(node, repr(round(node.value + 1, 10)))


@rule(
    "changed-string",
    ast.Constant,
    later("a changed string"),
    later("A key, a label or a separator is wrong."),
    later(
        "Strings must match exactly, and Python does not check their spelling. Print both sides "
        "with `repr()` to compare them."
    ),
    natural=False,
)
def changed_string(source: Source, node: ast.Constant) -> Edits:
    if not isinstance(node.value, str) or len(node.value) > 20 or len(node.value.split()) > 1:
        return
    parent = source.parent(node)
    matched = isinstance(parent, ast.Compare | ast.Return) or called(parent) in ("split", "get")
    joins = isinstance(parent, ast.Attribute) and parent.attr == "join"
    if matched or joins or (isinstance(parent, ast.Dict) and node in parent.values):
        end = source.end(node) - 1
        yield Edit(end, end, "X")


@rule(
    "negated-condition",
    (ast.If, ast.IfExp),
    later("a negated condition"),
    later("A decision always goes the wrong way."),
    later("A negated test swaps its two branches. Follow one input through each of them."),
    natural=False,
)
def negated_condition(source: Source, node: ast.If | ast.IfExp) -> Edits:
    if isinstance(node.test, ast.Name | ast.Attribute | ast.Call | ast.Subscript):
        yield source.replace(node.test, f"not {source.of(node.test)}")


@rule(
    "deleted-statement",
    (ast.Expr, ast.Assign, ast.AugAssign, ast.Raise, ast.Delete),
    later("a deleted statement"),
    later("One step is missing."),
    later(
        "A missing step leaves no wrong line to find. List what should happen, and match each "
        "step to the code."
    ),
    natural=False,
)
def deleted_statement(source: Source, node: ast.stmt) -> Edits:
    if not function_of(source, node):
        return
    # Without its first assignment a name only raises NameError, which measures nothing.
    match node:
        case ast.Assign(targets=[ast.Name() | ast.Tuple() as target, *_]):
            if not names(target) <= set(bound_before(source, node.value)):
                return
    yield source.remove(node) if source.removable(node) else source.replace(node, "pass")


@rule(
    "returns-none",
    ast.Return,
    later("a result replaced by None"),
    later("A function hands back nothing in one case."),
    later("Each `return` is a separate way out of a function. Try an input that reaches each one."),
    natural=False,
)
def returns_none(source: Source, node: ast.Return) -> Edits:
    # These have a mutant of their own already.
    if (
        node.value
        and not any(flow.missing_return.find(source, node))
        and kind(source, node.value) != "bool"
    ):
        yield source.replace(node.value, "None")
