"""Statements that run at the wrong time, or do not hand back their result."""

import ast

from grader.core.text.language import later
from grader.forge.patterns.evidence import EXITS, LOOPS, Function, names
from grader.forge.patterns.rule import Edits, rule
from grader.forge.patterns.sites import sites
from grader.forge.patterns.source_edits import Source, last_line


def _movable(source: Source, statement: ast.stmt, loop: ast.For | ast.AsyncFor | ast.While) -> bool:
    return (
        statement.lineno == last_line(statement)
        and source.stands_alone(statement)
        and source.stands_alone(loop.body[0])
        and not loop.orelse
    )


@rule(
    "return-in-loop",
    LOOPS,
    later("a return inside the loop"),
    later("A function gives its answer before it has seen everything."),
    later(
        "One level of indentation too many makes `return` part of the loop, which then ends on "
        "its first pass. Inputs of one item still work, so try several."
    ),
)
def return_in_loop(source: Source, node: ast.For | ast.AsyncFor | ast.While) -> Edits:
    match source.following(node):
        case [ast.Return() as result] if _movable(source, result, node):
            if not isinstance(node.body[-1], EXITS):
                yield source.move(result, last_line(node) + 1, source.indent(node.body[0]))


@rule(
    "setup-in-loop",
    (ast.Assign, ast.AnnAssign),
    later("set-up inside the loop"),
    later("Something that should build up keeps starting afresh."),
    later(
        "A total or a collection must be created once, before the loop that fills it. Created "
        "inside, it forgets every pass but the last. Watch its value at the start of each pass."
    ),
)
def setup_in_loop(source: Source, node: ast.Assign | ast.AnnAssign) -> Edits:
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    if (
        not isinstance(target, ast.Name)
        or not node.value
        or names(node.value) - {"set", "list", "dict"}
    ):
        return
    loop = next((other for other in source.following(node) if target.id in names(other)), None)
    if not isinstance(loop, LOOPS) or not _movable(source, node, loop):
        return
    header = loop.test if isinstance(loop, ast.While) else loop.iter
    if target.id not in names(header) and _changes(loop, target.id):
        yield source.move(node, last_line(header) + 1, source.indent(loop.body[0]))


def _changes(loop: ast.stmt, name: str) -> bool:
    for node in ast.walk(loop):
        match node:
            case (
                ast.Name(id=changed, ctx=ast.Store())
                | ast.Subscript(value=ast.Name(id=changed), ctx=ast.Store())
                | ast.Call(func=ast.Attribute(value=ast.Name(id=changed)))
            ) if changed == name:
                return True
    return False


@rule(
    "step-after-loop",
    ast.For,
    later("a step left outside the loop"),
    later("Something that should happen for every item happens only once."),
    later(
        "One level of indentation too few puts a line after the loop. It still runs, because the "
        "loop's variables keep their last values. Look for a result that reflects only the last "
        "item."
    ),
)
def step_after_loop(source: Source, node: ast.For) -> Edits:
    step = node.body[-1]
    acts = isinstance(step, ast.Expr | ast.AugAssign) or (
        isinstance(step, ast.Assign) and isinstance(step.targets[0], ast.Subscript)
    )
    if acts and len(node.body) > 1 and _movable(source, step, node) and step in sites(node):
        yield source.move(step, step.lineno + 1, source.indent(node))


@rule(
    "break-or-continue",
    (ast.Break, ast.Continue),
    later("break and continue confused"),
    later("A loop stops when it should go on, or goes on when it should stop."),
    later(
        "`continue` skips the rest of one pass; `break` leaves the loop for good. They seem alike "
        "when the special item comes last, so put it in the middle."
    ),
)
def break_or_continue(source: Source, node: ast.Break | ast.Continue) -> Edits:
    loop = next((outer for outer in source.ancestors(node) if isinstance(outer, LOOPS)), None)
    if isinstance(node, ast.Continue):
        yield source.replace(node, "break")
    elif isinstance(loop, ast.For | ast.AsyncFor):  # A `while` would most often just hang.
        yield source.replace(node, "continue")


@rule(
    "missing-return",
    ast.Return,
    later("a missing return"),
    later("A function does its work, but does not hand back the result."),
    later(
        "A function that ends without `return` gives `None`, whatever it worked out. The error "
        "shows later, in the caller, so trace an unexpected `None` back to its source."
    ),
)
def missing_return(source: Source, node: ast.Return) -> Edits:
    match node.value:
        case ast.Call() | ast.Await() as value if value.lineno == node.lineno:
            yield source.replace(node, source.of(value))
        case ast.Name() if isinstance(source.parent(node), Function) and source.removable(node):
            yield source.remove(node)
