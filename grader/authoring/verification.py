"""Proves lessons fair, and reports every problem in one run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.authoring.proofs import PROOFS, Trial
from grader.authoring.soundness import FakeCount, measure_soundness
from grader.authoring.stale_translations import course_translation_problems, read_translations
from grader.authoring.strength import Sample, Strength, measure_strength
from grader.core.checks.report import Json
from grader.core.errors import BugkataError, Problem
from grader.core.lessons.course import duplicate_ids, read_course
from grader.core.lessons.kinds import kind_of, suite_of
from grader.core.lessons.lesson import Lesson, is_lesson_folder
from grader.core.lessons.reader import read_lesson
from grader.core.lessons.release import all_terms
from grader.core.text.language import tr
from grader.runner.lesson_grader import answer_key
from grader.runner.packages import missing_packages
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner


@dataclass
class Findings:
    lesson: Lesson
    problems: list[Problem]
    strength: Strength = field(default_factory=Strength)
    fakes: FakeCount = field(default_factory=FakeCount)
    unsteady: set[str] = field(default_factory=set)
    """The checks that the solution fails, or that end differently on repeat or in another order."""
    is_short_of_time: bool = False

    def to_json(self) -> Json:
        return {
            "id": self.lesson.id,
            "problems": list(map(problem_json, self.problems)),
            "mutants": vars(self.strength),
            "fakes": vars(self.fakes),
        }


@dataclass(frozen=True)
class Verification:
    """All that `verify` found in a course, a track or a lesson."""

    lessons: list[Findings]
    course_problems: list[Problem]
    strict: bool = False
    """Whether warnings count against it too."""

    @property
    def problems(self) -> list[Problem]:
        return [*self.course_problems, *(p for found in self.lessons for p in found.problems)]

    @property
    def ok(self) -> bool:
        return is_acceptable(self.problems, self.strict)

    def to_json(self) -> Json:
        return {
            "ok": self.ok,
            "lessons": [found.to_json() for found in self.lessons],
            "problems": [problem_json(problem) for problem in self.course_problems],
        }


def problem_json(problem: Problem) -> Json:
    return {
        "severity": problem.severity,
        "message": problem.message,
        "file": str(problem.file),
        "line": problem.line,
    }


def is_acceptable(problems: Iterable[Problem], strict: bool) -> bool:
    return not any(strict or problem.severity == "error" for problem in problems)


def gather(path: Path) -> tuple[list[Findings], list[Problem]]:
    """The lessons of a course, a track or a lesson, and the problems of the course itself."""
    if not path.exists():
        raise BugkataError(tr("{path} does not exist. Name a lesson or a course.", path=path))
    if path.is_file() and is_lesson_folder(path.parent):
        path = path.parent
    of_terms: list[Problem] = []
    if is_lesson_folder(path):
        all_terms(path, [path], of_terms)
        return [Findings(*read_lesson(path, language=""))], of_terms
    if not (path / "course.toml").exists() and path.is_dir():
        found = [read_lesson(p, language="") for p in sorted(path.iterdir()) if is_lesson_folder(p)]
        for index, problem in duplicate_ids((lesson.id, lesson.path) for lesson, _ in found):
            found[index][1].append(problem)
        if found:
            all_terms(path, [lesson.path for lesson, _ in found], of_terms)
            return [Findings(*each) for each in found], of_terms
    course, problems = read_course(path)
    if not course.folders:
        remedy = tr("Add one with: bugkata new lesson TRACK/LESSON")
        problems.append(
            Problem(tr("There are no lessons."), remedy, course.path / "course.toml", 1)
        )
    problems += course_translation_problems(course)
    for track in course.tracks:
        all_terms(course.path / track.id, track.folders, problems)
    return [Findings(*each) for each in course.read_lessons(language="")], problems


def verify_all(
    lessons: Iterable[Findings],
    mutants: bool = False,
    jobs: int | None = None,
    fakes: bool = False,
    sample: Sample | None = None,
) -> Iterator[Findings]:
    return in_parallel(
        lambda runner, each: verify(each, runner, mutants, fakes, sample), lessons, jobs
    )


def verify(
    found: Findings,
    runner: Runner,
    mutants: bool = False,
    fakes: bool = False,
    sample: Sample | None = None,
) -> Findings:
    """Put one lesson through the proofs of its kind, adding to what reading it found."""
    lesson, problems = found.lesson, list(found.problems)
    editions = [lesson, *read_translations(lesson, problems)]
    missing = missing_packages(lesson)
    if missing:
        cause = tr("It cannot be run without {packages}.", packages=", ".join(missing))
        remedy = tr("To have that installed apart from your own Python, add --yes.")
        problems.append(Problem(cause, remedy, lesson.path / "lesson.toml"))
    trial = Trial(editions, None if missing else runner)
    for proof in kind_of(lesson).proofs:
        problems += PROOFS[proof](trial)
    strength = Strength()
    if mutants and trial.reference:
        strength = measure_strength(lesson, trial.reference, runner, problems, sample)
    count = FakeCount()
    if fakes and trial.reference:
        key = answer_key(lesson, suite_of(lesson), runner, known_run=trial.known_run)
        count = measure_soundness(lesson, trial.reference, key, runner, problems)
    placed = [replace(p, line=1) if not p.line and p.file.is_file() else p for p in problems]
    in_order = sorted(dict.fromkeys(placed), key=lambda p: (p.severity, p.file, p.line or 0))
    return Findings(lesson, in_order, strength, count, trial.unsteady, trial.is_short_of_time)
