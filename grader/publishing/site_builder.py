"""Building a course's site: gather, render, then put the result in place."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from grader.core.errors import BugkataError, Problem, unreadable
from grader.core.lessons.course import Course, bundled, load_course
from grader.core.lessons.release import Release, release_of
from grader.core.lessons.translation import translation_codes
from grader.core.text.language import language_code, speaking, tr
from grader.publishing.archives import package_archives, runtime_archives
from grader.publishing.assets import gather_assets, remote_files
from grader.publishing.bundles import bundle_lessons
from grader.publishing.daily_cases import daily_cases, has_daily_cases
from grader.publishing.downloads import downloads_of
from grader.publishing.drill_files import Plant, drill_files
from grader.publishing.offline_copy import offline_files
from grader.publishing.outline import outline_course
from grader.publishing.pages import CommonParts, Pages, static_files
from grader.publishing.pyodide_proof import prove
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
    course: Path,
    out: Path,
    assets: str | None = None,
    plant: Plant = lambda *_: [],
    with_proof: bool = False,
    as_of: datetime | None = None,
) -> BuildResult:
    """Write a course's site to `out`. `assets` is "local", "cdn", or None for local if possible.

    `with_proof` runs each lesson in Pyodide, and gives no editor to one that fails there.
    A track that is released after `as_of`, or after now, is left out.
    """
    try:
        loaded = load_course(course)
        check_output(out, MARKER, loaded.path, loaded.folders)
        release = release_of(load_course(course, language=""), as_of or datetime.now(UTC))
        loaded = release.applied_to(loaded)
        outline, problems = outline_course(loaded)
        languages = _languages(loaded)
        downloads = downloads_of(outline, has_daily_cases(loaded), release)
    except OSError as error:
        raise BugkataError(str(unreadable(error, course))) from error

    lessons = [entry.lesson for entry in outline.entries]
    bundles, runtime, third_party = (
        bundle_lessons(lessons),
        runtime_archives(),
        gather_assets(assets),
    )
    notices = [third_party.notice, prove(lessons, bundles, runtime) if with_proof else ""]
    if release.withheld:
        notices += [
            *release.notices(),
            tr("Build the site again then. To preview it, add --as-of."),
        ]
    if downloads.course and any(each.solution and not bundles[each.id].data for each in lessons):
        notices.append(
            tr(
                "The course's download has the solutions of terminal-only lessons too. To publish "
                "none, build from: bugkata pack --no-solutions"
            )
        )
    scheduler = package_archives("fsrs")
    shared = CommonParts(languages, third_party, runtime, scheduler, bundles, downloads)
    problems += [problem for bundle in bundles.values() for problem in bundle.problems]
    files = _common_files(shared)
    for language in languages:
        with speaking(language):
            files |= _pages_in(language, release, shared, plant, problems)
    tracks = {entry.lesson.id: entry.track.id for entry in outline.entries}
    prefixes = [shared.prefix(language) for language in languages]
    files |= offline_files(files, tracks, prefixes, remote_files(third_party))
    files["service-worker.js"] = (bundled("site") / "scripts/service-worker.js").read_bytes()
    replace_content(out, MARKER, files)
    return BuildResult(out, len(outline.entries), problems, "\n".join(filter(None, notices)))


def _languages(course: Course) -> list[str]:
    found = {code for folder in course.folders for code in translation_codes(folder, "lesson")}
    return list(dict.fromkeys(map(language_code, [*course.languages, *sorted(found)])))


def _pages_in(
    language: str, release: Release, shared: CommonParts, plant: Plant, problems: list[Problem]
) -> dict[str, bytes]:
    """Adds to `problems` those that no other language has shown."""
    course = release.applied_to(load_course(release.whole.path))
    outline, prefix = outline_course(course)[0], shared.prefix(language)
    if [entry.lesson.id for entry in outline.entries] != list(shared.bundles):
        raise BugkataError(tr("The course changed while it was being built. Build it again."))
    pages = Pages(outline, language, shared)
    planted = drill_files(outline.entries, shared.bundles, plant, prefix)
    if has_daily_cases(outline.course):
        planted |= daily_cases(outline.course, prefix)
    files = pages.around_lessons(planted)
    for entry in outline.entries:
        page, warnings = pages.lesson(entry)
        files |= page
        told = {(problem.file, problem.line) for problem in problems} if warnings else ()
        problems += [each for each in warnings if (each.file, each.line) not in told]
    return files


def _common_files(shared: CommonParts) -> dict[str, bytes]:
    files = static_files()[1] | shared.assets.files | shared.downloads.files
    # Without it, GitHub Pages drops every file whose name starts with an underscore.
    files[".nojekyll"] = b""
    files |= {bundle.url: bundle.content for bundle in shared.bundles.values() if bundle.url}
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
