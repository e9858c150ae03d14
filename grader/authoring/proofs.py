"""The stages of `verify`. A lesson's kind names those that apply to it.

Each runs wherever it has enough to go on, so that one run reports every problem.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from grader.authoring.broken_links import link_problems
from grader.authoring.examples import example_problems
from grader.authoring.fairness import FairnessProof
from grader.authoring.replayed_history import history_problems
from grader.authoring.structure import structure_problems
from grader.core.checks.check_files import is_check_file
from grader.core.checks.report import Run
from grader.core.errors import Problem
from grader.core.files import Files
from grader.core.lessons.kind import Proof
from grader.core.lessons.leaks import leak_problems
from grader.core.lessons.lesson import Lesson
from grader.markup.document import rendering_problems
from grader.runner.runner import Runner


@dataclass
class Trial:
    """One lesson on its way through the stages."""

    editions: list[Lesson]
    """The lesson in each of its languages, the original first."""
    runner: Runner | None
    """None where a package that the lesson requires is missing."""
    reference: Run | None = None
    """The solution's run, once it has passed."""
    unsteady: set[str] = field(default_factory=set)
    is_short_of_time: bool = False
    known_run: Callable[[Files], Run | None] = lambda _files: None

    @property
    def lesson(self) -> Lesson:
        return self.editions[0]

    @property
    def is_whole(self) -> bool:
        """Whether starter and solution hold the same files, and so can be compared."""
        starter, solution = self.lesson.starter, self.lesson.solution
        return bool(starter) and starter.keys() == solution.keys()


def _structure(trial: Trial) -> Iterator[Problem]:
    yield from structure_problems(trial.lesson, trial.is_whole)
    yield from history_problems(trial.lesson)


def _links(trial: Trial) -> Iterator[Problem]:
    for edition in trial.editions:
        yield from link_problems(edition)
        yield from rendering_problems(edition)


def _leaks(trial: Trial) -> Iterator[Problem]:
    if trial.is_whole:
        yield from leak_problems(trial.lesson, trial.editions)


def _examples(trial: Trial) -> Iterator[Problem]:
    if trial.runner:
        yield from example_problems(trial.editions, trial.runner)


def _fairness(trial: Trial) -> Iterator[Problem]:
    lesson = trial.lesson
    has_checks = lesson.has_checks or any(map(is_check_file, lesson.checks))
    if trial.runner and has_checks and (trial.is_whole or lesson.packed_key):
        proof = FairnessProof(lesson, trial.runner)
        yield from proof.problems()
        trial.reference, trial.unsteady = proof.reference, proof.unsteady
        trial.is_short_of_time = proof.is_short_of_time
        trial.known_run = proof.known_run


PROOFS: dict[Proof, Callable[[Trial], Iterator[Problem]]] = {
    "structure": _structure,
    "links": _links,
    "leaks": _leaks,
    "examples": _examples,
    "fairness": _fairness,
}
