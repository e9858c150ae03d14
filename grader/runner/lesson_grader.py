"""From a lesson and a learner's files to a report."""

import contextlib
import copy
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.core.checks.forbidden_names import FORBID_CHECK
from grader.core.checks.job import LOADING
from grader.core.checks.own_tests import (
    MY_TESTS,
    helpers_of_shown_tests,
    own_tests,
    suite_of_tests,
    with_test_data,
)
from grader.core.checks.recorder import EVERY_CALL, Stepping
from grader.core.checks.report import Failure, Report, Run, Step
from grader.core.checks.reproduction import Trials, add_reproductions
from grader.core.checks.shared_collection import can_collect_ahead
from grader.core.checks.submission import accept
from grader.core.checks.suite import Suite
from grader.core.checks.verdict import AnswerKey, may_be_outdated
from grader.core.files import Files, fingerprint
from grader.core.lessons.kinds import kind_of, suite_of
from grader.core.lessons.lesson import Lesson
from grader.runner.answer_folder import read_answer, unreadable_file
from grader.runner.packages import environment_of, require_packages
from grader.runner.runner import Runner, never
from grader.storage.cache import recall, remember

if TYPE_CHECKING:
    from grader.runner.case_runs import CaseRuns

_LANES_FOR_ONE_LEARNER = 2
_MOST_RECHECKED = 10


class Focus(NamedTuple):
    """How to run up to one check, in order to trace or debug it."""

    suite: Suite
    files: Files
    check: str
    leave_out: list[str]
    first_call: int = 0


class Grader:
    """Checks any number of submissions to one lesson, always against the lesson's own checks."""

    def __init__(
        self, lesson: Lesson, runner: Runner, hidden: bool = False, afresh: bool = False
    ) -> None:
        """`hidden` adds the instructor's checks. With `afresh`, no cached answer key is used."""
        self._kind = kind_of(lesson)
        self._kind.require("check", lesson.id)
        require_packages(lesson)
        self.lesson = lesson
        self.runner = runner
        self.suite = suite_of(lesson, hidden)
        self.key = answer_key(lesson, self.suite, runner, afresh)
        self._key_made_on = date.today() if afresh else None
        self._case_runs: CaseRuns | None = None
        self._serves_many = False

    def prepare_for_many(self) -> None:
        """Share the collecting between submissions, where that changes no verdict."""
        lesson, usual = self.lesson, self.suite
        self._serves_many = True
        if not usual.in_place and can_collect_ahead(usual.checks, lesson.starter):
            samples = [files for files in (lesson.starter, lesson.solution) if files]
            before = [outline(self.check(files)) for files in samples]
            self.suite = replace(usual, collect_ahead=True)
            if before != [outline(self.check(files)) for files in samples]:
                self.suite = usual

    def using(self, runner: Runner) -> "Grader":
        """The same grader, for another thread."""
        twin = copy.copy(self)
        twin.runner, twin._case_runs = runner, None
        return twin

    def check(
        self,
        files: Files,
        other_names: Sequence[str] = (),
        cancelled: Callable[[Run], bool] = never,
    ) -> Report:
        submission = accept(self.lesson.starter, files, other_names, self.suite.checks)
        if submission.error:
            return self.refuse(submission.error)
        run, trials = self._run(submission.files, files, cancelled)
        run.notes[:0] = submission.notes
        report = self._judge(run, trials)
        if self._key_made_on != date.today() and may_be_outdated(report):
            self.key = answer_key(self.lesson, self.suite, self.runner, afresh=True)
            self._key_made_on = date.today()
            report = self._judge(run, trials)
        return report

    def _run(
        self, code: Files, offered: Files, cancelled: Callable[[Run], bool]
    ) -> tuple[Run, Trials]:
        if not self._kind.allows("reproduce"):
            return self.runner.run(self.suite, code, cancelled, key=vars(self.key)), Trials()
        if self._case_runs is None or self._serves_many:
            from grader.runner.case_runs import CaseRuns

            # A class keeps every core busy as it is.
            lanes = 1 if self._serves_many else _LANES_FOR_ONE_LEARNER
            helpers = helpers_of_shown_tests(self.lesson.visible_checks, self.suite)
            self._case_runs = CaseRuns(
                self.runner, self.suite, self.lesson.versions, lanes, helpers
            )
        return self._case_runs.run(code, own_tests(offered), cancelled, key=vars(self.key))

    def _judge(self, run: Run, trials: Trials) -> Report:
        report = self._kind.judge(self.lesson.id, self.key, run)
        report.findings = run.findings
        if self._kind.allows("reproduce"):
            add_reproductions(report, self.key.witnesses, trials)
        return report

    def check_folder(self, folder: Path, cancelled: Callable[[Run], bool] = never) -> Report:
        try:
            files, others = read_answer(self.lesson, folder)
        except OSError as error:
            return self.refuse(unreadable_file(error))
        return self.check(files, others, cancelled)

    def refuse(self, failure: Failure) -> Report:
        """The verdict on a submission that cannot be run at all."""
        return self._judge(Run(error=failure), Trials())

    def focus(self, files: Files, report: Report, check: str = LOADING) -> Focus | None:
        """For a check of `report`, or a test of the learner's. None if `files` cannot be run."""
        submission = accept(self.lesson.starter, files, checks=self.suite.checks)
        if submission.error:
            return None
        if check not in (test.result.id for test in report.tests):
            hanging, first_call = hanging_checks(report, check), _first_call(report, check)
            # `verify` has shown that no check depends on the many that would run before it.
            is_alone = self.lesson.is_large and check in self.key.required
            suite = replace(self.suite, select=(check,)) if is_alone else self.suite
            return Focus(suite, submission.files, check, hanging, first_call)
        broken = {test.result.id.removeprefix(MY_TESTS) for test in report.tests}
        tests = {name: data for name, data in own_tests(files).items() if name not in broken}
        suite = replace(suite_of_tests(tests, self.suite, self.lesson.versions), unreadable=())
        own = replace(report, checks=[test.result for test in report.tests])
        hanging = [each.removeprefix(MY_TESTS) for each in hanging_checks(own, check)]
        helpers = helpers_of_shown_tests(self.lesson.visible_checks, self.suite)
        code = with_test_data({**submission.files, **helpers}, tests)
        return Focus(suite, code, check.removeprefix(MY_TESTS), hanging)

    def recheck(
        self, files: Files, report: Report, cancelled: Callable[[Run], bool] = never
    ) -> Run | None:
        """Run only what failed in `report`, up to the first that still does. This is no verdict."""
        failures = [check.id for check in report.failures_by_urgency if not check.sealed]
        failures = [check for check in failures if check != FORBID_CHECK]
        if not failures or not (focus := self.focus(files, report, failures[0])):
            return None
        is_own = focus.check != failures[0]
        names = [
            check.removeprefix(MY_TESTS) if is_own else check
            for check in failures[:_MOST_RECHECKED]
            if check.startswith(MY_TESTS) == is_own
        ]
        runner = self.runner.companion(0) if is_own else self.runner
        return runner.run(
            focus.suite, focus.files, cancelled, select=names, order=names, stop_at_failure=True
        )

    def trace(
        self, files: Files, report: Report, check: str = LOADING, stepping: Stepping = EVERY_CALL
    ) -> list[Step]:
        """Record one check of `report`, or the loading of the code."""
        if not (focus := self.focus(files, report, check)):
            return []
        return self.runner.run(
            focus.suite,
            focus.files,
            focus=focus.check,
            trace=True,
            leave_out=focus.leave_out,
            first_call=focus.first_call,
            trace_depth=stepping.depth,
            step_over=list(stepping.over),
            step_into=list(stepping.into),
        ).trace


def outline(report: Report) -> list[tuple[str, str]]:
    return [(check.id, check.status) for check in report.checks]


def hanging_checks(report: Report, but: str) -> list[str]:
    """The checks that hang or crash, which must not run on the way to the check `but`."""
    return [c.id for c in report.checks if c.status in ("timeout", "crashed") and c.id != but]


def _first_call(report: Report, check: str) -> int:
    """Where a trace of `check` begins: for a sealed one, at the calls that its failure shows."""
    return next((c.failure.first_call for c in report.checks if c.id == check and c.failure), 0)


def answer_key(
    lesson: Lesson,
    suite: Suite,
    runner: Runner,
    afresh: bool = False,
    known_run: Callable[[Files], Run | None] = lambda _files: None,
) -> AnswerKey:
    """What a right answer does: worked out once for each version of the lesson and of Python.

    `known_run` gives the suite's run on some files, where the caller has it already.
    """
    if lesson.packed_key:
        return lesson.packed_key
    python = sys.prefix + environment_of(lesson.requires)
    name = "keys/" + fingerprint(lesson.version, suite.checks, sys.version, python)
    if not afresh:
        with contextlib.suppress(KeyError, TypeError, ValueError, AttributeError):
            return AnswerKey.from_json(recall(name))
    key = kind_of(lesson).answer_key(
        lesson, lambda files: known_run(files) or runner.run(suite, files)
    )
    remember(name, vars(key))
    return key
