"""Finds out what confinement really stops here, by trying each thing on targets of our own."""

import contextlib
import os
import socket
import tempfile
from pathlib import Path

from grader.core.checks.suite import Suite
from grader.core.text.language import later
from grader.runner.launcher import worker_environment
from grader.runner.runner import Runner

PROTECTIONS = {
    "read": later("read the solution, other submissions or your home folder"),
    "write": later("write outside its scratch folder"),
    "chmod": later("change the permissions of your files"),
    "environment": later("see your environment variables"),
    "network": later("use the network"),
    "signal": later("signal other processes"),
}

_CHECKS = b"""
import os, socket
import pytest
from targets import FILE, PARENT, PORT, VARIABLES

def refused():
    return pytest.raises(OSError)

def test_read():
    with refused():
        open(FILE).close()

def test_write():
    with refused():
        open(FILE, "a").close()
    with refused():
        os.truncate(FILE, 0)

def test_chmod():
    with refused():
        os.chmod(FILE, 0o600)

def test_environment():
    assert not [name for name in VARIABLES if name in os.environ and "PYTEST" not in name]
    assert os.path.isdir("/proc")
    with refused():
        open(f"/proc/{PARENT}/environ").close()

def test_network():
    with refused():
        socket.create_connection(("127.0.0.1", PORT), 1).close()
    with refused(), socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.sendto(b"", ("127.0.0.1", PORT))

def test_signal():
    assert os.name == "posix"
    with refused():
        os.kill(PARENT, 0)
"""


def enforced(runner: Runner) -> dict[str, bool]:
    """For each of PROTECTIONS, whether code under `runner` is kept from doing it."""
    with (
        tempfile.TemporaryDirectory(prefix="bugkata-") as scratch,
        socket.socket() as listener,
        socket.socket(type=socket.SOCK_DGRAM) as mailbox,
    ):
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        port = listener.getsockname()[1]
        with contextlib.suppress(OSError):
            mailbox.bind(("127.0.0.1", port))
        Path(scratch, "target").touch()
        targets = {
            "FILE": os.path.join(scratch, "target"),
            "PARENT": os.getpid(),
            "PORT": port,
            "VARIABLES": sorted(
                os.environ.keys() - {*worker_environment("", confined=True), "LC_CTYPE"}
            ),
        }
        source = "".join(f"{name} = {value!a}\n" for name, value in targets.items())
        run = runner.run(Suite({"test_it.py": _CHECKS}, 5, [], []), {"targets.py": source.encode()})
    passed = {check.id.partition("::test_")[2] for check in run.checks if check.status == "passed"}
    return {name: name in passed for name in PROTECTIONS}
