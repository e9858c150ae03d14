"""Runs a suite in the page, taking up where a worker that had to be replaced left off."""

from dataclasses import dataclass
from typing import Any

from grader.browser.page_host import PageHost, Send, interrupted
from grader.browser.stage import FOLDER, SCRATCH, staged
from grader.core.checks.job import LOADING
from grader.core.checks.preloading import import_all
from grader.core.checks.pytest_session import with_pytest
from grader.core.checks.pytest_settings import as_ini
from grader.core.checks.report import CheckResult, Json, Run
from grader.core.checks.session_setup import SessionSetup
from grader.core.checks.suite import Suite
from grader.core.files import Files


@dataclass
class Attempt:
    """One worker's go at a request of the page, which may take several runs."""

    send: Send
    earlier: list[Json]
    """The checks that other workers began, each with the number of its `run`."""
    is_cautious: bool
    _runs: int = 0

    def run(self, suite: Suite, files: Files, plugins: tuple[str, ...], **options: Any) -> Run:
        """`options` are fields of `Job`."""
        self._runs += 1
        job = suite.job(str(FOLDER), files, **options)
        timeout = suite.timeout_for(job)
        run = Run(self.results_so_far(timeout))
        job.earlier = {check.id: check.status for check in run.checks}
        if run.checks and run.checks[-1].id == LOADING:
            return Run(error=run.checks[-1].failure)
        host = PageHost(job, timeout, run, self.tell)
        setup = SessionSetup(suite.in_place, as_ini(suite.settings.values), plugins)
        stage = staged(files, suite.checks, suite.in_place, self.is_cautious)
        with stage, host.watching(suite.preload):
            with_pytest(job.folder, str(SCRATCH), lambda checker: checker.run(job, host), setup)
        return run

    def pass_over(self) -> None:
        """Count a run whose result is known, as the next worker will not know it."""
        self._runs += 1

    def tell(self, event: Json) -> None:
        self.send({**event, "run": self._runs})

    def results_so_far(self, timeout: float) -> list[CheckResult]:
        """Of the current run. One with no number is for all: the code has broken pytest itself."""
        own = (each for each in self.earlier if each.get("run", self._runs) == self._runs)
        return [
            CheckResult.from_json(each["result"])
            if "result" in each
            else interrupted(each["id"], each["cause"], each["known"], timeout)
            for each in own
        ]


def preload(libraries: list[str]) -> None:
    """Import pytest, as this module does, and the lesson's libraries outside the learner's time."""
    import_all(libraries)
