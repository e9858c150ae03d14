"""An exercise: a starter with bugs in it, a solution, and checks that tell them apart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.core.bugs.annotations import read_annotations
from grader.core.checks import sealed, verdict
from grader.core.checks.docstring_examples import doctest_files
from grader.core.checks.report import CheckResult, Report, Run
from grader.core.checks.verdict import AnswerKey
from grader.core.errors import LessonError, Problem
from grader.core.files import Files
from grader.core.lessons.code_base import read_part
from grader.core.lessons.form import form_problems
from grader.core.lessons.kind import Action, Kind
from grader.core.lessons.lesson import PACKED_KEY, Lesson
from grader.core.lessons.packed import with_packed_key
from grader.core.lessons.reference import solution_problems
from grader.core.text.language import plural, tr


class Exercise(Kind):
    name = "exercise"
    actions: tuple[Action, ...] = ("edit", "check", "solution", "drill", "locate")
    proofs = ("structure", "links", "leaks", "examples", "fairness")
    commands = ("start", "check")
    page = "kinds/exercise.html"

    def read(self, lesson: Lesson, problems: list[Problem]) -> Lesson:
        path = lesson.path
        annotated = read_part(lesson, "starter")
        annotations = read_annotations(annotated, path / "starter")
        lesson = replace(
            lesson,
            annotated=annotated,
            starter=annotations.stripped,
            bugs=annotations.bugs,
            solution=read_annotations(read_part(lesson, "solution"), path / "solution").stripped,
            checks=read_part(lesson, "checks"),
            # A browser has no git.
            browser=lesson.browser and not lesson.history,
        )
        if lesson.doctest:
            examples = doctest_files(lesson.solution, lesson.import_path)
            lesson = replace(lesson, checks={**lesson.checks, **examples})
        problems += annotations.problems
        if not any(name.endswith(".py") for name in annotated):
            remedy = tr('Put the buggy file here, or set kind = "chapter" in lesson.toml.')
            problems.append(Problem(tr("There is no Python file here."), remedy, path / "starter"))
        elif not lesson.solution and (path / PACKED_KEY).is_file():
            lesson = with_packed_key(lesson, self.allows("reproduce"), problems)
        else:
            problems += _unmatched(annotated, lesson.solution, path / "solution")
            problems += _unmatched(lesson.solution, annotated, path / "starter")
        problems += form_problems(lesson)
        return lesson

    def answer_key(self, lesson: Lesson, run: Callable[[Files], Run]) -> AnswerKey:
        reference = run(lesson.solution)
        if problems := solution_problems(lesson, reference):
            raise LessonError(problems)
        alone = {bug.number: run(lesson.versions[bug.number]) for bug in lesson.bugs}
        return AnswerKey.from_runs(reference, alone)

    def judge(self, lesson_id: str, key: AnswerKey, run: Run) -> Report:
        report = verdict.judge(lesson_id, key, run)
        sealed.seal(report)
        if any(check.sealed for check in report.failures):
            witnesses = sealed.witnesses_in(report, key.witnesses)
            sealed.expose(report, witnesses, _covered_up(report, witnesses))
            sealed.expose_any(report)
        return report

    def refusal(self, action: Action, lesson_id: str) -> str:
        return tr("{id} is an exercise: fix its bugs, then run: bugkata check {id}", id=lesson_id)

    def size(self, bugs: int) -> str:
        return plural(bugs, "{n} bug", "{n} bugs")

    def instructions(self, lesson: Lesson) -> str:
        if lesson.is_checked_by_dialogue:
            return tr(
                "Fix {files}. Try it with `bugkata run`. Run `bugkata` here to have each save "
                "checked, or `bugkata check` for one verdict.",
                files=lesson.where_to_edit,
            )
        if lesson.is_project:
            return tr(
                "Find the bug in {files}, and fix it. Run `bugkata` here to have each save "
                "checked, or `bugkata check` for one verdict. The tests here are a copy for you to "
                "read and to run with `pytest`; the verdict always comes from the lesson's own.",
                files=lesson.where_to_edit,
            )
        return tr(
            "Fix {files}. Run `bugkata` here to have each save checked, or `bugkata check` for one "
            "verdict. `checks/` is a copy for you to read and to run with `pytest`; the verdict "
            "always comes from the lesson's own checks.",
            files=lesson.where_to_edit,
        )


def _covered_up(report: Report, witnesses: Mapping[int, Sequence[CheckResult]]) -> list[int]:
    """The bugs of which the visible checks show no sign."""
    failing = [check for check in report.shown_failures if not check.hidden]
    visible = {
        bug: [check for check in checks if not (check.sealed or check.hidden)]
        for bug, checks in witnesses.items()
    }
    return [
        bug
        for bug, checks in visible.items()
        if not failing or (checks and all(check.ok for check in checks))
    ]


def _unmatched(these: Mapping[str, bytes], those: Files, folder: Path) -> list[Problem]:
    remedy = tr("starter/ and solution/ must hold the same file names.")
    cause = tr("This file is missing.")
    return [Problem(cause, remedy, folder / name) for name in these if name not in those]
