"""What a student may be told of their result: of hidden and withheld checks, only their number."""

from dataclasses import dataclass

from grader.classroom.class_grader import Result
from grader.core.checks.report import Json
from grader.core.lessons.lesson import HIDDEN, Lesson
from grader.core.text.language import later, tr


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
    sealed = [check for check in result["checks"] if check["sealed"]]
    hidden = [check for check in result["checks"] if check["hidden"]]
    counts = [
        tr(message, n=sum(not check["detail"] for check in checks), total=len(checks))
        for message, checks in (
            (later("Sealed checks: {n} of {total} pass."), sealed),
            (later("Hidden checks passed: {n} of {total}."), hidden),
        )
        if checks
    ]
    return Feedback(
        error,
        [check for check in result["checks"] if not (check["hidden"] or check["withheld"])],
        " ".join(counts),
        [
            (bug["number"], bug["fixed"], lesson.bug(bug["number"]).title if bug["fixed"] else "")
            for bug in result["bugs"]
        ],
    )
