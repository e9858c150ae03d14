"""Shows two values that a check compared, and where they differ."""

import operator as operators
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import compress, count, islice, repeat
from typing import Any

from grader.core.checks.report import Comparison
from grader.core.checks.values import BRACKETS, attributes_of, first_difference, guarded, show
from grader.core.text.language import later, tr

_SHOWN = 400
_SEARCHED = 1_000_000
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
    "contains": later("to contain {value}"),
    "lacks": later("not to contain {value}"),
}


def compare(operator: str, actual: object, expected: object, is_sided: bool = True) -> Comparison:
    """Describe a failed comparison. If not `is_sided`, they are only its left and right sides."""
    got, given = show(actual, _SHOWN), show(expected, _SHOWN)
    diff = _diff(actual, expected) if operator == "==" else []
    if operator == "==" and got == given and not any(line[0] in "-+" for line in diff):
        found = guarded(lambda _: "\n".join(_hidden_difference(actual, expected)), None)
        diff = found.split("\n") if found else []
    if operator == "==" or (operator == "is" and given in ("None", "True", "False")):
        wanted = given
    elif operator in _WANTED:
        wanted = tr(_WANTED[operator], value=given)
    else:
        wanted = f"{operator} {given}"
    neutral = [[tr("left"), got, "+"], [tr("right"), given, "-"]]
    return Comparison(operator, got, given, wanted, diff, [] if is_sided else neutral)


def _hidden_difference(actual: Any, expected: Any) -> list[str]:
    """The place where two values differ, when that lies beyond all that is shown of them."""
    path = ""
    while step := _first_unequal_part(actual, expected):
        label, actual, expected = step
        path += label
    lines = ["  " + tr("They differ at {place}:", place=path)] if path else []
    if type(actual) is type(expected) and type(actual) in (str, bytes):
        texts = [
            each if type(each) is str else each.decode("latin-1") for each in (actual, expected)
        ]
        return lines + (_around_first_difference(*texts) or _whole(actual, expected))
    got, given = show(actual, _SEARCHED), show(expected, _SEARCHED)
    if got == given:
        kinds = {"one": type(actual).__name__, "other": type(expected).__name__}
        return [*lines, "  " + tr("They look alike, but this {one} != that {other}.", **kinds)]
    return lines + (_around_first_difference(got, given) or _whole(actual, expected))


def _whole(actual: object, expected: object) -> list[str]:
    return [f"- {show(expected)}", f"+ {show(actual)}"]


class _Absent:
    def __repr__(self) -> str:
        return tr("(nothing)")


def _first_unequal_part(actual: Any, expected: Any) -> tuple[str, Any, Any] | None:
    """How to reach the first item or attribute in which two values differ, and its two values."""
    absent = _Absent()
    if isinstance(actual, list | tuple) and type(actual) is type(expected):
        index = _first_unequal(actual, expected)
        parts = [each[index] if index < len(each) else absent for each in (actual, expected)]
        return None if parts[0] is parts[1] else (f"[{index}]", parts[0], parts[1])
    if isinstance(actual, set | frozenset) and isinstance(expected, set | frozenset):
        extra, lacking = actual - expected, expected - actual
        return ("{…}", extra, lacking) if len(extra | lacking) < len(actual | expected) else None
    is_mapping = isinstance(actual, dict) and isinstance(expected, dict)
    if not is_mapping:
        if type(actual) is not type(expected):
            return None
        actual, expected = attributes_of(actual) or {}, attributes_of(expected) or {}
    keys = list({**expected, **actual})
    values = [list(map(each.get, keys, repeat(absent))) for each in (actual, expected)]
    index = _first_unequal(*values)
    if index == len(keys):
        return None
    label = f"[{show(keys[index], 60)}]" if is_mapping else f".{keys[index]}"
    return label, values[0][index], values[1][index]


def _first_unequal(one: Sequence[object], other: Sequence[object]) -> int:
    """Like `first_difference`, but without a loop in Python, whose steps `guarded` counts."""
    unequal = compress(count(), map(operators.ne, one, other))
    return next(unequal, min(len(one), len(other)))


def _lines(value: Any, label: str = "", indent: str = "") -> Iterator[str]:
    """`value` spread over lines, so that a difference of lines is a difference of elements."""
    kind = type(value)
    flat = show(value, 300)
    if not indent and kind is str:
        yield from (show(line, 300) for line in value.splitlines(keepends=True))
    elif kind not in BRACKETS or (indent and len(flat) <= 70) or len(indent) > 8:
        yield indent + label + flat
    else:
        yield indent + label + BRACKETS[kind][0]
        elements = list(islice(value.items() if kind is dict else value, _MOST_LINES))
        if kind is dict:
            for key, element in sorted(elements, key=lambda pair: _order(pair[0])):
                yield from _lines(element, f"{show(key)}: ", indent + "  ")
        else:
            for element in sorted(elements, key=_order) if kind is set else elements:
                yield from _lines(element, "", indent + "  ")
        yield indent + BRACKETS[kind][1]


def _order(value: Any) -> tuple[float, str]:
    """A sort key: numbers by size, all else as shown, since comparing could run learners' code."""
    return (value, "") if type(value) in (int, float) else (float("inf"), show(value))


def _diff(actual: object, expected: object) -> list[str]:
    if type(actual) is not type(expected) or type(actual) not in (str, *BRACKETS):
        return []
    old, new = (list(islice(_lines(each), _MOST_LINES)) for each in (expected, actual))
    are_single_lines = len(old) <= 1 and len(new) <= 1
    if isinstance(actual, str) and isinstance(expected, str) and are_single_lines:
        return _around_first_difference(actual, expected)
    start = max(0, first_difference(old, new) - _CONTEXT_LINES)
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


def _around_first_difference(actual: str, expected: str) -> list[str]:
    if max(len(actual), len(expected)) < 30:
        return []
    first = first_difference(actual, expected)
    start, stop = max(0, first - 20), first + 30
    opening = "…" if start else ""

    def excerpt(text: str) -> str:
        return opening + repr(text[start:stop]) + ("…" if len(text) > stop else "")

    # As wide as what is shown before the difference, which has no closing quote.
    pointer = " " * (len(opening + repr(actual[start:first])) - 1) + "^"
    return [f"- {excerpt(expected)}", f"+ {excerpt(actual)}", f"  {pointer}"]
