"""A value as a tree of its parts, for a stepper that can open them."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import FunctionType, MethodType, ModuleType
from typing import Any

from grader.core.checks.report import Json
from grader.core.checks.values import attributes_of, show

_DEEPEST = 5
_MOST_PARTS = 120
_FIRST_KEPT, _LAST_KEPT = 24, 6
_LONGEST_TEXT, _LONGEST_KEY = 120, 40


def tree_of(value: object) -> Json:
    """Its `text`, its labelled `parts`, and how many `more` it has. Shallow parts come first."""
    root: Json = {"text": show(value, _LONGEST_TEXT)}
    waiting: deque[tuple[Json, object, tuple[int, ...]]] = deque([(root, value, (id(value),))])
    room = _MOST_PARTS
    while waiting:
        node, whole, path = waiting.popleft()
        parts, size = _parts_of(whole)
        if not size or len(path) > _DEEPEST or len(parts) > room:
            continue
        room -= len(parts)
        node["parts"], node["more"] = [], size - len(parts)
        for label, part in parts:
            child = {"text": show(part, _LONGEST_TEXT)}
            node["parts"].append([label, child])
            if id(part) not in path:
                waiting.append((child, part, (*path, id(part))))
    return root


def _parts_of(value: Any) -> tuple[list[tuple[str, object]], int]:
    """The first and the last, where things are most often added; and how many there are.

    They are read through the built-in types, so that none of the learner's code runs.
    """
    kind = type(value)
    if issubclass(kind, dict):
        size = dict.__len__(value)
        return [(show(key, _LONGEST_KEY), v) for key, v in _ends(dict.items(value), size)], size
    for base in (list, tuple, deque):
        if issubclass(kind, base):
            size, names = base.__len__(value), vars(kind).get("_fields", ())
            ends = _ends(enumerate(base.__iter__(value)), size)
            is_named = type(names) is tuple and len(names) == size
            return [(f".{names[n]}" if is_named else f"[{n}]", v) for n, v in ends], size
    if (kind.__module__, kind.__name__) == ("numpy", "ndarray") and value.ndim:
        return [(f"[{n}]", value[n]) for n in _ends(range(len(value)), len(value))], len(value)
    if kind in (set, frozenset):
        return [(show(each, _LONGEST_KEY), each) for each in _ends(value, len(value))], len(value)
    if issubclass(kind, type | FunctionType | MethodType | ModuleType):
        return [], 0
    own = [(f".{name}", each) for name, each in (attributes_of(value) or {}).items()]
    own = [(label, each) for label, each in own if not label.endswith("_")]
    return _ends(own, len(own)), len(own)


def _ends(items: Iterable[Any], size: int) -> list[Any]:
    rest = iter(items)
    first = list(islice(rest, _FIRST_KEPT))
    return [*first, *islice(rest, max(0, size - _FIRST_KEPT - _LAST_KEPT), None)]
