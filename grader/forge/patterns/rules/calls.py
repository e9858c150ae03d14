"""Mistakes in calling functions."""

import ast
import itertools

from grader.core.text.language import later
from grader.forge.patterns.evidence import called, is_condition, kind, same
from grader.forge.patterns.rule import Edits, rule
from grader.forge.patterns.source_edits import Edit, Source

# Order makes no difference to these, or a swap fails too loudly to be anyone's lasting mistake.
_NOT_SWAPPED = {
    *("min", "max", "gcd", "lcm", "hypot", "isclose", "dist", "add", "mul", "eq", "ne", "union"),
    *("intersection", "compare_digest", "gather", "print", "isinstance", "issubclass", "getattr"),
    *("setattr", "hasattr", "super", "cast", "open", "map", "filter", "next", "round", "enumerate"),
    *("insert", "compile", "sum", "deque", "reduce", "partial", "dump"),
}
_NORMALISERS = {"strip", "lstrip", "rstrip", "lower", "upper", "casefold", "expanduser"}
_OPPOSITES = [
    ("min", "max"),
    ("any", "all"),
    ("floor", "ceil"),
    ("startswith", "endswith"),
    ("lstrip", "rstrip"),
    ("find", "rfind"),
    ("partition", "rpartition"),
    ("keys", "values"),
]
_LOOKALIKES = {**dict(_OPPOSITES), **{b: a for a, b in _OPPOSITES}, "extend": "append"}
_OPTIONS = {"key", "reverse", "default", "start", "maxsplit", "maxlen", "keepends", "sep", "end"}


@rule(
    "swapped-arguments",
    ast.Call,
    later("swapped arguments"),
    later("A call gets the right values in the wrong order."),
    later(
        "Python matches positional arguments by their place, whatever their names. Read the call "
        "beside the function's signature; keyword arguments prevent the slip."
    ),
)
def swapped_arguments(source: Source, node: ast.Call) -> Edits:
    if called(node) in _NOT_SWAPPED:
        return
    for one, other in zip(node.args, node.args[1:], strict=False):
        if not all(_swappable(argument) for argument in (one, other)):
            continue
        kinds = {kind(source, one), kind(source, other)}
        literal = isinstance(one, ast.Constant) or isinstance(other, ast.Constant)
        if len(kinds if literal else kinds - {""}) <= 1:
            yield source.combine(
                source.replace(one, source.of(other)), source.replace(other, source.of(one))
            )
            return


def _swappable(node: ast.expr) -> bool:
    if node.lineno != node.end_lineno:
        return False
    if isinstance(node, ast.Name):
        return node.id not in ("self", "cls")
    return isinstance(node, ast.Attribute | ast.Subscript | ast.Constant | ast.BinOp)


@rule(
    "dropped-copy",
    (ast.Call, ast.Subscript),
    later("a missing copy"),
    later("Two parts of the program share an object that each takes for its own."),
    later(
        "Assigning, passing or returning a list or a dictionary never copies it. A change made "
        "through one name then shows through the other. Test with `is` whether two names hold the "
        "same object."
    ),
)
def dropped_copy(source: Source, node: ast.Call | ast.Subscript) -> Edits:
    match node:
        case ast.Subscript(slice=ast.Slice(lower=None, upper=None, step=None), ctx=ast.Load()):
            yield source.unwrap(node, node.value)
        case ast.Call(func=ast.Attribute(value=original, attr="copy"), args=[]):
            yield source.unwrap(node, original)
        case ast.Call(args=[original], keywords=[]):
            name = called(node)
            stored = isinstance(original, ast.Name | ast.Attribute | ast.Subscript)
            converts = kind(source, original) not in ("", name)
            if name in ("copy", "deepcopy") or (
                name in ("list", "dict") and stored and not converts
            ):
                yield source.unwrap(node, original)


@rule(
    "missing-normalisation",
    ast.Call,
    later("a value not cleaned up"),
    later("A value is used as it came, without being put in a standard form."),
    later(
        "Tidy examples hide differences of case, spacing, sign, order or rounding. Print the "
        "value with `repr()`, and try an untidy input."
    ),
)
def missing_normalisation(source: Source, node: ast.Call) -> Edits:
    match node.func:
        case ast.Attribute(value=value, attr=name) if name in _NORMALISERS:
            if node.args and not isinstance(node.args[0], ast.Constant):
                return
        case ast.Name(id="abs" | "round" | "sorted") if node.args:
            value = node.args[0]
        case _:
            return
    match source.parent(node):
        case ast.Assign(targets=[target]) as statement if same(target, value):
            # `name = name` would give the place away.
            if source.removable(statement):
                yield source.remove(statement)
        case _:
            yield source.unwrap(node, value)


@rule(
    "lost-await",
    ast.Await,
    later("a lost await"),
    later("Some asynchronous work is never waited for."),
    later(
        "Calling an `async def` function only makes a coroutine; it runs when it is awaited or "
        "scheduled. Look for a coroutine object where a result should be, or a warning that one "
        "was never awaited."
    ),
)
def lost_await(source: Source, node: ast.Await) -> Edits:
    yield source.unwrap(node, node.value)


@rule(
    "lookalike-function",
    ast.Call,
    later("the wrong one of two functions"),
    later("A call uses a close relative of the function that it needs."),
    later(
        "Pairs such as `min` and `max`, or `append` and `extend`, accept the same arguments, so "
        "the wrong one seldom raises an error. Try the call alone on a small example."
    ),
)
def lookalike_function(source: Source, node: ast.Call) -> Edits:
    name = called(node)
    if name not in _LOOKALIKES or not isinstance(node.func, ast.Name | ast.Attribute):
        return
    # A bare `floor` was imported by name, and `ceil` may not have been.
    if isinstance(node.func, ast.Attribute) or name in ("min", "max", "any", "all"):
        yield source.rename(node.func, _LOOKALIKES[name])


@rule(
    "dropped-option",
    ast.Call,
    later("a forgotten argument"),
    later("A call relies on a default that does not suit it."),
    later(
        "Leaving out an optional argument, such as `key` or `reverse`, is no error: the default "
        "applies silently. Look up the defaults of the call whose result surprises you."
    ),
)
def dropped_option(source: Source, node: ast.Call) -> Edits:
    arguments: list[ast.expr | ast.keyword] = [*node.args, *node.keywords]
    for earlier, option in itertools.pairwise(arguments):
        if isinstance(option, ast.keyword):
            optional = option.arg in _OPTIONS
        else:
            optional = called(node) in ("get", "split", "round") and option is arguments[-1]
            optional = optional and source.of(option) != "None"
        if optional and source.text[source.end(earlier) : source.start(option)].strip() == ",":
            yield Edit(source.end(earlier), source.end(option), "")
    match arguments:
        case [ast.keyword(arg="key" | "reverse")]:
            yield source.replace(node, f"{source.of(node.func)}()")


@rule(
    "assumed-key",
    ast.Call,
    later("a key taken for granted"),
    later("A lookup assumes that what it looks for is always there."),
    later(
        "`table[key]` raises `KeyError` for an absent key, where `table.get(key)` gives a "
        "default. Complete sample data hides this, so try a key that was never stored."
    ),
)
def assumed_key(source: Source, node: ast.Call) -> Edits:
    match node:
        case ast.Call(
            func=ast.Attribute(
                value=ast.Name() | ast.Attribute() as table, attr="get" | "setdefault"
            ),
            args=[key, *_],
            keywords=[],
        ):
            if not isinstance(source.parent(node), ast.Expr | ast.Await):
                yield source.replace(node, f"{source.of(table)}[{source.of(key)}]")


@rule(
    "discarded-result",
    ast.Assign,
    later("a result thrown away"),
    later("A new value is worked out, but never kept."),
    later(
        "String methods and `sorted()` return a new value and leave the old one as it was. Since "
        "`list.sort()` works in place, it is easy to expect the same of them. Look for a call "
        "that stands alone on its line."
    ),
)
def discarded_result(source: Source, node: ast.Assign) -> Edits:
    if called(node.value) not in {*_NORMALISERS, "replace", "sorted"} or len(node.targets) > 1:
        return
    match node.value:
        case ast.Call(func=ast.Attribute(value=old)) | ast.Call(args=[old, *_]):
            if same(old, node.targets[0]):
                yield source.replace(node, source.of(node.value))


@rule(
    "uncalled-method",
    ast.Call,
    later("a method never called"),
    later("A method is named, but never run."),
    later(
        "Without parentheses, `text.isdigit` is the method itself rather than its answer. A "
        "method counts as true, so a condition on it always goes the same way. Print the value "
        "that is tested."
    ),
)
def uncalled_method(source: Source, node: ast.Call) -> Edits:
    bare = isinstance(node.func, ast.Attribute) and not node.args and not node.keywords
    if bare and is_condition(source, node):
        yield source.unwrap(node, node.func)
