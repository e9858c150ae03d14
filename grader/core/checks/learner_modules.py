"""Serves the learner's modules by name, without putting their folder on `sys.path`."""

import ast
import builtins
import contextlib
import importlib
import importlib.abc
import importlib.util
import linecache
import os
import sys
from collections.abc import Collection, Iterator, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from grader.core.checks.failures import syntax_failure
from grader.core.checks.forbidden_names import Use, disarm, forbidden_uses
from grader.core.checks.report import Failure
from grader.core.checks.source_guard import SOURCE_WANTED
from grader.core.checks.sources import Sources
from grader.core.files import module_name
from grader.core.text import syntax
from grader.core.text.charsets import split_lines
from grader.core.text.imports import imported_modules, imported_names


class LearnerModules(importlib.abc.MetaPathFinder, importlib.abc.ExecutionLoader):
    def __init__(self, sources: Sources, added: Collection[str] = ()) -> None:
        """The files in `added` are not the lesson's, and count only once they are imported."""
        self.sources = sources
        self._added = set(map(module_name, added))
        self._forbid: Sequence[str] = ()
        self.paths = {module_name(name): path for path, name in sources.names.items()}
        self.roots = {name.partition(".")[0] for name in self.paths}
        self.code: dict[str, CodeType] = {}
        self.forbidden: list[tuple[str, Use]] = []
        self.last_error: BaseException | None = None
        """What last stopped one of these modules from loading."""

    def compile(self, forbid: Sequence[str]) -> Failure | None:
        self._forbid = forbid
        for module, path in self.paths.items():
            try:
                if module not in self._added:
                    self.get_code(module)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                return syntax_failure(error, path, self.sources)
        if forbid:
            self._compile_imported()
        return None

    def _compile_imported(self) -> None:
        """Find the forbidden names in added files too, which a function may import much later."""
        pending = list(self.code)
        for module in pending:
            source = self.get_source(module)
            wanted = imported_modules(source) | imported_names(source)
            for added in sorted(self._added.difference(pending)):
                # A module in a package may be imported by a relative name.
                if added in wanted or "." in added:
                    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                        self.get_code(added)
                        pending.append(added)

    def public_names(self) -> dict[str, Any]:
        names: dict[str, Any] = {}
        for name in self.paths:
            if not name.endswith("__main__") and name not in self._added:
                module = importlib.import_module(name)
                names |= {key: value for key, value in vars(module).items() if key[0] != "_"}
        return names

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        # A lesson's `queue.py` is the `queue` of the checks, but not of the standard library.
        standard = {}
        for name in self.roots - {"this", "antigravity"}:
            if name in sys.stdlib_module_names or name in sys.modules:
                with contextlib.suppress(ImportError):
                    standard[name] = importlib.import_module(name)
        displaced = self._unload() if standard else {}
        plain_import = builtins.__import__

        def route(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> ModuleType:
            root = name.partition(".")[0]
            if root in standard and not level and name in displaced:
                importer = str((globals or {}).get("__file__", ""))
                outside = importer not in self.sources.names and not self.sources.is_check(importer)
                # Tools that import by name, such as monkeypatch, pass no globals.
                if importer and outside:
                    return displaced[name] if fromlist else standard[root]
            return plain_import(name, globals, locals, fromlist, level)

        sys.meta_path.insert(0, self)
        if standard:
            builtins.__import__ = route
        try:
            yield
        finally:
            builtins.__import__ = plain_import
            with contextlib.suppress(ValueError):
                sys.meta_path.remove(self)
            for name in (*self.roots, *self.paths):
                sys.modules.pop(name, None)
            sys.modules.update(displaced)

    def _unload(self) -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in self.roots]
        return {name: sys.modules.pop(name) for name in names}

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in self.paths:
            return importlib.util.spec_from_file_location(
                fullname, self.paths[fullname], loader=self
            )
        if any(name.startswith(f"{fullname}.") for name in self.paths):
            spec = ModuleSpec(fullname, None, is_package=True)
            folder = os.path.join(self.sources.folder, *fullname.split("."))
            spec.submodule_search_locations = [folder]
            return spec
        return None

    def exec_module(self, module: ModuleType) -> None:
        try:
            exec(self.get_code(module.__name__), vars(module))
        except BaseException as error:
            self.last_error = error
            raise

    def get_code(self, fullname: str) -> CodeType:
        if fullname not in self.code:
            path, text = self.paths[fullname], self.get_source(fullname)
            linecache.cache[path] = (len(text), None, split_lines(text), path)
            code: str | ast.Module = text
            if self._forbid:
                code = syntax.parse(text, path)
                uses = forbidden_uses(code, self._forbid, self.roots)
                self.forbidden += [(path, use) for use in uses]
                disarm(code, uses)
            self.code[fullname] = compile(code, path, "exec", dont_inherit=True)
        return self.code[fullname]

    def is_package(self, fullname: str) -> bool:
        return os.path.basename(self.paths[fullname]) == "__init__.py"

    def get_filename(self, fullname: str) -> str:
        return self.paths[fullname]

    def get_source(self, fullname: str) -> str:
        sys.audit(SOURCE_WANTED, self.paths[fullname])
        return self.sources.texts[self.sources.names[self.paths[fullname]]]
