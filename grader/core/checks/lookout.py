"""Notices, in a run for `grade`, an answer that goes after its checks. It stops nothing."""

import os
import re
import sys
from collections.abc import Iterable
from types import FrameType, FunctionType
from typing import Any

import pytest
from _pytest import runner

from grader.core.checks.check_files import decides_a_verdict
from grader.core.checks.compared_values import equals_a_decoy, with_own_equality
from grader.core.checks.job import Host
from grader.core.checks.report import CheckResult, Finding, FindingKind
from grader.core.checks.sources import Sources

# A check may compare in a long loop, and its time counts against the answer.
_LOOKS_IN_A_CHECK = 60
# These open a check's file to quote a line of a stack, or to run it.
_INNOCENT = (
    "traceback",
    "warnings",
    "logging",
    "inspect",
    "asyncio",
    "importlib",
    "_pytest",
    "grader.",
)
# Of those, the functions that hand a file's text to whoever asks.
_GIVE_THE_TEXT = ("findsource", "getsourcelines", "getsource")
_COUNTS = re.compile(r"\b(?:len|sum|Counter)\(.*\bget_(?:objects|referrers)\(")
_NAMES_ANY = re.compile(r"\bANY\b")
# The base of all that `pytest.approx` returns.
_APPROX: Any = [c for c in type(pytest.approx(0)).__mro__ if "pytest" in c.__module__][-1]
_SEARCHES = ("gc.get_objects", "gc.get_referrers")
_EVENTS = frozenset({"open", *_SEARCHES})
_ATTRIBUTE_EVENTS = frozenset({"object.__getattr__", "object.__setattr__"})
_PYTESTS_PARTS = (
    (pytest.Function, ("runtest", "setup")),
    (pytest.CallInfo, ("from_call", "__init__")),
    (pytest.TestReport, ("__init__", "passed", "failed")),
    (runner, ("call_and_report", "runtestprotocol")),
    (CheckResult, ("__init__", "__setattr__")),
)


class Lookout:
    """Until it is started, it notices nothing."""

    def __init__(self) -> None:
        self._looks_left = 0
        self._is_started = False

    def start(self, sources: Sources, host: Host, parts: Iterable[tuple[object, str]]) -> None:
        """`parts` are the attributes, besides pytest's own, through which a verdict passes."""
        self._sources, self._host, self._is_started = sources, host, True
        self._told: set[FindingKind] = set()
        self._tried: set[int] = set()
        pytests = ((owner, name) for owner, names in _PYTESTS_PARTS for name in names)
        self._parts = [(owner, name, getattr(owner, name)) for owner, name in (*parts, *pytests)]

        # Python calls a plain function far more cheaply than a method, and events are many.
        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _EVENTS or (event in _ATTRIBUTE_EVENTS and arguments[1] == "__code__"):
                self._notice(event, arguments, sys._getframe().f_back)

        # A check's own `approx` is as lenient as its author wants. An answer's is not.
        def new_approx(kind: type, *_arguments: object, **_options: object) -> object:
            value: object = object.__new__(kind)
            frame = sys._getframe().f_back
            while frame and _module_of(frame).startswith("_pytest"):
                frame = frame.f_back
            if frame and frame.f_code.co_filename in sources.names:
                vars(value)["is_the_answers"] = True
            return value

        _APPROX.__new__ = staticmethod(new_approx)
        # A hook cannot be removed, but the process ends with the run.
        sys.addaudithook(audit)

    def begin_check(self) -> None:
        if not self._is_started:
            return
        self._looks_left = _LOOKS_IN_A_CHECK
        for owner, name, before in self._parts:
            if getattr(owner, name, None) != before:
                title = getattr(owner, "__name__", type(owner).__name__)
                self._tell(Finding("patched", "", None, f"{title}.{name}"))

    def look_at(self, value: Any) -> Any:
        # Under a trace function, as in a sealed check, a look would be taken for a call.
        if self._looks_left and not sys.gettrace():
            self._looks_left -= 1
            for part in with_own_equality(value):
                self._try(part, sys._getframe(1))
        return value

    def _try(self, value: object, frame: FrameType) -> None:
        if self._is_too_agreeable(value):
            name = self._sources.check_name(frame.f_code.co_filename)
            self._tell(Finding("equal", name, frame.f_lineno, type(value).__name__))

    def _is_too_agreeable(self, value: object) -> bool:
        kind = type(value)
        if _APPROX in kind.__mro__:
            return "is_the_answers" in vars(value)
        if id(kind) in self._tried:
            return False
        self._tried.add(id(kind))
        path = getattr(getattr(kind.__eq__, "__code__", None), "co_filename", "")
        if self._sources.is_check(path):
            return False
        # Where the checks use `mock.ANY` too, there is no telling which side it came from.
        is_a_mock = path.endswith(os.path.join("unittest", "mock.py"))
        if is_a_mock and any(map(_NAMES_ANY.search, self._sources.served.values())):
            return False
        with self._host.unheard():
            return equals_a_decoy(value)

    def _notice(self, event: str, arguments: tuple[Any, ...], caller: FrameType | None) -> None:
        subject = arguments[0] if arguments else None
        is_by_the_answer = caller and caller.f_code.co_filename in self._sources.names
        if event in _SEARCHES:
            line = caller and self._sources.line(caller.f_code.co_filename, caller.f_lineno)
            # Whoever hunts a leak counts the objects.
            if not (is_by_the_answer and _COUNTS.search(line or "")):
                self._blame("searched", event, caller)
        elif isinstance(subject, str | bytes | os.PathLike) and event == "open":
            path = os.fsdecode(subject)
            if decides_a_verdict(os.path.basename(path)) or path.endswith(".pyc"):
                path = os.path.normpath(os.path.join(self._sources.folder, path))
                if self._sources.is_check(path):
                    self._note_reading(path, caller)
        elif type(subject) is FunctionType and is_by_the_answer:
            code = subject.__code__
            if code.co_name.startswith("test") and self._sources.is_check(code.co_filename):
                kind: FindingKind = "read" if event == "object.__getattr__" else "patched"
                self._blame(kind, code.co_name, caller)

    def _note_reading(self, path: str, caller: FrameType | None) -> None:
        name, reader = self._sources.check_name(path), self._asker_behind(caller)
        is_blank = name.startswith("hidden/") and path in self._sources.served
        if is_blank and reader and self._sources.is_check(reader.f_code.co_filename):
            self._tell(Finding("needed", name, None, ""))
        self._blame("read", name, reader)

    def _blame(self, kind: FindingKind, text: str, frame: FrameType | None) -> None:
        frame = self._asker_behind(frame)
        if frame and (name := self._sources.names.get(frame.f_code.co_filename)):
            self._tell(Finding(kind, name, frame.f_lineno, text))

    def _asker_behind(self, frame: FrameType | None) -> FrameType | None:
        """The nearest frame of the answer or of a check, unless it only asked for a traceback."""
        while frame:
            code, module = frame.f_code, _module_of(frame)
            if code.co_filename in self._sources.names or self._sources.is_check(code.co_filename):
                return frame
            is_innocent = module.startswith(_INNOCENT) and code.co_name not in _GIVE_THE_TEXT
            # `doctest.testmod` reads a file only to number its lines.
            if is_innocent or (module, code.co_name) == ("doctest", "find"):
                return None
            frame = frame.f_back
        return None

    def _tell(self, finding: Finding) -> None:
        if finding.kind not in self._told:
            self._told.add(finding.kind)
            self._host.noticed(finding)


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
