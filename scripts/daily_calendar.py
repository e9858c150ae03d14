"""Remakes exercises/daily.jsonl, the calendar of `bugkata daily`, after a code base changes.

An entry that still holds keeps its day. The other days get new bugs, from the code bases in turn.
Each takes some seconds, and is saved at once, so a run that is stopped can be started again.
Then the site's records of the new days are made. Delete exercises/daily-records.jsonl to have
them all made anew, as is needed once a code base's tests or the wording of reports have changed.
"""

import json
import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from threading import Lock

from grader.core.bugs.annotations import read_annotations
from grader.core.errors import BugkataError
from grader.core.files import python_sources
from grader.core.lessons.course import bundled
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.leaks import leak_problems
from grader.core.lessons.prose import Prose
from grader.core.text.charsets import split_lines
from grader.forge.daily_bugs import CALENDAR, DailyBug, code_base
from grader.forge.daily_records import RECORDS, name_of, read_records, record_of
from grader.forge.daily_write_up import daily_files
from grader.forge.drill_planter import NATURAL
from grader.forge.mutants import mutants
from grader.forge.reports.complaints import complaints
from grader.forge.trials import BugTester, Candidate, Planted, leaves_a_trace
from grader.forge.write_up import splice_of
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner

COURSE = bundled("exercises")
# Over a year. It is a multiple of three, so that the code bases still take turns as it wraps round.
DAYS = 372
MOST_IN_A_FUNCTION = 5
MOST_OF_A_PATTERN = 28
"""In each code base."""
# A bug that breaks more would have been seen on the first try, and never have shipped.
MOST_SHARE_BROKEN = 0.12


class Finder:
    """Finds fair bugs in one code base, besides those already taken."""

    def __init__(self, base: str, runner: Runner, taken: list[DailyBug]) -> None:
        self._base, self._runner, self._taken = base, runner, list(taken)
        self._lesson = code_base(base)
        reference = runner.run(suite_of(self._lesson), self._lesson.solution)
        if reference.error or not all(check.ok for check in reference.checks):
            sys.exit(f"{base} fails its own tests. Run: bugkata verify")
        self._tester = BugTester(self._lesson, reference)

    def bugs(self) -> Iterator[DailyBug]:
        sources = python_sources(self._lesson.solution)
        candidates = [Candidate(n, each) for n in sources for each in mutants(sources[n], NATURAL)]
        # In the same order, a second run would first retry all that the first had refused.
        random.Random(f"{self._base} {len(self._taken)}").shuffle(candidates)
        for candidate in candidates:
            if self._is_new(candidate) and not leaves_a_trace(candidate, self._lesson.solution):
                planted = self._tester.trial(self._runner, candidate)
                if planted and self._is_worth_a_day(planted) and (bug := self._entry(planted)):
                    self._taken.append(bug)
                    print(self._base, len(self._taken), flush=True)
                    yield bug

    def _is_new(self, candidate: Candidate) -> bool:
        mutant = candidate.mutant
        in_file = [bug for bug in self._taken if bug.file == candidate.file]
        return (
            all(bug.line != mutant.line for bug in in_file)
            and sum(bug.function == mutant.function for bug in in_file) < MOST_IN_A_FUNCTION
            and sum(bug.pattern == mutant.pattern for bug in self._taken) < MOST_OF_A_PATTERN
        )

    def _is_worth_a_day(self, bug: Planted) -> bool:
        """The report shows one test, so a second must tell a fix from a special case."""
        tests = {check.partition("[")[0] for check in bug.broken}
        return len(tests) >= 2 and len(bug.broken) <= MOST_SHARE_BROKEN * len(bug.run.checks)

    def _entry(self, planted: Planted) -> DailyBug | None:
        # Where a traceback leads straight to the function, there is nothing to find.
        tests = [
            check.id
            for check in planted.run.checks
            if check.failure
            and check.id.startswith("sealed/")
            and all(frame.file != planted.file for frame in check.failure.frames[-1:])
        ]
        code = self._lesson.solution
        reports = complaints(self._lesson, planted.in_solution(code), tests, self._runner)
        used = {bug.test for bug in self._taken}
        reports = [each for each in reports if each.shows_the_bug and each.test in tests]
        if not reports:
            return None
        report = min(reports, key=lambda each: each.test in used)
        mutant, splice = planted.mutant, splice_of(code, planted)
        place = self._base, planted.file, mutant.function, mutant.pattern, mutant.line
        bug = DailyBug(*place, "".join(splice.replaced), "".join(splice.lines), report.test)
        return bug if bug.right and self._makes_a_case(bug) else None

    def _makes_a_case(self, bug: DailyBug) -> bool:
        try:
            files = daily_files(bug, date.today(), self._runner)
        except BugkataError:
            return False
        annotated = {name: files[f"starter/{name}"] for name in self._lesson.solution}
        read = read_annotations(annotated, Path())
        case = replace(self._lesson, annotated=annotated, starter=read.stripped, bugs=read.bugs)
        case = replace(case, prose=Prose(files["lesson.md"].decode()))
        is_one_bug = {change.bug for change in case.variants.changes} == {1}
        return is_one_bug and not any(leak_problems(case, [case]))


def still_holding(bug: DailyBug) -> DailyBug | None:
    """The entry, at the line to which its code has moved; None if that code has changed."""
    path = COURSE / bug.base / "code" / bug.file
    lines = split_lines(path.read_text(encoding="utf-8")) if path.is_file() else []
    right = split_lines(bug.right)
    starts = [n + 1 for n in range(len(lines)) if lines[n : n + len(right)] == right]
    file, _, name = bug.test.partition("::")
    tests = COURSE / bug.base / "checks" / file
    has_test = tests.is_file() and f"def {name}(" in tests.read_text(encoding="utf-8")
    if not has_test or (bug.line not in starts and len(starts) != 1):
        return None
    return bug if bug.line in starts else replace(bug, line=starts[0])


def read_days() -> list[DailyBug | None]:
    path = COURSE / CALENDAR
    entries = map(json.loads, path.read_bytes().splitlines() if path.exists() else [])
    days = [still_holding(DailyBug(**entry)) if entry else None for entry in entries]
    return days + [None] * (DAYS - len(days))


def write_days(days: list[DailyBug | None]) -> None:
    lines = [json.dumps(vars(bug) if bug else None) + "\n" for bug in days]
    (COURSE / CALENDAR).write_bytes("".join(lines).encode())


def write_records(bugs: list[DailyBug]) -> None:
    known = read_records(COURSE)
    required: dict[str, list[str]] = {}
    # One at a time, as the language is the whole process's.
    with Runner() as runner:
        for bug in bugs:
            if name_of(bug) in known:
                continue
            if bug.base not in required:
                base = code_base(bug.base)
                checks = runner.run(suite_of(base), base.solution).checks
                required[bug.base] = [check.id for check in checks if check.status == "passed"]
            known[name_of(bug)] = record_of(bug, required[bug.base], runner)
    lines = [json.dumps(vars(known[name_of(bug)]), ensure_ascii=False) + "\n" for bug in bugs]
    (COURSE / RECORDS).write_bytes("".join(lines).encode())


def main() -> None:
    bases = [code.parent.relative_to(COURSE).as_posix() for code in sorted(COURSE.glob("*/*/code"))]
    days, writing = read_days(), Lock()

    def fill(runner: Runner, base: str) -> int:
        gaps = [day for day in range(bases.index(base), DAYS, len(bases)) if not days[day]]
        bugs = Finder(base, runner, [bug for bug in days if bug and bug.base == base]).bugs()
        # The best places go first, so in order the end of the year would get all the leavings.
        random.Random(base).shuffle(gaps)
        for day in gaps:
            days[day] = next(bugs, None) or sys.exit(
                f"{base} is out of fair bugs. Add tests to it."
            )
            with writing:
                write_days(days)
        return len(gaps)

    new = sum(in_parallel(fill, bases, len(bases)))
    write_days(days)
    write_records([bug for bug in days if bug])
    print(f"{DAYS} days, {new} of them new.")


if __name__ == "__main__":
    main()
