import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from grader.cli.watch.editor import open_in_editor
from grader.core.errors import BugkataError

NAMES = ["stall.py", "sales tax.py"]
NOTEPAD = r"C:\My tools\Notepad.EXE"


def open_on(system, patch, **variables):
    for name in ("VISUAL", "EDITOR"):
        patch.setenv(name, variables.get(name, ""))
    patch.setattr(shutil, "which", {"code": "code.cmd"}.get)
    with pytest.MonkeyPatch.context() as briefly:
        briefly.setattr(sys, "platform", system)
        open_in_editor([Path(name) for name in NAMES])


@pytest.mark.parametrize(
    ("system", "variables", "commands"),
    [
        ("win32", {}, [["notepad", name] for name in NAMES]),
        ("win32", {"EDITOR": f'"{NOTEPAD}"'}, [[NOTEPAD, name] for name in NAMES]),
        ("win32", {"EDITOR": r"C:\bin\notepad++.exe"}, [[r"C:\bin\notepad++.exe", *NAMES]]),
        ("win32", {"VISUAL": "code -w", "EDITOR": "notepad"}, [["code.cmd", "-w", *NAMES]]),
        ("linux", {}, [["click", *NAMES]]),
    ],
)
def test_every_file_reaches_the_chosen_editor(monkeypatch, system, variables, commands):
    started = []
    monkeypatch.setattr(subprocess, "Popen", started.append)
    monkeypatch.setattr(subprocess, "call", started.append)
    monkeypatch.setattr(
        click, "edit", lambda filename, editor: started.append(["click", *filename])
    )
    open_on(system, monkeypatch, **variables)
    assert started == commands


def test_an_editor_that_is_not_there_is_named(monkeypatch):
    with pytest.raises(BugkataError, match=r"no-such-editor could not be started .* Set VISUAL"):
        open_on("win32", monkeypatch, EDITOR="no-such-editor --wait")
