"""Starts worker processes. Kept light, so that one can start before anything else is imported."""

import atexit
import contextlib
import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.core.checks.session_setup import SessionSetup

# The worker must run this very copy of bugkata, and nothing from the learner's folder.
_BOOT = (
    "import gc, sys; gc.disable(); sys.path.append(sys.argv[1]); "
    "from grader.runner.{module} import main; main(*sys.argv[2:])"
)
# As in `bytecode_store`, which is too heavy to import before a worker has been started.
BYTECODE_FOLDER = "bytecode"
_KEPT_PYTHON_VARIABLES = ("PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE")
# Without these, Python itself may not start.
_NEEDED_VARIABLES = (*_KEPT_PYTHON_VARIABLES, "LD_LIBRARY_PATH", "SYSTEMROOT")


# Ordinary code takes these for granted.
_STAND_IN_VARIABLES = {
    "LANG": "C.UTF-8",
    **dict.fromkeys(("USER", "LOGNAME", "USERNAME"), "student"),
}


def can_fork() -> bool:
    """Whether a worker may fork for each job. On macOS, system libraries may crash in the child."""
    return sys.platform == "linux" and os.environ.get("BUGKATA_RUNNER") != "spawn"


def worker_command(module: str, *arguments: str) -> list[str]:
    root = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    return [sys.executable, "-P", "-c", _BOOT.format(module=module), root, *arguments]


def worker_environment(root: str, confined: bool = False, packages: str = "") -> dict[str, str]:
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "PYTEST_")) or name in _KEPT_PYTHON_VARIABLES
    }
    if confined:
        environment = {name: os.environ[name] for name in _NEEDED_VARIABLES if name in os.environ}
        environment |= {"PATH": os.defpath, "HOME": os.path.join(root, "tmp")}
        environment |= {"USERPROFILE": environment["HOME"], **_STAND_IN_VARIABLES}
        environment["PYTHONUSERBASE"] = site.getuserbase()
    # A relative entry would put the learner's folder on the path.
    entries = [packages, *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    if absolute := [entry for entry in entries if os.path.isabs(entry)]:
        environment["PYTHONPATH"] = os.pathsep.join(absolute)
    environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), os.path.join(root, "tmp"))
    return environment | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


def make_root() -> str:
    """A private folder for one worker."""
    root = os.path.realpath(tempfile.mkdtemp(prefix="bugkata-"))
    os.makedirs(os.path.join(root, "lesson", "checks"))
    os.mkdir(os.path.join(root, "tmp"))
    return root


class WorkerProcess:
    """A worker process that is starting up, or waiting for a job."""

    def __init__(
        self, forking: bool, secrets: Sequence[str] = (), setup: "SessionSetup | None" = None
    ) -> None:
        """Start it. With `secrets`, the paths that it must never read, it is confined."""
        self.forking = forking
        self.root = make_root()
        if setup:
            setup.write(self.root)
        if not secrets:
            # What one submission wrote there, the next would run.
            os.mkdir(os.path.join(self.root, BYTECODE_FOLDER))
        # Only Linux can hide them, and Windows allows too short a command line for a whole class.
        hidden = secrets if sys.platform == "linux" else ()
        arguments = [self.root, "fork" if forking else "once", *hidden]
        environment = worker_environment(self.root, bool(secrets), setup.packages if setup else "")
        with open(os.path.join(self.root, "worker.log"), "wb") as log:
            self.process = start_worker(arguments, environment, log.fileno())


def start_worker(
    arguments: Sequence[str], environment: dict[str, str], log: int
) -> "subprocess.Popen[bytes]":
    """`arguments` are those of the worker's `main`, its folder first."""
    return subprocess.Popen(
        worker_command("worker", *arguments),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
        cwd=arguments[0],
        env=environment,
        # Ctrl-C is for the command, which then ends its workers in good order.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


_started_early: list[WorkerProcess] = []


def launch_early() -> None:
    """Let a worker import pytest while the command itself is still loading."""
    # If it cannot start, the run that needs it will try again and say why.
    with contextlib.suppress(OSError):
        _started_early.append(WorkerProcess(can_fork()))
        atexit.register(_discard_unused)


def _discard_unused() -> None:
    for worker in _started_early:
        with worker.process:
            worker.process.kill()
        shutil.rmtree(worker.root, ignore_errors=True)


def launch(
    forking: bool, secrets: Sequence[str], setup: "SessionSetup | None" = None
) -> WorkerProcess:
    """`setup` is None for the usual one."""
    if _started_early and _started_early[0].forking == forking and not (secrets or setup):
        return _started_early.pop()
    return WorkerProcess(forking, secrets, setup)
