"""Opens the learner's files in their editor."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

import click


def open_in_editor(files: Sequence[Path]) -> None:
    default = "notepad" if sys.platform == "win32" else ""
    editor = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or default).strip('"')
    if PureWindowsPath(editor).name.lower() not in ("notepad", "notepad.exe"):
        click.edit(filename=[str(path) for path in files])
        return
    # Notepad takes one file. It needs no terminal, so saves are checked while it stays open.
    for path in files:
        subprocess.Popen([editor, str(path)])
