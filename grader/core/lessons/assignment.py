"""What is graded and handed in as one: a lesson, or a track on its terms."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.core.errors import BugkataError, Problem, require_no_error
from grader.core.lessons.course import duplicate_ids, track_at
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reader import read_lesson
from grader.core.lessons.terms import Terms, misfits, read_terms
from grader.core.text.language import tr


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    path: Path
    lessons: tuple[Lesson, ...]
    """Those that have checks."""
    terms: Terms = field(default_factory=Terms)
    is_track: bool = True

    @classmethod
    def of_lesson(cls, lesson: Lesson) -> "Assignment":
        """A lesson alone, on the terms in its own folder, and never on those of its track."""
        kind_of(lesson).require("check", lesson.id)
        problems: list[Problem] = []
        terms = read_terms(lesson.path, problems)
        require_no_error(problems)
        require_no_error(misfits(terms, lesson.path, [lesson]))
        return cls(lesson.id, lesson.title, lesson.path, (lesson,), terms, is_track=False)


def as_assignment(work: Lesson | Assignment) -> Assignment:
    """For the functions that programs may call with a lesson."""
    return Assignment.of_lesson(work) if isinstance(work, Lesson) else work


def load_assignment(path: Path) -> Assignment | None:
    """None if `path` is not a track's folder."""
    if not (track := track_at(path)):
        return None
    found = [read_lesson(folder, track.id) for folder in track.folders]
    problems: list[Problem] = [each for _, its_own in found for each in its_own]
    problems += [each for _, each in duplicate_ids((one.id, one.path) for one, _ in found)]
    graded = tuple(lesson for lesson, _ in found if kind_of(lesson).allows("check"))
    terms = read_terms(path, problems)
    require_no_error(problems)
    require_no_error(misfits(terms, path, graded))
    if not graded:
        raise BugkataError(
            tr("{path} has nothing to grade. Name a track with an exercise or a case.", path=path)
        )
    return Assignment(track.id, track.title, path, graded, terms)
