"""The command's end of a worker: jobs go in, events come out."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import IO, Any

from grader.core.checks.session_setup import USUAL_SETUP, SessionSetup
from grader.runner.launcher import launch
from grader.runner.stage import Stage

WorkerEvent = list[Any]

_LONGEST_EVENT = 4_000_000


class Connection:
    def __init__(
        self, forking: bool, secrets: Sequence[str] = (), setup: SessionSetup = USUAL_SETUP
    ) -> None:
        worker = launch(forking, secrets, None if setup == USUAL_SETUP else setup)
        self.setup = setup
        self.forking = forking
        self.stage = Stage(worker.root)
        self.process = worker.process
        self.busy = False
        """Whether the last job's process may still be there."""
        self.collected: object = None
        """The checks that the worker has collected ahead. It can then run no others."""
        self.compiled: object = None
        """The checks that it has compiled ahead."""
        self._token = ""
        assert self.process.stdin and self.process.stdout
        self._orders = self.process.stdin
        # Windows cannot wait on a pipe with a timeout, so a thread does the reading.
        self._events: queue.SimpleQueue[WorkerEvent] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, args=[self.process.stdout], daemon=True)
        self._reader.start()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(_LONGEST_EVENT):
                with contextlib.suppress(ValueError, RecursionError):
                    if len(line) > 1 and isinstance(event := json.loads(line), list) and event:
                        self._events.put(event)
        self._events.put(["exited", self.process.wait(), self])

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    @property
    def has_events(self) -> bool:
        return not self._events.empty()

    def submit(self, order: dict[str, Any], preload: Sequence[str], ahead: object = None) -> None:
        """Hand the worker a job, and in `ahead` one whose checks it is to get ready first."""
        (self.stage.root / "job.json").write_bytes(json.dumps(order).encode())
        self.busy, self._token = True, os.urandom(8).hex()
        self._write(json.dumps([preload, ahead, self.collected is not None]).encode() + b"\n")

    def receive(self, timeout: float) -> WorkerEvent | None:
        try:
            event = self._events.get(timeout=timeout)
        except queue.Empty:
            return None
        # Only the reader can put this object in an event, so the learner's code cannot fake it.
        worker_has_exited = event[-1] is self
        if worker_has_exited or event == ["settled", self._token]:
            self.busy = False
        return event[:-1] if worker_has_exited else event

    def ask_where_stuck(self, pid: int) -> None:
        if self.forking:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGUSR1)
        else:
            self._write(b"\n")

    def stop_job(self) -> None:
        """End the job's process and all that it started. This does not wait for them to go."""
        if self.forking:
            self._write(self._token.encode() + b"\n")
        else:
            self._kill()

    def settle(self) -> None:
        """Wait until nothing is left of the last job."""
        while self.busy:
            if self.receive(timeout=5) is None:
                self._kill()
                self.busy = False

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._orders.close()
        # A forking worker ends its child when its input closes; an idle one has nothing to end.
        if self.forking and self.busy:
            self.settle()
        self._kill()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        self._reader.join(1)
        self.stage.remove()

    def _write(self, data: bytes) -> None:
        # If the worker has died, the reader reports that.
        with contextlib.suppress(OSError, ValueError):
            self._orders.write(data)
            self._orders.flush()

    def _kill(self) -> None:
        if self.is_alive and (self.busy or sys.platform == "win32"):
            import psutil

            with contextlib.suppress(psutil.Error):
                for descendant in psutil.Process(self.process.pid).children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        descendant.kill()
        if sys.platform != "win32" and (self.is_alive or not self.forking):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
