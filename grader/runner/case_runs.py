"""The runs that a case needs: its checks, and the learner's tests on each version of the code."""

import copy
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue
from threading import Event

from grader.core.checks.check_files import is_check_file
from grader.core.checks.own_tests import suite_of_tests, with_test_data
from grader.core.checks.report import Failure, Run
from grader.core.checks.reproduction import Trials
from grader.core.checks.suite import Suite
from grader.core.files import Files, fingerprint
from grader.runner.runner import Runner
from grader.runner.supervisor import CancelledError

_POLL_SECONDS = 0.008


class CaseRuns:
    """A save changes the code or the tests, so the last save's other runs are used again."""

    def __init__(
        self, runner: Runner, suite: Suite, versions: Mapping[int, Files], lanes: int
    ) -> None:
        """`lanes` is how many runs of the learner's tests may go on at once."""
        self._runner = runner
        self._suite = suite
        self._versions = versions
        self._lanes = lanes
        self._known: dict[str, Run] = {}
        self._earlier: dict[str, Run] = {}

    def run(
        self, code: Files, tests: Files, cancelled: Callable[[Run], bool], **options: object
    ) -> tuple[Run, Trials]:
        """The run of the case's checks on `code`, and the trials of `tests`.

        `options` are fields of `Job`, for the checks.
        """
        self._earlier, self._known = self._known, {}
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
        unloadable: dict[str, tuple[Failure, Failure | None]] = {}
        while any(map(is_check_file, tests)):
            suite = suite_of_tests(tests, self._suite, self._versions)
            versions = [with_test_data(files, tests) for files in (code, *self._versions.values())]
            on_answer, *runs = self._side_by_side(suite, versions, stopping)
            on_versions = dict(zip(self._versions, runs, strict=True))
            if not (error := on_versions[0].error):
                return Trials(on_answer, on_versions, unloadable)
            # One file's mistake must not cost what the others reproduce.
            suspects = (error.check_file or "", *filter(is_check_file, tests))
            culprit = next(name for name in suspects if name in tests)
            unloadable[culprit] = error, on_answer.error
            tests = {name: data for name, data in tests.items() if name != culprit}
        return Trials(unloadable=unloadable)

    def _side_by_side(self, suite: Suite, versions: Sequence[Files], stopping: Event) -> list[Run]:
        idle: SimpleQueue[Runner] = SimpleQueue()
        for lane in range(self._lanes):
            idle.put(self._runner.companion(lane))

        def run(files: Files) -> Run:
            runner, is_shown = idle.get(), files is versions[0]
            try:
                return self._once(
                    runner, suite, files, lambda _: stopping.is_set(), is_unseen=not is_shown
                )
            finally:
                idle.put(runner)

        with ThreadPoolExecutor(self._lanes) as pool:
            return list(pool.map(run, versions))

    def _once(
        self,
        runner: Runner,
        suite: Suite,
        files: Files,
        cancelled: Callable[[Run], bool],
        **options: object,
    ) -> Run:
        name = fingerprint(suite.checks, files, str(options.get("is_unseen")))
        self._known[name] = self._earlier.get(name) or runner.run(
            suite, files, cancelled, **options
        )
        return copy.deepcopy(self._known[name])
