"""A lesson's checks, ready to run on any number of answers. Every job is made here."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from grader.core.checks.job import Job
from grader.core.checks.limits import HARD_MEMORY_BYTES
from grader.core.checks.pytest_settings import PytestSettings
from grader.core.checks.report import Json
from grader.core.checks.sealed import SEALED
from grader.core.files import Files, from_base64, python_sources, to_base64

_TRACING_SLOWDOWN = 3
# On a slow machine, with every assert to rewrite.
_BYTES_LOADED_A_SECOND = 40_000
_SECONDS_FOR_LIBRARIES = 5


@dataclass(frozen=True)
class Suite:
    checks: Files
    timeout: float
    without_imports: list[str]
    """The checks files that are given the learner's public names."""
    preload: list[str]
    forbid: tuple[str, ...] = ()
    starter: Files = field(default_factory=dict)
    collect_ahead: bool = False
    """Whether a worker may collect the checks once, for all the answers that it runs."""
    hard_memory_bytes: int = HARD_MEMORY_BYTES
    sealed_prefix: str = SEALED
    unreadable: tuple[str, ...] = ()
    """The files that the checks must run, and not read."""
    is_project: bool = False
    in_place: bool = False
    """Whether the checks lie among the code, each at the path that it has under `checks/`."""
    pythonpath: tuple[str, ...] = ()
    select: tuple[str, ...] = ()
    deselect: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    settings: PytestSettings = field(default_factory=PytestSettings)
    served: dict[str, str] = field(default_factory=dict)
    """The files of checks that are loaded from this text, and not from the disk."""
    control: str = ""
    """The id of a check that every answer must fail. It is in no run's results."""

    @cached_property
    def on_disk(self) -> Files:
        """The checks as they are laid out: a hidden one that is served is an empty file."""
        blank = {name: b"" for name in self.served if name.startswith("hidden/")}
        return {**self.checks, **blank} if blank else self.checks

    def job(self, folder: str, files: Files, **options: Any) -> Job:
        """A run of these checks on `files`, laid out in `folder`. `options` are fields of `Job`."""
        sources = python_sources(files)
        added = [name for name in sources if self.starter and name not in self.starter]
        # An author who chooses among the visible checks does not mean to lose the others.
        options.setdefault("select", [*self.select, "sealed", "hidden"] if self.select else [])
        return Job(
            folder,
            sources,
            self.without_imports,
            forbid=list(self.forbid),
            added=added,
            hard_memory_bytes=self.hard_memory_bytes,
            sealed_prefix=self.sealed_prefix,
            unreadable=list(self.unreadable),
            is_project=self.is_project,
            in_place=self.in_place,
            pythonpath=list(self.pythonpath),
            deselect=list(self.deselect),
            warning_filters=list(self.settings.warning_filters),
            unchanged=[name for name in sources if files[name] == self.starter.get(name)],
            time_to_load=self._time_to_load(),
            served=self.served,
            **options,
        )

    def _time_to_load(self) -> int:
        files = (*self.starter.items(), *self.checks.items())
        size = sum(len(data) for name, data in files if name.endswith(".py"))
        return size // _BYTES_LOADED_A_SECOND + _SECONDS_FOR_LIBRARIES * self.is_project

    def timeout_for(self, job: Job) -> float:
        """The CPU seconds that each check of the job may take."""
        return self.timeout * _TRACING_SLOWDOWN if job.trace else self.timeout

    def to_json(self) -> Json:
        return {
            "checks": to_base64(self.checks),
            "timeout": self.timeout,
            "without_imports": self.without_imports,
            "preload": self.preload,
            "forbid": self.forbid,
            "starter": to_base64(self.starter),
            "sealed_prefix": self.sealed_prefix,
            "pythonpath": self.pythonpath,
            "select": self.select,
            "deselect": self.deselect,
            "settings": vars(self.settings),
            "is_project": self.is_project,
            "in_place": self.in_place,
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            from_base64(data["checks"]),
            data["timeout"],
            data["without_imports"],
            data["preload"],
            tuple(data["forbid"]),
            from_base64(data["starter"]),
            sealed_prefix=data.get("sealed_prefix", SEALED),
            is_project=data.get("is_project", False),
            in_place=data.get("in_place", False),
            pythonpath=tuple(data.get("pythonpath", ())),
            select=tuple(data.get("select", ())),
            deselect=tuple(data.get("deselect", ())),
            settings=PytestSettings.from_json(data.get("settings", {})),
        )
