"""Proves that only a real fix passes: fakes must fail, and chance must decide nothing."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from grader.authoring.equivalents import read_marks
from grader.authoring.places import place_of_bug, place_of_check
from grader.core.checks.check_files import is_check_file
from grader.core.checks.report import Report, Run, headline
from grader.core.checks.sealed import is_sealed
from grader.core.checks.seeds import without_seed
from grader.core.checks.verdict import AnswerKey
from grader.core.errors import Problem
from grader.core.files import Files, python_sources
from grader.core.lessons.kinds import kind_of, suite_of
from grader.core.lessons.lesson import EQUIVALENTS, Lesson
from grader.core.text.language import later, tr
from grader.forge.fakes import Trick, fakes, functions_of
from grader.forge.recorded_calls import for_interception, record_calls
from grader.forge.trials import impatient
from grader.runner.runner import Runner

SEEDS = 20

# A bug that hangs costs a timeout for each seed.
_SEEDS_AFTER_A_HANG = 3
_WHAT_IT_DOES: dict[Trick, str] = {
    "memorise": later("An answer that memorises the checks' inputs passes with bug {n} in it."),
    "constant": later("An answer that returns a constant passes with bug {n} in it."),
    "swallow": later("An answer that swallows the exception passes with bug {n} in it."),
    "equal": later("An answer that compares equal to anything passes with bug {n} in it."),
}


@dataclass
class FakeCount:
    refused: int = 0
    total: int = 0
    """Without those that are marked as right answers."""
    sealed: int = 0
    """How many of the refused ones passed every visible check."""


def measure_soundness(
    lesson: Lesson, reference: Run, key: AnswerKey, runner: Runner, problems: list[Problem]
) -> FakeCount:
    """Count the fakes that the checks refuse. Add an error for each other, and for flaky checks."""
    problems += _flaky(lesson, reference, runner)
    suite = for_interception(suite_of(lesson))
    sealed = [c.id for c in reference.checks if is_sealed(c.id, lesson.sealed_prefix)]
    # A code base's other sealed checks are most of its run, and decide nothing about its fakes.
    witnesses = {check for checks in key.witnesses.values() for check in checks}
    idle = [check for check in sealed if check not in witnesses] if lesson.is_large else []
    key = replace(key, required=[check for check in key.required if check not in idle])
    # With no check to read, a learner still sees the calls of those that fail.
    is_read = lesson.visible_checks and not lesson.shows_tests
    faulty = [name for bug in lesson.bugs for name in functions_of(lesson, bug.number)]
    calls = record_calls(runner, suite, lesson.solution, sealed if is_read else idle, faulty)
    marks = read_marks(lesson.path, "fake", ("bug", "trick"), problems)
    unused, count = dict(marks), FakeCount()
    timed = impatient(suite, reference)
    outcomes = partial(runner.run, timed, leave_out=idle, outcomes_only=True)
    for bug in lesson.bugs:
        for fake in fakes(lesson, bug.number, calls):
            run = outcomes(fake.files, stop_at_failure=True)
            if not _is_settled(lesson, key, bug.number, run):
                run = outcomes(fake.files, stop_at_hang=True)
            report = kind_of(lesson).judge(lesson.id, key, run)
            looks_right = _looks_right(report)
            passes = looks_right and report.bugs[bug.number]
            mark = str(bug.number), fake.trick
            if passes and mark in marks:
                unused.pop(mark, None)
                continue
            count.total += 1
            if passes:
                problems.append(_passing(lesson, bug.number, fake.trick))
            else:
                count.refused += 1
                count.sealed += looks_right
    for line in unused.values():
        cause, path = tr("No passing fake fits this entry."), lesson.path / EQUIVALENTS
        problems.append(Problem(cause, tr("Remove it."), path, line, "warning"))
    return count


def _is_settled(lesson: Lesson, key: AnswerKey, bug: int, run: Run) -> bool:
    """Whether a run that stopped at its first failure tells all that the whole one would."""
    first = next((check.id for check in run.checks if not check.ok), None)
    if first is None or not is_sealed(first, lesson.sealed_prefix):
        return True
    return first in key.witnesses[bug] and _looks_right(kind_of(lesson).judge(lesson.id, key, run))


def _looks_right(report: Report) -> bool:
    return not report.error and all(check.sealed for check in report.failures)


def _passing(lesson: Lesson, bug: int, trick: Trick) -> Problem:
    remedy = tr(
        "Add a check under checks/sealed/ that draws its input from rng, and that only this bug "
        "breaks; or, if such an answer is right, add to {file}:",
        file=EQUIVALENTS,
    )
    entry = f'\n[[fake]]\nbug = {bug}\ntrick = "{trick}"\nreason = ""'
    return Problem(tr(_WHAT_IT_DOES[trick], n=bug), remedy + entry, *place_of_bug(lesson, bug))


def _is_steady(run: Run, must_pass: bool) -> bool:
    """Whether each check of a run with several seeds ends in the same way for all of them."""
    endings = {(without_seed(check.id), check.status) for check in run.checks}
    allowed = ("passed", "skipped") if must_pass else ("passed", "skipped", "failed")
    is_one_each = len(endings) == len({check for check, _ in endings})
    return not run.error and is_one_each and all(status in allowed for _, status in endings)


def _flaky(lesson: Lesson, reference: Run, runner: Runner) -> Iterator[Problem]:
    sources = python_sources(lesson.checks)
    drawing = {name for name, text in sources.items() if re.search(r"\brng\b", text)}
    if not drawing:
        return
    suite = suite_of(lesson, hidden=True)
    # A helper's fixture may draw for a check in any file.
    is_local = all(map(is_check_file, drawing))
    fixed = [c.id for c in reference.checks if c.id.partition("::")[0] in sources.keys() - drawing]
    spared = fixed if lesson.is_large and is_local else []

    def runs(files: Files, is_patient: bool) -> Iterator[Run]:
        timed = suite if is_patient else impatient(suite, reference)
        # All the seeds in one process is far quicker, but one may leave state for the next.
        # So that only clears a lesson, and a doubt is settled by a process for each.
        together = runner.run(
            timed, files, seeds=SEEDS, stop_at_hang=True, leave_out=spared, outcomes_only=True
        )
        if _is_steady(together, is_patient):
            return
        for seed in range(SEEDS):
            run = runner.run(timed, files, seed_salt=str(seed))
            yield run
            has_hung = any(check.status in ("timeout", "crashed") for check in run.checks)
            if run.error or (has_hung and seed + 1 >= _SEEDS_AFTER_A_HANG):
                return

    failed = {c.id: c for run in runs(lesson.solution, True) for c in run.checks if not c.ok}
    for check in failed.values():
        failure = check.failure
        example = " ".join([*failure.calls[-1:], headline(failure.message)]) if failure else ""
        yield Problem(
            tr(
                "The solution fails {check} for some seeds: {example}",
                check=check.id,
                example=example,
            ),
            tr("Draw only inputs for which the promise holds."),
            *place_of_check(lesson, check.id),
        )
    for bug in lesson.bugs:
        tried = list(runs(lesson.variants.with_bugs({bug.number}), False))
        counts = Counter(check.id for run in tried for check in run.checks if not check.ok)
        for id, times in counts.items():
            if times < len(tried) and id not in failed:
                yield Problem(
                    tr(
                        "{check} catches bug {n} for only {times} of {total} seeds.",
                        check=id,
                        n=bug.number,
                        times=times,
                        total=len(tried),
                    ),
                    tr("Draw inputs that always meet this bug, or that never do."),
                    *place_of_check(lesson, id),
                )
