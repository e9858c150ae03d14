"""Keeps the import paths and names of earlier releases working. `moves.py` lists them.

`grader` installs this as an import hook, and nothing else imports it. As every command and worker
loads it, it imports little, and looks up each name only when that is used.
"""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec, PathFinder

from grader._compat.moves import MEMBERS, MODULES, NAMES, PACKAGES
from grader._compat.restoration import restore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
    from typing import Any


_AMENDED = {*MODULES, *PACKAGES, *NAMES, *MEMBERS}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    """Finds the modules that `moves.py` names, and leaves all others to Python."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, short = name.partition(".")
        if package != "grader" or short not in _AMENDED:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that an upgrade has left behind is found too, but has no loader.
        if spec is None or spec.loader is None:
            spec = ModuleSpec(name, None, is_package=short in PACKAGES)
        loader: Any = _Loader(spec.loader)
        spec.loader = loader
        return spec


class _Loader:
    """Loads a module as usual, if it still exists, and then gives it what it used to have."""

    def __init__(self, usual: Any) -> None:
        self._usual = usual

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        if self._usual:
            self._usual.exec_module(module)
        restore(module)

    def __getattr__(self, name: str) -> Any:
        """Tools ask a loader for a module's source and its files."""
        return getattr(self._usual, name)
