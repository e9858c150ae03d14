"""Inside the process that runs the learner's code: its streams, limits and event stream."""

import contextlib
import faulthandler
import io
import json
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from os import _exit, dup2, fstat, getpid, times, write
from time import process_time
from types import FrameType
from typing import Any, NoReturn

from grader.core.checks import limits
from grader.core.checks.failures import Place, add_variables, locate, stack_of
from grader.core.checks.job import Host, Job
from grader.core.checks.loops import distances
from grader.core.checks.plugin import Checker
from grader.core.checks.report import CheckResult, Failure, Finding, Step
from grader.core.text.language import tr, use_language

if sys.platform != "win32":
    import resource

# Bound now, like the names above, as checks may patch the modules that they come from.
_encode = json.JSONEncoder(default=vars).encode


class ProcessHost(Host):
    def __init__(self, order: dict[str, Any], root: str, events: int, forked: bool) -> None:
        use_language(order["language"])
        self._job = Job(**order["job"])
        self._sources = self._job.read_sources()
        self._events = events
        self._timeout = order["timeout"]
        self._forked = forked
        self._pid = getpid()
        self._unsent = b""
        self._sending = threading.Lock()
        self._started = self._spent_by_children = 0.0
        self._threads = set(sys._current_frames())
        self._streams: list[object] = []
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
        self._output = os.open(os.path.join(root, "output"), flags)
        self._stacks = os.open(os.path.join(root, "stacks"), flags)
        os._exit = self._exit
        faulthandler.enable(self._stacks, all_threads=False)
        if forked:
            signal.signal(signal.SIGUSR1, lambda _number, frame: self.say_where_stuck(frame))
            # This one answers even from inside a long call into C.
            faulthandler.register(signal.SIGUSR1, self._stacks, all_threads=False, chain=True)
        _set_limits(self._job.hard_memory_bytes)

    def run(self, checker: Checker) -> None:
        os.chdir(self._job.folder)
        try:
            checker.run(self._job, self)
        except BaseException as error:
            # The learner's code has broken something that pytest itself needs.
            self.send("broken", "".join(traceback.format_exception_only(error)).strip())
        else:
            self._finish()

    def send(self, *event: object, wait: bool = False) -> None:
        """Report an event. With `wait`, it goes out with the next one."""
        if getpid() != self._pid:
            _exit(0)  # a fork made by the learner's code has wandered back into pytest
        with self._sending:
            self._unsent += _encode(event).encode() + b"\n"
            while self._unsent and not wait:
                self._unsent = self._unsent[write(self._events, self._unsent) :]

    def begin(self, check: str) -> None:
        for descriptor, name in ((1, "stdout"), (2, "stderr")):
            dup2(self._output, descriptor)
            stream = getattr(sys, name, None)
            if stream not in self._streams or not _is_usable(stream):
                raw = io.FileIO(descriptor, "w", closefd=False)
                stream = io.TextIOWrapper(
                    raw, "utf-8", "backslashreplace", "\n", write_through=True
                )
                self._streams.append(stream)
                setattr(sys, name, stream)
        if not self._forked:
            # Without signals, a call into C cannot be asked, so its stack is written unasked.
            faulthandler.dump_traceback_later(self._timeout * 0.9, repeat=True, file=self._stacks)
        self._started = process_time()
        self.send("begin", check, self._pid, self._started, self._printed())

    @contextlib.contextmanager
    def unheard(self) -> Iterator[None]:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        # They may lead to a check's capture, or to nowhere already.
        before = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
        for descriptor in before:
            dup2(nowhere, descriptor)
        os.close(nowhere)
        try:
            yield
        finally:
            for descriptor, copy in before.items():
                dup2(copy, descriptor)
                os.close(copy)

    def noticed(self, finding: Finding) -> None:
        self.send("noticed", *finding)

    def failing(self, failure: Failure, error: BaseException) -> None:
        self.send("failing", failure)

    def step(self, step: Step) -> None:
        self.send("step", step)

    def loaded(self, checks: list[str], error: Failure | None) -> None:
        self.send("loaded", checks, error, self._printed(), wait=True)
        self._note_new_threads()

    def end(self, result: CheckResult) -> None:
        result.cpu_seconds = process_time() - self._started
        if self._job.is_survey:
            # A test that starts a program is as slow as that is.
            before, self._spent_by_children = self._spent_by_children, sum(times()[2:4])
            result.cpu_seconds += self._spent_by_children - before
        self.send("end", result, self._printed(), wait=True)
        if self._note_new_threads():
            # A thread cannot be stopped, and would spend the time of the checks that follow.
            self.send("restart")
            threading.Event().wait()

    def _finish(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
                self.send("note", tr("Your code left a child process running; it was stopped."))
        self.send("finished")

    def _printed(self) -> int:
        return fstat(self._output).st_size

    def _note_new_threads(self) -> bool:
        """Whether the learner's code has left a thread running since the last look."""
        for thread in _threads():
            if thread.ident in self._threads:
                continue
            stack = stack_of(sys._current_frames().get(thread.ident or 0))
            if own := [place for place in stack if place.path in self._sources.names]:
                self._threads.add(thread.ident or 0)
                note = tr(
                    "Your code left a thread running, at {file} line {line}; it was stopped.",
                    file=self._sources.names[own[-1].path],
                    line=own[-1].line,
                )
                self.send("note", note, wait=True)
                return True
        return False

    def _exit(self, status: int) -> NoReturn:
        if getpid() == self._pid:
            self.send("dying", self._failure(limits.exited(), stack_of(sys._getframe())))
        _exit(status)

    def say_where_stuck(self, frame: FrameType | None) -> None:
        # An answer now would cut into that event. The supervisor also has the dumped stack.
        if self._sending.locked():
            return
        stack = stack_of(frame)
        loops = distances(stack, self._sources)
        self.send("stuck", self._failure(Failure("Stuck", ""), stack), loops)

    def _failure(self, failure: Failure, stack: list[Place]) -> Failure:
        add_variables(locate(failure, stack, self._sources), stack, self._sources)
        return failure


_threads = threading.enumerate


def _is_usable(stream: Any) -> bool:
    try:
        return not stream.closed
    except ValueError:  # detached from its buffer
        return False


def _set_limits(memory_bytes: int) -> None:
    if sys.platform == "win32":
        return
    for kind, most in (
        (resource.RLIMIT_DATA, memory_bytes),
        (resource.RLIMIT_FSIZE, limits.WRITTEN_FILE_BYTES),
        (resource.RLIMIT_CORE, 0),
    ):
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))
