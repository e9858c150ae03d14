"""Opens the learner's files in their editor."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import click

from grader.core.errors import BugkataError
from grader.core.text.language import later, tr

_WORD = re.compile(r'(?:"[^"]*"|[^\s"])+')


# In order of kindness to a beginner, each with the way out of it.
_TERMINAL_EDITORS = {
    "nano": later("To save, press Ctrl-O and Enter. To leave, press Ctrl-X."),
    "micro": later("To save, press Ctrl-S. To leave, press Ctrl-Q."),
    "vim": later("To type, press i. To save and leave, press Esc, type :wq and press Enter."),
    "vi": later("To type, press i. To save and leave, press Esc, type :wq and press Enter."),
}


class Editor(NamedTuple):
    command: str | None = None
    """None for the user's own choice, or else the system's."""
    introduction: str = ""
    """A question to ask first, where the learner may not know how to leave it."""


def choose_editor() -> Editor:
    if os.environ.get("VISUAL") or os.environ.get("EDITOR") or sys.platform == "win32":
        return Editor()
    if os.environ.get("TERM_PROGRAM") == "vscode" and shutil.which("code"):
        return Editor("code")
    for name, keys in _TERMINAL_EDITORS.items():
        if shutil.which(name):
            opening = tr("No editor is set in EDITOR, so this opens {editor}.", editor=name)
            return Editor(name, f"{opening} {tr(keys)} {tr('Open it?')}")
    raise BugkataError(
        tr("No editor was found. Open the file in any editor, or set EDITOR to one's command.")
    )


def open_in_editor(files: Sequence[Path], command: str | None = None) -> None:
    names = [str(path) for path in files]
    if sys.platform == "win32":
        _open_on_windows(names)
    else:
        click.edit(filename=names, editor=command)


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
