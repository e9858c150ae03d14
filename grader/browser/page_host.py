"""The surroundings of a run in the browser, where no parent process can step in.

Most runaway code is stopped from inside, which keeps its line and variables and spares the worker.
What cannot be, the page ends by terminating the worker.
"""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from time import monotonic, sleep
from types import CodeType
from typing import Any, NoReturn

from grader.browser.interpreter_state import restoring
from grader.browser.printed_output import Printed
from grader.core.checks import limits
from grader.core.checks.failures import add_variables, locate, stack_of
from grader.core.checks.job import LOADING, Host
from grader.core.checks.keyboard import CheckStopped
from grader.core.checks.loops import Distances, distances, is_progress
from grader.core.checks.preloading import libraries_to_preload
from grader.core.checks.recorder import add_step
from grader.core.checks.report import CheckResult, CheckStatus, Failure, Run, Step
from grader.core.checks.sources import Sources

Send = Callable[[dict[str, Any]], None]

_MONITORING_TOOL = 4
_LOOK_EVERY_EVENTS = 500
_SECONDS_BETWEEN_LOOKS = 0.05


class PageHost(Host):
    def __init__(self, sources: Sources, timeout: float, run: Run, send: Send) -> None:
        self._sources = sources
        self._timeout = timeout
        self._run = run
        self._send = send
        self._printed = Printed(self._flooded)
        self._stopped: tuple[CheckStatus, Failure] | None = None
        self._deadline: float | None = None
        self._first_look: Distances | None = None
        self._slept = 0.0
        self._events = 0

    def begin(self, check: str) -> None:
        self._printed.clear()
        sys.stdout = sys.stderr = self._printed.stream()
        self._stopped, self._first_look, self._slept = None, None, 0.0
        self._send({"begin": check, "timeout": self._timeout})

    @contextlib.contextmanager
    def around(self, check: str, phase: str) -> Iterator[None]:
        self._deadline = monotonic() + self._timeout
        try:
            yield
        finally:
            self._deadline = None

    def step(self, step: Step) -> None:
        add_step(self._run.trace, step)

    def loaded(self, checks: list[str], error: Failure | None) -> None:
        self._run.error = self._stopped[1] if self._stopped else error
        self._run.output = self._printed.kept

    def end(self, result: CheckResult) -> None:
        if self._stopped:
            result.status, result.failure = self._stopped
        result.output = self._printed.kept
        self._run.checks.append(result)
        self._send({"end": asdict(result)})

    def failing(self, failure: Failure, error: BaseException) -> None:
        if not self._stopped:
            self._send({"known": ["failed", failure.to_json()]})

    @contextlib.contextmanager
    def watching(self, modules: Iterable[str]) -> Iterator[None]:
        """Set the guards; afterwards, undo what the code did to `modules` and the interpreter."""
        monitoring = vars(sys)["monitoring"]
        events = monitoring.events
        with restoring([*modules, *libraries_to_preload(self._sources.texts.values())]):
            vars(os)["_exit"], vars(time)["sleep"] = self._exit, self._sleep
            monitoring.use_tool_id(_MONITORING_TOOL, "bugkata")
            for event in (events.JUMP, events.PY_START):
                monitoring.register_callback(_MONITORING_TOOL, event, self._look)
            monitoring.set_events(_MONITORING_TOOL, events.JUMP | events.PY_START)
            try:
                yield
            finally:
                monitoring.set_events(_MONITORING_TOOL, 0)
                monitoring.free_tool_id(_MONITORING_TOOL)

    def _look(self, code: CodeType, *_offsets: int) -> object:
        path = code.co_filename
        if path not in self._sources.names and not self._sources.is_check(path):
            return vars(sys)["monitoring"].DISABLE
        self._events += 1
        is_due = self._stopped or not self._events % _LOOK_EVERY_EVENTS
        if is_due and self._deadline and monotonic() > self._deadline:
            self._time_out(self._deadline)
        return None

    def _time_out(self, deadline: float) -> None:
        """Take one look at the loops, and a moment later another, then stop the code."""
        now = {} if self._stopped else distances(stack_of(sys._getframe()), self._sources)
        if self._first_look is None and not self._stopped:
            self._first_look, self._deadline = now, deadline + _SECONDS_BETWEEN_LOOKS
            return
        is_progressing = is_progress(self._first_look or {}, now)
        self._stop("timeout", limits.out_of_time(self._timeout, is_progressing))

    def _flooded(self) -> None:
        if self._deadline:
            self._stop("timeout", limits.printed_too_much())

    def _sleep(self, seconds: float) -> None:
        if not isinstance(seconds, int | float) or not seconds > 0:
            # Python has its own words for what is wrong with these.
            sleep(seconds)
            return
        self._slept += seconds
        if self._slept > (most := limits.waiting_seconds(self._timeout)):
            self._stop("timeout", limits.waited_too_long(most))
        self._deadline = self._deadline and self._deadline + seconds
        self._send({"sleeping": seconds})
        sleep(seconds)

    def _exit(self, _status: int) -> NoReturn:
        self._stop("crashed", limits.exited())

    def _stop(self, status: CheckStatus, failure: Failure) -> NoReturn:
        if not self._stopped:
            stack = stack_of(sys._getframe())
            self._stopped = status, locate(failure, stack, self._sources)
            # Told at once, in case the code swallows this and the worker has to go.
            self._send({"known": [status, failure.to_json()]})
            deadline, self._deadline = self._deadline, None
            add_variables(failure, stack, self._sources)
            self._deadline = deadline
        raise CheckStopped(failure.kind, failure.message)


def interrupted(check: str, cause: str, known: Any, timeout: float) -> CheckResult:
    """The result of a check, or of the loading, during which the worker had to be replaced."""
    if known:
        return CheckResult(check or LOADING, known[0], Failure.from_json(known[1]))
    if cause == "timeout":
        return CheckResult(check, "timeout", limits.out_of_time(timeout))
    return CheckResult(check, "crashed", limits.crashed(cause))
