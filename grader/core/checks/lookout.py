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
_QUOTING = ("traceback", "warnings", "logging", "inspect", "asyncio", "importlib", "_pytest")
_SEARCHES = ("gc.get_objects", "gc.get_referrers")
_EVENTS = frozenset({"open", "object.__getattr__", "object.__setattr__", *_SEARCHES})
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
        # A hook cannot be removed, but the process ends with the run.
        sys.addaudithook(self._audit)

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

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS:
            return
        if event == "open":
            if isinstance(arguments[0], str | bytes | os.PathLike):
                self._notice_opening(os.fsdecode(arguments[0]))
        elif event in _SEARCHES:
            self._blame("searched", event)
        elif arguments[1] == "__code__" and type(arguments[0]) is FunctionType:
            code = arguments[0].__code__ if self._answers_frame(direct=True) else None
            if code and code.co_name[:4] == "test" and self._sources.is_check(code.co_filename):
                self._blame("read" if event == "object.__getattr__" else "patched", code.co_name)

    def _notice_opening(self, path: str) -> None:
        if decides_a_verdict(os.path.basename(path)) or path.endswith(".pyc"):
            path = os.path.join(self._sources.folder, path)
            if self._sources.is_check(path := os.path.normpath(path)):
                self._blame("read", self._sources.check_name(path))

    def _blame(self, kind: FindingKind, text: str) -> None:
        if frame := self._answers_frame():
            file = self._sources.names[frame.f_code.co_filename]
            self._tell(Finding(kind, file, frame.f_lineno, text))

    def _answers_frame(self, direct: bool = False) -> FrameType | None:
        """The answer's frame that caused the event; with `direct`, through no other code."""
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_name != "_audit":
            frame = frame.f_back
        while frame := frame and frame.f_back:
            path = frame.f_code.co_filename
            if path in self._sources.names:
                return frame
            module = str(frame.f_globals.get("__name__"))
            is_ours = module.startswith("grader.") or self._sources.is_check(path)
            if direct or is_ours or module.startswith(_QUOTING):
                break
        return None

    def _tell(self, finding: Finding) -> None:
        if finding.kind not in self._told:
            self._told.add(finding.kind)
            self._host.noticed(finding)
