"""A case: a bug report and the code, but no failing test. The learner writes that."""

from collections.abc import Callable
from dataclasses import replace

from grader.core.checks import sealed, verdict
from grader.core.checks.own_tests import FIRST_TEST, MY_TESTS
from grader.core.checks.report import Report, Run
from grader.core.checks.verdict import AnswerKey
from grader.core.errors import Problem
from grader.core.files import Files
from grader.core.lessons.kind import Action
from grader.core.lessons.kinds.exercise import Exercise
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import plural, tr

_ALL_CHECKS = ""


class Case(Exercise):
    name = "case"
    actions = ("edit", "check", "solution", "locate", "reproduce")
    hint_roles = ("reproduce", "locate")

    def read(self, lesson: Lesson, problems: list[Problem]) -> Lesson:
        lesson = replace(lesson, sealed_prefix=_sealed_prefix(lesson.shows_tests))
        lesson = super().read(lesson, problems)
        for name in lesson.starter:
            if name.casefold().startswith(MY_TESTS):
                cause = tr("bugkata uses this name in the learner's folder.")
                problems.append(Problem(cause, tr("Rename it."), lesson.path / "starter" / name))
        return lesson

    def answer_key(self, lesson: Lesson, run: Callable[[Files], Run]) -> AnswerKey:
        return replace(super().answer_key(lesson, run), shows_tests=lesson.shows_tests)

    def judge(self, lesson_id: str, key: AnswerKey, run: Run) -> Report:
        """The verdict on the code alone, which `add_reproductions` completes."""
        report = verdict.judge(lesson_id, key, run)
        sealed.seal(report, _sealed_prefix(key.shows_tests))
        return report

    def refusal(self, action: Action, lesson_id: str) -> str:
        return tr(
            "{id} is a case: reproduce and fix its bugs, then run: bugkata check {id}", id=lesson_id
        )

    def size(self, bugs: int) -> str:
        return plural(bugs, "case, {n} bug", "case, {n} bugs")

    def instructions(self, lesson: Lesson) -> str:
        return tr(
            "First make each bug happen, with a test in `{test}`. Then fix {files}. Run `bugkata` "
            "here to have each save checked, or `bugkata check` for one verdict.",
            test=FIRST_TEST,
            files=lesson.where_to_edit,
        )


def _sealed_prefix(shows_tests: bool) -> str:
    return sealed.SEALED if shows_tests else _ALL_CHECKS
