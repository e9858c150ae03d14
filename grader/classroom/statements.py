"""What each top-level statement of a notebook or a starter does to the module's names."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.classroom.notebooks import Cell

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_BINDING = re.compile(r"(?:async +def|def|class) +(\w+)|(\w+) *(?::[^=]+)?=(?!=)")


@dataclass(eq=False)
class Statement:
    cell: Cell
    lines: range
    """Indexes into the cell's."""
    node: ast.stmt | None = None
    """None for a whole cell that is not valid Python."""
    binds: set[str] = field(default_factory=set)
    defines: set[str] = field(default_factory=set)
    """Those of `binds` that are functions or classes."""
    assigns: set[str] = field(default_factory=set)
    """Those of `binds` that are variables."""
    imports: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)
    """Now, or when one of its functions is called."""
    changes: set[str] = field(default_factory=set)
    """The names in which it sets an attribute or an item, or which decorate it."""
    calls: set[str] = field(default_factory=set)
    """All that it calls as the module loads, such as `random.seed`."""
    commands: set[str] = field(default_factory=set)
    """Those of `calls` whose value it does not use."""
    has_effects: bool = False
    """For a function: whether it changes something outside itself."""

    @property
    def is_main_guard(self) -> bool:
        return isinstance(self.node, ast.If) and "__main__" in ast.dump(self.node.test)

    @property
    def sets(self) -> set[str]:
        """The names that it gives a new meaning, whatever they had before."""
        is_an_assignment = isinstance(self.node, ast.Assign | ast.AnnAssign)
        return self.assigns - self.uses if is_an_assignment else self.defines

    @property
    def callee(self) -> str:
        """`f` for `x = f(g())`. Empty unless it assigns what a call returns."""
        value = getattr(self.node, "value", None)
        return _dotted(value) if isinstance(value, ast.Call) else ""

    @property
    def code(self) -> str:
        """The same for two statements that differ only in layout and comments."""
        return ast.dump(self.node) if self.node else ""


def statements_of(cell: Cell) -> Iterator[Statement]:
    if cell.tree is None:
        yield _unparsed(cell)
        return
    groups: list[list[ast.stmt]] = []
    for node in cell.tree.body:
        # Those that share a line stay or go together.
        if groups and groups[-1][-1].end_lineno == node.lineno:
            groups[-1].append(node)
        else:
            groups.append([node])
    for nodes in groups:
        first = min(each.lineno for each in (nodes[0], *getattr(nodes[0], "decorator_list", ())))
        whole = nodes[0] if len(nodes) == 1 else ast.If(ast.Constant(True), nodes, [])
        statement = Statement(cell, range(first - 1, nodes[-1].end_lineno or first), whole)
        _visit(whole, statement)
        statement.binds |= statement.defines | statement.assigns
        yield statement


def _unparsed(cell: Cell) -> Statement:
    statement = Statement(cell, range(len(cell.lines)))
    for found in filter(None, map(_BINDING.match, cell.lines)):
        (statement.defines if found[1] else statement.assigns).add(found[1] or found[2])
    statement.binds = statement.defines | statement.assigns
    return statement


def _visit(node: ast.AST, into: Statement) -> None:
    if isinstance(node, (*_FUNCTIONS, ast.ClassDef, *_COMPREHENSIONS)):
        _visit_a_scope(node, into)
        return
    match node:
        case ast.Name(name, ast.Load()):
            into.uses.add(name)
        case ast.Name(name, ast.Store()):
            into.assigns.add(name)
        case ast.AugAssign(ast.Name(name)):
            into.uses.add(name)
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            into.changes.add(_dotted(node).partition(".")[0])
        case ast.Import(names):
            into.imports |= {each.name for each in names}
            into.binds |= {each.asname or each.name.partition(".")[0] for each in names}
        case ast.ImportFrom(module, names):
            into.imports.add(module or "")
            into.binds |= {each.asname or each.name for each in names}
        case ast.Call():
            into.calls.add(_dotted(node))
        case ast.Expr(ast.Call() as call):
            into.commands.add(_dotted(call))
    for child in ast.iter_child_nodes(node):
        _visit(child, into)


def _visit_a_scope(node: ast.AST, into: Statement) -> None:
    """A function's parameter is not the variable of the same name in some other cell."""
    inner = Statement(into.cell, into.lines)
    for child in ast.iter_child_nodes(node):
        _visit(child, inner)
    shared = {
        name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names
    }
    local = inner.binds | inner.defines | inner.assigns
    outside = Statement(into.cell, into.lines)
    if isinstance(node, _FUNCTIONS):
        local |= {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        for default in filter(None, (*node.args.defaults, *node.args.kw_defaults)):
            _visit(default, outside)
        methods = {name.partition(".")[0] for name in inner.commands if "." in name}
        into.has_effects |= bool(shared or (inner.changes | methods) - local)
    elif isinstance(node, ast.ClassDef):
        # Its methods do not see its attributes.
        local = set()
    else:
        into.calls |= inner.calls
    into.uses |= outside.uses | (inner.uses - (local - shared))
    if isinstance(node, _DEFINITIONS):
        into.defines.add(node.name)
        into.changes |= {_dotted(each).partition(".")[0] for each in node.decorator_list}


def _dotted(node: ast.AST) -> str:
    """`STOCK.append` for `STOCK["plum"].append(3)`."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(value, name):
            return f"{_dotted(value)}.{name}"
        case ast.Subscript(value) | ast.Call(value):
            return _dotted(value)
    return ""
