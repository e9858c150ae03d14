"""What students may have of a course at a given time: its released tracks, and their terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.core.errors import LessonError, Problem
from grader.core.lessons.course import Course
from grader.core.lessons.course_files import settings_files
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.reader import read_lesson
from grader.core.lessons.terms import ASSIGNMENT, Terms, misfits, read_terms
from grader.core.text.language import tr


@dataclass(frozen=True)
class Release:
    whole: Course
    now: datetime
    terms: dict[str, Terms]
    """By its folder's path in the course, for each track or lesson that has any."""

    @property
    def withheld(self) -> dict[str, datetime]:
        """For each of those that is not out yet, when it will be."""
        later = {id: each for id, each in self.terms.items() if not each.is_released(self.now)}
        return {id: each.release for id, each in later.items() if each.release}

    def applied_to(self, course: Course) -> Course:
        """`course` is the whole one, in any language."""
        released, unreleased = [], []
        for track in course.tracks:
            later = tuple(f for f in track.folders if self._withholds(f"{track.id}/{f.name}"))
            now = tuple(folder for folder in track.folders if folder not in later)
            if later:
                unreleased.append(replace(track, folders=later))
            if now or not (later or self._withholds(track.id)):
                released.append(replace(track, folders=now))
        return replace(course, tracks=tuple(released), unreleased=tuple(unreleased))

    def _withholds(self, path: str) -> bool:
        own = (self.terms.get(each) for each in (path, path.partition("/")[0]))
        return any(each and not each.is_released(self.now) for each in own)

    @property
    def course(self) -> Course:
        return self.applied_to(self.whole)

    def settings_files(self) -> dict[str, bytes]:
        """The course's own, which name no withheld track."""
        if self.withheld:
            return settings_files([self.course])
        return {each.name: each.read_bytes() for each in self.whole.path.glob("course*.toml")}

    def terms_files(self) -> dict[str, bytes]:
        course, files = self.course, {}
        released = {track.id for track in course.tracks}
        cut = {track.id for track in course.unreleased}
        for path, terms in self.terms.items():
            if path.partition("/")[0] in released and not self._withholds(path):
                # The weights would name a lesson that is not there.
                shown = replace(terms, weights={}, bug_weights={}) if path in cut else terms
                files[f"{path}/{ASSIGNMENT}"] = shown.for_students()
        return files

    def notices(self) -> list[str]:
        return [
            tr("Left out until its release on {time}: {track}", time=time_text(time), track=id)
            for id, time in self.withheld.items()
        ]


def release_of(course: Course, now: datetime) -> Release:
    """Stops at faulty terms: a release date that cannot be read must not publish a track."""
    problems: list[Problem] = []
    terms = {
        (Path(track.id) / within).as_posix(): found
        for track in course.tracks
        for within, found in all_terms(course.path / track.id, track.folders, problems).items()
    }
    if problems:
        raise LessonError(problems)
    return Release(course, now, terms)


def all_terms(track: Path, lessons: Sequence[Path], problems: list[Problem]) -> dict[str, Terms]:
    """A track's, under ".", and each lesson's own, by its folder. Adds faults to `problems`."""
    # A lesson may be a track by itself.
    own = {each.name: [each] for each in lessons if each.resolve() != track.resolve()}
    return {
        name: _checked_terms(track / name, governed, problems)
        for name, governed in {".": lessons, **own}.items()
        if (track / name / ASSIGNMENT).exists()
    }


def _checked_terms(folder: Path, lessons: Sequence[Path], problems: list[Problem]) -> Terms:
    terms = read_terms(folder, problems)
    if terms.weights or terms.bug_weights:
        found = [read_lesson(each) for each in lessons]
        # A malformed lesson is reported as such, and may not show its id or its bugs.
        if all(each.severity != "error" for _, faults in found for each in faults):
            graded = [lesson for lesson, _ in found if kind_of(lesson).allows("check")]
            problems += misfits(terms, folder, graded)
    return terms


def time_text(time: datetime) -> str:
    return f"{time.replace(tzinfo=None).isoformat(' ', 'minutes')} {time.tzname()}"
