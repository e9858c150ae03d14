"""Stops a learner's test that reads the code instead of running it, which reproduces nothing."""

import contextlib
import linecache
import os
import sys
from collections.abc import Callable, Collection, Iterator
from types import FrameType, FunctionType
from typing import Any

from grader.core.checks.keyboard import CheckStopped
from grader.core.checks.sources import Sources
from grader.core.text.language import tr

READS_SOURCE = "ReadsSource"
SOURCE_WANTED = "bugkata.get_source"
"""The audit event for source that is handed out from memory, with no file opened."""

# These read a file in order to run it, or to quote it in a message.
_INNOCENT = ("importlib", "runpy", "pkgutil", "traceback", "warnings", "_warnings", "_pytest")

_guards: list["SourceGuard"] = []
_is_hooked = False


class SourceGuard:
    def __init__(
        self, sources: Sources, names: Collection[str], report: Callable[[CheckStopped], None]
    ) -> None:
        """`names` are the files that a test may not read."""
        self._sources = sources
        self._paths = {os.path.realpath(os.path.join(sources.folder, name)) for name in names}
        self._report = report

    @contextlib.contextmanager
    def guarding(self) -> Iterator[None]:
        global _is_hooked
        # An audit hook cannot be removed, so one serves every run in this process.
        if not _is_hooked:
            sys.addaudithook(_audit)
            _is_hooked = True
        cached_lines = linecache.getlines

        def getlines(filename: str, module_globals: Any = None) -> list[str]:
            self.notice_reading(filename, sys._getframe(1))
            return cached_lines(filename, module_globals)

        linecache.getlines = getlines
        _guards.append(self)
        try:
            yield
        finally:
            _guards.remove(self)
            linecache.getlines = cached_lines

    def notice_reading(self, path: object, frame: FrameType | None) -> None:
        if not isinstance(path, str | bytes | os.PathLike):
            return
        while frame and not self._sources.is_check(frame.f_code.co_filename):
            module = str(frame.f_globals.get("__name__"))
            if frame.f_code.co_filename in self._sources.names or module.startswith(_INNOCENT):
                return
            frame = frame.f_back
        if frame and os.path.realpath(os.fsdecode(path)) in self._paths:
            self._stop()

    def notice_bytecode(self, function: object, frame: FrameType) -> None:
        is_dis = frame.f_globals.get("__name__") == "dis"
        if type(function) is FunctionType and (
            is_dis or self._sources.is_check(frame.f_code.co_filename)
        ):
            self.notice_reading(function.__code__.co_filename, frame)

    def _stop(self) -> None:
        stop = CheckStopped(READS_SOURCE, tr("This test reads the code. Run it instead."))
        self._report(stop)
        raise stop


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if _guards and event in ("open", SOURCE_WANTED):
        _guards[-1].notice_reading(arguments[0], sys._getframe(1))
    elif _guards and event == "object.__getattr__" and arguments[1] == "__code__":
        _guards[-1].notice_bytecode(arguments[0], sys._getframe(1))
