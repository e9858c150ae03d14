"""Where in the author's files a bug, a check or a setting stands."""

import re
from pathlib import Path

from grader.core.lessons.lesson import Lesson
from grader.core.lessons.settings import Settings
from grader.core.text.charsets import decode

FileLine = tuple[Path, int | None]


def place_of_bug(lesson: Lesson, number: int) -> FileLine:
    if markers := lesson.bug(number).markers:
        return lesson.path / "starter" / markers[0].file, markers[0].line
    if lesson.solution and lesson.variants.changes:
        return lesson.path / "starter" / lesson.variants.changes[0].file, lesson.variants.changes[
            0
        ].line
    return lesson.path / "starter" / next(n for n in lesson.starter if n.endswith(".py")), 1


def place_of_check(lesson: Lesson, check_id: str) -> FileLine:
    file, *names = check_id.partition("[")[0].split("::")
    source, position = decode(lesson.checks.get(file, b"")).text, 0
    for name in names:
        if found := re.compile(rf"\b(?:def|class)\s+{re.escape(name)}\b").search(source, position):
            position = found.start()
    return lesson.path / "checks" / file, source.count("\n", 0, position) + 1


def place_of_setting(lesson: Lesson, key: str) -> FileLine:
    path = lesson.path / "lesson.toml"
    return path, Settings(path, []).line_of(key)
