"""Notes a sealed check's calls of the learner's code, which are shown in place of its source."""

import contextlib
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from inspect import CO_COROUTINE, CO_GENERATOR, CO_OPTIMIZED, CO_VARARGS, CO_VARKEYWORDS
from types import CodeType, FrameType, FunctionType
from typing import Any

from grader.core.checks.keyboard import CheckStopped
from grader.core.checks.report import Failure
from grader.core.checks.sources import Sources
from grader.core.checks.values import attributes_of, equals_anything, show
from grader.core.text.language import tr

_LONGEST_VALUE = 400
_FIRST_SHOWN, _LAST_SHOWN = 2, 5
_CONSTRUCTORS = ("__init__", "__post_init__")
_NOT_CALLS = ("__repr__", "__del__", "__hash__")


@dataclass
class _Call:
    number: int
    function: str
    arguments: str
    receiver: int | None = None
    """For a method, the `id` of its object. Holding the object would change when it is freed."""
    is_property: bool = False
    returned: str | None = None


@dataclass
class _Round:
    """The calls since the check last came back to the line of its first: one turn of its loop."""

    line: int | None
    caller: tuple[CodeType, int] | None = None
    """The function of the checks that made the first call, and its line."""
    calls: list[_Call] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    """What the check calls each object."""


class CallLog:
    def __init__(self, sources: Sources, only_guards: bool = False) -> None:
        """With `only_guards` it notes nothing, but still refuses a value that equals anything."""
        self._sources = sources
        self._only_guards = only_guards
        self._count = 0
        self._round = _Round(None)
        self._running: FrameType | None = None

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        sys.settrace(self._enter)
        try:
            yield
        finally:
            sys.settrace(None)
            self._running = None

    def describe(self, failure: Failure) -> None:
        """Add to `failure` the calls that led up to it."""
        calls = self._round.calls
        if not calls:
            return
        failure.first_call, failure.returned = calls[0].number, calls[-1].returned
        lines = [self._text_of(call) for call in calls]
        if len(lines) > _FIRST_SHOWN + _LAST_SHOWN + 1:
            left_out = len(lines) - _FIRST_SHOWN - _LAST_SHOWN
            lines[_FIRST_SHOWN:-_LAST_SHOWN] = ["# " + tr("{n} more calls", n=left_out)]
        failure.calls = lines

    def _text_of(self, call: _Call) -> str:
        owner, _, method = call.function.rpartition(".")
        if call.receiver is None:
            return f"{call.function}({call.arguments})"
        names = self._round.names
        if call.receiver not in names:
            stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", owner.rpartition(".")[2]).lower()
            names[call.receiver] = stem + f"_{len(names) + 1}" * (stem in names.values())
        name = names[call.receiver]
        if method in _CONSTRUCTORS:
            return f"{name} = {owner}({call.arguments})"
        if call.is_property:
            return f"{name}.{method}" + f" = {call.arguments}" * bool(call.arguments)
        return f"{name}.{method}({call.arguments})"

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        if self._running or not _is_call_from_outside(frame, self._sources):
            return None
        self._running, frame.f_trace_lines = frame, False
        self._count += 1
        # A generator that goes on already has its trace function.
        if frame.f_trace is None and not self._only_guards:
            self._note(frame)
        return self._leave

    def _leave(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "return":
            gives_a_value = not frame.f_code.co_flags & (CO_GENERATOR | CO_COROUTINE)
            if gives_a_value and self._round.calls:
                self._round.calls[-1].returned = show(value, _LONGEST_VALUE)
            self._running = None
            if equals_anything(value):
                message = tr("What came back claims to be equal to anything. Return a real value.")
                raise CheckStopped("EqualToAnything", message)
        return self._leave

    def _note(self, frame: FrameType) -> None:
        test = self._test_around(frame)
        caller = self._caller_of(frame)
        if test and caller:
            if self._round.line == test.f_lineno and not self._goes_on(caller):
                self._round = _Round(None)
            if self._round.line is None:
                self._round.line = test.f_lineno
                self._round.caller = caller.f_code, caller.f_lineno
        code = frame.f_code
        positional, named = _arguments(frame)
        call = _Call(self._count, code.co_qualname.rpartition("<locals>.")[2], "")
        if positional and code.co_varnames[0] == "cls":
            positional.pop(0)
        elif positional and code.co_varnames[0] == "self":
            receiver = positional.pop(0)
            call.receiver = id(receiver)
            call.is_property = type(_definition_of(frame)) is property
            if code.co_name == "__post_init__":
                # A dataclass's own __init__ is in no file, so this stands for it.
                named = attributes_of(receiver) or {}
            variables = [item for each in (test, caller) if each for item in each.f_locals.items()]
            names = (name for name, value in variables if value is receiver and name.isidentifier())
            if name := next(names, None):
                self._round.names[call.receiver] = name
        texts = [show(value, _LONGEST_VALUE) for value in positional]
        texts += [f"{name}={show(value, _LONGEST_VALUE)}" for name, value in named.items()]
        call.arguments = ", ".join(texts)
        self._round.calls.append(call)

    def _goes_on(self, caller: FrameType) -> bool:
        """Whether the helper that made the round's first call is making a later one."""
        first = self._round.caller
        return bool(first and caller.f_code is first[0] and caller.f_lineno > first[1])

    def _caller_of(self, frame: FrameType | None) -> FrameType | None:
        while frame and not self._sources.is_check(frame.f_code.co_filename):
            frame = frame.f_back
        return frame

    def _test_around(self, frame: FrameType | None) -> FrameType | None:
        while frame:
            code = frame.f_code
            if code.co_name.startswith("test") and self._sources.is_check(code.co_filename):
                return frame
            frame = frame.f_back
        return None


class CallSkipper:
    """A trace function that hands over to another at one of the calls that `CallLog` counts."""

    def __init__(self, sources: Sources, first_call: int, then: Callable[..., Any]) -> None:
        self._sources = sources
        self._calls_to_go = first_call
        self._then = then
        self._is_in_a_call = False

    def enter(self, frame: FrameType, event: str, argument: object) -> Any:
        if self._calls_to_go:
            if self._is_in_a_call or not _is_call_from_outside(frame, self._sources):
                return None
            self._calls_to_go -= 1
        if not self._calls_to_go:
            return self._then(frame, event, argument)
        self._is_in_a_call = True
        return self._leave

    def _leave(self, frame: FrameType, event: str, argument: object) -> Any:
        self._is_in_a_call &= event != "return"
        return self._leave


def _is_call_from_outside(frame: FrameType, sources: Sources) -> bool:
    """Whether a frame that begins while none of the learner's code runs counts as a call of it."""
    code = frame.f_code
    if code.co_filename not in sources.names or code.co_name[0] == "<":
        return False
    # pytest calls __eq__ and the like to word its own message.
    caller = str(frame.f_back and frame.f_back.f_globals.get("__name__"))
    is_class_body = not code.co_flags & CO_OPTIMIZED
    return not (is_class_body or code.co_name in _NOT_CALLS or caller.startswith("_pytest"))


def _definition_of(frame: FrameType) -> object:
    """What the frame's function is known as in its module or class; None if it is nested."""
    first, *rest = frame.f_code.co_qualname.split(".")
    found = frame.f_globals.get(first)
    for name in rest:
        found = vars(found).get(name) if isinstance(found, type) else None
    return found


def _arguments(frame: FrameType) -> tuple[list[object], dict[str, object]]:
    code, values = frame.f_code, frame.f_locals
    names = list(code.co_varnames)
    positional = [values.get(names.pop(0)) for _ in range(code.co_argcount)]
    named = {name: values.get(name) for name in names[: code.co_kwonlyargcount]}
    del names[: code.co_kwonlyargcount]
    # A default may hold what earlier calls left in it, which the caller never gave.
    function = _definition_of(frame)
    if type(function) is FunctionType and not code.co_flags & CO_VARARGS:
        defaults = list(function.__defaults__ or ())
        while defaults and positional and positional[-1] is defaults.pop():
            positional.pop()
        for key, default in (function.__kwdefaults__ or {}).items():
            if key in named and named[key] is default:
                del named[key]
    if code.co_flags & CO_VARARGS:
        positional += values.get(names.pop(0), ())
    if code.co_flags & CO_VARKEYWORDS:
        named |= values.get(names.pop(0), {})
    return positional, named
