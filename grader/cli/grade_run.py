"""Runs `grade` from start to finish."""

import contextlib
import json
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import click

from grader.classroom.about import about
from grader.classroom.assignment_grader import AssignmentGrader
from grader.classroom.final_marks import FinalMarks
from grader.classroom.gradebook import Gradebook
from grader.classroom.handins import Intake
from grader.classroom.insights import Insights
from grader.classroom.lesson_shares import as_one_lesson
from grader.classroom.results import ResultsFolder, check_results_folder, overrides_file
from grader.cli.conventions import warn
from grader.cli.progress_bar import with_progress_bar
from grader.cli.style import Style
from grader.cli.views import marks
from grader.core.checks.report import Json
from grader.core.lessons.assignment import Assignment, as_assignment
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.terms import ASSIGNMENT
from grader.core.text.language import tr


def grade_class(
    lesson: Lesson | Assignment,
    paths: Sequence[Path],
    out: Path | None,
    gradebook: Gradebook | None,
    confined: bool,
    jobs: int | None,
    as_json: bool,
    overrides: Path | None = None,
) -> None:
    assignment = as_assignment(lesson)
    style, aside = Style(), Style(sys.stderr)
    if out:
        check_results_folder(out, gradebook.path if gradebook else None)
        if (out / "results.json").exists() and not overrides_file(out, assignment).exists():
            warn(tr("{path} holds earlier results, which these replace.", path=out))
    overrides = _overrides_to_use(assignment, out, overrides)
    _warn_of_unused_terms(assignment)
    with contextlib.ExitStack() as stack:
        intake = Intake(as_one_lesson(assignment), stack, gradebook.ids if gradebook else (), out)
        handins = intake.collect(paths)
        warn(*intake.warnings)
        final = FinalMarks(assignment, handins, gradebook, overrides)
        private = [*paths, *filter(None, [out, overrides, gradebook.path if gradebook else None])]
        grader = AssignmentGrader(assignment, private, confined)
        aside.print(marks.confinement(aside, grader.protections))
        versions = {id: each.version for id, each in grader.by_lesson.items()}
        folder = out and ResultsFolder(out, assignment, " ".join(versions.values()), stack)
        insights, table = Insights(), marks.Table(style, handins)
        # Held back on disk: it is printed whole or not at all, and may be large.
        printed = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
        journals = folder.journals(versions) if folder else None
        results = grader.mark_all(handins, jobs, journals, with_progress_bar)
        stack.callback(results.close)
        try:
            for index, (result, handin) in enumerate(zip(results, handins, strict=True)):
                students = final.settle(result)
                insights.add(result)
                if folder:
                    folder.add(result, None if students is None else handin, students or ())
                if as_json:
                    printed.write(("," if index else "") + json.dumps(result))
                else:
                    printed.write(table.row(result) + "\n")
        except KeyboardInterrupt:
            warn(tr("Stopped. The same command goes on from here.") if out else tr("Stopped."))
            raise click.exceptions.Exit(130) from None
        final.finish()
        loose_ends, left_out = final.loose_ends(), intake.passed_over()
        notes = [*final.about_times(), *grader.warnings]
        if folder:
            folder.add_overrides(final.personal)
            folder.finish(insights, gradebook, grader.protections, left_out, loose_ends, notes)
        rest = {"about": about(assignment), "confinement": grader.protections, "left_out": left_out}
        _print(printed, rest if as_json else None)
    closing, to_return = aside if as_json else style, folder.to_return if folder else {}
    closing.print(
        marks.summary(
            closing, insights, gradebook, out, grader.reused, loose_ends, notes, to_return
        )
    )


def _overrides_to_use(assignment: Assignment, out: Path | None, named: Path | None) -> Path | None:
    usual = overrides_file(out, assignment) if out else None
    used = named or (usual if usual and usual.exists() else None)
    for other in sorted(out.glob("overrides*")) if out else ():
        has_rows = other.is_file() and len(other.read_bytes().strip().splitlines()) > 1
        if has_rows and not (used and other.samefile(used)):
            warn(tr("{path} is not used. To use it, name it with --overrides.", path=other))
    return used


def _warn_of_unused_terms(assignment: Assignment) -> None:
    track = assignment.path.parent
    if not assignment.is_track and (track / ASSIGNMENT).exists():
        message = tr(
            "This lesson is graded alone, without the weights and deadline of its track. For "
            "those, grade {path}",
            path=track,
        )
        warn(message)


def _print(printed: IO[str], rest_of_json: Json | None) -> None:
    printed.seek(0)
    if rest_of_json:
        sys.stdout.write('{"format": 1, "results": [')
    shutil.copyfileobj(printed, sys.stdout)
    if rest_of_json:
        sys.stdout.write(f"], {json.dumps(rest_of_json).removeprefix('{')}\n")
