"""Undoes what a run did to the interpreter, which in a browser also serves the next run."""

import builtins
import contextlib
import logging
import os
import sys
import time
from collections.abc import Iterator
from typing import Any

from grader.core.checks.preloading import import_all


@contextlib.contextmanager
def restoring(libraries: list[str]) -> Iterator[None]:
    """Put the interpreter and `libraries` back as they were, once the block is over.

    The libraries are imported first, outside the learner's time.
    """
    import_all(libraries)
    modules = [builtins, sys, os, time, *filter(None, map(sys.modules.get, libraries))]
    namespaces = [(vars(module), vars(module).copy()) for module in modules]
    root, loggers = logging.root, logging.root.manager.loggerDict
    mutable: list[list[Any]] = [sys.path, sys.meta_path, sys.argv, root.handlers, root.filters]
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
