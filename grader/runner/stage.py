"""A worker's folder, laid out like the learner's: their files, and the checks beside them."""

import contextlib
import os
import shutil
import stat
from pathlib import Path

from grader.core.checks import limits
from grader.core.files import Files, folder_stamp, write_files


class Stage:
    """The folder in which a worker runs its jobs, and the files that it reports through."""

    def __init__(self, root: str) -> None:
        self.root = Path(root)
        self.folder = self.root / "lesson"
        self._checks: Files | None = None
        self._checks_as_written: object = None
        self._seal: object = None

    def seal(self) -> None:
        """Note the checks' folder exactly as it is now, bytecode and all."""
        self._seal = _everything_in(self.folder / "checks")

    def is_sealed(self, checks: Files) -> bool:
        return checks == self._checks and self._seal == _everything_in(self.folder / "checks")

    def set(self, files: Files, checks: Files, afresh: bool = False) -> None:
        """Lay out a job, with nothing left of what the last one did."""
        folder = self.folder / "checks"
        _empty(self.folder, keep="checks")
        _empty(self.root / "tmp")
        # Unchanged checks stay, and with them the bytecode that pytest has rewritten.
        if afresh or checks != self._checks or folder_stamp(folder) != self._checks_as_written:
            _empty(folder)
            write_files(folder, checks)
            self._checks, self._checks_as_written = checks, folder_stamp(folder)
        write_files(self.folder, files)
        for name in ("output", "stacks"):
            with contextlib.suppress(FileNotFoundError):
                os.truncate(self.root / name, 0)

    def size_of(self, name: str) -> int:
        try:
            return (self.root / name).stat().st_size
        except OSError:
            return 0

    def read(self, name: str, start: int = 0, most: int = 200_000) -> str:
        try:
            with (self.root / name).open("rb") as file:
                file.seek(start)
                return file.read(most).decode("utf-8", "replace")
        except OSError:
            return ""

    def printed(self, start: int, stop: int) -> str:
        if stop <= start:
            return ""
        if stop - start <= limits.KEPT_OUTPUT_BYTES:
            return self.read("output", start, stop - start)
        half = limits.KEPT_OUTPUT_BYTES // 2
        return f"{self.read('output', start, half)}\n…\n{self.read('output', stop - half, half)}"

    def remove(self) -> None:
        with contextlib.suppress(OSError, RecursionError):
            _remove_tree(str(self.root))


def _everything_in(folder: Path) -> object:
    """A stamp that any change under `folder` alters: no program can set a change time back."""
    paths = [str(folder)]
    for parent, folders, files in os.walk(folder) if not folder.is_symlink() else ():
        paths += [os.path.join(parent, name) for name in (*folders, *files)]
    try:
        return {path: ((found := os.lstat(path)).st_ctime_ns, found.st_size) for path in paths}
    except OSError:
        return object()


def _empty(folder: Path, keep: str = "") -> None:
    try:
        entries = list(os.scandir(folder))
    except FileNotFoundError:
        folder.mkdir(parents=True)
        return
    for entry in entries:
        if not entry.is_dir(follow_symlinks=False):
            os.unlink(entry.path)
        elif entry.name != keep:
            _remove_tree(entry.path)


def _remove_tree(path: str) -> None:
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
