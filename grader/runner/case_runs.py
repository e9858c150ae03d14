"""The runs that a case needs: its checks, and the learner's tests on each version of the code."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from queue import SimpleQueue
from threading import Event
from typing import TypeVar

from grader.core.checks.own_tests import suite_of_tests, with_test_data
from grader.core.checks.report import Run
from grader.core.checks.reproduction import Trials, try_tests
from grader.core.checks.suite import Suite
from grader.core.files import Files, fingerprint
from grader.runner.joint_run import run_jointly
from grader.runner.runner import Runner
from grader.runner.supervisor import CancelledError

T = TypeVar("T")

_POLL_SECONDS = 0.008
# Tests that take longer gain more from running side by side than from sharing a process.
_QUICK_SECONDS = 0.03
_SETS_OF_TESTS_KEPT = 4


class CaseRuns:
    """A save changes the code or the tests, so the last save's other runs are used again."""

    def __init__(
        self,
        runner: Runner,
        suite: Suite,
        versions: Mapping[int, Files],
        lanes: int,
        helpers: Files,
    ) -> None:
        """`lanes` is how many runs of the learner's tests may go on at once.

        Those tests also find the files in `helpers`.
        """
        self._helpers = helpers
        self._runner = runner
        self._suite = suite
        self._versions = versions
        self._lanes = lanes
        self._known: dict[str, Run] = {}
        self._earlier: dict[str, Run] = {}
        self._on_versions: dict[str, dict[int, Run]] = {}
        self._are_tests_quick = self._may_share = False

    def run(
        self, code: Files, tests: Files, cancelled: Callable[[Run], bool], **options: object
    ) -> tuple[Run, Trials]:
        """The run of the case's checks on `code`, and the trials of `tests`.

        `options` are fields of `Job`, for the checks.
        """
        self._earlier, self._known = self._known, {}
        # Never for the first verdict, which in `grade` is the only one.
        self._may_share = self._are_tests_quick
        stopping = Event()
        with ThreadPoolExecutor(1) as pool:
            try:
                trials = pool.submit(self._try, code, tests, stopping)
                run = self._once(self._runner, self._suite, code, cancelled, **options)
                while wait([trials], _POLL_SECONDS).not_done:
                    if cancelled(Run()):
                        raise CancelledError
                return run, trials.result()
            finally:
                stopping.set()

    def _try(self, code: Files, tests: Files, stopping: Event) -> Trials:
        def on_each(some: Files) -> tuple[Run, dict[int, Run]]:
            return self._on_each(code, some, lambda _run: stopping.is_set())

        return try_tests(tests, on_each)

    def _on_each(
        self, code: Files, tests: Files, cancelled: Callable[[Run], bool]
    ) -> tuple[Run, dict[int, Run]]:
        """The runs of `tests` on the learner's code, and on each version."""
        suite = suite_of_tests(tests, self._suite, self._versions)
        beside = with_test_data(self._helpers, tests)
        versions = {n: {**files, **beside} for n, files in self._versions.items()}
        idle: SimpleQueue[Runner] = SimpleQueue()
        for lane in range(self._lanes):
            idle.put(self._runner.companion(lane))

        def in_a_lane(work: Callable[[Runner], T]) -> T:
            runner = idle.get()
            try:
                return work(runner)
            finally:
                idle.put(runner)

        def on_answer(runner: Runner) -> Run:
            return self._once(runner, suite, {**code, **beside}, cancelled)

        def on_version(files: Files) -> Run:
            return in_a_lane(lambda runner: runner.run(suite, files, cancelled, is_unseen=True))

        name = fingerprint(tests)
        with ThreadPoolExecutor(self._lanes) as pool:
            own = pool.submit(in_a_lane, on_answer)
            runs = self._on_versions.get(name)
            if not runs and self._may_share:
                runs = in_a_lane(lambda runner: run_jointly(runner, suite, versions, cancelled))
            runs = runs or dict(zip(versions, pool.map(on_version, versions.values()), strict=True))
            self._remember(name, runs)
            return own.result(), runs

    def _remember(self, name: str, runs: dict[int, Run]) -> None:
        self._on_versions = dict([*self._on_versions.items(), (name, runs)][-_SETS_OF_TESTS_KEPT:])
        checks = [check for run in runs.values() for check in run.checks]
        have_ended = all(check.status not in ("timeout", "crashed") for check in checks)
        seconds = sum(check.cpu_seconds for check in checks)
        self._are_tests_quick = have_ended and seconds < _QUICK_SECONDS * len(runs)

    def _once(
        self,
        runner: Runner,
        suite: Suite,
        files: Files,
        cancelled: Callable[[Run], bool],
        **options: object,
    ) -> Run:
        name = fingerprint(suite.checks, files)
        self._known[name] = self._earlier.get(name) or runner.run(
            suite, files, cancelled, **options
        )
        # The caller adds its notes to the run.
        return replace(self._known[name], notes=[*self._known[name].notes])
