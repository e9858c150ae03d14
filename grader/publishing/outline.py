"""Which lessons get a page, in what order and at what address."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from grader.core.errors import Problem
from grader.core.lessons.course import Course, Track
from grader.core.lessons.lesson import HIDDEN, Lesson
from grader.core.text.language import tr


@dataclass(frozen=True)
class OutlineEntry:
    lesson: Lesson
    track: Track
    number: int
    """Its place in its track, from 1."""
    position: int
    """Its place in the course, from 0."""

    @property
    def folder(self) -> str:
        return f"lessons/{self.lesson.id}"

    @property
    def url(self) -> str:
        """Its address from the site's root. Naming index.html makes it work from disk too."""
        return quote(f"{self.folder}/index.html")


@dataclass(frozen=True)
class Outline:
    course: Course
    entries: list[OutlineEntry]

    @cached_property
    def tracks(self) -> list[tuple[Track, list[OutlineEntry]]]:
        """The tracks that have a lesson to show."""
        grouped: dict[str, list[OutlineEntry]] = {}
        for entry in self.entries:
            grouped.setdefault(entry.track.id, []).append(entry)
        return [(entries[0].track, entries) for entries in grouped.values()]

    @cached_property
    def by_folder(self) -> dict[Path, OutlineEntry]:
        return {entry.lesson.path.resolve(): entry for entry in self.entries}

    def neighbours(self, entry: OutlineEntry) -> tuple[OutlineEntry | None, OutlineEntry | None]:
        before, after = entry.position - 1, entry.position + 1
        return (
            self.entries[before] if before >= 0 else None,
            self.entries[after] if after < len(self.entries) else None,
        )


def outline_course(course: Course) -> tuple[Outline, list[Problem]]:
    """The well-formed lessons, and all that is wrong with the course."""
    tracks = {track.id: track for track in course.tracks}
    counts = dict.fromkeys(tracks, 0)
    problems = list(course.warnings)
    entries: list[OutlineEntry] = []
    for lesson, faults in course.read_lessons():
        faults = [*faults, *_leaks(lesson)]
        problems += faults
        if all(fault.severity != "error" for fault in faults):
            counts[lesson.track] += 1
            entries.append(
                OutlineEntry(lesson, tracks[lesson.track], counts[lesson.track], len(entries))
            )
    return Outline(course, entries), problems


def _leaks(lesson: Lesson) -> list[Problem]:
    """The symbolic links through which a hidden check would be published."""
    hidden = lesson.path / "checks" / HIDDEN
    if not hidden.is_dir():
        return []
    published = [lesson.path / "checks" / name for name in lesson.visible_checks]
    published += [lesson.path / "starter" / name for name in lesson.starter]
    cause = tr("This file is a link into checks/hidden/, which is never published.")
    remedy = tr("Remove the link, or put a copy in its place.")
    return [
        Problem(cause, remedy, path)
        for path in published
        if path.resolve().is_relative_to(hidden.resolve())
    ]
