"""Mistakes in naming, starting and updating variables."""

import ast

from grader.core.text.language import later
from grader.forge.patterns.evidence import (
    Function,
    bound_before,
    called,
    function_of,
    integer,
    kind,
    kind_of_name,
    names,
    same,
)
from grader.forge.patterns.rule import Edits, rule
from grader.forge.patterns.sites import sites
from grader.forge.patterns.source_edits import Edit, Source

_UPDATES = {
    "append",
    "add",
    "extend",
    "update",
    "remove",
    "discard",
    "clear",
    "sort",
    "insert",
    "pop",
}


@rule(
    "wrong-variable",
    ast.stmt,
    later("the wrong variable"),
    later("One variable is used where a similar one was meant."),
    later(
        "Two variables that hold the same kind of value are easy to confuse, above all in a "
        "copied line. Python cannot tell, as both exist. Try an input for which they differ."
    ),
)
def wrong_variable(source: Source, node: ast.stmt) -> Edits:
    function = function_of(source, node)
    if not function or isinstance(node, Function | ast.ClassDef):
        return
    fields = (getattr(node, field, None) for field in ("value", "test", "iter"))
    expression = next((field for field in fields if field), None)
    if not expression:
        return
    # A name already in the line would give nonsense such as `a - a` or `a = a`.
    taken = names(expression if hasattr(node, "body") else node) | {"self", "cls", "_"}
    for use in sites(expression):
        if not isinstance(use, ast.Name) or not isinstance(use.ctx, ast.Load):
            continue
        bound = list(bound_before(source, use))
        if use.id not in bound or use.id in ("self", "cls"):
            continue
        for other in bound:
            if other not in taken and _alike(source, function, use, other):
                yield source.rename(use, other)
                return  # One for each statement keeps the number of mutants in proportion.


def _alike(source: Source, function: Function, use: ast.Name, other: str) -> bool:
    kinds = kind(source, use), kind_of_name(source, use, other)
    if all(kinds):
        return kinds[0] == kinds[1]
    if set(use.id.split("_")) & set(other.split("_")) - {""}:
        return True
    for node in ast.walk(function):
        match node:
            case (
                ast.Compare(
                    left=ast.Name(id=one),
                    comparators=[ast.Name(id=two)],
                    ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() | ast.Eq()],
                )
                | ast.BinOp(left=ast.Name(id=one), right=ast.Name(id=two), op=ast.Add() | ast.Sub())
            ) if {one, two} == {use.id, other}:
                return True
    return False


@rule(
    "mutable-default",
    (ast.FunctionDef, ast.AsyncFunctionDef),
    later("a mutable default"),
    later("Something is remembered from one call to the next."),
    later(
        "A default value is created once, when the function is defined, so a default list or "
        "dictionary is shared by every call that uses it. Default to `None` and create it inside. "
        "Calling the function twice reveals the mistake."
    ),
)
def mutable_default(source: Source, node: Function) -> Edits:
    positional = reversed([*node.args.posonlyargs, *node.args.args])
    defaults = [
        *zip(positional, reversed(node.args.defaults), strict=False),
        *zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True),
    ]
    for parameter, default in defaults:
        if default is None or source.of(default) != "None":
            continue
        for statement in node.body:
            if found := _fallback(source, statement, parameter.arg):
                empty, removal = found
                edits = [source.replace(default, empty), removal]
                # A leftover `| None` would give the place away.
                match parameter.annotation:
                    case ast.BinOp(left=kept, right=ast.Constant(value=None)) as annotation:
                        edits.append(source.unwrap(annotation, kept))
                yield source.combine(*edits)


def _fallback(source: Source, statement: ast.stmt, name: str) -> tuple[str, Edit] | None:
    """The empty collection that stands in for a `None` argument, and the edit that drops it."""
    code = ast.unparse(statement)
    for empty in ("[]", "{}", "set()"):
        guards = [
            f"if {test}:\n    {name} = {empty}" for test in (f"{name} is None", f"not {name}")
        ]
        choices = [
            f"{name} or {empty}",
            f"{empty} if {name} is None else {name}",
            f"{name} if {name} is not None else {empty}",
        ]
        if code in guards or code in [f"{name} = {choice}" for choice in choices]:
            return (empty, source.remove(statement)) if source.removable(statement) else None
        value = statement.value if isinstance(statement, ast.Assign | ast.AnnAssign) else None
        if value and ast.unparse(value) in choices:
            return empty, source.replace(value, name)
    return None


@rule(
    "forgotten-self",
    ast.Assign,
    later("an attribute never updated"),
    later("A new value is lost as soon as the method ends."),
    later(
        "Without `self.`, an assignment makes a local variable and leaves the object as it was. "
        "Python raises no error. Look at the attribute before and after the call."
    ),
)
def forgotten_self(source: Source, node: ast.Assign) -> Edits:
    function = function_of(source, node)
    match node.targets:
        case [ast.Attribute(value=ast.Name(id="self"), attr=name) as target] if function:
            if function.name != "__init__" and name not in names(function):
                yield source.replace(target, name)


@rule(
    "overwritten-total",
    ast.AugAssign,
    later("replaced instead of added to"),
    later("A running value keeps only its latest contribution."),
    later(
        "`=` replaces a value, while `+=` builds on it. When a total starts at zero, both give "
        "the same after one step, so try at least two."
    ),
)
def overwritten_total(source: Source, node: ast.AugAssign) -> Edits:
    if isinstance(node.op, ast.Add | ast.BitOr) and integer(node.value) is None:
        yield source.operator(node.target, node.value, "=")


@rule(
    "wrong-initial-value",
    (ast.Assign, ast.AnnAssign),
    later("the wrong starting value"),
    later("A count or a total is wrong before the work even begins."),
    later(
        "A sum starts at 0 and a product at 1; a counter depends on whether it goes up before or "
        "after its use. Check the result for an empty input."
    ),
)
def wrong_initial_value(source: Source, node: ast.Assign | ast.AnnAssign) -> Edits:
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    scope = function_of(source, node) if isinstance(target, ast.Name) else None
    if node.value and (value := integer(node.value)) in (0, 1):
        updates = (
            other for other in ast.walk(scope or source.tree) if isinstance(other, ast.AugAssign)
        )
        if any(same(update.target, target) for update in updates):
            yield source.replace(node.value, "0" if value else "1")


@rule(
    "forgotten-update",
    (ast.AugAssign, ast.Expr, ast.Assign),
    later("a forgotten update"),
    later("Something that should be kept up to date never changes."),
    later(
        "When one action must change several things, one of them is easily missed. No line is "
        "wrong, so reading finds little. List what should differ afterwards, and check each item."
    ),
)
def forgotten_update(source: Source, node: ast.AugAssign | ast.Expr | ast.Assign) -> Edits:
    if isinstance(node, ast.Expr):
        updates = called(node.value) in _UPDATES
    else:
        updates = isinstance(node, ast.AugAssign) or isinstance(node.targets[0], ast.Subscript)
    if updates and function_of(source, node) and source.removable(node):
        yield source.remove(node)
