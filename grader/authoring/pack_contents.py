"""What goes into the pack of a course, a track or a lesson, at a given time."""

import os
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from grader.core.errors import BugkataError, require_no_error
from grader.core.files import Files
from grader.core.lessons.course import Course, Track, load_course, track_at
from grader.core.lessons.course_files import settings_files
from grader.core.lessons.lesson import Lesson, is_lesson_folder
from grader.core.lessons.reader import read_lesson
from grader.core.lessons.release import Release, release_of, time_text
from grader.core.lessons.terms import ASSIGNMENT, read_terms
from grader.core.text.language import tr

# The same for each track that is in no course, so that one workspace takes them all.
_NO_COURSE = "Assignments"


@dataclass(frozen=True)
class Contents:
    source: Path
    """The course's folder; or that of a track or a lesson on its own."""
    root: Path
    """What the paths in the pack start from."""
    lessons: list[Lesson]
    files: Files
    """All that is not a lesson's."""
    notices: list[str] = field(default_factory=list)


def contents_of(path: Path, now: datetime) -> Contents:
    if is_lesson_folder(path):
        return _of_lesson(path, now)
    if track := track_at(folder := Path(os.path.abspath(path)), language=""):
        return _of_track(folder, track, now)
    release = release_of(load_course(path, language=""), now)
    files = release.settings_files() | release.terms_files()
    root = release.whole.path
    return Contents(root, root, _released_lessons(release), files, release.notices())


def _of_lesson(path: Path, now: datetime) -> Contents:
    lesson, problems = read_lesson(path, language="")
    own = Path(os.path.abspath(path))
    terms = {folder: read_terms(folder, problems) for folder in (own, own.parent)}
    require_no_error(problems)
    for folder, each in terms.items():
        if each.release and not each.is_released(now):
            raise _too_early(folder.name, each.release)
    files = {ASSIGNMENT: terms[own].for_students()} if (own / ASSIGNMENT).exists() else {}
    return Contents(path, path, [lesson], files)


def _of_track(folder: Path, track: Track, now: datetime) -> Contents:
    course, source = Course(folder.parent, _NO_COURSE, "", ("en",), ()), folder
    if (folder.parent / "course.toml").is_file():
        course, source = load_course(folder.parent, language=""), folder.parent
    release = release_of(replace(course, tracks=(track,)), now)
    files = settings_files([release.whole], is_partial=True) | release.terms_files()
    return Contents(source, course.path, _released_lessons(release), files, release.notices())


def _released_lessons(release: Release) -> list[Lesson]:
    found = release.course.read_lessons(language="")
    if not found and release.withheld:
        raise _too_early(*min(release.withheld.items(), key=lambda pair: pair[1]))
    require_no_error([each for _, problems in found for each in problems])
    return [lesson for lesson, _ in found]


def _too_early(track: str, release: datetime) -> BugkataError:
    return BugkataError(
        tr(
            "{track} is not released until {time}. Pack it then, or change release in its "
            "assignment.toml; to pack it ahead, add: --as-of {iso}",
            track=track,
            time=time_text(release),
            iso=release.isoformat(),
        )
    )
