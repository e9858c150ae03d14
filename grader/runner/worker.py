"""The worker process: it configures pytest once, then takes jobs from its standard input.

Where forking is safe it forks a child for each job. Elsewhere it runs one job and is replaced.
"""

import contextlib
import gc
import json
import os
import select
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO, NoReturn

from grader.core.checks.job import Job
from grader.core.checks.plugin import Checker
from grader.core.checks.preloading import import_all
from grader.core.checks.pytest_session import with_pytest
from grader.core.checks.session_setup import take_up_setup
from grader.runner.process_host import ProcessHost


def main(root: str, mode: str, *secrets: str) -> None:
    # The pipes move off the standard descriptors, which the learner's code is free to abuse.
    orders, events = os.fdopen(os.dup(0), "rb", buffering=0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    setup = take_up_setup(root)
    confinement = None
    if secrets and sys.platform == "linux":
        from grader.runner.sandbox import Confinement

        confinement = Confinement(root, secrets)

    def make_host() -> ProcessHost:
        # Read here and not by the parent, in whose memory the next submission could find it.
        with open(os.path.join(root, "job.json"), "rb") as file:
            order = json.load(file)
        if any(name.startswith("hidden/") for name in order["job"]["served"]):
            # It has the hidden checks' text, and not every system can keep the answer from it.
            os.truncate(file.name, 0)
        host = ProcessHost(order, root, events, forked=mode == "fork")
        if confinement:
            confinement.enter()
        return host

    def serve(checker: Checker) -> None:
        gc.freeze()
        gc.enable()
        with contextlib.suppress(BrokenPipeError):
            if mode == "fork":
                _fork_for_each(checker, make_host, orders, events)
            else:
                _run_once(checker, make_host, orders, root)
        _leave(root)

    with_pytest(os.path.join(root, "lesson"), root, serve, setup)


def _leave(root: str) -> NoReturn:
    shutil.rmtree(root, ignore_errors=True)
    os._exit(0)


def _await_job(orders: BinaryIO, checker: Checker) -> bool:
    """Wait for a job's line, and get ready what it names. False once the command has gone."""
    if line := orders.readline():
        preload, ahead, collects = json.loads(line)
        _preload(preload)
        if ahead:
            prepare = checker.collect_ahead if collects else checker.compile_ahead
            prepare(Job(**ahead))
            gc.freeze()
    return bool(line)


def _preload(modules: list[str]) -> None:
    """Import the lesson's libraries once, for all the children."""
    if missing := [name for name in modules if name not in sys.modules]:
        import_all(missing)
        gc.freeze()


def _run_once(
    checker: Checker, make_host: Callable[[], ProcessHost], orders: BinaryIO, root: str
) -> None:
    if not _await_job(orders, checker):
        return
    host = make_host()
    main_thread = threading.get_ident()

    def listen() -> None:
        """A line asks where the code is stuck; the end of input means that the command is gone."""
        with contextlib.suppress(OSError):
            while orders.readline():
                host.say_where_stuck(sys._current_frames()[main_thread])
        if sys.platform != "win32":
            shutil.rmtree(root, ignore_errors=True)
            os.killpg(0, signal.SIGKILL)
        _leave(root)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    host.run(checker)
    # Stay, so that the command can still find the processes that the code left behind.
    listener.join()


def _fork_for_each(
    checker: Checker, make_host: Callable[[], ProcessHost], orders: BinaryIO, events: int
) -> None:
    _adopt_orphans()
    while _await_job(orders, checker):
        child = os.fork()
        if not child:
            try:
                os.setsid()
                orders.close()
                make_host().run(checker)
            finally:
                os._exit(0)
        status = _wait(child, orders)
        _end_descendants()
        # The child may have died in mid-line.
        os.write(events, b'\n["exited", %d]\n' % status)
        # The child never saw this token, so it cannot have faked the end of its own events.
        os.write(events, b'["settled", "%b"]\n' % orders.readline().strip())


def _wait(child: int, orders: BinaryIO) -> int:
    """Wait for the child to end, or end it as soon as the command speaks or goes away."""
    try:
        ended = os.pidfd_open(child)
    except (AttributeError, OSError):
        while not os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            if select.select([orders], [], [], 0.002)[0]:
                break
    else:
        select.select([orders.fileno(), ended], [], [])
        os.close(ended)
    for kill in (os.killpg, os.kill):
        with contextlib.suppress(ProcessLookupError):
            kill(child, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _adopt_orphans() -> None:
    """Become the parent of any process that a child leaves behind, even in another session."""
    with contextlib.suppress(ImportError, OSError, AttributeError):
        import ctypes

        set_child_subreaper = 36
        ctypes.CDLL(None).prctl(set_child_subreaper, 1, 0, 0, 0)


def _end_descendants() -> None:
    with contextlib.suppress(ChildProcessError):
        while True:
            os.waitpid(-1, os.WNOHANG)
            import psutil

            for process in psutil.Process().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    process.kill()
