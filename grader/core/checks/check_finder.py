"""The pytest plugin that decides which files and names are collected as checks."""

import contextlib
import glob
import os
from collections.abc import Sequence
from pathlib import Path

import pytest
from _pytest.config import parse_warning_filter

from grader.core.checks.check_files import is_doctest_file, is_transcript
from grader.core.checks.job import Job
from grader.core.checks.learner_modules import LearnerModules
from grader.core.checks.selection import Selection

_USUAL_NAMES = ("test_*.py", "*_test.py")


class CheckFinder:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    def take_up(self, job: Job, modules: LearnerModules) -> None:
        self._job = job
        self._modules = modules
        self._is_choosy = bool(job.select or job.deselect)
        self.selection = Selection(job.select, job.deselect)
        # A file that is asked for by name is a check whatever it is called.
        files = {os.path.basename(entry.partition("::")[0]) for entry in job.select}
        unusual = (f for f in files if f.endswith(".py") and not f.startswith("test_"))
        patterns = self._config.getini("python_files")
        patterns[:] = dict.fromkeys([*patterns, *_USUAL_NAMES, *map(glob.escape, unusual)])
        # The project's settings add to the usual names, and never hide an author's checks.
        for key, usual in (("python_functions", "test"), ("python_classes", "Test")):
            if usual not in self._config.getini(key):
                self._config.getini(key).append(usual)
        self.rescued: list[pytest.Item] = []
        """Those that an option such as `-m` has dropped, though it is not meant for them."""

    def pytest_deselected(self, items: Sequence[pytest.Item]) -> None:
        secret = ("sealed/", "hidden/")
        self.rescued += (i for i in items if i.nodeid.startswith(secret))

    def add_warning_filters(self) -> None:
        """Call this once the code can be imported, as a filter may name one of its classes."""
        for text in self._job.warning_filters:
            with contextlib.suppress(Exception):
                parse_warning_filter(text, escape=False)
                self._config.getini("filterwarnings").append(text)

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        path, sources = str(collection_path), self._modules.sources
        if self._job.in_place and sources.check_name(path) in sources.texts:
            return True
        is_left_out = self._is_choosy and not self.selection.reaches(sources.check_name(path))
        return is_left_out or None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        if is_transcript(file_path.name):
            from grader.core.checks.transcript_checks import TranscriptFile

            return TranscriptFile.from_parent(parent, path=file_path, modules=self._modules)
        if is_doctest_file(file_path.name):
            from grader.core.checks.doctest_checks import DoctestFile

            text = self._modules.sources.text(str(file_path))
            return DoctestFile.from_parent(parent, path=file_path, text=text)
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(
        self, collector: pytest.Collector, name: str
    ) -> list[pytest.Item] | None:
        is_left_out = self._is_choosy and not self.selection.reaches(f"{collector.nodeid}::{name}")
        return [] if is_left_out else None
