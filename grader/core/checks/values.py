"""Shows a learner's values: bounded in size, and safe against a `__repr__` that fails or spins."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType
from typing import Any

from grader.core.checks.report import Comparison
from grader.core.text.language import later, tr

_STEP_BUDGET = 50_000
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")
_MOST_LINES = 20_000
_LINES_COMPARED = 200
_CONTEXT_LINES = 3
_MOST_DIFF_LINES = 40
_WANTED = {
    "!=": later("anything but {value}"),
    "is not": later("anything but {value}"),
    "is": later("the very object {value}"),
    "in": later("to be in {value}"),
    "not in": later("not to be in {value}"),
}


class _OutOfSteps(BaseException):
    pass


def guarded(convert: Callable[[Any], str], value: object) -> str | None:
    """`convert(value)`, or None if the learner's code raises or runs on and on."""
    steps = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal steps
        # A loop on one line has no line events to count.
        frame.f_trace_opcodes = True
        steps += 1
        if steps > _STEP_BUDGET:
            raise _OutOfSteps
        return count

    def attempt() -> str | None:
        sys.settrace(count)
        try:
            return str.__str__(convert(value))
        except BaseException:
            return None
        finally:
            sys.settrace(None)

    # The recorder calls this from a trace function, where tracing is otherwise suspended.
    outer = sys.gettrace()
    sys.settrace(None)
    try:
        return sys.call_tracing(attempt, ())
    finally:
        sys.settrace(outer)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text)


def show(value: object, limit: int = 200) -> str:
    text = ""
    try:
        for piece in _pieces(value, limit, 0):
            text += piece
            if len(text) > limit:
                break
    except RuntimeError:  # another thread changed the collection, or the stack is nearly full
        text += "…"
    return shorten(text, limit)


def variables(namespace: Mapping[str, Any], most: int = 16) -> dict[str, str]:
    """The data among a frame's variables, with the attributes of `self` spelled out."""
    code = (ModuleType, FunctionType, BuiltinFunctionType, type)
    shown: dict[str, str] = {}
    for name, value in list(namespace.items()):
        if len(shown) >= most:
            break
        if not str(name).isidentifier() or name.startswith("__") or issubclass(type(value), code):
            continue
        attributes = _attributes(value) if name == "self" else None
        if attributes:
            shown |= {f"self.{key}": show(each) for key, each in islice(attributes.items(), 10)}
        elif type(value).__module__ not in ("typing", "__future__"):
            shown[name] = show(value)
    return shown


def compare(operator: str, actual: object, expected: object) -> Comparison:
    diff = _diff(actual, expected) if operator == "==" else []
    shown = show(expected, 400)
    if operator == "==" or (operator == "is" and shown in ("None", "True", "False")):
        wanted = shown
    else:
        wanted = (
            tr(_WANTED[operator], value=shown) if operator in _WANTED else f"{operator} {shown}"
        )
    return Comparison(operator, show(actual, 400), shown, wanted, diff)


def _attributes(value: object) -> dict[str, Any] | None:
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except (AttributeError, TypeError):
        return None


def _pieces(value: Any, limit: int, depth: int) -> Iterator[str]:
    kind = type(value)
    if kind in (str, bytes):
        yield repr(value[:limit])
    elif kind in (float, bool, type(None)) or (kind is int and value.bit_length() < 600):
        yield repr(value)
    elif depth > 5:
        yield "…"
    elif kind in _BRACKETS and value:
        yield _BRACKETS[kind][0]
        for index, element in enumerate(value.items() if kind is dict else value):
            if index:
                yield ", "
            if kind is dict:
                yield from _pieces(element[0], limit, depth + 1)
                yield ": "
            yield from _pieces(element[1] if kind is dict else element, limit, depth + 1)
        if kind is tuple and len(value) == 1:
            yield ","
        yield _BRACKETS[kind][1]
    elif not any("__repr__" in vars(base) for base in kind.__mro__[:-1]):
        yield f"{kind.__name__}("
        for index, (name, element) in enumerate((_attributes(value) or {}).items()):
            yield f", {name}=" if index else f"{name}="
            yield from _pieces(element, limit, depth + 1)
        yield ")"
    else:
        text = guarded(repr, value)
        yield f"<{kind.__name__}: repr() failed>" if text is None else without_addresses(text)


def _lines(value: Any, label: str = "", indent: str = "") -> Iterator[str]:
    """`value` spread over lines, so that a difference of lines is a difference of elements."""
    kind = type(value)
    flat = show(value, 300)
    if not indent and kind is str:
        yield from (show(line, 300) for line in value.splitlines(keepends=True))
    elif kind not in _BRACKETS or (indent and len(flat) <= 70) or len(indent) > 8:
        yield indent + label + flat
    else:
        yield indent + label + _BRACKETS[kind][0]
        elements = list(islice(value.items() if kind is dict else value, _MOST_LINES))
        if kind is dict:
            for key, element in sorted(elements, key=lambda pair: _order(pair[0])):
                yield from _lines(element, f"{show(key)}: ", indent + "  ")
        else:
            for element in sorted(elements, key=_order) if kind is set else elements:
                yield from _lines(element, "", indent + "  ")
        yield indent + _BRACKETS[kind][1]


def _order(value: Any) -> tuple[float, str]:
    """A sort key: numbers by size, all else as shown, since comparing could run learners' code."""
    return (value, "") if type(value) in (int, float) else (float("inf"), show(value))


def _diff(actual: object, expected: object) -> list[str]:
    if type(actual) is not type(expected) or type(actual) not in (str, *_BRACKETS):
        return []
    old, new = (list(islice(_lines(each), _MOST_LINES)) for each in (expected, actual))
    are_single_lines = len(old) <= 1 and len(new) <= 1
    if isinstance(actual, str) and isinstance(expected, str) and are_single_lines:
        return _around_first_difference(actual, expected)
    start = max(0, _first_difference(old, new) - _CONTEXT_LINES)
    old, new = old[start : start + _LINES_COMPARED], new[start : start + _LINES_COMPARED]
    lines: list[str] = []
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    unmatched = len(old) - sum(block.size for block in matcher.get_matching_blocks())
    is_sequence = type(actual) in (list, tuple)
    changed_in_place = sum(one != other for one, other in zip(old, new, strict=False))
    if is_sequence and len(old) == len(new) and changed_in_place <= unmatched + 1:
        # Values have changed in place, and a chance repeat must not make that look like a shift.
        matcher.set_seqs(_numbered(old), _numbered(new))
    for group in matcher.get_grouped_opcodes(_CONTEXT_LINES):
        if lines or start or group[0][1]:
            lines.append("  …")
        for tag, i1, i2, j1, j2 in group:
            lines += [("  " if tag == "equal" else "- ") + line for line in old[i1:i2]]
            lines += ["+ " + line for line in new[j1:j2] if tag != "equal"]
    return lines if len(lines) <= _MOST_DIFF_LINES else [*lines[:_MOST_DIFF_LINES], "  …"]


def _numbered(lines: list[str]) -> list[str]:
    return [f"{number} {line}" for number, line in enumerate(lines)]


def _first_difference(one: Sequence[str], other: Sequence[str]) -> int:
    """Where two sequences part; the shorter one's length if it begins the longer."""
    for index, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return index
    return min(len(one), len(other))


def _around_first_difference(actual: str, expected: str) -> list[str]:
    if max(len(actual), len(expected)) < 30:
        return []
    first = _first_difference(actual, expected)
    start, stop = max(0, first - 20), first + 30
    opening = "…" if start else ""

    def excerpt(text: str) -> str:
        return opening + repr(text[start:stop]) + ("…" if len(text) > stop else "")

    # As wide as what is shown before the difference, which has no closing quote.
    pointer = " " * (len(opening + repr(actual[start:first])) - 1) + "^"
    return [f"- {excerpt(expected)}", f"+ {excerpt(actual)}", f"  {pointer}"]
