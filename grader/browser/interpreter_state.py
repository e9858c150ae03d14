"""Undoes what a run did to the interpreter, which in a browser also serves the next run."""

import builtins
import contextlib
import importlib
import logging
import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any

from grader.core.text.imports import imported_modules

# Importing these does more than define names.
_NEVER_PRELOADED = {"antigravity", "this", "__main__", "idlelib"}


def libraries_of(sources: Iterable[str]) -> list[str]:
    """The standard modules that the code imports."""
    names = {name for source in sources for name in imported_modules(source)}
    return sorted(
        name
        for name in names
        if name.partition(".")[0] in sys.stdlib_module_names
        and _NEVER_PRELOADED.isdisjoint(name.split("."))
    )


def import_all(names: Iterable[str]) -> None:
    for name in names:
        # Whatever is wrong with one, the code's own import will report it.
        with contextlib.suppress(Exception):
            importlib.import_module(name)


@contextlib.contextmanager
def restoring(libraries: list[str]) -> Iterator[None]:
    """`libraries` are imported first, outside the learner's time, and put back as they were."""
    import_all(libraries)
    modules = [builtins, sys, os, time, *filter(None, map(sys.modules.get, libraries))]
    namespaces = [(vars(module), vars(module).copy()) for module in modules]
    root, loggers = logging.root, logging.root.manager.loggerDict
    mutable: list[list[Any]] = [sys.path, sys.meta_path, root.handlers, root.filters]
    lists = [(each, each[:]) for each in mutable]
    environment, depth = dict(os.environ), sys.getrecursionlimit()
    level, known_loggers = root.level, set(loggers)
    try:
        yield
    finally:
        for namespace, before in namespaces:
            namespace.update(before)
        for name in vars(builtins).keys() - namespaces[0][1].keys():
            delattr(builtins, name)
        sys.setrecursionlimit(depth)
        sys.settrace(None)
        sys.setprofile(None)
        for changed, items in lists:
            changed[:] = items
        os.environ.clear()
        os.environ.update(environment)
        for name in loggers.keys() - known_loggers:
            del loggers[name]
        root.setLevel(level)
        logging.disable(logging.NOTSET)
