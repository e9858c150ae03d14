"""Runs a process that has the terminal to itself."""

import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path


def run_in_foreground(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> int:
    """Returns its exit status. Ctrl-C belongs to it until it ends."""
    handler = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command, cwd=folder, env=environment)
    finally:
        signal.signal(signal.SIGINT, handler)
