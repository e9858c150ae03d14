"""Imports the libraries that some code needs beforehand, outside the learner's time."""

import contextlib
import importlib
import sys
from collections.abc import Collection, Iterable

from grader.core.text.imports import imported_modules, roughly_imported, roughly_imported_names

# Importing these does more than define names.
_NEVER_PRELOADED = {"antigravity", "this", "__main__", "readline", "tkinter", "turtle", "idlelib"}


def libraries_to_preload(
    sources: Collection[str],
    packages: Collection[str] = (),
    own: Collection[str] = (),
    roughly: bool = False,
) -> list[str]:
    """What `sources` import from Python itself and from `packages`, unless `own` shadows it.

    `roughly` is for code so large that parsing it would take longer than the imports.
    """
    imports_of = roughly_imported if roughly else imported_modules
    libraries = {*sys.stdlib_module_names, *packages} - set(own)
    imported = {module for source in sources for module in imports_of(source)}
    if packages:
        # A package may load most of itself only when a name is taken from it, as pydantic does.
        names = (name for source in sources for name in roughly_imported_names(source))
        imported |= {name for name in names if name.partition(".")[0] in packages}
    return sorted(
        module
        for module in imported
        if module.partition(".")[0] in libraries and _NEVER_PRELOADED.isdisjoint(module.split("."))
    )


def import_all(modules: Iterable[str]) -> None:
    """An entry may also be a name in a module, such as `pydantic.BaseModel`."""
    for name in modules:
        # Whatever is wrong with one, the code's own import will report it.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
        module, _, member = name.rpartition(".")
        if module in sys.modules and name not in sys.modules:
            with contextlib.suppress(Exception):
                getattr(sys.modules[module], member)
