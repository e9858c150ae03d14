"""The compiled packages that Pyodide builds itself, such as numpy and pandas."""

import contextlib
import hashlib
import http.client
import json
import os
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from grader.core.errors import BugkataError
from grader.core.text.language import tr
from grader.publishing.assets import installed_packages, pyodide_version
from grader.storage.atomic import write_atomically
from grader.storage.cache import cache_folder

MIRROR = "BUGKATA_PYODIDE_PACKAGES"
_LOCK = "pyodide-lock.json"
_PATIENCE_SECONDS = 15

_failures: set[tuple[str, str]] = set()
"""So that `site serve` does not wait for a dead network at each change."""


def distribution_wheels(requirement: Requirement) -> dict[str, tuple[str, bytes]]:
    """By package, the file name and content of its wheel and of those that it needs.

    Empty if the distribution has no version that fits.
    """
    source = os.environ.get(MIRROR) or (
        f"https://cdn.jsdelivr.net/pyodide/v{pyodide_version()}/full/"
    )
    packages = {canonicalize_name(name): each for name, each in _lock(source).items()}
    names = [canonicalize_name(requirement.name)]
    if names[0] not in packages or packages[names[0]]["version"] not in requirement.specifier:
        return {}
    for name in names:
        names += [n for n in map(canonicalize_name, packages[name]["depends"]) if n not in names]
    # The others are shared libraries, which the page does not know how to load.
    if not all(packages[name]["file_name"].endswith(".whl") for name in names):
        return {}
    return {name: (packages[name]["file_name"], _wheel(source, packages[name])) for name in names}


def _lock(source: str) -> dict[str, Any]:
    """A mirror's own list, or else that of the pinned Pyodide."""
    readers: list[Callable[[], bytes]] = [
        lambda: (installed_packages() / "pyodide" / _LOCK).read_bytes(),
        lambda: _download(source, _LOCK),
    ]
    for read in reversed(readers) if os.environ.get(MIRROR) else readers:
        with contextlib.suppress(BugkataError, OSError, ValueError, KeyError, TypeError):
            return dict(json.loads(read())["packages"])
    raise _unreachable(source, _LOCK)


def _wheel(source: str, package: dict[str, Any]) -> bytes:
    kept = cache_folder() / "wheels" / "pyodide" / Path(package["file_name"]).name
    with contextlib.suppress(OSError):
        if _is_whole(data := kept.read_bytes(), package):
            return data
    data = _download(source, package["file_name"])
    if not _is_whole(data, package):
        raise BugkataError(
            tr(
                "{file} from {source} is not the file that Pyodide lists. Try again later.",
                file=package["file_name"],
                source=source,
            )
        )
    with contextlib.suppress(OSError):
        write_atomically(kept, data)
    return data


def _is_whole(data: bytes, package: dict[str, Any]) -> bool:
    return bool(hashlib.sha256(data).hexdigest() == package["sha256"])


def _download(source: str, name: str) -> bytes:
    if (source, name) not in _failures:
        with contextlib.suppress(OSError, ValueError, http.client.HTTPException):
            if "://" not in source:
                return Path(source, name).read_bytes()
            address = f"{source.rstrip('/')}/{name}"
            with urllib.request.urlopen(address, timeout=_PATIENCE_SECONDS) as response:
                return bytes(response.read())
    _failures.add((source, name))
    raise _unreachable(source, name)


def _unreachable(source: str, name: str) -> BugkataError:
    return BugkataError(
        tr(
            "{file} could not be fetched from {source}. Check your network, or set {variable} to "
            "a copy of Pyodide's distribution.",
            file=name,
            source=source,
            variable=MIRROR,
        )
    )
