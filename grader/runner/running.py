"""Runs a suite on some files, in a warm worker."""

from collections.abc import Callable
from dataclasses import replace
from threading import Event
from typing import Any, Self

from grader.core.files import Files, python_sources
from grader.core.job import Job
from grader.core.language import current_language
from grader.core.report import Run
from grader.runner.connection import Connection
from grader.runner.launching import can_fork
from grader.runner.suite import Suite
from grader.runner.supervising import Attempt, NoWorkerError

_TRACING_SLOWDOWN = 3


def never(_run: Run) -> bool:
    return False


class Runner:
    """Serves any lesson, one run at a time. Use one per thread."""

    def __init__(self, forking: bool | None = None, stopping: Event | None = None) -> None:
        """Another thread may set `stopping` to cancel the run under way."""
        self._stopping = stopping or Event()
        self._forking = can_fork() if forking is None else forking
        self._connection: Connection | None = None
        self._spare: Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        for connection in (self._connection, self._spare):
            if connection:
                connection.close()
        self._connection = self._spare = None

    def warm_up(self) -> None:
        """Have a worker starting, if none is ready for the next run."""
        reusable = self._forking and self._connection and self._connection.is_alive
        if not reusable and not self._spare:
            self._spare = Connection(self._forking)

    def run(
        self, suite: Suite, files: Files, cancelled: Callable[[Run], bool] = never, **options: Any
    ) -> Run:
        """`cancelled` is asked often, with the results so far. `options` are fields of `Job`."""
        run = Run()
        job = Job(
            "", python_sources(files), suite.without_imports, forbid=[*suite.forbid], **options
        )
        timeout = suite.timeout * (_TRACING_SLOWDOWN if job.trace else 1)

        def unwanted(so_far: Run) -> bool:
            return self._stopping.is_set() or cancelled(so_far)

        has_retried = False
        while True:
            connection = self._ready_connection()
            connection.stage.set(files, suite.checks)
            done = [*job.leave_out, *(check.id for check in run.checks)]
            rest = replace(job, folder=str(connection.stage.folder), leave_out=done)
            connection.submit(
                {
                    "job": vars(rest),
                    "timeout": timeout,
                    "preload": suite.preload,
                    "language": current_language(),
                }
            )
            self.warm_up()
            try:
                unfinished = Attempt(connection, rest, timeout, run, unwanted).follow()
                if not unfinished or (job.stop_at_failure and not all(c.ok for c in run.checks)):
                    return run
            except NoWorkerError:
                # Something may have killed it while it was idle.
                if has_retried:
                    raise
                has_retried = True
                self.close()
            finally:
                connection.stop_job()

    def _ready_connection(self) -> Connection:
        if self._connection:
            self._connection.settle()
            if self._forking and self._connection.is_alive:
                return self._connection
            self._connection.close()
        self._connection, self._spare = self._spare or Connection(self._forking), None
        return self._connection
