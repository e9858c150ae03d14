"""Notices saves. It needs no file events, which WSL and network shares do not send.

It lists the answer's folders, and opens the files only when a size or a time has changed: on
Windows, a file that is open cannot be replaced, which is how many editors save.
"""

import contextlib
import math
import os
import sys
import time
from pathlib import Path

from grader.core.lessons.lesson import Lesson
from grader.runner.answer_folder import read_answer

# Some editors remove or empty a file for a moment while they save it.
_SETTLING_SECONDS = 0.25
# A second save can hide behind the first where times are rounded: on FAT, to two seconds.
_ROUNDING_SECONDS = 2.1
# Network shares cache what a listing says, so where it is harmless the files are read anyway.
_REREAD_SECONDS = math.inf if sys.platform == "win32" else 0.25


class Watcher:
    def __init__(self, lesson: Lesson, folder: Path) -> None:
        self._lesson = lesson
        self._folder = folder
        self._seen = self._read()
        self._listing: object = None
        self._read_again_at = 0.0
        self._incomplete_since: float | None = None

    def has_changed(self) -> bool:
        """Whether there has been a save since this last said so."""
        if not self._may_have_changed():
            return False
        files = self._read()
        if files == self._seen:
            self._incomplete_since = None
            return False
        if any(data and not files.get(name) for name, data in self._seen.items()):
            self._incomplete_since = self._incomplete_since or time.monotonic()
            if time.monotonic() - self._incomplete_since < _SETTLING_SECONDS:
                self._read_again_at = self._incomplete_since + _SETTLING_SECONDS
                return False
        self._seen, self._incomplete_since = files, None
        return True

    def _may_have_changed(self) -> bool:
        listing, now = self._list(), time.monotonic()
        if listing != self._listing:
            self._listing = listing
            self._read_again_at = now + min(_ROUNDING_SECONDS, _REREAD_SECONDS)
            return True
        if now >= self._read_again_at:
            self._read_again_at = now + _REREAD_SECONDS
            return True
        return False

    def _list(self) -> object:
        found = {}
        for folder in {"", *(os.path.dirname(n) for n in (*self._lesson.starter, *self._seen))}:
            with contextlib.suppress(OSError), os.scandir(self._folder / folder) as entries:
                for entry in entries:
                    # A link may lead nowhere, as an editor's lock does.
                    with contextlib.suppress(OSError):
                        status = entry.stat()
                        found[entry.path] = status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return found

    def _read(self) -> dict[str, bytes]:
        try:
            return read_answer(self._lesson, self._folder)[0]
        except OSError:
            return {}
