"""Tests that a student wrote for a case, but that could not count where they lie."""

import contextlib

from grader.classroom.class_grader import Result
from grader.classroom.copies import plain
from grader.classroom.flags.flag import flag
from grader.classroom.items import Item, RefusedError, unpacked
from grader.classroom.notebooks import python_in
from grader.core.checks.check_files import TEST_FUNCTION
from grader.core.checks.own_tests import FIRST_TEST, is_blank
from grader.core.checks.report import Json
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode
from grader.core.text.language import tr


def lost_tests(lesson: Lesson, handed_in: list[Item], result: Result) -> list[Json]:
    """A flag, or none."""
    if not (kind_of(lesson).allows("reproduce") and result["graded"]):
        return []
    if any(bug["reproduced"] for bug in result["bugs"]):
        return []
    failures = [test["detail"] for test in result["tests"] if test["detail"]]
    if any(each["kind"] == "ModuleNotFoundError" for each in failures):
        message = tr("Its tests earn nothing, as they import a module by a name that it lacks.")
    elif not result["tests"] and (files := _with_tests(lesson, handed_in)):
        message = tr("No test was run, though these seem to hold some: {files}.", files=files)
    else:
        return []
    return [flag("unplaced-work", message, [])]


def _with_tests(lesson: Lesson, handed_in: list[Item]) -> str:
    given = {*lesson.starter.values(), *lesson.checks.values()}
    found = []
    for item in unpacked(handed_in):
        with contextlib.suppress(RefusedError):
            code = python_in(item) if plain(item.base_name).endswith((".py", ".ipynb")) else b""
            is_own = code not in given and not is_blank(FIRST_TEST, code)
            found += [item.name] * (is_own and bool(TEST_FUNCTION.search(decode(code).text)))
    return ", ".join(found[:6])
