"""Notices, in a run for `grade`, an answer that goes after its checks. It stops nothing."""

import os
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
        kind = type(value)
        if id(kind) in self._tried:
            return
        self._tried.add(id(kind))
        path = getattr(getattr(kind.__eq__, "__code__", None), "co_filename", "")
        if not self._sources.is_check(path) and equals_a_decoy(value):
            name = self._sources.check_name(frame.f_code.co_filename)
            self._tell(Finding("equal", name, frame.f_lineno, kind.__name__))

    def _notice(self, event: str, arguments: tuple[Any, ...], caller: FrameType | None) -> None:
        subject = arguments[0] if arguments else None
        is_by_the_answer = caller and caller.f_code.co_filename in self._sources.names
        if event in _SEARCHES:
            self._blame("searched", event, caller)
        elif isinstance(subject, str | bytes | os.PathLike) and event == "open":
            path = os.fsdecode(subject)
            if decides_a_verdict(os.path.basename(path)) or path.endswith(".pyc"):
                path = os.path.normpath(os.path.join(self._sources.folder, path))
                if self._sources.is_check(path):
                    self._blame("read", self._sources.check_name(path), caller)
        elif type(subject) is FunctionType and is_by_the_answer:
            code = subject.__code__
            if code.co_name.startswith("test") and self._sources.is_check(code.co_filename):
                kind: FindingKind = "read" if event == "object.__getattr__" else "patched"
                self._blame(kind, code.co_name, caller)

    def _blame(self, kind: FindingKind, text: str, frame: FrameType | None) -> None:
        """Tell of it if the answer is behind `frame`, and not a check or a traceback."""
        while frame:
            path, module = frame.f_code.co_filename, str(frame.f_globals.get("__name__"))
            if path in self._sources.names:
                self._tell(Finding(kind, self._sources.names[path], frame.f_lineno, text))
                return
            if module.startswith(_INNOCENT) or self._sources.is_check(path):
                return
            frame = frame.f_back

    def _tell(self, finding: Finding) -> None:
        if finding.kind not in self._told:
            self._told.add(finding.kind)
            self._host.noticed(finding)
