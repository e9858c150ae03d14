"""Spares each worker the import of pytest, which is most of what a short command costs.

Every worker is still a new process, with its own folder and environment: it is forked from one that
has done the imports and nothing else. A folder of tests opts in by importing the two fixtures in
its conftest.py.
"""

import atexit
import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

import pytest

import grader
from grader.runner import launcher
from tests.support import fork_server

# Python reads these as it starts, so each set of values needs a server of its own.
READ_AT_START = ("PYTHON", "LANG", "LC_", "LD_")

start_real_worker = launcher.start_worker
starting_a_server = threading.Lock()


@pytest.fixture(scope="module", autouse=True)
def quick_workers():
    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "linux":
            patch.setattr(launcher, "start_worker", start_worker)
        yield


@pytest.fixture
def real_workers(monkeypatch):
    """For a test of the processes themselves, or of what may differ from one start to the next.

    Forked workers share their hash seed and their addresses.
    """
    monkeypatch.setattr(launcher, "start_worker", start_real_worker)


def start_worker(arguments, environment, log):
    request = json.dumps([arguments, environment]).encode()
    # A lesson's own packages may replace what the server has imported.
    has_packages = environment.get("PYTHONPATH") != os.environ.get("PYTHONPATH")
    if has_packages or len(request) > fork_server.LONGEST_REQUEST:
        return start_real_worker(arguments, environment, log)
    variables = frozenset(each for each in environment.items() if each[0].startswith(READ_AT_START))
    with starting_a_server:
        server = server_for(variables)
    return ForkedWorker(server, request, log)


@cache
def server_for(variables):
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    command = [sys.executable, "-P", fork_server.__file__, Path(grader.__file__).parents[1]]
    with theirs:
        process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=subprocess.DEVNULL,
            cwd="/",
            env=dict(variables),
            start_new_session=True,
        )

    @atexit.register
    def stop():
        ours.close()
        process.kill()
        process.wait()

    return ours


class ForkedWorker:
    """As much of `Popen` as a connection uses."""

    def __init__(self, server, request, log):
        (its_input, orders), (events, its_output), (news, its_news) = (os.pipe() for _ in range(3))
        socket.send_fds(server, [request], [its_input, its_output, log, its_news])
        for descriptor in (its_input, its_output, its_news):
            os.close(descriptor)
        self.stdin, self.stdout = os.fdopen(orders, "wb"), os.fdopen(events, "rb")
        self._news = os.fdopen(news, "rb")
        self.pid = int(self._news.readline())
        self._status = None
        self._waiter = threading.Thread(target=self._await_end, daemon=True)
        self._waiter.start()

    def _await_end(self):
        with self._news:
            self._status = int(self._news.readline())

    def poll(self):
        return self._status

    def wait(self, timeout=None):
        self._waiter.join(timeout)
        if self._status is None:
            raise subprocess.TimeoutExpired("worker", timeout)
        return self._status

    def kill(self):
        if self._status is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
