"""Loads files of checks from memory, so that nothing on the disk shows or replaces them."""

import ast
import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from grader.core.checks.compared_values import LOOK, with_looks
from grader.core.checks.job import Host, Job
from grader.core.checks.lookout import Lookout
from grader.core.text import syntax


class ServedChecks(MetaPathFinder, Loader):
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._compiled: dict[tuple[str, str], CodeType] = {}
        self._texts: dict[str, str] = {}
        self.lookout = Lookout()

    def take_up(self, job: Job, host: Host) -> None:
        self._host = host
        self._texts = {path: text for path, text in job.served_paths.items() if path[-3:] == ".py"}
        self._stems = {os.path.basename(path).removesuffix(".py") for path in self._texts}
        self._hidden = os.path.join(job.checks_folder, "hidden", "")

    def compile_all(self) -> None:
        """In a worker that forks, this spares each run the work."""
        for path in self._texts:
            # Whatever is wrong with one, its import will report.
            with contextlib.suppress(SyntaxError, ValueError):
                self._code_of(path)

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            with contextlib.suppress(ValueError):
                sys.meta_path.remove(self)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = fullname.rpartition(".")[2] in self._stems and PathFinder.find_spec(fullname, path)
        if not spec or spec.origin not in self._texts:
            return None
        spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        vars(module)[LOOK] = self.lookout.look_at
        # The answer may print what a hidden file hands it, and all output of loading is shown.
        with self._host.unheard() if path.startswith(self._hidden) else contextlib.nullcontext():
            exec(self._code_of(path), vars(module))

    def _code_of(self, path: str) -> CodeType:
        text = self._texts[path]
        if (path, text) not in self._compiled:
            tree: ast.Module = syntax.parse(text, path)
            rewrite_asserts(tree, text.encode(), path, self._config)
            self._compiled[path, text] = compile(with_looks(tree), path, "exec", dont_inherit=True)
        return self._compiled[path, text]
