"""Measures a lesson's checks by the small faults in its solution that they catch."""

import json
import random
import textwrap
from dataclasses import dataclass
from difflib import unified_diff

from grader.authoring.equivalents import Mark, read_marks
from grader.core.checks.report import Run
from grader.core.errors import Problem
from grader.core.files import python_sources
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import EQUIVALENTS, Lesson
from grader.core.text.charsets import encode_source
from grader.core.text.language import tr
from grader.forge.mutants import Mutant, mutants
from grader.forge.patterns.catalogue import PATTERNS
from grader.forge.trials import impatient, mutants_of
from grader.runner.runner import Runner

_MARKED_BY = ("function", "before", "after")


@dataclass
class Strength:
    caught: int = 0
    total: int = 0
    """Without those that are marked equivalent."""
    equivalent: int = 0


@dataclass(frozen=True)
class Sample:
    """A choice among the mutants of all the code, also in a project."""

    size: int
    seed: int = 0

    def mutants_of(self, lesson: Lesson) -> list[tuple[str, Mutant]]:
        sources = python_sources(lesson.solution)
        every = [(name, each) for name in sources for each in mutants(sources[name])]
        return random.Random(self.seed).sample(every, min(self.size, len(every)))


def measure_strength(
    lesson: Lesson,
    reference: Run,
    runner: Runner,
    problems: list[Problem],
    sample: Sample | None = None,
) -> Strength:
    """Count the mutants that the checks catch, and add a warning for each that survives."""
    suite = impatient(suite_of(lesson, hidden=True), reference)
    required = {check.id for check in reference.checks if check.status == "passed"}
    marks = read_marks(lesson.path, "equivalent", _MARKED_BY, problems)
    # A mark may be for a mutant outside the sample, or outside this lesson's part of a base.
    unused, strength = {} if sample else dict(marks), Strength()
    if lesson.base:
        marks |= read_marks(lesson.base, "equivalent", _MARKED_BY, problems)
    sources = python_sources(lesson.solution)
    tried: set[Mark] = set()
    for name, mutant in sample.mutants_of(lesson) if sample else mutants_of(lesson, PATTERNS):
        files = {**lesson.solution, name: encode_source(mutant.source)}
        run = runner.run(suite, files, stop_at_failure=True)
        survives = required <= {c.id for c in run.checks if c.status == "passed"}
        tried.add(mark := _mark_of(mutant))
        if survives and mark in marks:
            strength.equivalent += 1
            unused.pop(mark, None)
            continue
        strength.total += 1
        if survives:
            problems.append(_survivor(lesson, name, sources[name], mutant))
        else:
            strength.caught += 1
    if unused:
        # In a project only the functions that hold a bug are tried.
        untried = {_mark_of(each) for text in sources.values() for each in mutants(text)} - tried
        unused = {mark: line for mark, line in unused.items() if mark not in untried}
    for line in unused.values():
        cause = tr("No surviving mutant fits this entry.")
        problems.append(
            Problem(cause, tr("Remove it."), lesson.path / EQUIVALENTS, line, "warning")
        )
    return strength


def _mark_of(mutant: Mutant) -> Mark:
    return mutant.function, mutant.before, mutant.after


def _survivor(lesson: Lesson, file: str, source: str, mutant: Mutant) -> Problem:
    changed = list(unified_diff(source.split("\n"), mutant.source.split("\n"), n=0))[2:]
    changed = [line for line in changed if line[0] != "@"]
    # Dedented together, as the indentation may be all that differs.
    code = textwrap.dedent("\n".join(line[1:] for line in changed)).split("\n")
    diff = [f"{line[0]} {text}" for line, text in zip(changed, code, strict=True)]
    entry = {"function": mutant.function, "before": mutant.before, "after": mutant.after}
    fields = "".join(f"\n{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in entry.items())
    return Problem(
        tr("No check catches this mutant ({pattern}):", pattern=tr(PATTERNS[mutant.pattern].title))
        + "".join(f"\n{line}" for line in diff)
        + "\n",
        tr("Add a check; or, if it changes no behaviour, add to {file}:", file=EQUIVALENTS)
        + f'\n[[equivalent]]{fields}\nreason = ""',
        lesson.path / "solution" / file,
        mutant.line,
        "warning",
    )
