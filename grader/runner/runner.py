"""Runs a suite on some files, in a warm worker."""

import tempfile
from collections.abc import Callable, Sequence
from threading import Event
from typing import Any, Self

from grader.core.checks.check_files import decides_a_verdict
from grader.core.checks.job import LOADING, Job
from grader.core.checks.report import Finding, Run
from grader.core.checks.session_setup import USUAL_SETUP
from grader.core.checks.suite import Suite
from grader.core.files import Files
from grader.core.text.language import current_language
from grader.runner.connection import Connection
from grader.runner.guarded_suite import has_taken_a_blame, take_out_control
from grader.runner.launcher import can_fork
from grader.runner.machine import NoRoomError, is_disk_full
from grader.runner.supervisor import Attempt, NoWorkerError
from grader.runner.worker_setup import setup_for

_MOST_ATTEMPTS = 500


def never(_run: Run) -> bool:
    return False


class Runner:
    """Runs checks for any lesson, one run at a time. Each thread needs its own."""

    def __init__(
        self,
        forking: bool | None = None,
        stopping: Event | None = None,
        secrets: Sequence[str] = (),
    ) -> None:
        """Prepare a runner. Its worker starts with the first run, or with `warm_up`.

        Another thread may set `stopping` to cancel the run under way. With `secrets`, the paths
        that it must never read, the code is confined.
        """
        self._secrets = secrets
        self._stopping = stopping or Event()
        self._forking = can_fork() if forking is None else forking
        self._connection: Connection | None = None
        self._spare: Connection | None = None
        self._companions: dict[int, Runner] = {}
        self._setup = USUAL_SETUP
        self._setup_made_from: object = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def companion(self, number: int) -> "Runner":
        """Another runner like this one, which is closed with it.

        A worker keeps its checks compiled, so a second suite is quicker in a worker of its own.
        """
        if number not in self._companions:
            self._companions[number] = Runner(self._forking, self._stopping, self._secrets)
        return self._companions[number]

    def close(self) -> None:
        for companion in self._companions.values():
            companion.close()
        self._end_workers()

    def _end_workers(self) -> None:
        for connection in (self._connection, self._spare):
            if connection:
                connection.close()
        self._connection = self._spare = None

    def warm_up(self) -> None:
        """Have a worker starting, if none is ready for the next run."""
        reusable = self._forking and self._connection and self._connection.is_alive
        if not reusable and not self._spare:
            self._spare = Connection(self._forking, self._secrets, self._setup)

    def run(
        self, suite: Suite, files: Files, cancelled: Callable[[Run], bool] = never, **options: Any
    ) -> Run:
        """Run the suite's checks on `files`. A run that the machine may have spoilt is repeated.

        `cancelled` is asked often, with the results so far. `options` are fields of `Job`.
        """
        run = self._run_once(suite, files, cancelled, options)
        # A process that dies again was killed by its own code.
        if self._lacked_room(run) or run.failure_with("death"):
            run = self._run_once(suite, files, cancelled, options)
        if self._lacked_room(run):
            self._end_workers()
            raise NoRoomError
        return run

    def _lacked_room(self, run: Run) -> bool:
        if not run.error and all(check.ok for check in run.checks):
            return False
        # The code may have swallowed the error, so the disk itself is asked too.
        return bool(run.failure_with("disk")) or is_disk_full(tempfile.gettempdir())

    def _run_once(
        self, suite: Suite, files: Files, cancelled: Callable[[Run], bool], options: dict[str, Any]
    ) -> Run:
        run = Run()
        is_whole = self._add_to(run, suite, files, cancelled, options)
        if not suite.control:
            return run
        is_spoilt = has_taken_a_blame(run, suite.control)
        if not is_whole and all(check.id != suite.control for check in run.checks):
            # The attempts ran out before its turn, which is no forgery.
            alone = Run()
            self._add_to(alone, suite, files, cancelled, options | {"select": [suite.control]}, 1)
            run.checks += (check for check in alone.checks if check.id == suite.control)
        take_out_control(run, suite.control)
        if is_spoilt:
            run = Run(findings=run.findings)
            left_out = [*options.get("leave_out", ()), suite.control]
            self._add_to(run, suite, files, cancelled, options | {"leave_out": left_out})
        return run

    def _add_to(
        self,
        run: Run,
        suite: Suite,
        files: Files,
        cancelled: Callable[[Run], bool],
        options: dict[str, Any],
        attempts: int | None = None,
    ) -> bool:
        """Run every check, in as many processes as hangs and crashes call for.

        Returns False if the attempts ran out first.
        """

        def unwanted(so_far: Run) -> bool:
            return self._stopping.is_set() or cancelled(so_far)

        has_retried = False
        for _ in range(attempts or _MOST_ATTEMPTS):
            earlier = {check.id: check.status for check in run.checks}
            try:
                connection = self._staged(suite, files)
                job = suite.job(str(connection.stage.folder), files, earlier=earlier, **options)
                unfinished = self._attempt(connection, suite, job, run, unwanted)
            except (NoWorkerError, OSError, RecursionError):
                # Something killed the idle worker, or the last run wrecked its folder.
                if has_retried:
                    raise
                has_retried = True
                self._end_workers()
                continue
            if suite.served:
                changed = filter(decides_a_verdict, connection.stage.changed_checks())
                run.findings += (Finding("rewritten", name, None, "") for name in changed)
            stops_early = job.stop_at_failure or job.stop_at_hang
            if not unfinished or (stops_early and not all(check.ok for check in run.checks)):
                return True
        return False

    def _adopt_setup(self, suite: Suite) -> None:
        """End the workers if they were started with other settings, plugins or packages."""
        made_from = suite.in_place, suite.settings.values, suite.requires
        if made_from != self._setup_made_from:
            setup = setup_for(suite)
            if setup != self._setup:
                self._end_workers()
            self._setup, self._setup_made_from = setup, made_from

    def _staged(self, suite: Suite, files: Files) -> Connection:
        self._adopt_setup(suite)
        wanted = (suite.checks, suite.served) if suite.collect_ahead else None
        if self._connection and self._connection.collected not in (None, wanted):
            self._end_workers()
        connection = self._ready_connection()
        serves_many = self._secrets or suite.collect_ahead
        checks = suite.on_disk
        if serves_many and self._forking and not connection.stage.is_sealed(checks):
            # The checks' bytecode is shared by all submissions, so none of them may write it.
            connection.stage.set(suite.starter, checks, afresh=True, in_place=suite.in_place)
            loading = suite.job(str(connection.stage.folder), suite.starter, focus=LOADING)
            self._attempt(connection, suite, loading, Run(), never)
            connection.settle()
            connection.stage.seal()
        connection.stage.set(files, checks, in_place=suite.in_place)
        return connection

    def _attempt(
        self,
        connection: Connection,
        suite: Suite,
        job: Job,
        run: Run,
        cancelled: Callable[[Run], bool],
    ) -> bool:
        timeout = suite.timeout_for(job)
        order = {"job": vars(job), "timeout": timeout, "language": current_language()}
        ahead = None
        if suite.collect_ahead and self._forking and connection.collected is None:
            ahead = vars(suite.job(job.folder, dict.fromkeys(suite.starter, b"")))
            connection.collected, connection.compiled = (suite.checks, suite.served), suite.served
        elif suite.served and self._forking and connection.compiled is not suite.served:
            ahead = vars(suite.job(job.folder, {}))
            connection.compiled = suite.served
        connection.submit(order, suite.preload, ahead)
        self.warm_up()
        try:
            return Attempt(connection, job, timeout, run, cancelled).follow()
        finally:
            connection.stop_job()

    def _ready_connection(self) -> Connection:
        if self._connection:
            self._connection.settle()
            if self._forking and self._connection.is_alive:
                return self._connection
            self._connection.close()
        self._connection = self._spare or Connection(self._forking, self._secrets, self._setup)
        self._spare = None
        return self._connection
