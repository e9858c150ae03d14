"""The user's cache, which is always safe to delete."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any

from grader import __version__
from grader.storage.atomic import write_atomically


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
