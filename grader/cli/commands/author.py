"""Commands for writing lessons."""

from datetime import UTC, datetime
from pathlib import Path

import click

from grader.cli.as_of import as_of_option
from grader.cli.conventions import (
    Command,
    F,
    Group,
    install_option,
    jobs_option,
    json_option,
    kind_option,
    say,
    warn,
)
from grader.core.text.language import plural, tr

_folder_argument = click.argument("path", type=click.Path(path_type=Path))
_title_option = click.option("--title", help=tr("[default: made from the folder's name]"))
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group(cls=Group, help=tr("Start a course, a track, a lesson, a case or a chapter."))
def new() -> None:
    pass


@new.command(help=tr("A course, with one track and one lesson."))
@_folder_argument
@_title_option
@click.option("--no-workflow", is_flag=True, help=tr("Write no GitHub Actions workflow."))
def course(path: Path, title: str | None, no_workflow: bool = False) -> None:
    from grader.authoring.scaffolds import new_course

    _announce(new_course(path, title))
    if not no_workflow:
        _add_workflow(path)


def _add_workflow(course: Path) -> None:
    from grader.authoring.workflow import SOURCE_VARIABLE, add_workflow

    workflow = add_workflow(course)
    here = Path.cwd().resolve()
    path = workflow.path.relative_to(here) if workflow.path.is_relative_to(here) else workflow.path
    if not workflow.is_new:
        say(tr("{path} verifies this folder already, and is left as it is.", path=path))
        return
    say(tr("Created {path}", path=path), "good")
    if workflow.rival:
        note = tr(
            "On GitHub, it verifies each push. It publishes nothing, as a repository has one Pages "
            "site and {other} publishes that. To add the course there: bugkata site build",
            other=workflow.rival.name,
        )
    else:
        note = tr(
            "On GitHub, it verifies each push, and publishes the default branch as the "
            "repository's site once you choose Settings > Pages > Source: GitHub Actions."
        )
    say(note)
    if workflow.source:
        note = tr(
            "It installs bugkata from {source}. If that is private, set the repository variable "
            "{name} to a public address.",
            source=workflow.source,
            name=SOURCE_VARIABLE,
        )
    else:
        note = tr(
            "bugkata is not on PyPI, so say where to get it: in Settings > Secrets and variables > "
            "Actions > Variables, set {name} to git+ and the URL of bugkata's repository.",
            name=SOURCE_VARIABLE,
        )
    say(note)


@new.command(help=tr("A track in a course, with one lesson."))
@_folder_argument
def track(path: Path) -> None:
    from grader.authoring.scaffolds import new_track

    _announce(new_track(path))


def _own_files_options(command: F) -> F:
    for option in (
        click.option(
            "--checks", type=_FILE, multiple=True, help=tr("Your tests; repeat it for more.")
        ),
        click.option("--solution", type=_FILE, help=tr("Your fixed file.")),
        click.option("--starter", type=_FILE, help=tr("Your buggy file.")),
    ):
        command = option(command)
    return command


@new.command(help=tr("An exercise: a sample to edit, or one made from your own files."))
@_folder_argument
@_title_option
@_own_files_options
@kind_option
def lesson(
    path: Path,
    title: str | None,
    starter: Path | None,
    solution: Path | None,
    checks: tuple[Path],
    kind: str,
) -> None:
    from grader.authoring.own_files import adopt
    from grader.authoring.scaffolds import new_case, new_lesson
    from grader.cli.verify_run import verify_once
    from grader.core.lessons.kinds import KINDS

    make = new_case if KINDS[kind].allows("reproduce") else new_lesson
    if starter and solution and checks:
        folder = make(path, title, adopt(starter, solution, checks))
        _announce(folder)
        verify_once(folder)
    elif starter or solution or checks:
        raise click.UsageError(tr("Give --starter, --solution and --checks together."))
    else:
        _announce(make(path, title))


@new.command(help=tr("A case: a bug report, for which the learner writes the failing test."))
@_folder_argument
@_title_option
@_own_files_options
@click.pass_context
def case(context: click.Context, /, **options: object) -> None:
    context.invoke(lesson, kind="case", **options)


@new.command(help=tr("A chapter: reading, with runnable examples."))
@_folder_argument
@_title_option
def chapter(path: Path, title: str | None) -> None:
    from grader.authoring.scaffolds import new_chapter

    _announce(new_chapter(path, title))


def _announce(folder: Path) -> None:
    say(tr("Created {path}", path=folder), "good")
    say(tr("While you edit it, have it checked by: bugkata verify --watch PATH"), "dim")


@click.command(cls=Command, help=tr("Prove a lesson or a course fair."))
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--strict", is_flag=True, help=tr("Fail on warnings too."))
@click.option("--mutants", is_flag=True, help=tr("List small faults that no check catches."))
@click.option(
    "--sample",
    type=click.IntRange(1),
    metavar="N",
    help=tr("Try N mutants, drawn from all of a lesson's code."),
)
@click.option("--seed", type=int, help=tr("Which sample to draw [default: 0]."))
@click.option("--fakes", is_flag=True, help=tr("Try cheap answers and many seeds on the checks."))
@click.option("--watch", is_flag=True, help=tr("Verify again on each save."))
@install_option
@jobs_option
@json_option
def verify(
    path: Path | None,
    strict: bool,
    mutants: bool,
    sample: int | None,
    seed: int | None,
    fakes: bool,
    watch: bool,
    yes: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    from grader.authoring.strength import Sample
    from grader.cli.verify_run import verify_on_save, verify_once
    from grader.core.lessons.course import bundled
    from grader.learning.game import path_or_lesson_folder

    path = path_or_lesson_folder(path or bundled("exercises"))
    if watch and as_json:
        raise click.UsageError(tr("--json prints one object, so it cannot go with --watch."))
    if seed is not None and not sample:
        raise click.UsageError(tr("--seed chooses a sample, so it needs --sample N."))
    drawn = Sample(sample, seed or 0) if sample else None
    mutants = mutants or drawn is not None
    if watch:
        verify_on_save(path, strict, mutants, jobs, fakes, yes, drawn)
    elif not verify_once(
        path, strict, mutants, jobs, as_json, fakes=fakes, installs=yes, sample=drawn
    ):
        raise click.exceptions.Exit(1)


@click.command(cls=Command, help=tr("Write the students' edition, without hidden checks."))
@click.argument("path", default=".", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), help=tr("A folder or a .zip.")
)
@click.option("--no-solutions", is_flag=True, help=tr("Leave out solutions and Debriefs too."))
@as_of_option
def pack(path: Path, out: Path, no_solutions: bool, as_of: datetime | None = None) -> None:
    from grader.authoring.pack import scrambled_solutions, write_pack
    from grader.authoring.pack_contents import contents_of

    contents = contents_of(path, as_of or datetime.now(UTC))
    write_pack(contents, out, with_solutions=not no_solutions)
    warn(*contents.notices)
    count = len(contents.lessons)
    say(plural(count, "Packed {n} lesson: {path}", "Packed {n} lessons: {path}", path=out), "good")
    if no_solutions and (ids := scrambled_solutions(contents.lessons)):
        note = tr(
            "Students' tests are judged on the fixed code, so these cases carry it, scrambled: "
            "{ids}. A student who sets out to can read it.",
            ids=", ".join(ids),
        )
        warn(note)
