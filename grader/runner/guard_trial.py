"""Finds out whether a lesson's checks mean the same with the guards as without them."""

from typing import NamedTuple

from grader.core.checks.report import FindingKind, Report
from grader.core.checks.suite import Suite
from grader.core.lessons.lesson import HIDDEN
from grader.runner.guarded_suite import guarded
from grader.runner.lesson_grader import Grader, outline

UNGUARDED = "unguarded"
"""A file in an edition with no solution, which says that the solution failed this trial."""


class Guards(NamedTuple):
    suite: Suite
    usual_findings: set[FindingKind]
    """What they notice even of the lesson's own code, which is no evidence."""


def guards_for(plain: Grader) -> Guards | None:
    """None if they change what the checks make of the lesson's own code."""
    lesson = plain.lesson
    if not lesson.solution and (lesson.path / UNGUARDED).exists():
        return None
    grader = plain.using(plain.runner)
    grader.suite = guarded(plain.suite)
    has_hidden = any(name.startswith(HIDDEN) for name in plain.suite.checks)
    before = plain.check(lesson.starter) if has_hidden or not lesson.solution else None
    report = grader.check(lesson.solution or lesson.starter)
    usual: set[FindingKind] = {finding.kind for finding in report.findings}
    if "needed" in usual:
        return None
    if lesson.solution:
        if report.error or report.failures:
            return None
        # A check that finds its file empty may have nothing left to fail on.
        if before and _hidden_passes(grader.check(lesson.starter)) > _hidden_passes(before):
            return None
    elif before and outline(report) != outline(before):
        return None
    if report.error:
        # No check ran, so the lesson's own settings may be what leaves the control out.
        usual.add("control-missing")
    return Guards(grader.suite, usual | {"needed"})


def _hidden_passes(report: Report) -> int:
    return sum(check.hidden and check.ok for check in report.checks)
