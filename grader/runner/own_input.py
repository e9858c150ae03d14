"""Runs the learner's code on their own input, in a process that has the terminal."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grader.core.text.language import current_language
from grader.runner.foreground import run_in_foreground
from grader.runner.launcher import worker_command

_KILLED_BY_SIGNAL = 128


def run_program(folder: Path, file: str, arguments: Sequence[str]) -> int:
    """Returns its exit status. It runs in `folder`, where it has its data files."""
    return _attend([sys.executable, "-B", file, *arguments], folder)


def open_prompt(folder: Path, files: Sequence[str]) -> int:
    return _attend(worker_command("prompt_process", current_language(), *files), folder)


def _attend(command: list[str], folder: Path) -> int:
    status = run_in_foreground(command, folder, {**os.environ, "PYTHONUTF8": "1"})
    return status if status >= 0 else _KILLED_BY_SIGNAL - status
