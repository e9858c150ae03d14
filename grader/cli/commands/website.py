"""Commands for the lesson site."""

from pathlib import Path

import click

from grader.cli.conventions import Group, say, warn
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
def build(course: Path | None, out: Path, assets: str | None) -> None:
    _build(_course_path(course), out, assets, out / "index.html")


@site.command(help=tr("Serve the site on this machine, and rebuild it on each change."))
@_course_option
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_assets_option
def serve(course: Path | None, port: int, assets: str | None) -> None:
    import tempfile

    from grader.cli.on_change import on_each_change
    from grader.core.lessons.course import find_course
    from grader.publishing.server import serving

    source = find_course(_course_path(course))
    with tempfile.TemporaryDirectory(prefix="bugkata-") as out, serving(Path(out), port) as url:
        on_each_change(source, lambda: _build(source, Path(out), assets, url))


def _course_path(given: Path | None) -> Path:
    from grader.learning.workspace import locate_workspace

    return given or locate_workspace().course_path


def _build(course: Path, out: Path, assets: str | None, shown: object) -> None:
    from grader.forge.drill_planter import drills_for_site
    from grader.publishing.site_builder import build_site

    result = build_site(course, out, assets, drills_for_site)
    warn(*map(str, result.problems), result.notice)
    built = plural(
        result.pages, "Built {n} lesson: {path}", "Built {n} lessons: {path}", path=shown
    )
    say(built, "good")
