"""Puts a lesson that bugkata has made through `verify`, setting aside tests that prove unsteady."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.verification import Findings, verify
from grader.core.errors import Problem
from grader.core.files import Files, write_files
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reader import read_lesson
from grader.forge.projects.survey import set_aside, whole_tests
from grader.runner.runner import Runner

_MOST_ROUNDS = 4


@dataclass(frozen=True)
class Proof:
    files: Files
    problems: list[Problem]
    unsteady: set[str]
    """The tests that were set aside on the way."""


def prove(lesson: Lesson, files_of: Callable[[Lesson], Files], runner: Runner) -> Proof:
    """`files_of` writes the lesson up, with whatever tests are left and the time that they need."""
    unsteady: set[str] = set()
    for _ in range(_MOST_ROUNDS):
        files = files_of(lesson)
        with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch:
            write_files(Path(scratch, "made"), files)
            found = verify(Findings(*read_lesson(Path(scratch, "made"))), runner)
        if found.is_short_of_time:
            lesson = replace(lesson, timeout=2 * lesson.timeout)
            continue
        if not found.unsteady:
            break
        unsteady |= whole_tests(found.unsteady)
        run = runner.run(suite_of(lesson), lesson.solution)
        lesson = set_aside(lesson, run, whole_tests(found.unsteady))[0]
    return Proof(files, found.problems, unsteady)
