"""The source text behind the paths in a traceback."""

import os
from collections.abc import Mapping
from io import FileIO

from grader.core.checks.values import shorten
from grader.core.text.charsets import decode


class Sources:
    """The text of the learner's files and of the checks, by the path that Python reports."""

    def __init__(
        self,
        folder: str,
        learner: Mapping[str, str],
        checks: str,
        served: Mapping[str, str] | None = None,
    ) -> None:
        """`served` has, by path, the checks whose text is not to be taken from the disk."""
        self.served = served or {}
        self.folder = folder
        self.texts = learner
        self.names = {os.path.join(folder, *name.split("/")): name for name in learner}
        self._checks = checks + os.sep
        self._lines: dict[str, list[str]] = {}

    def is_check(self, path: str) -> bool:
        return path.startswith(self._checks) and path not in self.names

    def check_name(self, path: str) -> str:
        return path.removeprefix(self._checks).replace(os.sep, "/")

    def lines(self, path: str) -> list[str]:
        if path in self.names and path not in self._lines:
            self._lines[path] = self.texts[self.names[path]].split("\n")
        if path in self.served and path not in self._lines:
            self._lines[path] = self.served[path].split("\n")
        if path not in self._lines:
            try:
                # Not open(): a check may have patched it, and the patch is still in force.
                with FileIO(path) as file:
                    self._lines[path] = decode(file.readall()).text.split("\n")
            except OSError:
                self._lines[path] = []
        return self._lines[path]

    def text(self, path: str) -> str:
        return "\n".join(self.lines(path))

    def line(self, path: str, number: int) -> str:
        return shorten("".join(self.lines(path)[number - 1 : number]).rstrip(), 300)

    def without_folder(self, text: str) -> str:
        return text.replace(self.folder + os.sep, "")
