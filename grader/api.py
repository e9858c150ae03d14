"""The Python API: `check`, `grade` and `verify` for programs. Import it from `grader` itself."""

import contextlib
import logging
import os
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from grader.authoring.verification import Verification, gather, verify_all
from grader.classroom.assignment_grader import AssignmentGrader
from grader.classroom.class_grader import Result, confinement_warning
from grader.classroom.final_marks import FinalMarks
from grader.classroom.handins import Intake
from grader.classroom.lesson_shares import as_one_lesson
from grader.core.checks.report import Json, Report
from grader.core.errors import BugkataError, Problem, system_error_message
from grader.core.lessons.assignment import Assignment
from grader.core.lessons.lesson import Lesson, is_lesson_folder
from grader.core.text.language import tr
from grader.learning.catalog import find_entry
from grader.learning.game import Game, path_or_lesson_folder
from grader.learning.named_track import named_track
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner

__all__ = [
    "BugkataError",
    "Grading",
    "Mark",
    "Problem",
    "Report",
    "Verification",
    "check",
    "grade",
    "verify",
]

AnyPath = str | os.PathLike[str]

_log = logging.getLogger("bugkata")


def check(lesson: AnyPath, folder: AnyPath) -> Report:
    """Judge the answer in `folder`, as `bugkata check` does, but record nothing.

    `lesson` is a lesson's id or path. The answer is not confined, so use `grade` for other
    people's code.
    """
    with _as_bugkata_errors():
        loaded = _load(lesson)
        if not Path(folder).is_dir():
            raise BugkataError(
                tr("{path} is not a folder. Name the one that holds the answer.", path=Path(folder))
            )
        with Runner() as runner:
            return Grader(loaded, runner).check_folder(Path(folder))


@dataclass(frozen=True)
class Mark:
    """The result of grading one submission."""

    student: str
    student_id: str
    """The LMS's id for the student, or empty."""
    submission: str
    """Its file or folder name."""
    status: Literal["passed", "failed", "error"]
    score: float | None
    """From 0 to 1; None where it was not graded, and a person must look."""
    _result: Result = field(repr=False, hash=False)

    @property
    def graded(self) -> bool:
        return self.score is not None

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def flags(self) -> list[Json]:
        """What a person should look at, each with its `kind` and `message`."""
        return list(self._result["flags"])

    def to_json(self) -> Json:
        """Its entry in the results of `bugkata grade --json`."""
        return dict(self._result)


class Grading(Iterator[Mark]):
    """Yields a `Mark` for each submission, in order, as they are graded."""

    def __init__(
        self, marks: Generator[Mark], left_out: list[str], confinement: dict[str, bool]
    ) -> None:
        self._marks = marks
        self.left_out = left_out
        """The paths that were passed over as no submission."""
        self.confinement = confinement
        """For each thing that a submission could try, whether it is stopped here."""

    def __next__(self) -> Mark:
        return next(self._marks)

    def close(self) -> None:
        """Stop early, and end the workers."""
        self._marks.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


def grade(
    lesson: AnyPath,
    paths: AnyPath | Iterable[AnyPath],
    *,
    jobs: int | None = None,
    confine: bool = True,
) -> Grading:
    """Grade a class, as `bugkata grade` does: confined, and with the hidden checks.

    `lesson` is a lesson's or a track's id or path. Each of `paths` is a file, a folder or an LMS
    download.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    places = [Path(each) for each in given]
    if not places:
        raise BugkataError(tr("No submission is named. Give at least one path."))
    _require_some(jobs)
    with _as_bugkata_errors(), contextlib.ExitStack() as stack:
        assignment = named_track(Game(), os.fspath(lesson)) or Assignment.of_lesson(_load(lesson))
        intake = Intake(as_one_lesson(assignment), stack)
        handins = intake.collect(places)
        final = FinalMarks(assignment, handins)
        class_grader = AssignmentGrader(assignment, places, confine)
    for warning in (*intake.warnings, *class_grader.warnings):
        _log.warning(warning)
    if confine and (warning := confinement_warning(class_grader.protections)):
        _log.warning(warning)

    def marks() -> Generator[Mark]:
        results = class_grader.mark_all(handins, jobs)
        with _as_bugkata_errors(), contextlib.closing(results):
            for result in results:
                final.settle(result)
                yield _mark(result)
        for heading, names in final.loose_ends().items():
            _log.warning("%s: %s", heading, "; ".join(names))
        for note in final.about_times():
            _log.warning(note)

    return Grading(marks(), intake.left_out, class_grader.protections)


def verify(
    path: AnyPath,
    *,
    strict: bool = False,
    mutants: bool = False,
    fakes: bool = False,
    jobs: int | None = None,
) -> Verification:
    """Prove a lesson, a track or a course fair, as `bugkata verify` does.

    `path` may also be a lesson's id.
    """
    _require_some(jobs)
    with _as_bugkata_errors():
        place = Path(_require_name(path))
        if isinstance(path, str) and (found := path_or_lesson_folder(place)) != place:
            _require_whole_id(place.name)
            place = found
        lessons, course_problems = gather(place)
        return Verification(
            list(verify_all(lessons, mutants, jobs, fakes)), course_problems, strict
        )


def _load(lesson: AnyPath) -> Lesson:
    """The lesson at this path, or with this id."""
    path = Path(_require_name(lesson))
    if not is_lesson_folder(path):
        if not isinstance(lesson, str) or path.name != lesson:
            message = tr(
                "{path} is not a lesson. Name a folder that holds a lesson.toml.", path=path
            )
            raise BugkataError(message)
        _require_whole_id(lesson)
    return Game().lesson(os.fspath(lesson))


def _require_whole_id(name: str) -> None:
    """Refuse part of an id. The commands take one, but in a program it is more likely a typo."""
    entry = find_entry(Game().entries, name)
    if entry.id != name:
        message = tr("There is no lesson {name}.", name=repr(name))
        raise BugkataError(f"{message} {tr('Did you mean {ids}?', ids=entry.id)}")


def _require_name(lesson: AnyPath) -> str:
    """Refuse an empty name. To a command it means the current lesson, which a program lacks."""
    if not (name := os.fspath(lesson)):
        raise BugkataError(tr("No lesson is named. Give a lesson's id or path."))
    return name


def _require_some(jobs: int | None) -> None:
    if jobs is not None and jobs < 1:
        raise BugkataError(tr("jobs cannot be {n}. Give 1 or more, or None for all cores.", n=jobs))


def _mark(result: Result) -> Mark:
    return Mark(
        student=result["student"],
        student_id=result["student_id"],
        submission=result["submission"],
        status=result["status"],
        score=result["score"] if result["graded"] else None,
        _result=result,
    )


@contextlib.contextmanager
def _as_bugkata_errors() -> Iterator[None]:
    """Word a missing file or a full disk as the commands do, so that callers catch one type."""
    try:
        yield
    except OSError as error:
        raise BugkataError(system_error_message(error)) from error
