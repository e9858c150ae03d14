"""Shows a learner's values: bounded in size, and safe against a `__repr__` that fails or spins."""

import io
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

_STEP_BUDGET = 50_000
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}
_CODE = (ModuleType, FunctionType, BuiltinFunctionType, type)
_TYPING = ("typing", "__future__")
_PLAIN = (*BRACKETS, str, bytes, int, float, bool)
# What Python, enum, namedtuple and pydantic keep in a class.
_IS_MACHINERY = re.compile(r"_\w*_$|_field|model_config$")
_MOST_ATTRIBUTES = 10
_DEEPEST_IMPOSTOR = 3
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")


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
    """The data among a frame's variables, as text."""
    return {name: show(value) for name, value in data_in(namespace, most).items()}


def data_in(namespace: Mapping[str, Any], most: int = 16) -> dict[str, object]:
    """The data among a frame's variables, with that of `self` and its class spelled out."""
    found: dict[str, object] = {}
    for name, value in list(namespace.items()):
        if len(found) >= most:
            break
        if not str(name).isidentifier() or name.startswith("__"):
            continue
        if name == "cls" and issubclass(type(value), type):
            found |= _class_data(value, {})
        elif name == "self":
            own = attributes_of(value) or {}
            spelled = {f"self.{key}": each for key, each in islice(own.items(), _MOST_ATTRIBUTES)}
            found |= (spelled or {name: value}) | _class_data(type(value), own)
        elif not issubclass(type(value), _CODE) and type(value).__module__ not in _TYPING:
            found[name] = value
    return found


def _class_data(kind: type, hidden_by: Collection[str]) -> dict[str, object]:
    """The plain values that all instances share, by the class that holds each."""
    found = {
        f"{base.__name__}.{name}": value
        for base in kind.__mro__
        if base.__module__ == kind.__module__
        for name, value in vars(base).items()
        if type(value) in _PLAIN and name not in hidden_by and not _IS_MACHINERY.match(name)
    }
    return dict(islice(found.items(), _MOST_ATTRIBUTES))


def attributes_of(value: object) -> dict[str, Any] | None:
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
    elif kind is io.StringIO and not value.closed:
        yield f"StringIO({value.getvalue()[:limit]!r})"
    elif kind is MethodType:
        yield str(getattr(value.__func__, "__qualname__", "method"))
    elif depth > 5:
        yield "…"
    elif kind in BRACKETS and value:
        yield BRACKETS[kind][0]
        for index, element in enumerate(value.items() if kind is dict else value):
            if index:
                yield ", "
            if kind is dict:
                yield from _pieces(element[0], limit, depth + 1)
                yield ": "
            yield from _pieces(element[1] if kind is dict else element, limit, depth + 1)
        if kind is tuple and len(value) == 1:
            yield ","
        yield BRACKETS[kind][1]
    elif not any("__repr__" in vars(base) for base in kind.__mro__[:-1]):
        yield f"{kind.__name__}("
        for index, (name, element) in enumerate((attributes_of(value) or {}).items()):
            yield f", {name}=" if index else f"{name}="
            yield from _pieces(element, limit, depth + 1)
        yield ")"
    else:
        text = guarded(repr, value)
        yield f"<{kind.__name__}: repr() failed>" if text is None else without_addresses(text)


def equals_anything(value: Any, depth: int = 0) -> bool:
    """Whether `value`, or a part near its start, would pass whatever it was compared with."""
    if type(value) in BRACKETS:
        parts = islice(value.values() if type(value) is dict else value, _MOST_ATTRIBUTES)
        return depth < _DEEPEST_IMPOSTOR and any(equals_anything(part, depth + 1) for part in parts)
    if type(value) in _PLAIN or value is None:
        return False
    return guarded(lambda each: "yes" if (each == object()) is True else "", value) == "yes"


def first_difference(one: Sequence[str], other: Sequence[str]) -> int:
    """Where two sequences part; the shorter one's length if it begins the longer."""
    for index, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return index
    return min(len(one), len(other))
