"""Commands for the lesson site."""

from pathlib import Path

import click

from grader.cli.conventions import Group, say, warn
from grader.core.language import plural, tr


@click.group(cls=Group, help=tr("Render a course as a static site."))
def site() -> None:
    pass


@site.command(help=tr("Write the site to a folder."))
@click.option(
    "--course", type=click.Path(path_type=Path), help=tr("[default: the workspace's course]")
)
@click.option("--out", type=click.Path(path_type=Path), default="_site", show_default=True)
def build(course: Path | None, out: Path) -> None:
    from grader.learning.workspace import locate_workspace
    from grader.publishing.building import build_site

    result = build_site(course or locate_workspace().course_path, out)
    warn(*map(str, result.problems))
    built = plural(
        result.pages,
        "Built {n} lesson: {path}",
        "Built {n} lessons: {path}",
        path=out / "index.html",
    )
    say(built, "good")
