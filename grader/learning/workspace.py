"""The learner's workspace: where it is, and what it keeps in `.bugkata`."""

import contextlib
import json
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.core.errors import BugkataError
from grader.core.game.events import FORMAT, NewerFormatError, is_newer
from grader.core.lessons.course import bundled
from grader.core.text.charsets import decode
from grader.core.text.language import tr
from grader.storage.atomic import finish_replacing, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

STATE_FOLDER = ".bugkata"
_LOCK_PATIENCE = 30


def locate_workspace() -> "Workspace":
    if chosen := os.environ.get("BUGKATA_WORKSPACE"):
        return Workspace(Path(os.path.expanduser(chosen)))
    here = current_folder()
    for folder in (here, *here.parents):
        if (folder / STATE_FOLDER).is_dir():
            return Workspace(folder)
    return Workspace(Path.home() / "bugkata")


def current_folder() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError:
        message = tr("The folder that you stand in no longer exists. Change to another one.")
        raise BugkataError(message) from None


def _is_sound(field: tuple[str, object]) -> bool:
    name, value = field
    if name in ("given", "lessons", "drafts"):
        return isinstance(value, dict) and all(isinstance(each, str) for each in value.values())
    return isinstance(value, str) or name not in ("source", "lesson")


class DamagedRecordError(BugkataError):
    """One of the small JSON files cannot be read, as after a conflict in a synced folder."""


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self.state = self.root / STATE_FOLDER
        self.course_copy = self.state / "course"

    @property
    def exists(self) -> bool:
        return self.state.is_dir()

    def create(self) -> None:
        if self.root.is_file():
            raise BugkataError(
                tr("{path} is a file. Choose a folder for the workspace.", path=self.root)
            )
        self.state.mkdir(parents=True, exist_ok=True)

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.state / "lock", timeout=_LOCK_PATIENCE)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps out other commands. The system releases the lock if this one is killed."""
        self.create()
        try:
            self._lock.acquire(poll_interval=0.01)
        except TimeoutError:
            message = tr("Another bugkata command is holding the workspace. Let it finish first.")
            raise BugkataError(message) from None
        try:
            yield
        finally:
            self._lock.release()

    def read(self, name: str) -> dict[str, Any]:
        """One of the small JSON files in `.bugkata`; empty if it is not there."""
        path = self.state / f"{name}.json"
        try:
            record = json.loads(decode(path.read_bytes()).text)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, RecursionError):
            record = None
        if is_newer(record):
            raise NewerFormatError(path)
        if not isinstance(record, dict) or not all(map(_is_sound, record.items())):
            raise DamagedRecordError(
                tr(
                    "{path} is damaged. Mend it or delete it: it holds neither your code nor "
                    "your XP.",
                    path=path,
                )
            )
        return record

    def read_or_rebuild(self, name: str) -> dict[str, Any]:
        """Like `read`, for a record that can be worked out again: a damaged one counts as empty."""
        try:
            return self.read(name)
        except DamagedRecordError:
            return {}

    def write(self, name: str, record: dict[str, Any]) -> None:
        text = json.dumps({**record, "format": FORMAT}, indent=1, sort_keys=True)
        write_atomically(self.state / f"{name}.json", text.encode() + b"\n")

    @property
    def course_source(self) -> str:
        """The folder, zip or git URL that the course came from; empty for the built-in one."""
        return str(self.read("course").get("source", ""))

    @property
    def course_path(self) -> Path:
        """Where to read the course: in its own folder, or in our copy once that is gone.

        Only the copy has all of a course that came track by track.
        """
        source, is_partial = self.course_source, self.read("course").get("partial")
        if source and not is_partial and os.path.isfile(self.root / source / "course.toml"):
            return self.root / source
        finish_replacing(self.course_copy)
        return self.course_copy if source or self.course_copy.is_dir() else bundled("exercises")

    def reference_to(self, path: Path) -> str:
        """How to store `path` so that it still holds after the workspace has moved."""
        path = path.resolve()
        inside = path.is_relative_to(self.root)
        return path.relative_to(self.root).as_posix() if inside else str(path)

    def drill_folder(self, id: str) -> Path:
        """Where a drill's lesson is kept; the learner's copy is with all the others."""
        return self.state / "drills" / id

    def lesson_around(self, path: Path) -> str | None:
        """The id of the started lesson in whose folder `path` lies."""
        path = path.resolve()
        if path.is_relative_to(self.root) and path != self.root:
            name = path.relative_to(self.root).parts[0]
            if (self.state / "lessons" / f"{name}.json").is_file():
                return name
        return None
