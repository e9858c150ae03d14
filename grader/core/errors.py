"""Faults in what a user gave us, as opposed to failures of a learner's code."""

import errno
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from grader.core.text.language import tr


class BugkataError(Exception):
    """Bad usage or input. The message names the cause and the remedy."""

    exit_code = 2

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it as it is: subclasses take other arguments than their message."""
        return _rebuilt, (type(self), self.args), vars(self)


def _rebuilt(kind: type[BugkataError], arguments: tuple[object, ...]) -> BugkataError:
    return kind.__new__(kind, *arguments)


@dataclass(frozen=True)
class Problem:
    """Something wrong at one place in a lesson or a course."""

    cause: str
    remedy: str
    file: Path
    line: int | None = None
    severity: Literal["error", "warning"] = "error"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else str(self.file)

    @property
    def message(self) -> str:
        return f"{self.cause} {self.remedy}"

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class LessonError(BugkataError):
    """A lesson or a course that cannot be used until its author mends it."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def unreadable(error: OSError, path: Path) -> Problem:
    return Problem(
        tr("This cannot be read: {reason}.", reason=error.strerror or error),
        tr("Check that it exists and that you may read it."),
        Path(error.filename or path),
    )


def unreadable_zip(error: Exception, path: Path) -> BugkataError:
    return BugkataError(
        tr("{path} is not a readable zip ({reason}). Download it again.", path=path, reason=error)
    )


def system_error_message(error: OSError) -> str:
    remedies = {
        errno.ENOENT: tr("Check the path."),
        errno.ENOSPC: tr("Free some space, then try again."),
        errno.EISDIR: tr("Name a file, not a folder."),
    }
    remedy = remedies.get(error.errno or 0, tr("Check the path and its permissions."))
    path = error.filename2 or error.filename
    place = f"{os.fsdecode(path)}: " if isinstance(path, str | bytes | os.PathLike) else ""
    return f"{place}{error.strerror or error}. {remedy}"


def require_no_error(problems: list[Problem]) -> None:
    """Warnings pass."""
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise LessonError(errors)
