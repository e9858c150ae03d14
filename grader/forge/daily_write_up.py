"""Writes a daily bug up as a case."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from grader.core.errors import BugkataError
from grader.core.files import Files
from grader.core.game import daily
from grader.core.text.language import tr
from grader.forge.daily_bugs import DailyBug, code_base
from grader.forge.reports.complaints import complaints
from grader.forge.write_up import annotated_starter, debrief, lesson_files, settings_text
from grader.runner.runner import Runner


class DailyReport(NamedTuple):
    markdown: str
    hint: str
    """On how to reproduce the bug."""


def daily_files(bug: DailyBug, day: date, runner: Runner) -> Files:
    title = tr("The case of {date}", date=day.isoformat())
    lesson = replace(code_base(bug.base), title=title, xp=daily.XP, pattern=bug.pattern)
    starter, text = written_up(bug, lesson.solution, report_on(bug, runner))
    return lesson_files(settings_text(lesson), text, starter, lesson)


def report_on(bug: DailyBug, runner: Runner) -> DailyReport:
    lesson = code_base(bug.base)
    buggy = bug.planted_in(lesson.solution).in_solution(lesson.solution)
    for complaint in complaints(lesson, buggy, [bug.test], runner):
        return DailyReport(f"**{complaint.title}**\n\n{complaint.markdown}", complaint.hint)
    raise _does_not_show()


def written_up(bug: DailyBug, code: Files, report: DailyReport) -> tuple[Files, str]:
    """`code` with the bug and its hints in it, and the case's prose."""
    planted = bug.planted_in(code)
    starter = annotated_starter(code, [planted], daily.HINT_COSTS, [report.hint])
    if not starter:
        raise _does_not_show()
    opening = tr(
        "This code worked yesterday. Overnight one bug slipped in, and a user has written in. "
        "`README.md` says what the code promises; its tests are not included."
    )
    return starter, "\n\n".join([opening, report.markdown, debrief(code, [planted])]) + "\n"


def _does_not_show() -> BugkataError:
    return BugkataError(tr("Today's bug does not show on this Python. Try: bugkata drill"))
