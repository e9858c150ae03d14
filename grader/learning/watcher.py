"""Notices saves by reading the files again.

That needs no file events, which WSL and network shares do not send, and no modification times,
which they round. A save by rename is just new content under the same name.
"""

import time
from pathlib import Path

from grader.core.lessons.lesson import Lesson
from grader.runner.answer_folder import read_answer

# Some editors remove or empty a file for a moment while they save it.
_SETTLING_SECONDS = 0.25


class Watcher:
    def __init__(self, lesson: Lesson, folder: Path) -> None:
        self._lesson = lesson
        self._folder = folder
        self._seen = self._read()
        self._incomplete_since: float | None = None

    def has_changed(self) -> bool:
        """Whether there has been a save since this last said so."""
        files = self._read()
        if files == self._seen:
            self._incomplete_since = None
            return False
        if any(data and not files.get(name) for name, data in self._seen.items()):
            self._incomplete_since = self._incomplete_since or time.monotonic()
            if time.monotonic() - self._incomplete_since < _SETTLING_SECONDS:
                return False
        self._seen, self._incomplete_since = files, None
        return True

    def _read(self) -> dict[str, bytes]:
        try:
            return read_answer(self._lesson, self._folder)[0]
        except OSError:
            return {}
