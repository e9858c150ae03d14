"""What is wrong with a lesson whose own solution does not pass its checks."""

from grader.core.checks.report import Failure, Run
from grader.core.errors import Problem
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr


def solution_problems(lesson: Lesson, reference: Run) -> list[Problem]:
    remedy = tr("The lesson's author must mend the solution or the checks.")

    def problem(cause: str, failure: Failure | None, check: str = "") -> Problem:
        cause = f"{cause} {failure.message if failure else ''}".strip().rstrip(".") + "."
        if failure and failure.file:
            return Problem(cause, remedy, lesson.path / "solution" / failure.file, failure.line)
        file = (failure and failure.check_file) or check.partition("::")[0]
        line = failure.check_file_line if failure else None
        return Problem(cause, remedy, lesson.path / "checks" / file, line)

    if reference.error:
        return [problem(tr("The solution or its checks do not load:"), reference.error)]
    if all(check.status == "skipped" for check in reference.checks):
        remedy = tr("Add a function whose name starts with test_, and that is not skipped.")
        return [problem(tr("There are no checks."), None)]
    return [
        problem(tr("The solution fails {check}:", check=check.id), check.failure, check.id)
        for check in reference.checks
        if not check.ok
    ]
