"""Follows one process through a job, owns its deadlines, and says what became of it."""

import contextlib
import re
import signal
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from grader.core.checks import limits
from grader.core.checks.failures import Place, locate
from grader.core.checks.job import LOADING, Job
from grader.core.checks.loops import is_progress
from grader.core.checks.recorder import add_step
from grader.core.checks.report import CheckResult, CheckStatus, Failure, Finding, Run, Step
from grader.core.checks.session_setup import USUAL_SETUP
from grader.core.errors import BugkataError
from grader.core.text.language import tr
from grader.runner.connection import Connection

if TYPE_CHECKING:
    from grader.runner.meter import Meter

_LOOK_EVERY = 0.05
_ANSWER_WITHIN = 0.4
_SECONDS_BETWEEN_QUESTIONS = 0.05
_MOST_EVENTS = 100_000
_LAST_EVENTS = ("finished", "restart", "dying", "broken", "exited")
_STACK_LINE = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


class CancelledError(Exception):
    """The caller no longer wants the result."""


class NoWorkerError(BugkataError):
    """The worker ended before any of the learner's code ran."""


class Attempt:
    """One process's share of a run. After a timeout or a crash, another takes the rest."""

    def __init__(
        self,
        connection: Connection,
        job: Job,
        timeout: float,
        run: Run,
        cancelled: Callable[[Run], bool],
    ) -> None:
        self._connection = connection
        self._stage = connection.stage
        self._job = job
        self._check_timeout = timeout
        self._run = run
        self._cancelled = cancelled
        self._check: str | None = None
        self._pending: list[str] = []
        self._begun: set[str] = set()
        self._events = 0
        self._is_over = False
        self._known: Failure | None = None
        self._meter: Meter | None = None
        self._pid = self._printed_before = self._stacks_before = 0
        self._cpu_at_start = 0.0

    @property
    def _timeout(self) -> float:
        return self._check_timeout + self._job.time_to_load * (self._check == LOADING)

    def follow(self) -> bool:
        """Add what happens to the run. Returns whether checks are left for another process."""
        next_look = time.monotonic() + _LOOK_EVERY
        while True:
            event = self._connection.receive(_LOOK_EVERY / 5)
            if self._cancelled(self._run):
                raise CancelledError
            if event:
                self._receive(event)
            if self._is_over:
                break
            # With events still unread, the check that we would measure may be long over.
            if time.monotonic() >= next_look and not self._connection.has_events:
                if self._pid and self._stop_if_over_a_limit():
                    break
                next_look = time.monotonic() + _LOOK_EVERY
        return bool(self._pending) and not self._run.error

    def _receive(self, event: list[Any]) -> None:
        """Act on an event, but trust none: the learner's code can write to the same pipe."""
        self._events += 1
        with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError):
            if self._events < _MOST_EVENTS:
                self._act_on(*event)
                return
        self._abandon("crashed", limits.crashed(tr("it garbled the results")))
        self._is_over = True

    def _act_on(self, kind: str, *details: Any) -> None:
        match kind, details:
            case "begin", (str(check), int(pid), float(cpu), int(printed)):
                if check in self._begun or (self._begun and check not in self._pending):
                    raise ValueError(check)
                self._begun.add(check)
                # The first event is sent before any of the learner's code has run.
                self._check, self._pid, self._cpu_at_start = check, self._pid or pid, cpu
                self._printed_before, self._known, self._meter = max(printed, 0), None, None
            case "failing", (failure,):
                self._known = self._known or Failure.from_json(failure)
            case "step", (step,):
                add_step(self._run.trace, Step(**step))
            case "note", (str(note),) if note not in self._run.notes:
                self._run.notes.append(note)
            case "noticed", (
                "read" | "searched" | "patched" | "equal" | "needed" as what,
                str(file),
                int() | None as line,
                str(text),
            ):
                self._run.findings.append(Finding(what, file, line, text))
            case "loaded", (checks, error, printed) if self._check == LOADING:
                self._pending, self._check = list(map(str, checks)), None
                self._run.error = error and Failure.from_json(error)
                self._run.output = self._stage.printed(0, printed)
            case "end", (result, printed) if result["id"] == self._check:
                result["output"] = self._stage.printed(self._printed_before, printed)
                self._conclude(self._within_limits(CheckResult.from_json(result), printed))
            case "dying", (failure,):
                self._abandon("crashed", Failure.from_json(failure))
            case "broken", (reason,):
                message = tr("Your code broke something that pytest needs: {error}", error=reason)
                self._abandon("crashed", Failure("Crash", message))
            case "exited", (status,):
                self._abandon("crashed", self._from_dumped_stack(self._crash(status), 0))
        self._is_over = kind in _LAST_EVENTS

    def _within_limits(self, result: CheckResult, printed: int) -> CheckResult:
        """Hold a pass to the limits too, so that no verdict depends on when we last looked."""
        if result.status == "passed" and printed - self._printed_before > limits.PRINTED_BYTES:
            return replace(result, status="timeout", failure=limits.printed_too_much())
        if result.status == "passed" and result.cpu_seconds > self._timeout:
            too_slow = limits.out_of_time(self._timeout, is_progressing=True)
            return replace(result, status="timeout", failure=too_slow)
        return result

    def _conclude(self, result: CheckResult) -> None:
        self._run.checks.append(result)
        self._check = None
        if result.id in self._pending:
            self._pending.remove(result.id)

    def _abandon(self, status: CheckStatus, failure: Failure) -> None:
        check = self._check
        if check is None and not self._pid:
            log = self._stage.read("worker.log").strip()
            if self._connection.setup == USUAL_SETUP:
                cause = tr("The process that runs the checks did not start. Reinstall bugkata.")
            else:
                cause = tr(
                    "pytest did not start with this lesson's settings, plugins and packages. "
                    "The lesson's author must mend those."
                )
            raise NoWorkerError(f"{cause}\n{log.splitlines()[-1] if log else failure.message}")
        if check is None and not self._pending:
            return
        if self._known and (self._known.kind == "InputCalled" or self._is_describing(failure)):
            # The cause was known before describing it, or retrying it, went wrong.
            status, failure = "failed", self._known
        output = self._stage.printed(self._printed_before, self._stage.size_of("output"))
        if check == LOADING:
            self._run.error, self._run.output = failure, output
        else:
            self._conclude(CheckResult(check or self._pending[0], status, failure, output))

    @staticmethod
    def _is_describing(failure: Failure) -> bool:
        return not failure.check_source or any(
            frame.function in ("__repr__", "__str__") for frame in failure.frames
        )

    def _stop_if_over_a_limit(self) -> bool:
        if self._meter is None:
            # psutil is slow to import, and most checks are over before the first look.
            from grader.runner.meter import Meter

            self._meter = Meter(self._pid, self._cpu_at_start)
            self._stacks_before = self._stage.size_of("stacks")
        meter, check = self._meter, self._check
        meter.look()
        breach = self._breach(meter)
        if breach is None:
            return False
        failure = self._where_stuck(breach[1], meter)
        # What was measured may be the doing of a later check, whose events were still on their way.
        if self._check != check or self._is_over:
            return self._is_over
        self._abandon(breach[0], failure)
        return True

    def _breach(self, meter: "Meter") -> tuple[CheckStatus, Failure] | None:
        waiting = limits.waiting_seconds(self._timeout)
        printed = self._stage.size_of("output") - self._printed_before
        if meter.memory_bytes > limits.MEMORY_BYTES:
            return "crashed", limits.out_of_memory()
        if printed > limits.PRINTED_BYTES:
            return "timeout", limits.printed_too_much()
        if meter.cpu_seconds > self._timeout:
            return "timeout", limits.out_of_time(self._timeout)
        if meter.waiting_seconds > waiting:
            return "timeout", limits.waited_too_long(waiting)
        # Some systems report too little CPU time, and no check within both limits lasts this long.
        if meter.own_seconds > self._timeout + waiting:
            return "timeout", limits.out_of_time(self._timeout)
        return None

    def _where_stuck(self, failure: Failure, meter: "Meter") -> Failure:
        """`failure` with its place in the code, and whether that code is getting anywhere."""
        with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError):
            place, loops = self._ask_where_stuck(meter)
            if failure == limits.out_of_time(self._timeout) and None not in loops.values():
                self._listen(meter, _SECONDS_BETWEEN_QUESTIONS)
                again = self._ask_where_stuck(meter)
                is_progressing = bool(again) and is_progress(loops, again[1])
                failure = limits.out_of_time(self._timeout, is_progressing)
            words = {name: vars(failure)[name] for name in ("kind", "message", "explanation")}
            return replace(Failure.from_json(place), **words)
        return self._from_dumped_stack(failure, self._stacks_before)

    def _ask_where_stuck(self, meter: "Meter") -> list[Any]:
        self._connection.ask_where_stuck(self._pid)
        return self._listen(meter, _ANSWER_WITHIN)

    def _listen(self, meter: "Meter", seconds: float) -> list[Any]:
        """Follow the check until it says where it is stuck, or ends, or has had `seconds` more."""
        check, give_up = self._check, meter.own_seconds + seconds
        while self._check == check and not self._is_over and meter.own_seconds < give_up:
            event = self._connection.receive(_LOOK_EVERY)
            if event and event[0] == "stuck":
                return event[1:]
            if event:
                self._receive(event)
            meter.look()
        return []

    def _from_dumped_stack(self, failure: Failure, since: int) -> Failure:
        """Place `failure` by what faulthandler last wrote: the main thread comes last there."""
        start = max(since, self._stage.size_of("stacks") - 100_000)
        dumps = self._stage.read("stacks", start).split("(most recent call first):")
        dump = next(filter(_STACK_LINE.search, reversed(dumps)), "")
        stack = [
            Place(_unescaped(path), int(line), _unescaped(function))
            for path, line, function in reversed(_STACK_LINE.findall(dump))
        ]
        return locate(failure, stack, self._job.read_sources())

    @staticmethod
    def _crash(status: int) -> Failure:
        try:
            cause = signal.Signals(-status).name
        except ValueError:
            cause = tr("exit status {status}", status=status)
        return replace(limits.crashed(cause), obstacle="death")


def _unescaped(text: str) -> str:
    """A name as it was before faulthandler, which writes only ASCII, put escapes in it."""
    escape = r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4})|U([0-9a-f]{8}))"
    return re.sub(escape, lambda found: chr(int(found[found.lastindex or 0], 16)), text)
