"""The files of a lesson that may be given to students."""

from pathlib import Path

from grader.core.lessons.code_base import content_of, standalone_files
from grader.core.lessons.lesson import EQUIVALENTS, HIDDEN, Lesson


def shareable_files(lesson: Lesson, with_solution: bool = True) -> dict[str, bytes]:
    private = (f"checks/{HIDDEN}", EQUIVALENTS, *(() if with_solution else ["solution/"]))
    secrets = [(lesson.path / name).resolve() for name in private]
    return {
        name: content_of(source)
        for name, source in standalone_files(lesson.path).items()
        # By where a link leads as well as by name, and in any case of the letters.
        if not name.casefold().startswith(private)
        and not (isinstance(source, Path) and any(map(source.resolve().is_relative_to, secrets)))
    }
