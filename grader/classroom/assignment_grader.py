"""Grades a class on one lesson, or on all the lessons of a track."""

import contextlib
import tempfile
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.classroom.changes import is_untouched
from grader.classroom.class_grader import ClassGrader, Result
from grader.classroom.handins import Handin
from grader.classroom.items import RefusedError
from grader.classroom.journal import Journal
from grader.classroom.lesson_shares import Shares, Sorter
from grader.classroom.lost_tests import lost_tests
from grader.classroom.spool import Spool
from grader.classroom.track_results import refused_result, track_result, weighted_score
from grader.core.checks.limits import HARD_MEMORY_BYTES
from grader.core.lessons.assignment import Assignment
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr

Watch = Callable[[Iterable[Result], int, str], Iterable[Result]]
"""Is given each lesson's results, their number and a label, and passes the results on."""


def _unwatched(results: Iterable[Result], _total: int, _label: str) -> Iterable[Result]:
    return results


class AssignmentGrader:
    def __init__(
        self,
        assignment: Assignment,
        private: Sequence[Path],
        confined: bool = True,
        hard_memory_bytes: int = HARD_MEMORY_BYTES,
    ) -> None:
        """Get every lesson ready first, so that a fault in the last is met before any grading."""
        self._assignment = assignment
        private = [assignment.path, *private]
        self.by_lesson = {
            lesson.id: ClassGrader(
                lesson,
                private,
                confined,
                hard_memory_bytes,
                [each for each in assignment.lessons if each is not lesson],
            )
            for lesson in assignment.lessons
        }
        self.protections = self.by_lesson[assignment.lessons[0].id].protections

    @property
    def reused(self) -> int:
        return sum(each.reused for each in self.by_lesson.values())

    @property
    def warnings(self) -> list[str]:
        return [each.warning for each in self.by_lesson.values() if each.warning]

    def mark_all(
        self,
        handins: Sequence[Handin],
        jobs: int | None = None,
        journals: Mapping[str, Journal] | None = None,
        watch: Watch = _unwatched,
    ) -> Generator[Result]:
        """One result for each hand-in, in order, before any penalty or override."""

        def marked(lesson: Lesson, share: Sequence[Handin], label: str) -> Generator[Result]:
            class_grader = self.by_lesson[lesson.id]
            results = class_grader.mark_all(share, jobs, journals[lesson.id] if journals else None)
            with contextlib.closing(results):
                for result, handin in zip(watch(results, len(share), label), share, strict=True):
                    result["flags"] = [*result["flags"], *lost_tests(lesson, handin.items, result)]
                    yield _with_evidence(lesson, class_grader.witnesses, result)

        if not self._assignment.is_track:
            (lesson,) = self._assignment.lessons
            with contextlib.closing(marked(lesson, handins, tr("Grading"))) as results:
                for result in results:
                    yield result | {"score": weighted_score(self._assignment.terms, lesson, result)}
            return
        with contextlib.ExitStack() as stack:
            scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="bugkata-"))
            sorter = Sorter(self._assignment, Path(scratch))
            sortings = [(handin, _sorted(sorter, handin)) for handin in handins]
            done = {}
            # Lesson by lesson, as a worker is quick only while its checks stay the same.
            for lesson in self._assignment.lessons:
                share = [
                    replace(handin, items=shares.by_lesson[lesson.id])
                    for handin, shares in sortings
                    if isinstance(shares, Shares) and lesson.id in shares.by_lesson
                ]
                spool = stack.enter_context(contextlib.closing(Spool()))
                for result in marked(lesson, share, lesson.id):
                    spool.add(result)
                done[lesson.id] = iter(spool)
            for handin, shares in sortings:
                if isinstance(shares, RefusedError):
                    yield refused_result(self._assignment, handin, shares)
                else:
                    graded = {id: next(done[id]) for id in done if id in shares.by_lesson}
                    yield track_result(self._assignment, handin, shares, graded)


def _sorted(sorter: Sorter, handin: Handin) -> Shares | RefusedError:
    if handin.doubt:
        return RefusedError("AmbiguousStudent", handin.doubt)
    try:
        return sorter.sort(handin.items)
    except RefusedError as refusal:
        # Its traceback would keep the hand-in's files in memory.
        return RefusedError(refusal.kind, str(refusal))


def _with_evidence(lesson: Lesson, witnesses: dict[int, list[str]], result: Result) -> Result:
    """Tie each open bug to the checks that fail of it, and say if its lines were left alone."""
    failed = [check["id"] for check in result["checks"] if check["detail"]]
    known = {check["id"] for check in result["checks"]}
    bugs = []
    for bug in result["bugs"]:
        own = set() if bug["fixed"] else set(witnesses.get(bug["number"], ()))
        # The name of a parametrized check may hold a value that the answer made.
        renamed = {check.partition("[")[0] for check in own - known}
        failing = [each for each in failed if each in own or each.partition("[")[0] in renamed]
        spans = lesson.locations.get(bug["number"], ())
        untouched = result["graded"] and is_untouched(result["change"], spans)
        bugs.append(bug | {"failing": failing, "untouched": untouched})
    return result | {"bugs": bugs}
