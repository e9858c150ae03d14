"""What the syntax tree alone suggests about names and types."""

import ast
from collections.abc import Iterator

from grader.forge.patterns.source_edits import Source, last_line

Function = ast.FunctionDef | ast.AsyncFunctionDef
LOOPS = (ast.For, ast.AsyncFor, ast.While)
EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)

_DISPLAYS = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
    ast.Tuple: "tuple",
    ast.JoinedStr: "str",
    ast.Compare: "bool",
}
_RESULTS = {
    name: kind
    for kind, names in {
        "number": "int float len sum abs round count index find",
        "str": "str repr strip lstrip rstrip lower upper casefold join format",
        "list": "list sorted split splitlines",
        "dict": "dict",
        "set": "set",
        "tuple": "tuple",
        "bool": "bool",
    }.items()
    for name in names.split()
}


def called(node: ast.AST) -> str:
    """The last part of the name that a call calls; "" for anything else."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def integer(node: ast.AST | None) -> int | None:
    match node:
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(value))):
            return -value
    return None


def same(one: ast.AST, other: ast.AST) -> bool:
    return ast.unparse(one) == ast.unparse(other)


def names(*nodes: ast.AST) -> set[str]:
    return {found.id for node in nodes for found in ast.walk(node) if isinstance(found, ast.Name)}


def function_of(source: Source, node: ast.AST) -> Function | None:
    return next((outer for outer in source.ancestors(node) if isinstance(outer, Function)), None)


def parameters(function: Function) -> list[ast.arg]:
    return [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]


def is_condition(source: Source, node: ast.AST) -> bool:
    """Whether only its truth is used."""
    match parent := source.parent(node):
        case ast.If() | ast.While() | ast.IfExp():
            return parent.test is node
        case ast.comprehension():
            return node in parent.ifs
        case ast.BoolOp():
            return is_condition(source, parent)
    return isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not)


def kind(source: Source, node: ast.expr, depth: int = 3) -> str:
    """A guess at the type, such as "number", "str" or "list"; "" without evidence."""
    match node:
        case ast.Constant(value=value) if value is not None:
            return _named(type(value).__name__)
        case ast.Call():
            return _RESULTS.get(called(node), "")
        case ast.BinOp(op=ast.Sub() | ast.Div() | ast.FloorDiv() | ast.Pow()):
            return kind(source, node.left, depth) or "number"
        case ast.BinOp():
            return kind(source, node.left, depth) or kind(source, node.right, depth)
        case ast.Subscript(slice=ast.Slice()):
            return kind(source, node.value, depth)
        case ast.Name() if depth:
            return kind_of_name(source, node, node.id, depth)
    return _DISPLAYS.get(type(node), "")


def kind_of_name(source: Source, place: ast.AST, name: str, depth: int = 3) -> str:
    for node in ast.walk(function_of(source, place) or source.tree):
        match node:
            case (
                ast.arg(arg=bound, annotation=ast.expr() as annotation)
                | ast.AnnAssign(target=ast.Name(id=bound), annotation=annotation)
            ) if bound == name:
                return _named(ast.unparse(annotation).partition("[")[0])
            case ast.Assign(targets=[ast.Name(id=bound)]) if bound == name:
                if found := kind(source, node.value, depth - 1):
                    return found
            case ast.For(target=ast.Name(id=bound)) if bound == name:
                if called(node.iter) == "range":
                    return "number"
    return ""


def _named(name: str) -> str:
    return "number" if name in ("int", "float") else name


def bound_before(source: Source, node: ast.expr) -> Iterator[str]:
    """Local names that have a value wherever this node runs, the latest first."""
    inner: ast.AST = node
    for outer in source.ancestors(node):
        if isinstance(inner, ast.stmt):
            for earlier in reversed(source.block(inner)):
                if last_line(earlier) >= inner.lineno:
                    continue
                if isinstance(earlier, ast.Assign):
                    yield from _stored(*earlier.targets)
                elif isinstance(earlier, ast.AnnAssign) and earlier.value:
                    yield from _stored(earlier.target)
        if isinstance(outer, ast.For) and inner in outer.body:
            yield from _stored(outer.target)
        if isinstance(outer, Function):
            if inner in outer.body:
                yield from (parameter.arg for parameter in parameters(outer))
            return
        inner = outer


def _stored(*targets: ast.expr) -> list[str]:
    return [
        node.id
        for target in targets
        for node in ast.walk(target)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
