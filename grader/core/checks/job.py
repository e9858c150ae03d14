"""What to run, and what the surroundings of a run (a process, a browser) do for it."""

import contextlib
import os
from dataclasses import dataclass, field

from grader.core.checks.limits import HARD_MEMORY_BYTES
from grader.core.checks.report import CheckResult, CheckStatus, Failure, Finding, Json, Step
from grader.core.checks.sealed import SEALED
from grader.core.checks.sources import Sources

LOADING = ""
"""Stands for a check's id while the code loads."""


@dataclass
class Job:
    folder: str
    """Holds the learner's files, with the lesson's checks in `checks/`."""
    sources: dict[str, str]
    without_imports: list[str] = field(default_factory=list)
    """The checks files that are given the learner's public names."""
    leave_out: list[str] = field(default_factory=list)
    focus: str | None = None
    """Stop after this check. The earlier ones run first, as it may depend on what they leave."""
    trace: bool = False
    forbid: list[str] = field(default_factory=list)
    order: list[str] = field(default_factory=list)
    """The ids of the checks, in an order other than pytest's."""
    stop_at_failure: bool = False
    stop_at_hang: bool = False
    """Start no new process for the checks that follow a timeout or a crash."""
    shown_folder: str | None = None
    """Where the learner's files are said to be, if not in `folder`."""
    added: list[str] = field(default_factory=list)
    """The sources that are not the lesson's. Each is compiled only if it is imported."""
    key: Json | None = None
    """The answer key. With it, checks that cannot matter are spared after several timeouts."""
    earlier: dict[str, CheckStatus] = field(default_factory=dict)
    """What became of the checks that another process began. They are not run again."""
    hard_memory_bytes: int = HARD_MEMORY_BYTES
    sealed_prefix: str = SEALED
    """The checks whose ids begin so are sealed."""
    unreadable: list[str] = field(default_factory=list)
    """The files that the checks must run, and not read."""
    seed_salt: str = ""
    """Gives `rng` another seed for the same code."""
    seeds: int = 0
    """Run each check that uses `rng` this many times, as if `seed_salt` were 0, 1, 2..."""
    is_unseen: bool = False
    """Only the outcomes count. Asserts stay plain, which is quicker, and the source is masked."""
    outcomes_only: bool = False
    """The checks run as they do for a learner, but no failure is described beyond its place."""
    versions: dict[str, dict[str, str]] = field(default_factory=dict)
    """Other sources, by the folder of checks that is to run on them."""
    first_call: int = 0
    """Trace or debug from this call of the learner's code on, counting from 1."""
    is_project: bool = False
    """Its folders are on the import path, and its files are compiled only when imported."""
    in_place: bool = False
    """The checks lie among the learner's files, and not in `checks/`."""
    pythonpath: list[str] = field(default_factory=list)
    select: list[str] = field(default_factory=list)
    deselect: list[str] = field(default_factory=list)
    warning_filters: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    """The sources that are as in the starter."""
    time_to_load: float = 0
    """CPU seconds that loading may take on top of the timeout."""
    is_survey: bool = False
    """A file of checks that does not load counts as one failed check, and the others still run."""
    maps_calls: bool = False
    """Give each result the `depths` of the functions that it ran."""
    trace_depth: int = 0
    """A trace shows the lines of calls down to this depth, and steps over the rest. 0 is all."""
    step_over: list[str] = field(default_factory=list)
    step_into: list[str] = field(default_factory=list)
    """Functions whose lines a trace shows at any depth."""
    trace_trees: bool = False
    """Give each step the `trees` of the values that it changed."""
    served: dict[str, str] = field(default_factory=dict)
    """The files of checks that are loaded from this text. With any, the answer is watched too."""

    @property
    def checks_folder(self) -> str:
        return self.folder if self.in_place else os.path.join(self.folder, "checks")

    @property
    def served_paths(self) -> dict[str, str]:
        folder = self.checks_folder
        return {os.path.join(folder, *name.split("/")): text for name, text in self.served.items()}

    def read_sources(self) -> Sources:
        folder = self.shown_folder or self.folder
        return Sources(folder, self.sources, self.checks_folder, self.served_paths)


class Host:
    """The surroundings of a run. It is told of each stage at once, as the next may never end."""

    unattended = True
    """Whether `input()` and `breakpoint()` are refused."""

    def begin(self, check: str) -> None:
        """A check, or LOADING, starts. Give it fresh standard streams."""

    def around(self, check: str, phase: str) -> contextlib.AbstractContextManager[object]:
        """Surrounds the setup, the call and the teardown of a check, and the loading."""
        return contextlib.nullcontext()

    def unheard(self) -> contextlib.AbstractContextManager[object]:
        """What is printed inside is thrown away."""
        return contextlib.nullcontext()

    def noticed(self, finding: Finding) -> None:
        """The answer has done something that an instructor should hear of."""

    def failing(self, failure: Failure, error: BaseException) -> None:
        """What is known before the learner's `__str__` and `__repr__` are asked for more."""

    def step(self, step: Step) -> None:
        """The trace has grown."""

    def loaded(self, checks: list[str], error: Failure | None) -> None:
        """Loading is over, and these checks will run."""

    def end(self, result: CheckResult) -> None:
        """A check is over."""
