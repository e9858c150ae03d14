"""Writes a file, or replaces a folder, whole or not at all."""

import contextlib
import os
import shutil
import sys
import time
from pathlib import Path

_TRIES_WHILE_IN_USE = 40


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def replace_folder(fresh: Path, target: Path) -> None:
    """Put `fresh` in the place of `target`. If that is cut short, `finish_replacing` undoes it."""
    finish_replacing(target)
    old = _set_aside(target)
    shutil.rmtree(old, ignore_errors=True)
    if target.exists():
        _replace(target, old)
    _replace(fresh, target)
    shutil.rmtree(old, ignore_errors=True)


def finish_replacing(target: Path) -> None:
    """Bring back a folder that was set aside, if its replacement never arrived."""
    if not target.exists():
        with contextlib.suppress(OSError):
            _set_aside(target).rename(target)


def _set_aside(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.old")


def _replace(source: Path, target: Path) -> None:
    """Rename. Windows refuses for as long as another program, say a virus scanner, has it open."""
    for _ in range(_TRIES_WHILE_IN_USE if sys.platform == "win32" else 0):
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(0.025)
    return os.replace(source, target)
