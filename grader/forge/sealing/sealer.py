"""Gives each planted bug a sealed check, so that memorising the visible ones does not fix it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.core.checks.matching import function_of
from grader.core.checks.report import Run
from grader.core.checks.sealed import SEALED, is_sealed
from grader.core.files import Files
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson
from grader.forge.sealing.disagreements import DisagreementSearch, modules_of
from grader.forge.sealing.exactness import are_exact
from grader.forge.sealing.held_back import checks_to_hold_back, hold_back
from grader.forge.sealing.varied_checks import Group, varied_checks
from grader.forge.trials import BugTester, Planted
from grader.runner.runner import Runner

_VARIED = f"{SEALED}test_other_inputs.py"


@dataclass(frozen=True)
class Sealing:
    lesson: Lesson
    """With its new checks."""
    bugs: list[Planted]
    """With what each breaks of those."""


def has_sealed_check(bug: Planted) -> bool:
    return any(map(is_sealed, bug.broken))


def sealings(
    lesson: Lesson,
    reference: Run,
    bugs: Sequence[Planted],
    runner: Runner,
    may_hold_back: bool = True,
) -> Iterator[Sealing]:
    """The ways to seal `bugs` under which the original still passes, the strongest first.

    Without `may_hold_back`, all the checks that there are stay visible.
    """
    unsealed = [bug for bug in bugs if not has_sealed_check(bug)]
    if not unsealed:
        return
    search = DisagreementSearch(lesson, reference, runner)
    groups = []
    for bug in unsealed:
        others = [other for other in bugs if other is not bug]
        if inputs := search.disagreements(bug, others):
            groups.append(Group(inputs, are_exact(lesson, bug.broken)))
        elif inputs := search.from_passing_checks(bug, others):
            # The tests that the bug breaks say nothing of how exact these results must be.
            groups.append(Group(inputs, is_exact=False))
    varied = {}
    if groups and _VARIED not in lesson.checks:
        varied[_VARIED] = varied_checks(groups, modules_of(lesson))
    usual = lesson.shipped_checks
    ids = [check.id for check in reference.checks]
    held = checks_to_hold_back(bugs, unsealed) if may_hold_back else set()
    fewer = hold_back(
        usual, ids, [check for check in held if check.partition("::")[0].endswith(".py")]
    )
    tried: list[Files] = [usual]
    # Moving a test breaks one that leans on its folder, or on the tests before it.
    for checks in ({**fewer, **varied}, {**usual, **varied}, fewer):
        if checks not in tried:
            tried.append(checks)
            if sealing := _proved(replace(lesson, checks=checks), reference, bugs, runner):
                yield sealing


def _proved(lesson: Lesson, before: Run, bugs: Sequence[Planted], runner: Runner) -> Sealing | None:
    reference = runner.run(suite_of(lesson), lesson.solution)
    if reference.error or not all(check.ok for check in reference.checks):
        return None
    if _passes(reference) < _passes(before):
        return None
    tester = BugTester(lesson, reference)
    tried = [planted for bug in bugs if (planted := tester.trial(runner, bug))]
    return Sealing(lesson, tried) if len(tried) == len(bugs) else None


def _passes(run: Run) -> int:
    return sum(check.status == "passed" for check in run.checks)


def sealed_project(
    lesson: Lesson, reference: Run, bugs: Sequence[Planted], runner: Runner, may_hold_back: bool
) -> Sealing | None:
    """The strongest sealing. It is tried only on the tests that the bugs break, and one more."""
    broken = {function_of(check) for bug in bugs for check in bug.broken}
    passing = [function_of(check.id) for check in reference.checks if check.status == "passed"]
    tests = {*broken, *[test for test in passing if test not in broken][:1]}
    narrow = replace(lesson, select=tuple(sorted(tests)))
    checks = [check for check in reference.checks if function_of(check.id) in tests]
    found = next(sealings(narrow, Run(checks), bugs, runner, may_hold_back), None)
    return found and Sealing(replace(found.lesson, select=lesson.select), found.bugs)
