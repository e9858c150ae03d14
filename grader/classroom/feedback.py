"""What a student may be told of their result: of hidden and withheld checks, only their number."""

from dataclasses import dataclass, field

from grader.classroom.class_grader import Result
from grader.classroom.next_step import next_step
from grader.core.checks.own_tests import MY_TESTS
from grader.core.checks.report import NEARLY, Json
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import HIDDEN, Lesson
from grader.core.text.language import later, tr
from grader.core.text.listing import first_few

_MOST_NAMED = 4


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
    about_bugs: list[tuple[bool, str]] = field(default_factory=list)
    """For each thing that earns marks: whether it is done, and what shows that."""
    about_score: str = ""
    next_step: str = ""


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
    shown = [check for check in result["checks"] if not (check["hidden"] or check["withheld"])]
    has_run = result["graded"] and not result.get("missing")
    return Feedback(
        error,
        shown,
        " ".join(counts),
        [
            (bug["number"], bug["fixed"], lesson.bug(bug["number"]).title if bug["fixed"] else "")
            for bug in result["bugs"]
        ],
        {bug["number"]: bug["reproduced"] for bug in result["bugs"] if asks_for_tests},
        _about_tests(result) if asks_for_tests and has_run else [],
        _about_bugs(lesson, result, shown) if has_run else [],
        _about_score(result) if has_run else "",
        next_step(lesson, result, error, shown),
    )


def _about_bugs(lesson: Lesson, result: Result, shown: list[Json]) -> list[tuple[bool, str]]:
    lines = []
    for bug in result["bugs"]:
        number = bug["number"]
        if kind_of(lesson).allows("reproduce"):
            done = later("Bug {n} is reproduced.")
            undone = later("No test of yours reproduces bug {n}.")
            lines.append((bug["reproduced"], tr(done if bug["reproduced"] else undone, n=number)))
        if bug["fixed"]:
            title = lesson.bug(number).title
            lines.append((True, tr("Bug {n} is fixed.", n=number) + f" ({title})" * bool(title)))
        else:
            still_open = tr("Bug {n} is not shown to be fixed.", n=number)
            lines.append((False, f"{still_open} {_what_fails(bug, shown)}".strip()))
    return lines


def _what_fails(bug: Json, shown: list[Json]) -> str:
    failing = bug.get("failing", [])
    # The cases of one parametrized check are one thing to look at.
    names = list(dict.fromkeys(c["name"].partition("[")[0] for c in shown if c["id"] in failing))
    if names:
        listed = first_few(names, _MOST_NAMED)
        return tr("It shows in: {checks}.", checks=listed)
    return tr("It shows only in checks that you cannot see.") if failing else ""


def _about_score(result: Result) -> str:
    if result["error"]:
        return tr("No check can run on code that does not load, so no fix in it counts.")
    if result["status"] != "passed" and result["score"] == NEARLY:
        return tr(
            "Every bug that counts is fixed, but something else still fails. Full marks need every "
            "check to pass, so the score stops at 99%."
        )
    return ""


def _about_tests(result: Result) -> list[str]:
    if not result["tests"]:
        return [tr("No test of yours was found. They belong in {folder}", folder=MY_TESTS)]
    return [
        tr("{test} does not count: {reason}.", test=test["name"], reason=test["reason"])
        for test in result["tests"]
        if test["reason"]
    ]
