"""Keeps what a build made of each lesson, until the lesson or bugkata changes."""

import sys
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import grader
from grader.core.files import Files, fingerprint, read_files, walk_files
from grader.core.lessons.course import bundled
from grader.core.lessons.lesson import Lesson
from grader.storage.cache import recall, remember

_RENDERERS = ("jinja2", "latex2mathml", "markdown", "nh3", "pygments", "pymdown-extensions")
_SETTINGS = {each.name for each in fields(Lesson)} - {
    *("prose", "starter", "annotated", "solution", "checks", "packed_versions")
}


class Slot:
    """One place in the cache. A new result takes that of the old, so the cache does not grow."""

    def __init__(self, name: str, *inputs: str) -> None:
        self._name = f"site/{fingerprint(ascii(name))}"
        self._key = fingerprint(_maker(), ascii(inputs))

    def get(self) -> Any:
        kept = recall(self._name)
        is_current = isinstance(kept, dict) and kept.get("key") == self._key
        return kept.get("value") if is_current else None

    def put(self, value: object) -> None:
        remember(self._name, {"key": self._key, "value": value})

    def get_files(self) -> dict[str, bytes] | None:
        texts = self.get()
        return None if texts is None else {n: text.encode("latin-1") for n, text in texts.items()}

    def put_files(self, files: Mapping[str, bytes]) -> None:
        self.put({name: data.decode("latin-1") for name, data in files.items()})


def slot_of(lesson: Lesson, part: str, *inputs: str) -> Slot:
    """For one `part` of a lesson's site. `inputs` are what it depends on outside the lesson."""
    stamps = sorted(
        (name, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
        for name, entry in walk_files(lesson.path)
        for found in [entry.stat()]
    )
    # The stamps are for the files that its prose links to. They may be newer than `lesson`.
    read = [each for name, each in vars(lesson).items() if name in _SETTINGS]
    as_read = ascii([lesson.version, lesson.prose.text, read])
    return Slot(f"{lesson.track} {lesson.id} {part}", as_read, ascii(stamps), *inputs)


@cache
def own_files() -> Files:
    """bugkata's code and its site's sources, by their names in an installed package."""
    files: dict[str, bytes] = {}
    for folder, prefix in ((Path(grader.__file__).parent, ""), (bundled("site"), "_data/site/")):
        for path in sorted(folder.iterdir()):
            if path.is_file() and not path.name.startswith("."):
                files[f"grader/{prefix}{path.name}"] = path.read_bytes()
            elif path.name not in ("_data", "node_modules", "__pycache__"):
                inside = read_files(path)
                files |= {f"grader/{prefix}{path.name}/{n}": data for n, data in inside.items()}
    return files


@cache
def _maker() -> str:
    return fingerprint(own_files(), sys.version, *map(metadata.version, _RENDERERS))
