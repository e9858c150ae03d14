"""The one thing that a student should do next about a lesson."""

import shlex

from grader.classroom.class_grader import Result
from grader.classroom.wording import place_of
from grader.core.checks.forbidden_names import FORBID_CHECK
from grader.core.checks.own_tests import MY_TESTS
from grader.core.checks.report import Json
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr


def next_step(lesson: Lesson, result: Result, error: Json | None, shown: list[Json]) -> str:
    """`error` and `shown`, the checks, are only what the student may hear of."""
    id = shlex.quote(lesson.id)
    if result.get("missing"):
        return tr("Begin it with: bugkata start {id}", id=id)
    if not result["graded"]:
        return ""
    if result["status"] == "passed":
        return tr("Nothing is left to fix here. For what to do next, run: bugkata status")
    if error:
        return tr(
            "Make the code load: mend the error at {place}, then run: bugkata check {id}",
            place=place_of(error) or ", ".join(result["files"]),
            id=id,
        )
    if kind_of(lesson).allows("reproduce"):
        for bug in (each for each in result["bugs"] if not each["reproduced"]):
            return tr(
                "Write a test in {folder} that asserts what the report expected, so that bug {n} "
                "fails it. Then run: bugkata check {id}",
                folder=MY_TESTS,
                n=bug["number"],
                id=id,
            )
    failing = [check for check in shown if check["detail"]]
    for check in (each for each in failing if each["id"] == FORBID_CHECK):
        return tr("Do without what is forbidden. {why}", why=check["message"])
    still_open = [bug for bug in result["bugs"] if not bug["fixed"]]
    for bug in still_open:
        for check in (each for each in failing if each["id"] in bug.get("failing", ())):
            return tr(
                "Begin with bug {n}. To see where a value first goes wrong, run: {command}",
                n=bug["number"],
                command=_trace(id, check),
            )
    if failing:
        return tr(
            "Find out which of your changes makes {check} fail. To follow it, run: {command}",
            check=failing[0]["name"],
            command=_trace(id, failing[0]),
        )
    return tr(
        "The checks that you can see all pass, but other inputs go wrong. Reread what the code "
        "promises, and try unusual inputs with: bugkata run {id}",
        id=id,
    )


def _trace(id: str, check: Json) -> str:
    # A case's name may hold any text of the answer's, which no shell should be given.
    return f"bugkata trace {id} --check {shlex.quote(check['name'].partition('[')[0])}"
