"""Commands for instructors with a class to grade."""

from pathlib import Path

import click

from grader.cli.conventions import (
    Command,
    jobs_option,
    json_option,
    lesson_argument,
    print_json,
    warn,
)
from grader.core.language import tr


@click.command(cls=Command, help=tr("Grade submissions: files, or folders of files or subfolders."))
@lesson_argument(required=True)
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@jobs_option
@json_option
def grade(name: str, paths: tuple[Path, ...], jobs: int | None, as_json: bool) -> None:
    from grader.classroom.marking import mark_all
    from grader.classroom.submissions import find_submissions, left_out
    from grader.cli.progress_bar import with_progress_bar
    from grader.cli.style import Style
    from grader.cli.views import marks
    from grader.learning.game import Game

    lesson = Game().lesson(name)
    submissions = find_submissions(lesson, paths)
    for path in left_out(lesson, paths):
        warn(tr("{path} was not graded: only .py files and subfolders are.", path=path))
    results = with_progress_bar(
        mark_all(lesson, submissions, jobs), len(submissions), tr("Grading")
    )
    if as_json:
        print_json({"results": [mark.to_json() for mark in results]})
    else:
        style = Style()
        style.print(marks.table(style, results))
