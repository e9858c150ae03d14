"""A lesson's checks, ready to run on any number of answers. Every job is made here."""

from dataclasses import dataclass, field
from typing import Any, Self

from grader.core.checks.job import Job
from grader.core.checks.limits import HARD_MEMORY_BYTES
from grader.core.checks.report import Json
from grader.core.checks.sealed import SEALED
from grader.core.files import Files, from_base64, python_sources, to_base64

_TRACING_SLOWDOWN = 3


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

    def job(self, folder: str, files: Files, **options: Any) -> Job:
        """A run of these checks on `files`, laid out in `folder`. `options` are fields of `Job`."""
        sources = python_sources(files)
        added = [name for name in sources if self.starter and name not in self.starter]
        return Job(
            folder,
            sources,
            self.without_imports,
            forbid=list(self.forbid),
            added=added,
            hard_memory_bytes=self.hard_memory_bytes,
            sealed_prefix=self.sealed_prefix,
            unreadable=list(self.unreadable),
            **options,
        )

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
        )
