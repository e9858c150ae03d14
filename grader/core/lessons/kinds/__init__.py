"""The kinds of lesson, one module each."""

from grader.core.checks.suite import Suite
from grader.core.lessons.kind import Kind
from grader.core.lessons.kinds.case import Case
from grader.core.lessons.kinds.chapter import Chapter
from grader.core.lessons.kinds.exercise import Exercise
from grader.core.lessons.lesson import Lesson

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Exercise(), Case(), Chapter())}


def kind_of(lesson: Lesson) -> Kind:
    return KINDS[lesson.kind]


def suite_of(lesson: Lesson, hidden: bool = False) -> Suite:
    return kind_of(lesson).suite(lesson, hidden)
