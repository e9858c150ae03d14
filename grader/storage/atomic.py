"""Writing files whole or not at all, and a per-user cache that is always safe to delete."""

import contextlib
import io
import json
import os
import time
from collections.abc import Collection
from pathlib import Path
from typing import Any

from grader import __version__
from grader.core.errors import BugkataError
from grader.core.files import Files
from grader.core.text.language import tr

_UNIX = 3


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_zip(path: Path, files: Files, marker: str, executable: Collection[str] = ()) -> None:
    """Replaces only a zip of the same kind, which is one that holds the file `marker`."""
    import zipfile

    is_ours = not path.exists()
    with contextlib.suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as former:
        is_ours = marker in former.namelist()
    if not is_ours:
        raise BugkataError(
            tr("{path} exists, and bugkata did not make it. Name another.", path=path)
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted({marker: b"", **files}.items()):
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.create_system = _UNIX
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    write_atomically(path, buffer.getvalue())


def cache_folder() -> Path:
    if chosen := os.environ.get("BUGKATA_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("bugkata", appauthor=False)


def recall(name: str) -> Any:
    """What `remember` stored under this name, or None."""
    try:
        return json.loads((cache_folder() / __version__ / f"{name}.json").read_bytes())
    except (OSError, ValueError):
        return None


def remember(name: str, value: object) -> None:
    with contextlib.suppress(OSError):
        path = cache_folder() / __version__ / f"{name}.json"
        write_atomically(path, json.dumps(value).encode(), durable=False)
