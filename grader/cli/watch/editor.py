"""Opens the learner's files in their editor."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

import click

from grader.core.errors import BugkataError
from grader.core.text.language import tr

_WORD = re.compile(r'(?:"[^"]*"|[^\s"])+')


def open_in_editor(files: Sequence[Path]) -> None:
    names = [str(path) for path in files]
    if sys.platform == "win32":
        _open_on_windows(names)
    else:
        click.edit(filename=names)


def _open_on_windows(names: list[str]) -> None:
    """Not through click, which drops a path's backslashes and does not find VS Code's code.cmd."""
    setting = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    program, *options = [word.replace('"', "") for word in _WORD.findall(setting)] or ["notepad"]
    command = [shutil.which(program) or program, *options]
    try:
        if PureWindowsPath(program).stem.lower() == "notepad":
            # It takes one file. It needs no terminal, so saves are checked while it stays open.
            for name in names:
                subprocess.Popen([*command, name])
        else:
            subprocess.call([*command, *names])
    except OSError as error:
        raise BugkataError(
            tr(
                "{editor} could not be started ({reason}). Set VISUAL to your editor's command, "
                "with quotes around a path that has spaces.",
                editor=program,
                reason=error.strerror,
            )
        ) from None
