"""The pytest plugin that runs a lesson's checks on a learner's code."""

import contextlib
import linecache
import os
import random
import sys
from collections.abc import Collection, Generator, Iterator
from typing import TYPE_CHECKING, Any

import pytest
from _pytest.assertion.rewrite import AssertionRewritingHook

from grader.core.checks import limits
from grader.core.checks.call_depths import CallDepths
from grader.core.checks.call_log import CallLog
from grader.core.checks.check_loader import CheckLoader
from grader.core.checks.failures import Place, Raised, locate, stack_of
from grader.core.checks.forbidden_names import FORBID_CHECK, refusal
from grader.core.checks.import_path import extend_import_path
from grader.core.checks.job import LOADING, Host, Job
from grader.core.checks.keyboard import AbsentKeyboard, CheckStopped
from grader.core.checks.learner_modules import LearnerModules
from grader.core.checks.recorder import Recorder, Stepping
from grader.core.checks.report import SKIP_KINDS, CheckResult, CheckStatus, Failure
from grader.core.checks.rng_fixture import RngFixture
from grader.core.checks.sealed import is_sealed
from grader.core.checks.source_guard import SourceGuard
from grader.core.checks.values import show
from grader.core.checks.version_switch import VersionSwitch
from grader.core.checks.written_check import WrittenCheck
from grader.core.text.language import tr

if TYPE_CHECKING:
    from grader.core.checks.served_checks import ServedChecks


class _Interrupted(Exception):
    """Carries what pytest would let end the whole session, so that it ends one check only."""


class Checker:
    """Runs one job's checks in a pytest session, and tells its host what happens.

    It joins the session beforehand, which spares each forked child that.
    """

    def __init__(self, session: pytest.Session) -> None:
        self._session = session
        self._result = CheckResult(LOADING, "failed")
        self._reports: list[pytest.TestReport] = []
        self._compared: tuple[str, Any, Any] | None = None
        self._stop_failure: Failure | None = None
        self._raised: Exception | None = None
        self._calls: CallLog | None = None
        self._rng = RngFixture()
        self._loader = CheckLoader(session)
        self._depths: CallDepths | None = None
        self._served: ServedChecks | None = None
        for plugin in (self._rng, self._loader.finder, self):
            session.config.pluginmanager.register(plugin)

    def compile_ahead(self, job: Job) -> None:
        """Compile the checks that `job` serves, for all the runs that follow."""
        self._served_for(job, Host()).compile_all()

    def _served_for(self, job: Job, host: Host) -> "ServedChecks":
        # Only `grade` serves checks, and a learner's run is spared the import.
        from grader.core.checks.served_checks import ServedChecks

        self._served = self._served or ServedChecks(self._session.config)
        self._served.take_up(job, host)
        return self._served

    def _serving(self) -> contextlib.AbstractContextManager[None]:
        if not self.job.served:
            return contextlib.nullcontext()
        return self._served_for(self.job, self.host).installed()

    def collect_ahead(self, job: Job) -> None:
        """Collect now, with stand-ins for the learner's modules, for all the runs that follow.

        Only for checks that `can_collect_ahead` allows.
        """
        from grader.core.checks.rehearsal import rehearse

        self._take_up(job, Host())
        with self._serving():
            self._loader.collect_ahead()
        rehearse(self._session)

    def _take_up(self, job: Job, host: Host) -> None:
        self.job = job
        self.host = host
        self._is_terse = job.is_unseen or job.outcomes_only
        self.sources = job.read_sources()
        self.modules = LearnerModules(self.sources, job.added, job.pythonpath, job.unchanged)
        self._versions = VersionSwitch(self.modules, job.versions)
        is_open = not is_sealed(job.focus or "", job.sealed_prefix)
        stepping = Stepping(job.trace_depth, job.step_over, job.step_into)
        self._recorder = Recorder(
            self.sources, host.step, is_open, job.first_call, stepping, job.trace_trees
        )
        self._rng.take_up(job)
        self._loader.take_up(job, self.modules)
        extend_import_path(job)

    def run(self, job: Job, host: Host) -> None:
        self._take_up(job, host)
        if job.is_unseen:
            sys.meta_path[:] = [f for f in sys.meta_path if type(f) is not AssertionRewritingHook]
        guard = SourceGuard(self.sources, job, self._note_stop)
        guarding = guard.guarding() if job.unreadable else contextlib.nullcontext()
        with self._serving(), self.modules.installed(), guarding:
            if self._served and job.served:
                reporting = [(host, "end"), (self, "_conclude"), (self, "_phase"), (self, "_begin")]
                self._served.lookout.start(self.sources, host, reporting)
            items = self._load()
            for file, error in self._loader.unloadable.items():
                self._begin(file)
                self._result.failure = self._describe(error)
                self.host.end(self._result)
            if self._reports_forbidden(items):
                self._report_forbidden()
            outcomes = dict(job.earlier)
            timeouts = list(outcomes.values()).count("timeout")
            for item, following in zip(items, [*items[1:], None], strict=False):
                self._begin(item.nodeid)
                self._versions.switch_for(item.nodeid)
                if job.is_project:
                    # Real tests draw at random, and the same code must get the same verdict.
                    random.seed(f"{item.nodeid} {job.seed_salt}")
                if self._calls:
                    # Otherwise a stack that the learner's code prints would quote the check.
                    linecache.cache[str(item.path)] = (0, None, [], str(item.path))
                is_spared = timeouts >= limits.TIMEOUTS_BEFORE_SKIPPING and not self._matters(
                    item, outcomes
                )
                if self._is_terse:
                    # Slow to work out, and only for pytest's own reports.
                    vars(item)["location"] = "", None, ""
                if is_spared:
                    # pytest must still pass by it, to tear down the fixtures that end here.
                    item.add_marker(pytest.mark.skip)
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
                if is_spared:
                    self._result.status, self._result.failure = "timeout", limits.not_tried()
                if job.served:
                    last = self._reports[-1:]
                    self._result.is_torn_down = not any(report.failed for report in last)
                self.host.end(self._result if is_spared else self._conclude())
                outcomes[item.nodeid] = self._result.status
                if self._result.status == "timeout":
                    timeouts += 1
                if job.stop_at_failure and not self._result.ok:
                    break

    def _matters(self, item: pytest.Item, outcomes: dict[str, CheckStatus]) -> bool:
        """Whether this check can still change the score, and so is worth another timeout.

        Each one that is tried and times out settles a bug, which bounds the whole run.
        """
        if self.job.key is None:
            return True
        from grader.core.checks.verdict import AnswerKey

        failed = [check for check, status in outcomes.items() if status != "passed"]
        return item.nodeid in AnswerKey.from_json(self.job.key).decisive(self._loader.ids, failed)

    def _begin(self, check: str) -> None:
        self._result = CheckResult(check, "failed")
        self._reports, self._compared, self._stop_failure, self._raised = [], None, None, None
        is_logged = check and self.host.unattended and is_sealed(check, self.job.sealed_prefix)
        self._calls = CallLog(self.sources, self.job.outcomes_only) if is_logged else None
        self._depths = CallDepths(self.sources) if check and self.job.maps_calls else None
        self.host.begin(check)
        if self._served:
            self._served.lookout.begin_check()
        if self.host.unattended and (check == LOADING or getattr(sys.stdin, "closed", True)):
            keyboard = AbsentKeyboard(self._note_stop)
            sys.stdin, sys.breakpointhook = keyboard, keyboard.breakpoint

    def _reports_forbidden(self, items: list[pytest.Item]) -> bool:
        is_left_out = FORBID_CHECK in self._loader.left_out
        return bool(items and self.modules.forbidden) and not is_left_out

    def _report_forbidden(self) -> None:
        """Report a forbidden name as a check of its own: the others may never reach that line."""
        self._begin(FORBID_CHECK)
        path, first = self.modules.forbidden[0]
        places = [f"{self.sources.names[path]}:{use.line}" for path, use in self.modules.forbidden]
        message = f"{refusal(first.name)} ({', '.join(dict.fromkeys(places))})"
        stack = [Place(path, first.line, "<module>")]
        self._result.failure = locate(Failure("Forbidden", message), stack, self.sources)
        self.host.end(self._result)

    def _note_stop(self, stop: CheckStopped) -> None:
        """Keep the reason for a stop at once: a bare `except` may swallow it, or retry for ever."""
        if self._stop_failure is None:
            failure = Failure(stop.kind, str(stop))
            self._stop_failure = locate(failure, stack_of(sys._getframe()), self.sources)
            self.host.failing(self._stop_failure, stop)

    def _describe(self, error: BaseException, parameters: Collection[str] = ()) -> Failure:
        if isinstance(error, _Interrupted):
            error = error.args[0]
        raised = Raised(error, self.sources)
        self.host.failing(raised.failure, error)
        if self._is_terse and self._result.id != LOADING:
            return raised.failure
        failure = raised.in_detail(self._compared, parameters)
        if self.job.is_survey:
            failure.check_variables = raised.check_variables()
        if self._calls:
            self._calls.describe(failure)
            failure.promised = raised.promised(parameters)
        return failure

    @contextlib.contextmanager
    def _phase(self, phase: str) -> Iterator[None]:
        check = self._result.id
        traced = self.job.trace and check == self.job.focus and phase != "teardown"
        # Fixtures change folder on purpose, and change back themselves.
        home = _current_folder() if phase in ("load", "call") else None
        recorder = self._recorder if traced else self._calls if phase != "teardown" else None
        watcher = self._depths or recorder
        recording = watcher.recording() if watcher else contextlib.nullcontext()
        try:
            with self.host.around(check, phase), recording:
                yield
        except (KeyboardInterrupt, pytest.exit.Exception) as error:
            raise _Interrupted(error) from None
        except Exception as error:
            self._raised = error
            raise
        finally:
            if home and _current_folder() != home:
                with contextlib.suppress(OSError):
                    _change_folder(home)

    # Loading

    def _load(self) -> list[pytest.Item]:
        self._begin(LOADING)
        error = self.modules.compile(self.job.forbid, only_changed=self.job.is_project)
        loader = self._loader
        items: list[pytest.Item] = []
        if not error:
            try:
                with self._phase("load"):
                    items = loader.collect()
            except BaseException as raised:
                loader.note_error(raised)
            error = self._describe(loader.error) if loader.error else self._stop_failure
        if error:
            loader.unloadable.clear()
        items = [] if error else loader.choose(items)
        checks = [*loader.unloadable, *(item.nodeid for item in items)]
        if self._reports_forbidden(items):
            checks.insert(0, FORBID_CHECK)
        self.host.loaded(checks, error)
        return items

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        self._versions.switch_for(collector.nodeid)
        return (yield from self._loader.collecting(collector))

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, obj: object) -> list[pytest.Item] | None:
        """The learner's own tests, brought in by `import *`, are not checks."""
        return [] if str(getattr(obj, "__module__", "")) in self.modules.paths else None

    # Running

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_setup(self) -> Generator[None]:
        with self._phase("setup"):
            return (yield)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self) -> Generator[None]:
        with self._phase("call"):
            return (yield)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_teardown(self) -> Generator[None]:
        with self._phase("teardown"):
            return (yield)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._compared = (op, left, right)

    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Replaces pytest's report, whose traceback costs more than the rest of a run."""
        outcome: Any = "passed"
        if call.excinfo:
            error = call.excinfo.value
            outcome = "skipped" if isinstance(error, pytest.skip.Exception) else "failed"
            if outcome == "skipped" and type(self._raised).__name__ == "SkipTest":
                # pytest has put a skip of its own in its place, which has lost the line.
                error = self._raised or error
            # Of several subtests the first to fail is described, even after one that skipped.
            if not any(report.failed for report in self._reports):
                callspec = getattr(item, "callspec", None)
                case = callspec.params if callspec else {}
                self._result.failure = failure = self._describe(error, case)
                if isinstance(item, WrittenCheck):
                    item.complete(failure, error)
                # A fixture's parameter is not the value that the check has under its name.
                given = getattr(item, "funcargs", None) or {}
                failure.case = {n: show(v) for n, v in case.items() if given.get(n, v) is v}
        when: Any = call.when
        return pytest.TestReport(item.nodeid, ("", None, ""), {}, outcome, None, when)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        first_failure = report.failed and not any(each.failed for each in self._reports)
        if first_failure and self._result.failure and isinstance(report, pytest.SubtestReport):
            self._result.failure.case |= {k: str(v) for k, v in report.context.kwargs.items()}
        self._reports.append(report)

    def _conclude(self) -> CheckResult:
        result = self._result
        result.depths = self._depths.found if self._depths else {}
        whole = [each for each in self._reports if not isinstance(each, pytest.SubtestReport)]
        skipped_by_learner = (
            result.failure and result.failure.frames and result.failure.kind in SKIP_KINDS
        )
        if failed := next((report for report in self._reports if report.failed), None):
            reason = str(failed.longrepr or tr("The check failed."))
            result.failure = result.failure or Failure("Failed", reason)
        elif self._stop_failure:
            result.failure = self._stop_failure
        elif any(report.skipped for report in whole) or skipped_by_learner:
            result.status = "skipped"
        elif any(report.when == "call" and report.passed for report in whole):
            result.status, result.failure = "passed", None
        return result


# Bound now, as checks often patch these.
_get_folder, _change_folder = os.getcwd, os.chdir


def _current_folder() -> str | None:
    try:
        return _get_folder()
    except OSError:
        return None
