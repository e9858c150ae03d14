"""Looks for new inputs on which a planted bug and the original disagree."""

import ast
import contextlib
import json
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle, islice
from pathlib import Path

from grader.core.checks.report import Run
from grader.core.checks.sealed import is_sealed
from grader.core.files import Files, fingerprint, python_sources
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson
from grader.core.text import syntax
from grader.core.text.imports import roughly_imported
from grader.core.text.scanner import without_comments
from grader.forge.recorded_calls import logged_by, patient, record_calls
from grader.forge.sealing.call_scripts import transcribe
from grader.forge.sealing.probe import RAISED, UNSEEN_REACHES, WATCHABLE_PACKAGES, probe
from grader.forge.sealing.variations import vary, words_of
from grader.forge.trials import Planted
from grader.runner.runner import Runner

_UNWRITABLE = f"{RAISED}something else"
_MOST_SCRIPTS = 8
_VARIATIONS = 90
# Each takes far longer to watch, and a learner is waiting for the drill.
_VARIATIONS_WITH_PACKAGES = 45
_MOST_KEPT = 20
_FEWEST_TELLING = 3


@dataclass(frozen=True)
class Disagreement:
    """Some lines of Python. The last is an expression, and the outcomes are its values."""

    lines: tuple[str, ...]
    original: str
    buggy: str
    """Begins with `RAISED` where the bug raises."""
    recorded: tuple[str, ...]
    """The lines as a check ran them, before they were varied."""
    recorded_outcome: str


@dataclass(frozen=True)
class _Script:
    lines: list[str]
    looks: frozenset[int]
    """The indexes of the lines that change nothing."""

    def up_to(self, index: int) -> tuple[str, ...]:
        """The line at `index`, after those that it may depend on."""
        steps = [line for n, line in enumerate(self.lines[:index]) if n not in self.looks]
        needed = [self.lines[index]]
        variables = set(_variables_in(needed[0]))
        for line in reversed(steps):
            if variables & set(_variables_in(line)):
                variables |= set(_variables_in(line))
                needed.insert(0, line)
        return tuple(needed)


def modules_of(lesson: Lesson) -> list[str]:
    """Those that a script can name. A module that no check imports may be a program that runs."""
    checks = "\n".join(python_sources(lesson.checks).values())
    names = list(lesson.modules.values())
    if lesson.is_project:
        # A package hands on the names of its modules, so the tests need not mention those.
        imported = roughly_imported(checks)
        roots = {module.partition(".")[0] for module in imported}
        return [
            name for name in names if name.partition(".")[0] in roots and "__main__" not in name
        ]
    return [
        name
        for name in names
        if name.replace(".", "_").isidentifier() and name.rpartition(".")[2] in checks
    ] or names


def _packages_used(lesson: Lesson) -> set[str]:
    """The names of those of `requires` that the code may call."""
    names = {re.split(r"[^\w.-]", each.lower())[0].replace("-", "_") for each in lesson.requires}
    if not lesson.is_project:
        return names
    # A project's requirements include its tests' tools.
    code = "\n".join(python_sources(lesson.solution).values())
    imported = {module.partition(".")[0].lower() for module in roughly_imported(code)}
    imported -= sys.stdlib_module_names
    return {name for name in names if any(module in name for module in imported)}


def _can_be_watched(lesson: Lesson, packages: set[str]) -> bool:
    """What most packages' compiled code does with a made-up argument cannot be seen."""
    sources = map(without_comments, python_sources(lesson.solution).values())
    return not packages or (
        packages.issubset(WATCHABLE_PACKAGES) and not any(map(UNSEEN_REACHES.search, sources))
    )


class DisagreementSearch:
    def __init__(self, lesson: Lesson, reference: Run, runner: Runner) -> None:
        self._lesson = lesson
        self._checks = [check.id for check in reference.checks]
        self._runner = runner
        self._suite = patient(suite_of(lesson))
        self._modules = modules_of(lesson)
        sources = python_sources(lesson.solution).values()
        self._kept_words = {word for source in sources for word in _words_in(source)}
        packages = _packages_used(lesson)
        self._can_watch = _can_be_watched(lesson, packages)
        self._variations = _VARIATIONS_WITH_PACKAGES if packages else _VARIATIONS

    def disagreements(self, bug: Planted, others: Sequence[Planted]) -> list[Disagreement]:
        """Only where each of the `others` agrees with the original, so as to speak for `bug`."""
        return self._near(bug.broken, bug, others) if self._can_watch else []

    def from_passing_checks(self, bug: Planted, others: Sequence[Planted]) -> list[Disagreement]:
        """Likewise, from the visible checks that call the bug's function and pass by luck."""
        passing = {id for id in self._checks if id not in bug.broken and not is_sealed(id)}
        if not passing or not self._can_watch:
            return []
        function = f"{self._lesson.modules[bug.file]}:{bug.mutant.function}"
        rest = [id for id in self._checks if id not in passing]
        suite = suite_of(self._lesson)
        calls = record_calls(self._runner, suite, self._lesson.solution, rest, [function])
        callers = {call.check for call in calls if call.function == function}
        return self._near(passing & callers, bug, others)

    def _near(
        self, checks: Collection[str], bug: Planted, others: Sequence[Planted]
    ) -> list[Disagreement]:
        recorded = self._scripts_of(checks) if checks else []
        if not recorded:
            return []
        chance = random.Random(fingerprint(bug.mutant.source))
        varied = [
            (number, replace(script, lines=vary(script.lines, self._kept_words, chance)))
            for number, script in islice(cycle(enumerate(recorded)), self._variations)
        ]
        scripts = [script.lines for script in (*recorded, *(each for _, each in varied))]
        original = self._outcomes(self._lesson.solution, scripts)
        if not any(original):
            return []
        buggy = self._outcomes(bug.in_solution(self._lesson.solution), scripts)
        seen = {script.up_to(n) for script in recorded for n in range(len(script.lines))}
        found: list[Disagreement] = []
        for place, (number, script) in enumerate(varied, len(recorded)):
            index = _parting(original[place], buggy[place])
            if index is None or script.up_to(index) in seen:
                continue
            seen.add(script.up_to(index))
            if model := "".join(original[number][index : index + 1]):
                outcomes = original[place][index], buggy[place][index] or _UNWRITABLE
                lines, unvaried = script.up_to(index), recorded[number].up_to(index)
                found.append(Disagreement(lines, *outcomes, unvaried, model))
        for version in (None, *others) if found else ():
            found = self._holding_in(version, found)
        # Where the answer is that of the visible check, a constant would be right.
        telling = [each for each in found if each.original != each.recorded_outcome]
        return _most_varied(telling if len(telling) >= _FEWEST_TELLING else found)

    def _holding_in(self, bug: Planted | None, found: list[Disagreement]) -> list[Disagreement]:
        """Those that give the original's outcome by themselves, and in the opposite order."""
        solution, backwards = self._lesson.solution, found[::-1]
        files = bug.in_solution(solution) if bug else solution
        outcomes = self._outcomes(files, [list(each.lines) for each in backwards])[::-1]
        return [
            each
            for each, outcome in zip(found, outcomes, strict=True)
            if outcome[len(each.lines) - 1 :] == [each.original]
        ]

    def _scripts_of(self, checks: Collection[str]) -> list[_Script]:
        settings = self._modules, _attributes_read(self._lesson.visible_checks)
        others = [check for check in self._checks if check not in checks]
        solution = self._lesson.solution
        entries = logged_by(transcribe, self._runner, self._suite, solution, others, settings)
        by_check: dict[str, list[tuple[str, str]]] = {}
        for check, kind, source in entries:
            by_check.setdefault(check, []).append((kind, source))
        return [
            _Script(
                [ast.unparse(syntax.parse(source)) for _, source in lines],
                frozenset(n for n, (kind, _) in enumerate(lines) if kind == "look"),
            )
            for lines in islice(by_check.values(), _MOST_SCRIPTS)
        ]

    def _outcomes(self, files: Files, scripts: list[list[str]]) -> list[list[str]]:
        with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch:
            order, answer = Path(scratch, "order"), Path(scratch, "answer")
            order.write_text(json.dumps([self._modules, scripts]))
            call = f"probe({str(order)!a}, {str(answer)!a})"
            check = f"from {probe.__module__} import probe\ndef test_probe(): {call}\n"
            suite = replace(self._suite, checks={"test_probe.py": check.encode()})
            # A project's tests stay laid out, and compiled, in the other worker.
            runner = self._runner.companion(0) if suite.in_place else self._runner
            runner.run(replace(suite, without_imports=[], select=()), files)
            return json.loads(answer.read_bytes()) if answer.exists() else [[] for _ in scripts]


@lru_cache(maxsize=256)
def _words_in(source: str) -> frozenset[str]:
    # A project may keep a module for a Python of long ago.
    with contextlib.suppress(SyntaxError, ValueError):
        return frozenset(words_of(source))
    return frozenset()


def _most_varied(found: list[Disagreement]) -> list[Disagreement]:
    """Those that between them replace each recorded value, as a cover-up may look for any one."""

    def words(lines: Sequence[str]) -> set[str]:
        return set(re.findall(r"\w+", " ".join(lines)))

    replaced = {each: words(each.recorded) - words(each.lines) for each in found}
    times: Counter[str] = Counter()
    kept: list[Disagreement] = []
    while replaced and len(kept) < _MOST_KEPT:
        best = max(replaced, key=lambda each: sum(0.5 ** times[word] for word in replaced[each]))
        times.update(replaced.pop(best))
        kept.append(best)
    return kept


def _parting(original: list[str], buggy: list[str]) -> int | None:
    """The first line with different outcomes, unless the original has rejected its input."""
    for index, (right, wrong) in enumerate(zip(original, buggy, strict=False)):
        if right.startswith(RAISED):
            return None
        if right and right != wrong:
            return index
    return None


def _variables_in(line: str) -> Iterator[str]:
    names = (node.id for node in ast.walk(syntax.parse(line)) if isinstance(node, ast.Name))
    return (name for name in names if re.search(r"_\d+$", name))


def _attributes_read(checks: Files) -> list[str]:
    """The public attributes that the checks read without calling, which makes them promises."""
    found = set()
    for source in python_sources(checks).values():
        with contextlib.suppress(SyntaxError, ValueError):
            nodes = list(ast.walk(syntax.parse(source)))
            called = {node.func for node in nodes if isinstance(node, ast.Call)}
            found |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and n not in called}
    return sorted(name for name in found if not name.startswith("_"))
