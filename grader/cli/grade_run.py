"""Runs `grade` from start to finish."""

import contextlib
import json
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from grader.classroom.class_grader import ClassGrader
from grader.classroom.gradebook import Gradebook
from grader.classroom.handins import Intake
from grader.classroom.insights import Insights
from grader.classroom.results import ResultsFolder, check_results_folder
from grader.cli.conventions import warn
from grader.cli.progress_bar import with_progress_bar
from grader.cli.style import Style
from grader.cli.views import marks
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr


def grade_class(
    lesson: Lesson,
    paths: Sequence[Path],
    out: Path | None,
    gradebook: Gradebook | None,
    confined: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    style, aside = Style(), Style(sys.stderr)
    if out:
        check_results_folder(out, gradebook.path if gradebook else None)
    with contextlib.ExitStack() as stack:
        intake = Intake(lesson, stack, gradebook.ids if gradebook else (), out)
        handins = intake.collect(paths)
        warn(*intake.warnings)
        private = [*paths, *([out] if out else []), *([gradebook.path] if gradebook else [])]
        class_grader = ClassGrader(lesson, private, confined)
        aside.print(marks.confinement(aside, class_grader.protections))
        folder = out and ResultsFolder(out, lesson, class_grader.version, stack)
        insights, table = Insights(), marks.Table(style, handins)
        # Held back on disk: it is printed whole or not at all, and may be large.
        printed = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
        results = class_grader.mark_all(handins, jobs, folder.journal if folder else None)
        stack.callback(results.close)
        try:
            for index, result in enumerate(with_progress_bar(results, len(handins), tr("Grading"))):
                if gradebook:
                    gradebook.enter(result)
                insights.add(result)
                if folder:
                    folder.add(result)
                if as_json:
                    printed.write(("," if index else "") + json.dumps(result))
                else:
                    printed.write(table.row(result) + "\n")
        except KeyboardInterrupt:
            warn(tr("Stopped. The same command goes on from here.") if out else tr("Stopped."))
            raise click.exceptions.Exit(130) from None
        if folder:
            folder.finish(insights, gradebook, class_grader.protections, intake.passed_over())
        printed.seek(0)
        if as_json:
            sys.stdout.write('{"format": 1, "results": [')
        shutil.copyfileobj(printed, sys.stdout)
        if as_json:
            rest = {"confinement": class_grader.protections, "left_out": intake.passed_over()}
            sys.stdout.write(f"], {json.dumps(rest).removeprefix('{')}\n")
    closing = aside if as_json else style
    closing.print(marks.summary(closing, insights, gradebook, out, class_grader.reused))
