"""Stops a learner's test that reads the code instead of running it, which reproduces nothing.

The usual ways of reading are refused, with the reason. Against the rest, such as a file's size or
`grep`, each version of the code can be masked with the same text, which tells none from another.
"""

import contextlib
import linecache
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any

from grader.core.checks.job import Job
from grader.core.checks.keyboard import CheckStopped
from grader.core.checks.sources import Sources
from grader.core.text.language import tr

READS_SOURCE = "ReadsSource"
SOURCE_WANTED = "bugkata.get_source"
"""The audit event for source that is handed out from memory, with no file opened."""

# These read a file in order to run it, or to quote it in a message.
_RUNNING = ("importlib", "runpy", "pkgutil")
_INNOCENT = (*_RUNNING, "traceback", "warnings", "_warnings", "_pytest", "doctest")
_INSIDES = ("__code__", "__defaults__", "__kwdefaults__")
_STARTING = ("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn")
_PYTHON = re.compile(r"python|\bpy\b(?<!\.py)|^[^ ]*\.py\b", re.IGNORECASE)
_MASK = b"# Run this code to see what it does.\n"

_guards: list["SourceGuard"] = []
_is_hooked = False


class SourceGuard:
    def __init__(self, sources: Sources, job: Job, report: Callable[[CheckStopped], None]) -> None:
        self._sources = sources
        paths = (os.path.join(sources.folder, name) for name in job.unreadable)
        self._paths = set(map(os.path.realpath, paths))
        self._report = report
        self._is_masked = job.is_unseen
        self._has_one_version = not job.versions
        self._behind_masks: dict[str, bytes] = {}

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
            is_masked = self._is_masked and filename in self._sources.names
            return [] if is_masked else cached_lines(filename, module_globals)

        for path in self._sources.names if self._is_masked else ():
            self._behind_masks[path] = Path(path).read_bytes()
            Path(path).write_bytes(_MASK)
        linecache.getlines = getlines
        _guards.append(self)
        try:
            yield
        finally:
            _guards.remove(self)
            linecache.getlines = cached_lines

    def notice_reading(
        self, path: object, frame: FrameType | None, is_opening: bool = False
    ) -> None:
        if not isinstance(path, str | bytes | os.PathLike):
            return
        if os.path.realpath(os.fsdecode(path)) not in self._paths:
            return
        module = ""
        while frame and not self._sources.is_check(frame.f_code.co_filename):
            module = str(frame.f_globals.get("__name__"))
            is_own_code = frame.f_code.co_filename in self._sources.names
            if is_opening and (is_own_code or module.startswith(_RUNNING)):
                self.unmask()
            if is_own_code or module.startswith(_INNOCENT) or module == __name__:
                return
            frame = frame.f_back
        # A thread that the test has started has none of its frames.
        if frame or module == "threading":
            self._stop()

    def unmask(self) -> None:
        """Put the code back in its files, for something that is about to run it from there."""
        if not self._has_one_version:
            self._stop()
        hidden, self._behind_masks = self._behind_masks, {}
        for path, data in hidden.items():
            Path(path).write_bytes(data)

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
        _guards[-1].notice_reading(arguments[0], sys._getframe(1), is_opening=event == "open")
    elif _guards and event in _STARTING:
        words = (" ".join(map(str, a)) if isinstance(a, list | tuple) else a for a in arguments[:2])
        if any(_PYTHON.search(str(command)) for command in words):
            _guards[-1].unmask()
    elif _guards and event == "object.__getattr__" and arguments[1] in _INSIDES:
        _guards[-1].notice_bytecode(arguments[0], sys._getframe(1))
