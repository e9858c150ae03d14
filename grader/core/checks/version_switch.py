"""Lets one run try the same tests on several versions of the code, each in a folder of checks."""

import sys
from collections.abc import Mapping
from types import CodeType, ModuleType

from grader.core.checks.learner_modules import LearnerModules

_USUAL = ""


class VersionSwitch:
    def __init__(self, modules: LearnerModules, versions: Mapping[str, dict[str, str]]) -> None:
        """`versions` has the sources for each such folder. Other checks get the usual ones."""
        self._modules = modules
        self._sources = {_USUAL: modules.sources.texts, **versions}
        self._code: dict[str, dict[str, CodeType]] = {_USUAL: modules.code}
        self._imported: dict[str, dict[str, ModuleType]] = {}
        self._current = _USUAL
        paths = [name.split(".") for name in modules.paths]
        self._names = {".".join(path[: end + 1]) for path in paths for end in range(len(path))}

    def switch_for(self, node_id: str) -> None:
        """Have imports give the version that this file or check is to meet."""
        folder = node_id.partition("/")[0]
        version = folder if folder in self._sources else _USUAL
        if version == self._current:
            return
        own = sys.modules.keys() & self._names
        self._imported[self._current] = {name: sys.modules.pop(name) for name in own}
        sys.modules.update(self._imported.get(version, {}))
        self._modules.code = self._code.setdefault(version, {})
        self._modules.sources.texts = self._sources[version]
        self._current = version
