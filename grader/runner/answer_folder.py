"""Reads a learner's answer from its folder."""

import contextlib
import os
from pathlib import Path

from grader.core.checks.report import Failure
from grader.core.checks.submission import size_limit
from grader.core.files import is_litter, read_at_most
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr


def read_answer(lesson: Lesson, folder: Path) -> tuple[dict[str, bytes], list[str]]:
    """The lesson's files as they are in `folder`, and the names of whatever else is there."""
    files = {}
    for name, original in lesson.starter.items():
        if (folder / name).is_file():
            with contextlib.suppress(FileNotFoundError):
                files[name] = read_at_most(folder / name, size_limit(len(original)))
    if len(files) == len(lesson.starter) or not folder.is_dir():
        return files, []
    return files, sorted(n for n in os.listdir(folder) if n not in files and not is_litter(n))


def unreadable_file(error: OSError) -> Failure:
    name = os.path.basename(error.filename or "")
    message = tr("{file} cannot be read: {reason}.", file=name, reason=error.strerror)
    return Failure("UnreadableFile", message, name, None, tr("Check its permissions."))
