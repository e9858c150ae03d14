"""Turns working code and its tests into a lesson."""

import itertools
import json
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

from grader.authoring.own_files import read_checks
from grader.authoring.scaffolds import require_free
from grader.authoring.verification import Findings, verify
from grader.core.bugs.annotations import read_annotations
from grader.core.checks.check_files import is_check_file
from grader.core.checks.report import Run
from grader.core.errors import BugkataError, Problem
from grader.core.files import Files, normalised, python_sources, top_level_modules, write_files
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reader import read_lesson
from grader.core.lessons.settings import toml_text
from grader.core.text.imports import imported_modules
from grader.core.text.language import plural, tr
from grader.forge.patterns.catalogue import PATTERNS
from grader.forge.trials import BugTester, Candidate, Planted, candidates
from grader.forge.write_up import annotated_starter, lesson_files, prose
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner

_XP_PER_BUG = 50
_HINT_COSTS = (5, 10, 15)
_TRIALS_PER_BUG = 30
_MOST_PROOFS_PER_BUG = 15


class NoLessonError(BugkataError):
    exit_code = 1


@dataclass(frozen=True)
class Forged:
    bugs: int
    warnings: list[Problem]


def forge(module: Path, tests: Sequence[Path], out: Path, bugs: int, seed: int) -> Forged:
    require_free(out)
    if module.suffix != ".py":
        raise BugkataError(
            tr("{path} is not a Python file. Name one that ends in .py.", path=module)
        )
    _require_distinct_names([module, *tests])
    own = {module.name: normalised(module.name, module.read_bytes()).rstrip(b"\n") + b"\n"}
    # A comment of the author's that reads like an annotation would be taken for one.
    solution = read_annotations(own, module.parent).stripped
    lesson = _working_lesson(solution, tests, out)
    with Runner() as runner:
        reference = runner.run(suite_of(lesson), lesson.solution)
        _require_passing(reference, module)
        lesson = _with_time_to_spare(lesson, reference)
        forge = _Forge(lesson, BugTester(lesson, reference), runner, seed)
        # Blunt faults are a last resort, for code too small to hold a natural one.
        for natural in (True, False):
            if not forge.chosen:
                forge.plant(bugs, [id for id, each in PATTERNS.items() if each.natural == natural])
    if not forge.chosen:
        reason = f" {forge.objection.message}" if forge.objection else ""
        raise NoLessonError(
            tr(
                "The tests catch no fair bug in {file}, so nothing was written. "
                "Add tests that each check one thing that it does.",
                file=module,
            )
            + reason
        )
    write_files(out, forge.files)
    dropped = Problem(
        tr("Comments in {file} that read like a BUG or hint line were left out.", file=module),
        tr("Reword them to keep them in the lesson."),
        module,
        severity="warning",
    )
    return Forged(len(forge.chosen), [dropped] if solution != own else [])


class _Forge:
    def __init__(self, lesson: Lesson, tester: BugTester, runner: Runner, seed: int) -> None:
        self.chosen: list[Planted] = []
        self.files: Files = {}
        self.objection: Problem | None = None
        """Why `verify` last refused a lesson."""
        self._lesson = lesson
        self._tester = tester
        self._runner = runner
        self._chance = random.Random(seed)

    def plant(self, wanted: int, patterns: list[str]) -> None:
        untried = self._varied(candidates(self._lesson, patterns))
        proofs = 0
        while len(self.chosen) < wanted and (
            batch := list(itertools.islice(untried, _TRIALS_PER_BUG * wanted))
        ):
            fair = list(filter(None, in_parallel(self._tester.trial, batch)))
            while fair and len(self.chosen) < wanted:
                bug = min(fair, key=self._dullness)
                fair.remove(bug)
                together = sorted([*self.chosen, bug], key=lambda each: each.mutant.line)
                if _have_own_witnesses(together):
                    proofs += not self._adopt(together)
                if proofs > _MOST_PROOFS_PER_BUG * wanted:
                    return

    def _varied(self, found: list[Candidate]) -> Iterator[Candidate]:
        """One of each pattern in turn, so that common patterns do not crowd out rare ones."""
        self._chance.shuffle(found)
        piles: dict[str, list[Candidate]] = {}
        for each in found:
            piles.setdefault(each.mutant.pattern, []).append(each)
        return filter(None, itertools.chain(*itertools.zip_longest(*piles.values())))

    def _dullness(self, bug: Planted) -> tuple[int, int]:
        """Another function and another pattern first; then the fewer checks catch it the better."""
        repeats = sum(
            (each.mutant.function == bug.mutant.function)
            + (each.mutant.pattern == bug.mutant.pattern)
            for each in self.chosen
        )
        # By powers of two, which leaves the seed a choice among near equals.
        return repeats, (len(bug.broken) // 3).bit_length()

    def _adopt(self, bugs: list[Planted]) -> bool:
        """Take these bugs if the lesson that they make passes `verify`."""
        lesson = self._lesson
        starter = annotated_starter(lesson.solution, bugs, _HINT_COSTS)
        if starter is None:
            return False
        run = self._runner.run(suite_of(lesson), read_annotations(starter, Path()).stripped)
        opening = plural(
            len(bugs),
            "`{file}` worked, until a bug slipped in. Now this check fails:",
            "`{file}` worked, until {n} bugs slipped in. Now these checks fail, one for each:",
            file=bugs[0].file,
        )
        settings = f"title = {toml_text(lesson.title)}\nxp = {_XP_PER_BUG * len(bugs)}\n"
        settings += f'tags = ["forged"]\nrequires = {json.dumps(lesson.requires)}\n'
        if lesson.timeout != Lesson.timeout:
            settings += f"timeout = {lesson.timeout:g}\n"
        files = lesson_files(settings, prose(opening, lesson.solution, bugs, run), starter, lesson)
        with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch:
            folder = Path(scratch, "forged")
            write_files(folder, files)
            problems = verify(Findings(*read_lesson(folder)), self._runner).problems
        if problems:
            self.objection = problems[0]
            return False
        self.chosen, self.files = bugs, files
        return True


def _have_own_witnesses(bugs: list[Planted]) -> bool:
    return all(
        bug.broken.difference(*(other.broken for other in bugs if other is not bug)) for bug in bugs
    )


def _with_time_to_spare(lesson: Lesson, reference: Run) -> Lesson:
    """`verify` objects to a check that takes a third of the timeout. These all finished in it."""
    is_slow = any(check.cpu_seconds > lesson.timeout / 6 for check in reference.checks)
    return replace(lesson, timeout=4 * lesson.timeout) if is_slow else lesson


def _require_distinct_names(paths: Sequence[Path]) -> None:
    named: dict[str, Path] = {}
    for path in paths:
        first = named.setdefault(path.name, path)
        if not first.samefile(path):
            raise BugkataError(
                tr("{one} and {other} have the same name. Rename one.", one=first, other=path)
            )
    if any(path.samefile(paths[0]) for path in paths[1:]):
        raise BugkataError(
            tr("{path} is the module itself. Give --checks tests in another file.", path=paths[0])
        )


def _working_lesson(solution: Files, tests: Sequence[Path], out: Path) -> Lesson:
    checks = read_checks(tests)
    if not any(map(is_check_file, checks)):
        raise BugkataError(tr("None of the --checks files holds a test. Name your test files."))
    sources = [*python_sources(solution).values(), *python_sources(checks).values()]
    imported = {name.partition(".")[0] for source in sources for name in imported_modules(source)}
    imported -= {*sys.stdlib_module_names, "pytest", *top_level_modules([*solution, *checks])}
    installed = metadata.packages_distributions() if imported else {}
    return Lesson(
        "forged",
        tr("Bugs in {file}", file=next(iter(solution))),
        out,
        requires=tuple(sorted({installed[name][0] for name in imported if name in installed})),
        starter=solution,
        solution=solution,
        checks=checks,
    )


def _require_passing(reference: Run, module: Path) -> None:
    failed = [check for check in reference.checks if not check.ok]
    failure = reference.error or (failed[0].failure if failed else None)
    if failure:
        place = f"{failure.file}:{failure.line}" if failure.file and failure.line else ""
        details = filter(None, [failed[0].id if failed else place, failure.message])
        raise NoLessonError(
            tr(
                "The tests fail on the original {file}, so nothing was written. Make them pass; "
                "give any helper module or data file with --checks too.",
                file=module,
            )
            + "\n"
            + ": ".join(details)
        )
    if not any(check.status == "passed" for check in reference.checks):
        raise NoLessonError(tr("No test ran, so nothing was written. Name them test_*."))
