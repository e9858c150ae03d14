"""Judges a learner's own tests.

One reproduces a bug if it passes on the solution, and fails with that bug alone.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.core.checks import sealed
from grader.core.checks.check_files import is_check_file
from grader.core.checks.matching import counterparts
from grader.core.checks.own_tests import MY_TESTS
from grader.core.checks.report import CheckResult, Failure, OwnTest, Report, Run, headline
from grader.core.checks.source_guard import READS_SOURCE
from grader.core.files import Files
from grader.core.text.language import tr


@dataclass
class Trials:
    """What became of the learner's tests."""

    on_answer: Run = field(default_factory=Run)
    on_versions: Mapping[int, Run] = field(default_factory=dict)
    """By bug, as in `Lesson.versions`."""
    unloadable: Mapping[str, tuple[Failure, Failure | None]] = field(default_factory=dict)
    """The files that were left out, as they do not load even on the solution.

    Each has its error there, and the one on the learner's code.
    """


def try_tests(tests: Files, on_each: Callable[[Files], tuple[Run, Mapping[int, Run]]]) -> Trials:
    """`on_each` runs some tests on the learner's code, and on each version."""
    unloadable: dict[str, tuple[Failure, Failure | None]] = {}
    while any(map(is_check_file, tests)):
        on_answer, on_versions = on_each(tests)
        if not (error := on_versions[0].error):
            return Trials(on_answer, on_versions, unloadable)
        # One file's mistake must not cost what the others reproduce.
        suspects = (error.check_file or "", *filter(is_check_file, tests))
        culprit = next(name for name in suspects if name in tests)
        unloadable[culprit] = error, on_answer.error
        tests = {name: data for name, data in tests.items() if name != culprit}
    return Trials(unloadable=unloadable)


def add_reproductions(
    report: Report, witnesses: Mapping[int, Sequence[str]], trials: Trials
) -> None:
    """Complete the verdict on a case's code with the verdict on its tests."""
    report.tests = [_unloadable(file, *errors) for file, errors in trials.unloadable.items()]
    report.tests += _judged(trials) if trials.on_versions else []
    proofs = {bug: [test for test in report.tests if bug in test.reproduces] for bug in report.bugs}
    report.reproduced = {bug: bool(tests) for bug, tests in proofs.items()}
    # Their own test shows the bug in their code, whatever the lesson's checks have missed.
    if report.passed:
        report.bugs = {bug: all(test.result.ok for test in proofs[bug]) for bug in proofs}
    if report.passed and report.unfinished:
        report.status = "failed"
    # A sealed failure is a reproduction, so it waits until the learner has made their own.
    covered = [bug for bug in proofs if proofs[bug] and all(t.result.ok for t in proofs[bug])]
    sealed.expose(report, sealed.witnesses_in(report, witnesses), covered)
    if all(report.bugs.values()):
        sealed.expose_any(report)


def _judged(trials: Trials) -> list[OwnTest]:
    correct = trials.on_versions[0].checks
    buggy = {bug: _results(correct, run) for bug, run in trials.on_versions.items() if bug}
    own = _results(correct, trials.on_answer)
    tests = []
    for check in correct:
        failing = {bug: each[check.id] for bug, each in buggy.items() if not each[check.id].ok}
        is_skipped = any(each[check.id].status == "skipped" for each in buggy.values())
        # A test that was spared after several timeouts has shown nothing.
        failing = {bug: each for bug, each in failing.items() if _kind(each) != "NotTried"}
        reason = _why_it_does_not_count(check, list(failing.values()), own[check.id], is_skipped)
        result = replace(own[check.id], id=MY_TESTS + own[check.id].id)
        tests.append(OwnTest(result, [] if reason else list(failing), reason))
    return tests


def _results(known: Sequence[CheckResult], run: Run) -> dict[str, CheckResult]:
    """For each of the `known` tests, what became of it in `run`."""
    if run.error:
        return {each.id: CheckResult(each.id, "failed", run.error, run.output) for each in known}
    found = {check.id: check for check in run.checks}
    matched = counterparts((each.id for each in known), found)
    results = {}
    for id, others in matched.items():
        candidates = [found[each] for each in others] or [CheckResult(id, "skipped")]
        results[id] = min(candidates, key=lambda check: check.ok)
    return results


def _why_it_does_not_count(
    on_solution: CheckResult, failing: Sequence[CheckResult], own: CheckResult, is_skipped: bool
) -> str:
    if READS_SOURCE in map(_kind, (on_solution, own, *failing)):
        return tr("it reads the code instead of running it")
    if on_solution.status == "skipped" or (is_skipped and on_solution.ok and not failing):
        return tr("it is skipped, or marked as expected to fail")
    if not on_solution.ok:
        return tr("it fails on correct code too") + _own_mistake(on_solution.failure, own.failure)
    return "" if failing else tr("it passes with the bug")


def _unloadable(file: str, on_solution: Failure, own: Failure | None) -> OwnTest:
    if on_solution.kind == READS_SOURCE:
        reason = tr("it reads the code instead of running it")
    else:
        reason = tr("it does not load, even with correct code") + _own_mistake(on_solution, own)
    kind = on_solution.kind
    told = own if own and _is_alike(own, on_solution) else Failure(kind, kind)
    return OwnTest(CheckResult(MY_TESTS + file, "failed", told), [], reason)


def _own_mistake(on_solution: Failure | None, own: Failure | None) -> str:
    """The error in the test itself. Its words are from the learner's code, never the solution's."""
    if not on_solution or on_solution.frames or on_solution.kind in ("AssertionError", "Failed"):
        return ""
    place = on_solution.check_file and f"{on_solution.check_file}:{on_solution.check_file_line}: "
    said = headline(own.message) if own and _is_alike(own, on_solution) else on_solution.kind
    return f" ({place or ''}{said})"


def _is_alike(one: Failure, other: Failure) -> bool:
    return (one.kind, one.check_file) == (other.kind, other.check_file)


def _kind(check: CheckResult) -> str:
    return check.failure.kind if check.failure else ""
