"""Collects a job's checks, and chooses which of them run and in what order."""

import builtins
import sys
from collections.abc import Generator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest

from grader.core.checks.check_finder import CheckFinder
from grader.core.checks.job import Job
from grader.core.checks.learner_modules import LearnerModules
from grader.core.checks.top_conftest import load_top_conftest


class _StandIn(ModuleType):
    """Takes the place of a learner's module while the checks are collected ahead."""

    def __getattr__(self, name: str) -> None:
        if name.startswith("_pytest") or name.endswith("__"):
            raise AttributeError(name)


class CheckLoader:
    def __init__(self, session: pytest.Session) -> None:
        self._session = session
        self._collected: list[pytest.Item] = []
        self._rebinding: list[tuple[CodeType, dict[str, Any]]] = []
        self.finder = CheckFinder(session.config)
        self.error: BaseException | None = None
        """The first error that keeps every check from running."""
        self.unloadable: dict[str, BaseException] = {}
        """In a survey, which goes on without them: the files that do not load."""
        self.ids: list[str] = []
        """Of the chosen checks, with those that the job leaves out."""

    def take_up(self, job: Job, modules: LearnerModules) -> None:
        self._job = job
        self._modules = modules
        self.left_out = {*job.leave_out, *job.earlier}
        self.finder.take_up(job, modules)

    def collect_ahead(self) -> None:
        """Collect with stand-ins, which `collect` then swaps for each learner's modules."""
        from grader.core.checks.shared_collection import learner_imports

        roots = self._modules.roots
        for name in roots:
            sys.modules[name] = _StandIn(name)
        try:
            items = list(self._session.perform_collect([self._job.checks_folder]))
        finally:
            for name in roots:
                del sys.modules[name]
        for node in dict.fromkeys(item.getparent(pytest.Module) for item in items):
            assert node
            imports = learner_imports(self._modules.sources.text(str(node.path)), roots)
            self._rebinding.append((compile(imports, node.path, "exec"), vars(node.obj)))
        for item in items:
            item.location  # noqa: B018 (slow, and cached)
        self._collected = items
        # These checks have no conftest.py, which pytest would look for ten times in each.
        hooks = self._session.config.hook
        vars(self._session)["gethookproxy"] = lambda _path: hooks

    def collect(self) -> list[pytest.Item]:
        for imports, namespace in self._rebinding:
            exec(imports, namespace)
        if not self._collected:
            load_top_conftest(self._session, Path(self._job.checks_folder), self._job.in_place)
        found = self._collected or self._session.perform_collect([self._job.checks_folder])
        self.finder.add_warning_filters()
        return [*found, *self.finder.rescued]

    def note_error(self, raised: BaseException) -> None:
        self.error = self.error or self._modules.last_error or _cause_of(raised)

    def choose(self, items: list[pytest.Item]) -> list[pytest.Item]:
        job = self._job
        if job.select or job.deselect:
            items = [item for item in items if self.finder.selection.takes(item.nodeid)]
        items.sort(key=_secrecy)
        if job.order:
            rank = {check: index for index, check in enumerate(job.order)}
            items.sort(key=lambda item: rank.get(item.nodeid, len(rank)))
        if job.focus is not None:
            ids = [item.nodeid for item in items]
            items = items[: ids.index(job.focus) + 1] if job.focus in ids else []
        self.ids = [item.nodeid for item in items]
        return [item for item in items if item.nodeid not in self.left_out]

    def collecting(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """Wraps pytest's collection of one folder, file or class."""

        def keep_error(excinfo: pytest.ExceptionInfo[BaseException]) -> str:
            if not self._job.is_survey:
                self.error = self.error or _cause_of(excinfo.value)
            elif collector.nodeid not in self.left_out:
                self.unloadable[collector.nodeid] = _cause_of(excinfo.value)
            return "error"

        # pytest's own rendering of the error is slow, and would not be shown.
        collector.repr_failure = keep_error  # type: ignore[method-assign]
        names: dict[str, Any] = {}
        if isinstance(collector, pytest.Module) and collector.nodeid in self._job.without_imports:
            names = self._modules.public_names()
        # As built-ins the names are in scope while the file loads, yet pytest cannot take the
        # learner's tests, fixtures or marks for the file's own.
        lent = [name for name in names if name not in vars(builtins)]
        vars(builtins).update({name: names[name] for name in lent})
        try:
            report = yield
        finally:
            for name in lent:
                vars(builtins).pop(name, None)
        # Last, so that an error in the learner's code is met, and shown, under a visible check.
        report.result.sort(key=_secrecy)
        if report.skipped and not self._job.is_survey:
            self.error = self.error or self._modules.last_error
        if report.passed and isinstance(collector, pytest.Module) and names:
            for name in names.keys() - {"pytestmark", "setup_function", "teardown_function"}:
                vars(collector.obj).setdefault(name, names[name])
        return report


def _secrecy(node: pytest.Item | pytest.Collector) -> int:
    """Sealed checks follow the visible ones, and hidden ones those, so as to change none before."""
    return {"sealed": 1, "hidden": 2}.get(node.nodeid.partition("/")[0], 0)


def _cause_of(error: BaseException) -> BaseException:
    """The error itself, where pytest has wrapped one in its own."""
    is_wrapper = type(error).__name__ in ("CollectError", "ConftestImportFailure")
    return error.__cause__ if is_wrapper and error.__cause__ else error
