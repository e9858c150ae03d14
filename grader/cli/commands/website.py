"""Commands for the lesson site."""

import contextlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import click

from grader.cli.as_of import as_of_option
from grader.cli.conventions import Group, install_option, say, warn
from grader.core.errors import BugkataError
from grader.core.text.language import plural, tr

_course_option = click.option(
    "--course", type=click.Path(path_type=Path), help=tr("[default: the workspace's course]")
)
_assets_option = click.option(
    "--assets",
    type=click.Choice(["local", "cdn"]),
    help=tr("Where Python and the editor come from [default: local, if npm is there]."),
)


@click.group(cls=Group, help=tr("Render a course as a static site."))
def site() -> None:
    pass


@site.command(help=tr("Write the site to a folder."))
@_course_option
@click.option("--out", type=click.Path(path_type=Path), default="_site", show_default=True)
@_assets_option
@install_option
@as_of_option
def build(
    course: Path | None, out: Path, assets: str | None, yes: bool, as_of: datetime | None = None
) -> None:
    with _opened(course, yes) as source:
        _build(source, out, assets, out / "index.html", as_of)


@site.command(help=tr("Serve the site on this machine, and rebuild it on each change."))
@_course_option
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_assets_option
@install_option
@as_of_option
def serve(
    course: Path | None, port: int, assets: str | None, yes: bool, as_of: datetime | None = None
) -> None:
    import tempfile

    from grader.cli.on_change import on_each_change
    from grader.publishing.server import LastBuild, serving

    last_build = LastBuild()

    def rebuild() -> None:
        last_build.has_failed = False
        try:
            errors = _build(source, Path(out), assets, url, as_of)
        except (BugkataError, OSError) as error:
            last_build.faults, last_build.has_failed = str(error), True
            raise
        last_build.faults = "\n".join(errors)

    with (
        _opened(course, yes) as source,
        tempfile.TemporaryDirectory(prefix="bugkata-") as out,
        serving(Path(out), port, last_build) as url,
    ):
        say(tr("Building the site. The first time can take some minutes."), "dim")
        on_each_change(source, rebuild)


@contextlib.contextmanager
def _opened(given: Path | None, yes: bool) -> Iterator[Path]:
    """The course's folder. With `yes`, what its lessons require is installed."""
    import tempfile

    from grader.cli.installing import offer_packages
    from grader.core.lessons.course import load_course
    from grader.learning.courses import unpacked_course
    from grader.learning.workspace import locate_workspace

    with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch:
        source = unpacked_course(given or locate_workspace().course_path, Path(scratch))
        if yes:
            offer_packages(
                (each for each, _ in load_course(source).read_lessons() if each.browser), yes
            )
        yield source


def _build(
    course: Path, out: Path, assets: str | None, shown: object, as_of: datetime | None
) -> list[str]:
    """Returns the errors, each of which cost a lesson its page or its editor."""
    from grader.forge.drill_planter import drills_for_site
    from grader.publishing.site_builder import build_site

    result = build_site(course, out, assets, drills_for_site, with_proof=True, as_of=as_of)
    warn(*map(str, result.problems), result.notice)
    built = plural(
        result.pages, "Built {n} lesson: {path}", "Built {n} lessons: {path}", path=shown
    )
    say(built, "good")
    return [str(problem) for problem in result.problems if problem.severity == "error"]
