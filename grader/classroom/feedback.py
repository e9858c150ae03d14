"""What a student may be told of their result: of hidden and withheld checks, only their number."""

from dataclasses import dataclass, field

from grader.classroom.class_grader import Result
from grader.core.checks.own_tests import MY_TESTS
from grader.core.checks.report import Json
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import HIDDEN, Lesson
from grader.core.text.language import later, tr


@dataclass(frozen=True)
class Feedback:
    error: Json | None
    checks: list[Json]
    about_hidden: str
    bugs: list[tuple[int, bool, str]]
    """Number, whether it is fixed, and its title once it is."""
    reproduced: dict[int, bool] = field(default_factory=dict)
    """Empty where the lesson does not ask for that."""
    about_tests: list[str] = field(default_factory=list)


def feedback_on(lesson: Lesson, result: Result) -> Feedback:
    error = result["error"]
    if error and (error["check_file"] or "").startswith(HIDDEN):
        message = tr("Your code failed while the hidden checks were loading it.")
        error = {"kind": "Hidden", "message": message, "file": error["file"], "line": error["line"]}
    asks_for_tests = kind_of(lesson).allows("reproduce")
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
        {bug["number"]: bug["reproduced"] for bug in result["bugs"] if asks_for_tests},
        _about_tests(result) if asks_for_tests and result["graded"] else [],
    )


def _about_tests(result: Result) -> list[str]:
    if not result["tests"]:
        return [tr("No test of yours was found. They belong in {folder}", folder=MY_TESTS)]
    return [
        tr("{test} does not count: {reason}.", test=test["name"], reason=test["reason"])
        for test in result["tests"]
        if test["reason"]
    ]
