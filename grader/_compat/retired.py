"""Released functions and members that nothing in bugkata needs any more."""

from pathlib import Path

from grader.core.checks.submission import size_limit
from grader.core.files import read_at_most
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson


def read_bounded(path: Path, original_size: int) -> bytes:
    return read_at_most(path, size_limit(original_size))


def _is_chapter(lesson: Lesson) -> bool:
    return lesson.kind == "chapter"


is_chapter = property(_is_chapter)
suite_of_lesson = staticmethod(suite_of)
