"""A course: its tracks, and the lesson folders in them."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from grader.core.errors import BugkataError, Problem, require_no_error
from grader.core.files import is_litter
from grader.core.lessons.lesson import Lesson, is_lesson_folder, without_number
from grader.core.lessons.reader import read_lesson
from grader.core.lessons.settings import Settings, is_text, is_text_list
from grader.core.lessons.translation import Translation, find_translation
from grader.core.text.language import current_language, tr

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})?")


@dataclass(frozen=True)
class Track:
    id: str
    title: str
    summary: str
    folders: tuple[Path, ...]
    is_optional: bool = False
    """Whether a learner who has begun elsewhere is sent here only when nothing else is left."""


@dataclass(frozen=True)
class Course:
    path: Path
    title: str
    summary: str
    languages: tuple[str, ...]
    """The first is the language of lesson.md."""
    tracks: tuple[Track, ...]
    warnings: list[Problem] = field(default_factory=list)
    is_partial: bool = False
    """Whether it is the pack of one track, which adds to a workspace's course."""
    unreleased: tuple[Track, ...] = ()
    """What a pack or a site has left out of `tracks`."""

    @property
    def folders(self) -> list[Path]:
        return [folder for track in self.tracks for folder in track.folders]

    def read_lessons(self, language: str | None = None) -> list[tuple[Lesson, list[Problem]]]:
        """Every lesson in order, each with the faults in its form."""
        found = [
            read_lesson(path, track.id, language) for track in self.tracks for path in track.folders
        ]
        for index, problem in duplicate_ids((lesson.id, lesson.path) for lesson, _ in found):
            found[index][1].append(problem)
        return found


Titled = TypeVar("Titled", Course, Track)


def bundled(name: str) -> Path:
    """The `exercises` or `site` folder: inside an installed package, beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    installed = package / "_data" / name
    return installed if installed.is_dir() else package.parent / name


def find_course(path: Path) -> Path:
    """The folder that holds course.toml, given it or the repository around it."""
    for candidate in (path, path / "exercises"):
        if (candidate / "course.toml").is_file():
            return candidate
    if path.name == "course.toml" and path.is_file():
        return path.parent
    raise BugkataError(
        tr("{path} is not a course. Name a folder that holds a course.toml.", path=path)
    )


def track_at(path: Path, language: str | None = None) -> Track | None:
    """The track whose folder this is, in a course or on its own."""
    is_a_course = any((each / "course.toml").exists() for each in (path, path / "exercises"))
    if not path.is_dir() or is_lesson_folder(path) or is_a_course:
        return None
    folder = Path(os.path.abspath(path))
    is_in_a_course = (folder.parent / "course.toml").is_file()
    tracks = read_course(folder.parent, language)[0].tracks if is_in_a_course else ()
    track = _track_in(path, {}, folder.name)
    listed = next((each for each in tracks if each.id == folder.name), track)
    return replace(listed, folders=track.folders) if track.folders else None


def load_course(path: Path, language: str | None = None) -> Course:
    course, problems = read_course(path, language)
    require_no_error(problems)
    return course


def read_course(path: Path, language: str | None = None) -> tuple[Course, list[Problem]]:
    """In the user's language unless given another; with "", untranslated."""

    def are_languages(value: Any) -> bool:
        return is_text_list(value) and bool(value) and all(map(LANGUAGE_CODE.fullmatch, value))

    root = find_course(path)
    problems: list[Problem] = []
    settings = Settings(root / "course.toml", problems)
    settings.check_format(1)
    settings.warn_of_unknown(("format", "title", "summary", "languages", "tracks", "partial"))
    course = Course(
        root,
        settings.title(root.name),
        settings.get("summary", "", is_text, '"One sentence."'),
        tuple(settings.get("languages", ["en"], are_languages, '["en", "fr"]')),
        _read_tracks(root, settings),
        [problem for problem in problems if problem.severity == "warning"],
        settings.get("partial", False, lambda value: isinstance(value, bool), "true"),
    )
    language = current_language() if language is None else language
    if translation := find_translation(root, "course", language):
        tracks = tuple(
            _translated(track, translation, "tracks", track.id) for track in course.tracks
        )
        course = replace(_translated(course, translation), tracks=tracks)
    return course, problems


def _translated(titled: Titled, translation: Translation, *keys: str) -> Titled:
    title = translation.text(*keys, "title") or titled.title
    return replace(
        titled, title=title, summary=translation.text(*keys, "summary") or titled.summary
    )


def duplicate_ids(lessons: Iterable[tuple[str, Path]]) -> list[tuple[int, Problem]]:
    """A problem for each lesson, by position, whose id an earlier one has taken."""
    first: dict[str, Path] = {}
    found = []
    for index, (lesson_id, path) in enumerate(lessons):
        # Ids name folders, and many file systems ignore case.
        other = first.setdefault(lesson_id.casefold(), path)
        if other is not path:
            problem = Problem(
                tr("Duplicate id: {id} is already the id of {other}.", id=lesson_id, other=other),
                tr('Give one of them another id, such as: id = "{id}-2"', id=lesson_id),
                path / "lesson.toml",
                Settings(path / "lesson.toml", []).line_of("id"),
            )
            found.append((index, problem))
    return found


def _read_tracks(root: Path, settings: Settings) -> tuple[Track, ...]:
    def are_tracks(value: Any) -> bool:
        return isinstance(value, list) and all(
            is_text(each) or (isinstance(each, dict) and is_text(each.get("id"))) for each in value
        )

    listed: list[Any] = settings.get("tracks", [], are_tracks, '["first-steps", "algorithms"]')
    unlisted = _subfolders(root)
    ordered: list[tuple[Path, dict[str, Any]]] = []
    for entry in listed:
        table = entry if isinstance(entry, dict) else {"id": entry}
        matches = [f for f in unlisted if table["id"] in (f.name, without_number(f.name))]
        if matches:
            unlisted.remove(matches[0])
            ordered.append((matches[0], table))
        else:
            cause = tr("The track {id} has no folder, or is listed twice.", id=table["id"])
            remedy = tr("Create the folder, or take the track off the list.")
            line = settings.line_of("tracks")
            settings.problems.append(Problem(cause, remedy, settings.path, line, "warning"))

    tables = ordered + [(folder, {}) for folder in unlisted]
    tracks = [(_track_in(folder, table, folder.name), table) for folder, table in tables]
    return tuple(track for track, table in tracks if track.folders or table)


def _track_in(folder: Path, table: dict[str, Any], name: str) -> Track:
    if (folder / "lesson.toml").is_file():
        lessons: tuple[Path, ...] = (folder,)
    else:
        lessons = tuple(filter(is_lesson_folder, _subfolders(folder)))
    title = without_number(name).replace("-", " ").replace("_", " ").capitalize()
    summary = str(table.get("summary", ""))
    title, is_optional = str(table.get("title", title)), table.get("optional") is True
    return Track(name, title, summary, lessons, is_optional)


def _subfolders(folder: Path) -> list[Path]:
    """The folders inside, in natural order: 2-second comes before 10-tenth."""
    names = [e.name for e in os.scandir(folder) if e.is_dir() and not is_litter(e.name)]
    names.sort(key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(9), name))
    return [folder / name for name in names]
