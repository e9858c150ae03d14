"""The surroundings of a run in the browser, where no parent process can step in.

Most runaway code is stopped from inside, which keeps its line and variables and spares the worker.
What cannot be, the page ends by terminating the worker.
"""

import contextlib
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from time import monotonic, sleep
from types import CodeType, FrameType
from typing import Any, NoReturn

from grader.browser.interpreter_state import restoring
from grader.browser.printed_output import Printed
from grader.core.checks import limits
from grader.core.checks.failures import add_variables, locate, stack_of
from grader.core.checks.job import LOADING, Host, Job
from grader.core.checks.keyboard import CheckStopped
from grader.core.checks.loops import Distances, distances, is_progress
from grader.core.checks.preloading import libraries_to_preload
from grader.core.checks.recorder import add_step
from grader.core.checks.report import CheckResult, CheckStatus, Failure, Run, Step

Send = Callable[[dict[str, Any]], None]

# `python/embedding.js` raises it many times a second, as a timer would.
_TICK = 10
_MONITORING_TOOL = 4
_LOADING_SLOWDOWN = 3


class PageHost(Host):
    def __init__(
        self,
        job: Job,
        timeout: float,
        run: Run,
        send: Send,
        kept_bytes: int = limits.KEPT_OUTPUT_BYTES,
    ) -> None:
        self._job = job
        self._sources = job.read_sources()
        self._timeout = timeout
        self._run = run
        self._send = send
        self._printed = Printed(self._flooded, kept_bytes)
        self._allowed = timeout
        self._stopped: tuple[CheckStatus, Failure] | None = None
        self._printed_when_stopped = ""
        self._deadline: float | None = None
        self._first_look: Distances | None = None
        self._slept = 0.0
        self.refusal: Failure | None = None
        """The use of `input()` or `breakpoint()` in this check, even if the code swallowed it."""

    def begin(self, check: str) -> None:
        self._printed.clear()
        sys.stdout = sys.stderr = self._printed.stream()
        self._stopped, self.refusal, self._first_look, self._slept = None, None, None, 0.0
        vars(sys)["monitoring"].set_events(_MONITORING_TOOL, 0)
        loading = _LOADING_SLOWDOWN * self._job.time_to_load if check == LOADING else 0
        self._allowed = self._timeout + loading
        self._send({"begin": check, "timeout": self._allowed})

    @contextlib.contextmanager
    def around(self, check: str, phase: str) -> Iterator[None]:
        self._deadline = monotonic() + self._allowed
        try:
            yield
        finally:
            self._deadline = None

    def step(self, step: Step) -> None:
        add_step(self._run.trace, step)

    def loaded(self, checks: list[str], error: Failure | None) -> None:
        self._run.error = self._stopped[1] if self._stopped else error
        self._run.output = self._output()

    def end(self, result: CheckResult) -> None:
        if self._stopped:
            result.status, result.failure = self._stopped
        result.output = self._output()
        self._run.checks.append(result)
        self._send(
            {"end": {**vars(result), "failure": result.failure and result.failure.to_json()}}
        )

    def failing(self, failure: Failure, error: BaseException) -> None:
        if not self._stopped:
            self._send({"known": ["failed", failure.to_json()]})
            if isinstance(error, CheckStopped):
                self.refusal = self.refusal or failure

    def refuse(self, stop: CheckStopped) -> None:
        failure = Failure(stop.kind, str(stop))
        self.failing(locate(failure, stack_of(sys._getframe()), self._sources), stop)

    @contextlib.contextmanager
    def watching(self, modules: Iterable[str]) -> Iterator[None]:
        """Set the guards; afterwards, undo what the code did to `modules` and the interpreter."""
        monitoring, texts = vars(sys)["monitoring"], self._sources.texts
        # Those of the starter's own imports are among `modules`, and parsing a project is slow.
        edited = [texts[name] for name in texts if name not in self._job.unchanged]
        with restoring([*modules, *libraries_to_preload(edited)]):
            vars(os)["_exit"], vars(time)["sleep"] = self._exit, self._sleep
            monitoring.use_tool_id(_MONITORING_TOOL, "bugkata")
            for event in (monitoring.events.JUMP, monitoring.events.PY_START):
                monitoring.register_callback(_MONITORING_TOOL, event, self._stop_again)
            signal.signal(_TICK, self._look)
            try:
                yield
            finally:
                signal.signal(_TICK, signal.SIG_IGN)
                monitoring.set_events(_MONITORING_TOOL, 0)
                monitoring.free_tool_id(_MONITORING_TOOL)

    def stop(self, status: CheckStatus, failure: Failure) -> NoReturn:
        _, reason = self._stopped or self._note_stop(status, failure)
        raise CheckStopped(reason.kind, reason.message)

    def _note_stop(self, status: CheckStatus, failure: Failure) -> tuple[CheckStatus, Failure]:
        stack = stack_of(sys._getframe())
        locate(failure, stack, self._sources)
        refusal = self.refusal
        is_asking_again = status == "timeout" and refusal and refusal.kind == "InputCalled"
        stopped: tuple[CheckStatus, Failure] = (
            ("failed", refusal) if refusal and is_asking_again else (status, failure)
        )
        self._stopped, self._printed_when_stopped = stopped, self._printed.kept
        # Told at once, in case the code swallows this and the worker has to go.
        self._send({"known": [stopped[0], stopped[1].to_json()]})
        deadline, self._deadline = self._deadline, None
        add_variables(failure, stack, self._sources)
        self._deadline = deadline
        monitoring = vars(sys)["monitoring"]
        monitoring.set_events(_MONITORING_TOOL, monitoring.events.JUMP | monitoring.events.PY_START)
        return stopped

    def _output(self) -> str:
        return self._printed_when_stopped if self._stopped else self._printed.kept

    def _is_lessons_code(self, path: str) -> bool:
        return path in self._sources.names or self._sources.is_check(path)

    def _stop_again(self, code: CodeType, *_offsets: int) -> None:
        """At each turn of a loop, in case the code has swallowed the stop."""
        if self._stopped and self._deadline and self._is_lessons_code(code.co_filename):
            self.stop(*self._stopped)

    def _look(self, _signal: int, frame: FrameType | None) -> None:
        """Once time is up: take one look at the loops, and at the next tick another, then stop."""
        if self._stopped or not self._deadline or monotonic() < self._deadline:
            return
        stack = stack_of(frame)
        if any(self._is_lessons_code(place.path) for place in stack):
            deadline, self._deadline = self._deadline, None
            now = distances(stack, self._sources)
            self._deadline = deadline
            if self._first_look is not None:
                is_progressing = is_progress(self._first_look, now)
                self.stop("timeout", limits.out_of_time(self._timeout, is_progressing))
            self._first_look = now

    def _flooded(self) -> None:
        if self._deadline:
            self.stop("timeout", limits.printed_too_much())

    def _sleep(self, seconds: float) -> None:
        if not isinstance(seconds, int | float) or not seconds > 0:
            # Python has its own words for what is wrong with these.
            sleep(seconds)
            return
        self._slept += seconds
        if self._slept > (most := limits.waiting_seconds(self._timeout)):
            self.stop("timeout", limits.waited_too_long(most))
        self._deadline = self._deadline and self._deadline + seconds
        self._send({"sleeping": seconds})
        sleep(seconds)

    def _exit(self, _status: int) -> NoReturn:
        self.stop("crashed", limits.exited())


def interrupted(check: str, cause: str, known: Any, timeout: float) -> CheckResult:
    """The result of a check, or of the loading, during which the worker had to be replaced."""
    if known:
        return CheckResult(check or LOADING, known[0], Failure.from_json(known[1]))
    if cause == "timeout":
        return CheckResult(check, "timeout", limits.out_of_time(timeout))
    return CheckResult(check, "crashed", limits.crashed(cause))
