"""Grades many submissions, hidden checks included."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.submissions import read_submission
from grader.core.lesson import Lesson
from grader.core.report import Json, Report
from grader.runner.grading import Grader, unreadable_file
from grader.runner.pool import in_parallel
from grader.runner.running import Runner


@dataclass(frozen=True)
class Mark:
    submission: str
    report: Report
    path: Path

    def to_json(self) -> Json:
        who = {"submission": self.submission, "path": str(self.path)}
        return {**who, "score": self.report.score, **self.report.to_json()}


def mark_all(lesson: Lesson, paths: Iterable[Path], jobs: int | None = None) -> Iterator[Mark]:
    with Runner() as runner:
        grader = Grader(lesson, runner, hidden=True)

    def mark(runner: Runner, path: Path) -> Mark:
        name = path.name or path.resolve().name
        try:
            files, others = read_submission(lesson, path)
        except OSError as error:
            return Mark(name, grader.refuse(unreadable_file(error)), path)
        return Mark(name, grader.using(runner).check(files, others), path)

    return in_parallel(mark, paths, jobs)
