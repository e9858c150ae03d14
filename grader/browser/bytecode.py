"""Keeps what Python compiles from the page's archives, so that the next visit need not.

Compiling is most of the time that Pyodide takes to import pytest. This module is run on its own
before anything else, and so imports nothing from bugkata.
"""

import io
import marshal
import sys
import zipfile
import zipimport
from importlib.util import MAGIC_NUMBER
from types import CodeType

# Flags of 1 mean "do not compare with the source", which never changes within an archive.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

_compiled: dict[str, CodeType] = {}
_saved: set[str] = set()
_plain_compile = vars(zipimport)["_compile_source"]


def _compile_once(path: str, source: bytes) -> CodeType:
    """Compile a module, or recall it: zipimport asks twice, to name its file and to run it."""
    if path not in _compiled:
        _compiled[path] = _plain_compile(path, source)
    return _compiled[path]


def install() -> None:
    vars(zipimport)["_compile_source"] = _compile_once


def with_bytecode(archive: str) -> bytes | None:
    """The archive with bytecode for each module that was used from it; None if none is new."""
    loaded = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    paths = {p for p in {*loaded, *_compiled} - _saved if p.startswith(f"{archive}/")}
    paths = {path for path in paths if path.endswith(".py")}
    if not paths:
        return None
    _saved.update(paths)
    with open(archive, "rb") as file:
        buffer = io.BytesIO(file.read())
    with zipfile.ZipFile(buffer, "a") as package:
        names = set(package.namelist())
        for path in sorted(p for p in _saved if p.startswith(f"{archive}/")):
            name = path.removeprefix(f"{archive}/")
            if name in names and f"{name}c" not in names:
                code = _compile_once(path, package.read(name))
                package.writestr(f"{name}c", _HEADER + marshal.dumps(code))
    return buffer.getvalue()
