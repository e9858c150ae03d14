"""Commands for instructors with a class to grade."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.conventions import (
    Command,
    install_option,
    jobs_option,
    json_option,
    lesson_argument,
    say,
)
from grader.core.text.language import tr

if TYPE_CHECKING:
    from grader.core.lessons.assignment import Assignment

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_PATH = click.Path(path_type=Path)
_EXISTING = click.Path(exists=True, path_type=Path)
_POINTS = click.FloatRange(0, 100_000, min_open=True)


@click.command(cls=Command, help=tr("Grade a class: an LMS download, files or folders."))
@lesson_argument(required=True, metavar="LESSON|TRACK")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_EXISTING)
@click.option("--out", type=_PATH, help=tr("The folder for grades, feedback and the report."))
@click.option("--gradebook", type=_FILE, metavar="CSV", help=tr("Your LMS's export, or a roster."))
@click.option("--column", metavar="TITLE", help=tr("The gradebook's column to fill."))
@click.option("--points", type=_POINTS, help=tr("Full marks [default: as in the gradebook]."))
@click.option("--id-column", metavar="TITLE", help=tr("A roster's column of student ids."))
@click.option("--time-column", metavar="TITLE", help=tr("Its column of hand-in times."))
@click.option("--teams", type=_FILE, metavar="CSV", help=tr("Who is in which team."))
@click.option(
    "--overrides",
    type=_FILE,
    metavar="CSV",
    help=tr("Marks that you set [default: the file in the results folder]."),
)
@click.option("--no-confine", is_flag=True, help=tr("Let submissions do all that you can."))
@install_option
@jobs_option
@json_option
def grade(
    name: str,
    paths: tuple[Path, ...],
    out: Path | None,
    gradebook: Path | None,
    column: str | None,
    points: float | None,
    no_confine: bool,
    yes: bool,
    jobs: int | None,
    as_json: bool,
    id_column: str | None = None,
    time_column: str | None = None,
    teams: Path | None = None,
    overrides: Path | None = None,
) -> None:
    from grader.classroom.gradebook import Gradebook
    from grader.cli.grade_run import grade_class

    if not gradebook and (column or points is not None):
        raise click.UsageError(tr("--column and --points need --gradebook."))
    if not gradebook and (id_column or time_column or teams):
        raise click.UsageError(tr("--id-column, --time-column and --teams need --gradebook."))
    assignment = _assignment(name)
    book = (
        Gradebook(gradebook, column, points, id_column, time_column, teams) if gradebook else None
    )
    _install_for(assignment, yes)
    out = out or (Path("results") if book else None)
    grade_class(assignment, paths, out, book, not no_confine, jobs, as_json, overrides)


@click.command(cls=Command, help=tr("Write a lesson's or a track's autograder for Gradescope."))
@lesson_argument(required=True, metavar="LESSON|TRACK")
@click.option("--out", type=_PATH, help=tr("[default: LESSON-autograder.zip, here]"))
@click.option("--points", type=_POINTS, default=100, show_default=True, help=tr("Full marks."))
@install_option
def gradescope(name: str, out: Path | None, points: float, yes: bool) -> None:
    from grader.classroom.gradescope import write_autograder

    assignment = _assignment(name)
    out = out or Path(f"{assignment.id}-autograder.zip")
    _install_for(assignment, yes)
    write_autograder(assignment, out, points)
    say(tr("Upload this file as the autograder: {path}", path=out), "good")


def _assignment(name: str) -> "Assignment":
    from grader.core.lessons.assignment import Assignment
    from grader.learning.game import Game
    from grader.learning.named_track import named_track

    game = Game()
    return named_track(game, name) or Assignment.of_lesson(game.lesson(name))


def _install_for(assignment: "Assignment", yes: bool) -> None:
    from grader.cli.installing import require_requirements

    for requires in dict.fromkeys(lesson.requires for lesson in assignment.lessons):
        require_requirements(requires, yes)
