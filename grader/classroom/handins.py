"""Sorts what an instructor names into one hand-in for each student."""

import contextlib
import os
import zipfile
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.classroom.items import (
    ARCHIVE_ERRORS,
    Item,
    archive_items,
    is_clutter,
    item_at,
    leads_out,
)
from grader.classroom.lms_names import sender_of
from grader.core.errors import BugkataError, unreadable_zip
from grader.core.game.events import HANDED_IN_PROGRESS
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr

# Among loose files, these are somebody's work; a README or a spreadsheet is not.
_WORK = (".py", ".py.txt", ".zip", ".ipynb", ".pdf", ".doc", ".docx", ".rar", ".7z", ".tar.gz")
_LATER_DOWNLOAD = 10**15


@dataclass(slots=True)
class Handin:
    submission: str
    """Its file or folder name."""
    path: str
    student: str
    items: list[Item] = field(default_factory=list)
    system: str = ""
    student_id: str = ""


@dataclass
class Intake:
    lesson: Lesson
    archives: contextlib.ExitStack
    known_ids: Collection[str] = ()
    out: Path | None = None
    left_out: list[str] = field(default_factory=list)
    _found: dict[object, Handin] = field(default_factory=dict)
    _downloads: int = 0

    def collect(self, paths: Iterable[Path]) -> list[Handin]:
        for path in dict.fromkeys(paths):
            name = path.name or path.resolve().name
            whole = item_at(str(path), name, follow_links=True)
            inside = self._inside(path, whole)
            if inside is None or self._is_one_answer(inside, whole):
                self._add(whole, str(path), named=True)
                continue
            before = sum(len(each.items) for each in self._found.values())
            for item in inside:
                self._add(item, os.path.join(path, item.name))
            if before == sum(len(each.items) for each in self._found.values()):
                raise BugkataError(
                    tr("{path} holds no submission. Each is a .py file or a subfolder.", path=path)
                )
            self._downloads += 1
        return list(self._found.values())

    def _inside(self, path: Path, whole: Item) -> list[Item] | None:
        """What a folder or a zip holds; None for anything that can only be one hand-in."""
        if sender_of(whole.name, self.known_ids):
            return None
        if whole.is_folder:
            out = self.out and os.path.realpath(self.out)
            names = [name for name in sorted(os.listdir(path)) if not is_clutter(name)]
            items = [item_at(os.path.join(path, name), name) for name in names]
            return [i for i in items if not i.is_folder or os.path.realpath(str(i.source)) != out]
        if path.suffix.lower() != ".zip":
            return None
        try:
            archive = self.archives.enter_context(zipfile.ZipFile(path))
        except ARCHIVE_ERRORS as error:
            raise unreadable_zip(error, path) from None
        items = [item for item in archive_items(archive) if not is_clutter(item.name)]
        # Zipping a folder puts everything one level down.
        while True:
            tops = {item.name.partition("/")[:2] for item in items if not leads_out(item.name)}
            top, slash = tops.pop() if len(tops) == 1 else ("", "")
            if not slash or sender_of(top) or self._is_in_lesson(top):
                return items
            items = [replace(item, name=item.name.removeprefix(f"{top}/")) for item in items]

    def _is_in_lesson(self, folder: str) -> bool:
        return any(name.startswith(f"{folder}/") for name in self.lesson.starter)

    def _is_one_answer(self, inside: list[Item], whole: Item) -> bool:
        names = {item.name for item in inside}
        code = [name for name in self.lesson.starter if name.endswith(".py")]
        if HANDED_IN_PROGRESS in names:
            return True
        if whole.is_folder:
            return len(code) > 1 and all(Path(str(whole.source), name).is_file() for name in code)
        others = [name for name in names - set(code) if name.lower().endswith(_WORK)]
        is_workspace_folder = "pytest.ini" in names
        return names.issuperset(code) and (len(code) > 1 or not others or is_workspace_folder)

    def _add(self, item: Item, path: str, named: bool = False) -> None:
        # What tries to climb out still belongs to whoever sent it, and is refused with their work.
        tidied = "/".join(part for part in item.name.split("/") if part not in ("", ".."))
        top, slash, rest = tidied.partition("/")
        if sender := sender_of(tidied, self.known_ids):
            key: object = (sender.system, sender.id, sender.name)
            handin = Handin(top, path, sender.name, [], sender.system, sender.id)
            # Canvas numbers each upload; in Moodle, only the order of the downloads tells.
            attempt = sender.attempt or self._downloads * _LATER_DOWNLOAD
            inner = replace(item, name=sender.file, attempt=attempt, late=sender.late)
        elif named or slash or item.is_folder or item.is_link or top.lower().endswith(_WORK):
            path = path.removesuffix(f"/{rest}") if slash else path
            key = os.path.abspath(path)
            is_folder = bool(slash) or item.is_folder
            handin = Handin(top, path, top if is_folder else _without_suffix(top))
            inner = replace(item, name=rest if is_folder else top)
        else:
            self.left_out.append(path)
            return
        handin = self._found.setdefault(key, handin)
        if handin.items and inner.attempt > max(each.attempt for each in handin.items):
            handin.submission, handin.path = top, path
        handin.items.append(replace(inner, name=item.name) if leads_out(item.name) else inner)


def left_out_warning(path: str) -> str:
    return tr("{path} was not graded: it is no submission.", path=path)


def _without_suffix(name: str) -> str:
    suffix = max((each for each in _WORK if name.lower().endswith(each)), key=len, default="")
    return name[: len(name) - len(suffix)]
