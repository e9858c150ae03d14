"""Makes a folder hold exactly some files, and writes only those that differ from the last time.

The code that ran there may have changed anything, but no program can set a change time back.
Windows has no such time, and there each run has a new folder.
"""

import contextlib
import os
import shutil
import stat
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.core.files import Files

_BYTECODE = "__pycache__"
_Stamp = tuple[int, int, int]


class Layout:
    def __init__(self, folder: Path, kept: Iterable[str] = ()) -> None:
        """The folders in `kept` are there even when empty."""
        self._kept = set(kept)
        self._folder = str(folder)
        self._written: dict[str, tuple[bytes, _Stamp | None]] = {}
        self._folder_modes: dict[str, int] = {}
        self._checks: Files = {}
        self._seal: dict[str, _Stamp | None] | None = None

    def set(self, files: Files, checks: Files) -> None:
        """An unchanged check stays, and with it the bytecode that pytest has rewritten."""
        wanted = {**files, **checks}
        if checks != self._checks:
            self._checks, self._seal = checks, None
        self._written = {
            name: entry
            for name, entry in self._written.items()
            if wanted.get(name) == entry[0] and self._stamp(name) == entry[1]
        }
        folders = _folders_of(wanted) | self._kept
        os.makedirs(self._folder, exist_ok=True)
        self._sweep("", folders)
        self._forget_lost_folders()
        for folder in sorted(folders):
            if folder not in self._folder_modes:
                os.mkdir(self._path(folder))
                self._folder_modes[folder] = os.stat(self._path(folder)).st_mode
        for name, data in wanted.items():
            if name not in self._written:
                with open(self._path(name), "wb") as file:
                    file.write(data)
                if data.startswith(b"#!"):
                    # A lesson keeps no modes, and a check may start such a file.
                    os.chmod(self._path(name), stat.S_IRWXU)
                self._written[name] = data, self._stamp(name)

    def seal(self) -> None:
        names = list(self._checks)
        for folder in {name[: name.rfind("/") + 1] + f"{_BYTECODE}/" for name in self._checks}:
            with contextlib.suppress(OSError):
                names += [folder + each for each in os.listdir(self._path(folder))]
        self._seal = {name: self._stamp(name) for name in names if self._is_of_a_check(name)}

    def is_sealed(self) -> bool:
        seal = self._seal
        return seal is not None and all(self._stamp(name) == seal[name] for name in seal)

    def changed_checks(self) -> list[str]:
        """Those that are no longer as they were written."""
        return [name for name in self._checks if self._stamp(name) != self._written[name][1]]

    def _sweep(self, prefix: str, folders: Collection[str]) -> None:
        """Remove from one folder all that is not known to be as it was written."""
        for entry in list(os.scandir(self._path(prefix))):
            name = prefix + entry.name
            if not entry.is_dir(follow_symlinks=False):
                if name not in self._written and not self._keeps_bytecode(name):
                    os.unlink(entry.path)
            elif self._keeps_folder(f"{name}/", folders, entry.stat().st_mode):
                self._sweep(f"{name}/", folders)
            else:
                remove_tree(entry.path)

    def _keeps_folder(self, name: str, folders: Collection[str], mode: int) -> bool:
        if name.endswith(f"{_BYTECODE}/"):
            is_nested = name.count(_BYTECODE) > 1
            return not is_nested and mode & stat.S_IRWXU == stat.S_IRWXU
        # A worker that is still starting may be looking at one that has never been used.
        if name in self._kept:
            self._folder_modes.setdefault(name, mode)
        return name in folders and self._folder_modes.get(name) == mode

    def _forget_lost_folders(self) -> None:
        self._folder_modes = {
            name: mode
            for name, mode in self._folder_modes.items()
            if os.path.isdir(self._path(name))
        }
        self._written = {
            name: entry
            for name, entry in self._written.items()
            if "/" not in name or name[: name.rfind("/") + 1] in self._folder_modes
        }

    def _keeps_bytecode(self, name: str) -> bool:
        is_trusted = self._seal is None or self._seal.get(name) == self._stamp(name)
        source = _source_of(name)
        return source != name and source in self._checks and source in self._written and is_trusted

    def _is_of_a_check(self, name: str) -> bool:
        return _source_of(name) in self._checks

    def _path(self, name: str) -> str:
        return os.path.join(self._folder, name)

    def _stamp(self, name: str) -> _Stamp | None:
        try:
            found = os.lstat(self._path(name))
        except OSError:
            return None
        return found.st_ctime_ns, found.st_mtime_ns, found.st_size


def _folders_of(names: Collection[str]) -> set[str]:
    """The folders that hold these files, at any depth. Each ends in a slash."""
    found = set()
    for name in names:
        while (name := name.rpartition("/")[0]) and f"{name}/" not in found:
            found.add(f"{name}/")
    return found


def _source_of(name: str) -> str:
    """The file that a file of bytecode was made from; any other name as it is."""
    folder, found, base = name.partition(f"{_BYTECODE}/")
    return f"{folder}{base.partition('.')[0]}.py" if found else name


def empty(folder: Path) -> None:
    try:
        entries = list(os.scandir(folder))
    except FileNotFoundError:
        folder.mkdir(parents=True)
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            remove_tree(entry.path)
        else:
            os.unlink(entry.path)


def remove_tree(path: str) -> None:
    try:
        shutil.rmtree(path)
    except PermissionError:
        # Checks of error handling leave read-only files and folders behind.
        os.chmod(path, stat.S_IRWXU)
        for parent, folders, files in os.walk(path):
            for name in (*folders, *files):
                if not os.path.islink(os.path.join(parent, name)):
                    os.chmod(os.path.join(parent, name), stat.S_IRWXU)
        shutil.rmtree(path)
