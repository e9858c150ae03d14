"""Writing files whole or not at all, and a per-user cache that is always safe to delete."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any

from grader import __version__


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
