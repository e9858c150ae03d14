"""The folder, in Python's file system in memory, in which the learner's code runs."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.core.checks.bytecode_store import BYTECODE_FOLDER
from grader.core.files import Files, fingerprint, write_files

SCRATCH = Path("/tmp/bugkata")
FOLDER = SCRATCH / "lesson"
_REWRITTEN = Path("/tmp/rewritten")
_SUITES_KEPT = 4
# Recursion that passes through C overflows the browser's stack before Python's usual limit.
_CAUTIOUS_DEPTH = 400

_recent_suites: list[str] = []


@contextlib.contextmanager
def staged(files: Files, checks: Files, in_place: bool, is_cautious: bool) -> Iterator[None]:
    """Lay out the lesson's folder; afterwards, forget every module that was loaded from it."""
    os.chdir("/")
    checks_folder = FOLDER if in_place else FOLDER / "checks"
    for folder in (FOLDER, SCRATCH / "tmp"):
        shutil.rmtree(folder, ignore_errors=True)
    for folder in (checks_folder, SCRATCH / "tmp", SCRATCH / BYTECODE_FOLDER):
        folder.mkdir(parents=True, exist_ok=True)
    write_files(FOLDER, files)
    write_files(checks_folder, checks)
    for name in checks:
        os.utime(checks_folder / name, (0, 0))
    sys.pycache_prefix, sys.dont_write_bytecode = str(_rewritten(checks)), False
    os.chdir(FOLDER)
    before, depth = set(sys.modules), sys.getrecursionlimit()
    sys.setrecursionlimit(_CAUTIOUS_DEPTH if is_cautious else depth)
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)
        for name in sys.modules.keys() - before:
            module = vars(sys.modules[name]) if hasattr(sys.modules[name], "__dict__") else {}
            if str(FOLDER) in f"{module.get('__file__')} {module.get('__path__')}":
                del sys.modules[name]
        for path in [path for path in sys.path_importer_cache if path.startswith(str(SCRATCH))]:
            del sys.path_importer_cache[path]
        _drop_bytecode(files)


def _rewritten(checks: Files) -> Path:
    """Where pytest keeps its bytecode of these checks. A case's take turns with the learner's."""
    name = fingerprint(checks)
    _recent_suites[:] = [*(each for each in _recent_suites if each != name), name]
    while len(_recent_suites) > _SUITES_KEPT:
        shutil.rmtree(_REWRITTEN / _recent_suites.pop(0), ignore_errors=True)
    return _REWRITTEN / name


def _drop_bytecode(files: Files) -> None:
    """Python would take it for that of the next version, if that has the same size and second."""
    kept = Path(f"{sys.pycache_prefix}{FOLDER}")
    for folder, _, names in os.walk(kept):
        for name in names:
            source = Path(folder, f"{name.partition('.')[0]}.py").relative_to(kept)
            if source.as_posix() in files:
                os.unlink(os.path.join(folder, name))
