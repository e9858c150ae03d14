"""One operator or truth value written for another."""

import ast

from grader.core.text.language import later
from grader.forge.patterns.evidence import is_condition, kind
from grader.forge.patterns.rule import Edits, rule
from grader.forge.patterns.source_edits import Edit, Source

_REVERSED = {
    ast.Lt: ">",
    ast.LtE: ">=",
    ast.Gt: "<",
    ast.GtE: "<=",
    ast.Eq: "!=",
    ast.NotEq: "==",
    ast.In: "not in",
    ast.NotIn: "in",
    ast.Is: "is not",
    ast.IsNot: "is",
}
_ARITHMETIC = {
    ast.Add: "-",
    ast.Sub: "+",
    ast.Mult: "+",
    ast.Div: "*",
    ast.Mod: "//",
    ast.Pow: "*",
    ast.BitAnd: "|",
    ast.BitOr: "&",
    ast.LShift: ">>",
    ast.RShift: "<<",
}


def _swap(source: Source, node: ast.BinOp | ast.AugAssign, symbol: str) -> Edit:
    if isinstance(node, ast.AugAssign):
        return source.operator(node.target, node.value, f"{symbol}=")
    edit = source.operator(node.left, node.right, symbol)
    start, end = source.start(node), source.end(node)
    text = source.text[start : edit.start] + symbol + source.text[edit.end : end]
    return source.replace(node, text)


@rule(
    "reversed-comparison",
    ast.Compare,
    later("a comparison the wrong way round"),
    later("A comparison asks the opposite of what it should."),
    later(
        "It is easy to write the test for rejecting a value where the test for accepting it was "
        "needed. Put real values in, and read the comparison aloud."
    ),
)
def reversed_comparison(source: Source, node: ast.Compare) -> Edits:
    if len(node.ops) == 1:
        yield source.operator(node.left, node.comparators[0], _REVERSED[type(node.ops[0])])


@rule(
    "wrong-division",
    (ast.BinOp, ast.AugAssign),
    later("the wrong kind of division"),
    later("A fraction is lost, or appears where a whole number was needed."),
    later(
        "`/` keeps the fraction, while `//` rounds down. Numbers that divide evenly give equal "
        "results with both, so try some that do not."
    ),
)
def wrong_division(source: Source, node: ast.BinOp | ast.AugAssign) -> Edits:
    # Whoever writes `1.0` has fractions in mind.
    if any(isinstance(o, ast.Constant) and isinstance(o.value, float) for o in _operands(node)):
        return
    if isinstance(node.op, ast.Div | ast.FloorDiv) and _numeric(source, node):
        yield _swap(source, node, "//" if isinstance(node.op, ast.Div) else "/")


@rule(
    "wrong-operator",
    (ast.BinOp, ast.AugAssign),
    later("the wrong operator"),
    later("A calculation combines the right values in the wrong way."),
    later(
        "A wrong sign is one character, and the eye reads what it expects. Work a small example "
        "out on paper and compare each step, avoiding 0, 1 and 2, on which operators often agree."
    ),
)
def wrong_operator(source: Source, node: ast.BinOp | ast.AugAssign) -> Edits:
    if type(node.op) in _ARITHMETIC and _numeric(source, node):
        yield _swap(source, node, _ARITHMETIC[type(node.op)])


def _operands(node: ast.BinOp | ast.AugAssign) -> tuple[ast.expr, ast.expr]:
    return (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)


def _numeric(source: Source, node: ast.BinOp | ast.AugAssign) -> bool:
    kinds = {kind(source, operand) for operand in _operands(node)}
    return not kinds & {"str", "bytes", "list", "tuple", "dict", "Path"}


@rule(
    "lost-parentheses",
    ast.BinOp,
    later("missing parentheses"),
    later("The steps of a calculation happen in the wrong order."),
    later(
        "Multiplication and division come before addition and subtraction, so `a + b / 2` halves "
        "only `b`. Work out the parts one by one, and compare them with the whole."
    ),
)
def lost_parentheses(source: Source, node: ast.BinOp) -> Edits:
    start, end = source.start(node), source.end(node)
    outer = source.parent(node)
    if (
        isinstance(node.op, ast.Add | ast.Sub)
        and isinstance(outer, ast.BinOp)
        and isinstance(outer.op, ast.Mult | ast.Div | ast.FloorDiv | ast.Mod)
        and source.text[start - 1] + source.text[end : end + 1] == "()"
        and _numeric(source, outer)
        # The spacing of `a-b / c` still shows where the parentheses were.
        and (source.is_tight(outer) or not source.is_tight(node))
    ):
        yield Edit(start - 1, end + 1, source.of(node))


@rule(
    "and-or",
    ast.BoolOp,
    later("and confused with or"),
    later("The parts of a condition are joined in the wrong way."),
    later(
        "Everyday speech uses “and” and “or” loosely, above all around a negation. They differ "
        "only when the parts disagree, so try an input that satisfies just one."
    ),
)
def and_or(source: Source, node: ast.BoolOp) -> Edits:
    if is_condition(source, node) or kind(source, node.values[-1]) == "bool":
        word = "or" if isinstance(node.op, ast.And) else "and"
        pairs = zip(node.values, node.values[1:], strict=False)
        yield source.combine(*(source.operator(left, right, word) for left, right in pairs))


@rule(
    "lost-negation",
    ast.UnaryOp,
    later("a lost negation"),
    later("A value is the opposite of what it should be."),
    later(
        "A `not` or a minus sign is small, and the line reads well without it. When a result is "
        "exactly backwards, look for the place where it should be turned round."
    ),
)
def lost_negation(source: Source, node: ast.UnaryOp) -> Edits:
    if isinstance(node.op, ast.Not | ast.USub) and not isinstance(node.operand, ast.Constant):
        yield source.unwrap(node, node.operand)


@rule(
    "flipped-boolean",
    ast.Constant,
    later("True and False swapped"),
    later("A yes-or-no value is the wrong way round."),
    later(
        "A flag's meaning is easy to invert, above all when its name is vague or negative. Say "
        "what `True` means for it, then check every place that sets it."
    ),
)
def flipped_boolean(source: Source, node: ast.Constant) -> Edits:
    if isinstance(node.value, bool) and not isinstance(source.parent(node), ast.While):
        yield source.replace(node, str(not node.value))
