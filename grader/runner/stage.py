"""A worker's folder, laid out like the learner's: their files, and the checks beside them."""

import contextlib
import os
from pathlib import Path

from grader.core.checks import limits
from grader.core.files import Files
from grader.runner.layout import Layout, empty, remove_tree


class Stage:
    """The folder in which a worker runs its jobs, and the files that it reports through."""

    def __init__(self, root: str) -> None:
        self.root = Path(root)
        self.folder = self.root / "lesson"
        self._layout = Layout(self.folder)
        self._checks: Files | None = None

    def seal(self) -> None:
        """Note the checks' bytecode exactly as it is now. From here on no other is kept."""
        self._layout.seal()

    def is_sealed(self, checks: Files) -> bool:
        return checks == self._checks and self._layout.is_sealed()

    def changed_checks(self) -> list[str]:
        return self._layout.changed_checks()

    def set(
        self, files: Files, checks: Files, afresh: bool = False, in_place: bool = False
    ) -> None:
        """Lay out a job, with nothing left of what the last one did."""
        prefix = "" if in_place else "checks/"
        if afresh or self._checks is None:
            self._layout = Layout(self.folder, kept=filter(None, [prefix]))
        self._layout.set(files, {prefix + name: data for name, data in checks.items()})
        self._checks = checks
        empty(self.root / "tmp")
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
            remove_tree(str(self.root))
