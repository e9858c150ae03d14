"""Building a course's site: gather, render, then put the result in place."""

from dataclasses import dataclass
from pathlib import Path

from grader.core.course import bundled, load_course
from grader.core.errors import BugkataError, Problem, unreadable
from grader.core.files import read_files
from grader.publishing.outline import outline_course
from grader.publishing.pages import Pages
from grader.runner.output_folder import check_output, replace_content

MARKER = ".bugkata-site"


@dataclass(frozen=True)
class BuildResult:
    out: Path
    pages: int
    """How many lessons have a page."""
    problems: list[Problem]
    """An error cost a lesson its page; a warning did not."""


def build_site(course: Path, out: Path) -> BuildResult:
    try:
        loaded = load_course(course)
        check_output(out, MARKER, loaded.path, loaded.folders)
        outline, problems = outline_course(loaded)
        static = read_files(bundled("site") / "static")
    except OSError as error:
        raise BugkataError(str(unreadable(error, course))) from error

    files = {f"static/{name}": data for name, data in static.items()}
    # Without it, GitHub Pages drops every file whose name starts with an underscore.
    files[".nojekyll"] = b""
    pages = Pages(outline)
    files |= pages.home()
    for entry in outline.entries:
        page, warnings = pages.lesson(entry)
        files |= page
        problems += warnings
    replace_content(out, MARKER, files)
    return BuildResult(out, len(outline.entries), problems)
