import subprocess
import sys
from pathlib import Path

import click
import pytest

from grader.cli.watch.editor import open_in_editor

NAMES = ["stall.py", "sales tax.py"]
IN_FULL = r"C:\Windows\Notepad.EXE"


@pytest.mark.parametrize(
    ("system", "variables", "notepad"),
    [
        ("win32", {}, "notepad"),
        ("win32", {"EDITOR": f'"{IN_FULL}"'}, IN_FULL),
        ("linux", {"VISUAL": "notepad.exe", "EDITOR": "vim"}, "notepad.exe"),
        ("win32", {"EDITOR": "notepad++"}, None),
        ("win32", {"VISUAL": "vim", "EDITOR": "notepad"}, None),
        ("linux", {}, None),
    ],
)
def test_only_notepad_is_started_once_for_each_file(monkeypatch, system, variables, notepad):
    started = []
    with monkeypatch.context() as patch:
        for name in ("VISUAL", "EDITOR"):
            patch.setenv(name, variables.get(name, ""))
        patch.setattr(sys, "platform", system)
        patch.setattr(subprocess, "Popen", started.append)
        patch.setattr(click, "edit", lambda filename: started.append(filename))
        open_in_editor([Path(name) for name in NAMES])
    assert started == ([[notepad, name] for name in NAMES] if notepad else [NAMES])
