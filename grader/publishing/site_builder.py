"""Building a course's site: gather, render, then put the result in place."""

import json
from dataclasses import dataclass
from pathlib import Path

from grader.core.errors import BugkataError, Problem, unreadable
from grader.core.files import read_files
from grader.core.lessons.course import Course, bundled, load_course
from grader.core.lessons.translation import translation_codes
from grader.core.text.language import language_code, speaking
from grader.publishing.archives import package_archives, runtime_archives
from grader.publishing.assets import gather_assets
from grader.publishing.bundles import bundle_lessons
from grader.publishing.drill_files import Plant, drill_files
from grader.publishing.outline import outline_course
from grader.publishing.pages import CommonParts, Pages
from grader.storage.output_folder import check_output, replace_content

MARKER = ".bugkata-site"


@dataclass(frozen=True)
class BuildResult:
    out: Path
    pages: int
    """How many lessons have a page."""
    problems: list[Problem]
    """An error cost a lesson its page, or its editor; a warning did not."""
    notice: str = ""


def build_site(
    course: Path, out: Path, assets: str | None = None, plant: Plant = lambda *_: []
) -> BuildResult:
    """Write a course's site to `out`. `assets` is "local", "cdn", or None for local if possible."""
    try:
        loaded = load_course(course)
        check_output(out, MARKER, loaded.path, loaded.folders)
        outline, problems = outline_course(loaded)
        languages = _languages(loaded)
    except OSError as error:
        raise BugkataError(str(unreadable(error, course))) from error

    bundles = bundle_lessons([entry.lesson for entry in outline.entries])
    shared = CommonParts(
        languages, gather_assets(assets), runtime_archives(), package_archives("fsrs"), bundles
    )
    files = _common_files(shared)
    for entry in outline.entries:
        bundle = bundles[entry.lesson.id]
        problems += bundle.problems
        if bundle.data:
            files[f"{entry.folder}/bundle.json"] = json.dumps(bundle.data).encode()
    for language in languages:
        with speaking(language):
            translated = outline_course(load_course(course))[0]
            pages = Pages(translated, language, shared)
            files |= pages.around_lessons()
            drills = drill_files(translated.entries, bundles, plant)
            files |= {shared.prefix(language) + name: data for name, data in drills.items()}
            for entry in translated.entries:
                page, warnings = pages.lesson(entry)
                files |= page
                told = {(problem.file, problem.line) for problem in problems} if warnings else ()
                problems += [each for each in warnings if (each.file, each.line) not in told]
    replace_content(out, MARKER, files)
    return BuildResult(out, len(outline.entries), problems, shared.assets.notice)


def _languages(course: Course) -> list[str]:
    found = {code for folder in course.folders for code in translation_codes(folder, "lesson")}
    return list(dict.fromkeys(map(language_code, [*course.languages, *sorted(found)])))


def _common_files(shared: CommonParts) -> dict[str, bytes]:
    files = {f"static/{n}": data for n, data in read_files(bundled("site") / "static").items()}
    # Without it, GitHub Pages drops every file whose name starts with an underscore.
    files[".nojekyll"] = b""
    files |= shared.assets.files
    licences = dict(shared.assets.licences)
    for archive in [
        *shared.runtime,
        *shared.scheduler,
        *(a for b in shared.bundles.values() for a in b.archives),
    ]:
        files[archive.url] = archive.data
        licences |= archive.licences
    notices = (f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in licences.items())
    files["licences.txt"] = "\n\n".join(notices).encode()
    return files
