"""What a student may be told of their result: nothing of the hidden checks but their number."""

from dataclasses import dataclass

from grader.classroom.class_grader import Result
from grader.core.checks.report import Json
from grader.core.lessons.lesson import HIDDEN, Lesson
from grader.core.text.language import tr


@dataclass(frozen=True)
class Feedback:
    error: Json | None
    checks: list[Json]
    about_hidden: str
    bugs: list[tuple[int, bool, str]]
    """Number, whether it is fixed, and its title once it is."""


def feedback_on(lesson: Lesson, result: Result) -> Feedback:
    error = result["error"]
    if error and (error["check_file"] or "").startswith(HIDDEN):
        message = tr("Your code failed while the hidden checks were loading it.")
        error = {"kind": "Hidden", "message": message, "file": error["file"], "line": error["line"]}
    hidden = [check for check in result["checks"] if check["hidden"]]
    passed = sum(not check["detail"] for check in hidden)
    return Feedback(
        error,
        [check for check in result["checks"] if not check["hidden"]],
        tr("Hidden checks passed: {n} of {total}.", n=passed, total=len(hidden)) if hidden else "",
        [
            (bug["number"], bug["fixed"], lesson.bug(bug["number"]).title if bug["fixed"] else "")
            for bug in result["bugs"]
        ],
    )
