"""What running each daily bug shows, kept beside the calendar.

A site holds the whole year's cases, and its build would take minutes to run them all.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from grader.core.bugs.annotations import read_annotations
from grader.core.checks.verdict import AnswerKey, passed_of
from grader.core.files import fingerprint
from grader.core.game import daily
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.prose import Prose
from grader.core.text.language import current_language, speaking
from grader.forge.daily_bugs import DailyBug, code_base
from grader.forge.daily_write_up import DailyReport, report_on, written_up
from grader.runner.runner import Runner

RECORDS = "daily-records.jsonl"
_LANGUAGES = ("en", "fr")


@dataclass(frozen=True)
class DailyRecord:
    bug: str
    """The `name_of` its bug."""
    witnesses: list[str]
    reports: dict[str, list[str]]
    """The fields of its `DailyReport`, by language."""


def name_of(bug: DailyBug) -> str:
    return fingerprint(json.dumps(vars(bug)))[:12]


def read_records(course: Path) -> dict[str, DailyRecord]:
    """By the `name_of` their bugs. A course other than the built-in one has none."""
    path = course / RECORDS
    lines = path.read_bytes().splitlines() if path.is_file() else []
    return {each.bug: each for each in (DailyRecord(**json.loads(line)) for line in lines)}


def record_of(bug: DailyBug, required: list[str], runner: Runner) -> DailyRecord:
    """`required` are the checks that its code base passes. This switches the process's language."""
    lesson = code_base(bug.base)
    run = runner.run(suite_of(lesson), bug.planted_in(lesson.solution).in_solution(lesson.solution))
    passed, reports = passed_of(required, run), {}
    for language in _LANGUAGES:
        with speaking(language):
            reports[language] = list(report_on(bug, runner))
    return DailyRecord(name_of(bug), [check for check in required if check not in passed], reports)


def recorded_case(bug: DailyBug, record: DailyRecord, base: Lesson) -> Lesson:
    """The case, with only the file that holds its bug. Its key has only the witnesses."""
    report = record.reports.get(current_language().partition("-")[0], record.reports["en"])
    code = {bug.file: base.solution[bug.file]}
    annotated, text = written_up(bug, code, DailyReport(*report))
    annotations = read_annotations(annotated, Path())
    return replace(
        base,
        xp=daily.XP,
        pattern=bug.pattern,
        prose=Prose(text),
        bugs=annotations.bugs,
        starter=annotations.stripped,
        annotated=annotated,
        solution=code,
        packed_key=AnswerKey([], [], {1: record.witnesses}, []),
    )
