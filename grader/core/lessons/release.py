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
    """By id, for each track that has any."""

    @property
    def withheld(self) -> dict[str, datetime]:
        """By the id of each track that is not out yet, when it will be."""
        later = {id: each for id, each in self.terms.items() if not each.is_released(self.now)}
        return {id: each.release for id, each in later.items() if each.release}

    def applied_to(self, course: Course) -> Course:
        """`course` is the whole one, in any language."""
        withheld = self.withheld
        return replace(
            course,
            tracks=tuple(track for track in course.tracks if track.id not in withheld),
            unreleased=tuple(track for track in course.tracks if track.id in withheld),
        )

    @property
    def course(self) -> Course:
        return self.applied_to(self.whole)

    def settings_files(self) -> dict[str, bytes]:
        """The course's own, which name no withheld track."""
        if self.withheld:
            return settings_files([self.course])
        return {each.name: each.read_bytes() for each in self.whole.path.glob("course*.toml")}

    def terms_files(self) -> dict[str, bytes]:
        shown = (id for id in self.terms if id not in self.withheld)
        return {f"{id}/{ASSIGNMENT}": self.terms[id].for_students() for id in shown}

    def notices(self) -> list[str]:
        return [
            tr("Left out until its release on {time}: {track}", time=time_text(time), track=id)
            for id, time in self.withheld.items()
        ]


def release_of(course: Course, now: datetime) -> Release:
    """Stops at faulty terms: a release date that cannot be read must not publish a track."""
    problems: list[Problem] = []
    terms = {
        track.id: checked_terms(course.path / track.id, track.folders, problems)
        for track in course.tracks
        if (course.path / track.id / ASSIGNMENT).exists()
    }
    if problems:
        raise LessonError(problems)
    return Release(course, now, terms)


def checked_terms(folder: Path, lessons: Sequence[Path], problems: list[Problem]) -> Terms:
    """The terms in a track's folder. Adds their faults to `problems`."""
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
