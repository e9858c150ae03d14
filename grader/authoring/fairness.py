"""Runs a lesson's solution, its starter and mixes of its bugs, to prove the verdicts true."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.authoring.places import place_of_bug, place_of_check, place_of_setting
from grader.authoring.structure import forbidden_in_solution
from grader.core.checks.report import Run
from grader.core.checks.sealed import is_sealed
from grader.core.checks.selection import enclosing
from grader.core.checks.verdict import AnswerKey
from grader.core.errors import Problem
from grader.core.files import Files
from grader.core.lessons.kinds import kind_of, suite_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reference import solution_problems
from grader.core.text.language import tr
from grader.runner.runner import Runner

Mix = frozenset[int]

_ALL_MIXES_UP_TO = 6
_SAMPLED_MIXES = 64
_REPEATS = 3


class FairnessProof:
    def __init__(self, lesson: Lesson, runner: Runner) -> None:
        self.reference: Run | None = None
        """The solution's run, once it has passed."""
        self.unsteady: set[str] = set()
        """The checks that the solution does not always pass."""
        self.is_short_of_time = False
        self._lesson = lesson
        self._runner = runner
        self._suite = suite_of(lesson, hidden=True)
        if any(forbidden_in_solution(lesson)):
            # That has its own report, and would only echo through every run.
            self._suite = replace(self._suite, forbid=())
        self._runs: dict[Mix, Run] = {}

    def problems(self) -> Iterator[Problem]:
        lesson = self._lesson
        starter = self._run(lesson.starter)
        if lesson.shows_tests and kind_of(lesson).allows("reproduce"):
            yield from _shown_tests_that_fail(lesson, starter)
        if not _visible(starter).error and all(check.ok for check in _visible(starter).checks):
            yield Problem(
                tr("The starter passes every check that a learner can run."),
                tr("Add a check that the bugs make fail."),
                *place_of_bug(lesson, lesson.bugs[0].number),
            )
        if lesson.packed_key:
            return
        every_bug = Mix(bug.number for bug in lesson.bugs)
        if lesson.variants.with_bugs(every_bug) == lesson.starter:
            self._runs[every_bug] = starter
        reference = self._run(lesson.solution)
        failing = solution_problems(lesson, reference)
        yield from failing
        self.unsteady |= {check.id for check in reference.checks if not check.ok}
        if reference.error or not reference.checks:
            return
        yield from _choices_of_nothing(lesson, reference)
        yield from self._unsteady(reference, starter)
        self.reference = None if failing else reference
        # Even then, the checks that the solution does pass can speak for the bugs.
        if any(check.status == "passed" for check in reference.checks):
            yield from self._unfair(reference, starter)

    def known_run(self, files: Files) -> Run | None:
        """The run of these files as a learner would see it, if the proof has made one."""
        if files == self._lesson.solution and self.reference:
            return _visible(self.reference)
        runs = (run for mix, run in self._runs.items() if len(mix) == 1 and self._is(mix, files))
        return next(map(_visible, runs), None)

    def _is(self, mix: Mix, files: Files) -> bool:
        return self._lesson.variants.with_bugs(mix) == files

    def _run(self, files: Files, order: Sequence[str] = ()) -> Run:
        return self._runner.run(self._suite, files, order=list(order))

    def _outcomes(self, files: Files) -> Run:
        """Quicker, for a run of which no failure is quoted and no check is timed."""
        return self._runner.run(self._suite, files, outcomes_only=True)

    def _with(self, mix: Mix) -> Run:
        if mix not in self._runs:
            self._runs[mix] = self._outcomes(self._lesson.variants.with_bugs(mix))
        return self._runs[mix]

    # The same code must always get the same verdict.

    def _unsteady(self, reference: Run, starter: Run) -> Iterator[Problem]:
        lesson = self._lesson
        repeats = [self._run(lesson.solution) for _ in range(0 if lesson.is_project else _REPEATS)]
        ids = [check.id for check in reference.checks]
        orders = [ids[::-1], random.Random(0).sample(ids, len(ids))]
        reordered = [self._run(lesson.solution, order=each) for each in orders]
        # A project's suite takes long, and each order is a repeat too. One more is needed only to
        # tell which of the two made a difference.
        if not repeats and _differing(reference, reordered):
            repeats = [self._run(lesson.solution)]
        starter_again = self._outcomes(lesson.starter)
        wavering = _differing(reference, repeats) | _differing(starter, [starter_again])
        for check in sorted(wavering):
            yield Problem(
                tr("{check} gives different results on repeat.", check=check),
                tr("Give it a fixed seed, a stand-in clock, and files of its own in tmp_path."),
                *place_of_check(lesson, check),
            )
        self.unsteady |= wavering | _differing(reference, reordered)
        for check in sorted(_differing(reference, reordered) - wavering):
            yield Problem(
                tr("{check} gives a different result in another order.", check=check),
                tr("Let each check set up its own state, with a fixture."),
                *place_of_check(lesson, check),
            )
        seconds: dict[str, list[float]] = {check: [] for check in ids}
        for result in (each for run in (reference, *repeats, *reordered) for each in run.checks):
            seconds.get(result.id, []).append(result.cpu_seconds)
        for check, spans in seconds.items():
            if min(spans) > lesson.timeout / 3:
                self.is_short_of_time = True
                yield Problem(
                    tr(
                        "The solution takes {used:.2f} s on {check}, over a third of the timeout.",
                        used=min(spans),
                        check=check,
                    ),
                    tr("A slower machine may time out: make the check smaller, or raise timeout."),
                    *place_of_check(lesson, check),
                    "warning",
                )

    # Each bug must be reported as it is, whatever the others are.

    def _unfair(self, reference: Run, starter: Run) -> Iterator[Problem]:
        lesson = self._lesson
        changed = {change.bug for change in lesson.variants.changes}
        numbers = [bug.number for bug in lesson.bugs if bug.number in changed]
        alone = {number: self._with(Mix([number])) for number in numbers}
        full = AnswerKey.from_runs(reference, alone)
        seen = AnswerKey.from_runs(_visible(reference), {n: _visible(r) for n, r in alone.items()})
        for number in numbers:
            if not full.witnesses[number]:
                yield Problem(
                    tr("No check catches bug {n} when it is the only bug.", n=number),
                    tr("Add a check that fails because of this bug alone."),
                    *place_of_bug(lesson, number),
                )
            elif not seen.witnesses[number]:
                yield Problem(
                    tr("Only hidden checks catch bug {n}, so a learner cannot see it.", n=number),
                    tr("Add a visible check that fails because of this bug alone."),
                    *place_of_bug(lesson, number),
                    "warning",
                )

        told: set[tuple[int, bool]] = set()
        trials = itertools.chain(
            ((mix, self._with(mix)) for mix in _mixes(numbers)), [(Mix(numbers), starter)]
        )
        for mix, run in trials:
            for key, shown in ((seen, _visible(run)), (full, run)):
                for number, fixed in kind_of(lesson).judge(lesson.id, key, shown).bugs.items():
                    excused = not key.witnesses[number] or (
                        not fixed and not mix.isdisjoint(key.stops_loading)
                    )
                    if fixed == (number in mix) and not excused and (number, fixed) not in told:
                        told.add((number, fixed))
                        yield self._misreported(number, mix)

    def _misreported(self, number: int, mix: Mix) -> Problem:
        place = place_of_bug(self._lesson, number)
        others = ", ".join(map(str, sorted(mix - {number}))) or "-"
        if number in mix:
            return Problem(
                tr(
                    "Bug {n} is reported fixed while it is present, in a mix with: {others}.",
                    n=number,
                    others=others,
                ),
                tr("The bugs hide each other: add a check that fails for this one in any mix."),
                *place,
            )
        return Problem(
            tr(
                "Bug {n} is still reported open once fixed, because of bug {others}.",
                n=number,
                others=others,
            ),
            tr("Add a check that this bug breaks and the others do not."),
            *place,
            "warning",
        )


def _shown_tests_that_fail(lesson: Lesson, starter: Run) -> Iterator[Problem]:
    for check in _visible(starter).checks:
        if not check.ok and not is_sealed(check.id):
            yield Problem(
                tr("{check} fails on the starter, but a case has no failing test.", check=check.id),
                tr("Move it to checks/sealed/."),
                *place_of_check(lesson, check.id),
            )


def _choices_of_nothing(lesson: Lesson, reference: Run) -> Iterator[Problem]:
    """A slip in `select` would leave checks out in silence."""
    known = {name for check in reference.checks for name in enclosing(check.id)}
    for entry in lesson.select:
        if entry.rstrip("/") not in known:
            yield Problem(
                tr("select names {entry}, but no such check runs.", entry=entry),
                tr("Write it as pytest would, from checks/: test_cart.py::test_total"),
                *place_of_setting(lesson, "select"),
            )


def _mixes(numbers: list[int]) -> list[Mix]:
    """The sets of bugs to try: smallest first, so that a report names as few as it can."""
    if len(numbers) <= _ALL_MIXES_UP_TO:
        sizes = range(1, len(numbers) + 1)
        return [Mix(mix) for size in sizes for mix in itertools.combinations(numbers, size)]
    chance = random.Random(0)
    mixes = {Mix([n]) for n in numbers} | {Mix(numbers) - {n} for n in numbers}
    mixes |= {Mix(n for n in numbers if chance.random() < 0.5) for _ in range(_SAMPLED_MIXES)}
    return sorted(mixes - {Mix()}, key=lambda mix: (len(mix), sorted(mix)))


def _visible(run: Run) -> Run:
    """The run as a learner would see it. Hidden checks run last, so they change nothing."""
    return replace(run, checks=[check for check in run.checks if not check.hidden])


def _differing(first: Run, others: list[Run]) -> set[str]:
    """The checks of `first` that pass in one run and not in another."""
    passing = [{c.id for c in run.checks if c.status == "passed"} for run in (first, *others)]
    return {c.id for c in first.checks if len({c.id in passed for passed in passing}) > 1}
