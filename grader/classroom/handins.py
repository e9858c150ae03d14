"""Sorts what an instructor names into one hand-in for each student. No entry goes unmentioned."""

import contextlib
import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from grader.classroom.blackboard_names import with_usernames
from grader.classroom.downloads import entries_of
from grader.classroom.items import Item, item_at, leads_out
from grader.classroom.lms_names import Sender, misfit, readings_of, sender_of
from grader.core.checks.report import Json
from grader.core.errors import BugkataError
from grader.core.files import is_litter
from grader.core.lessons.kinds import kind_of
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
    entries: list[str] = field(default_factory=list)
    """The names in the downloads that it was put together from."""
    doubt: str = ""
    """Why there is no telling whose it is."""


class _Entry(NamedTuple):
    item: Item
    path: str
    is_named: bool = False
    """Whether the instructor named it, which makes it a submission whatever it is."""

    @property
    def name(self) -> str:
        """What tries to climb out still belongs to its sender, and is refused with their work."""
        parts = [part for part in self.item.name.split("/") if part not in ("", "..")]
        return "/".join(parts) + ("/" if self.item.name.endswith("/") else "")

    @property
    def top(self) -> str:
        return self.name.partition("/")[0]

    @property
    def is_folder(self) -> bool:
        return "/" in self.name or self.item.is_folder


@dataclass
class Intake:
    lesson: Lesson
    archives: contextlib.ExitStack
    """Unused, as no archive is held open. Programs pass it, so it keeps its place."""
    known_ids: Collection[str] = ()
    out: Path | None = None
    left_out: list[str] = field(default_factory=list)
    """The paths that are no submission."""
    _found: dict[object, Handin] = field(default_factory=dict)
    _downloads: int = 0
    litter: list[str] = field(default_factory=list)
    """The paths that a tool or a system left behind."""
    warnings: list[str] = field(default_factory=list)
    """All that the instructor should hear before grading begins."""

    def collect(self, paths: Iterable[Path]) -> list[Handin]:
        kind_of(self.lesson).require("check", self.lesson.id)
        opened = {path: self._open(path) for path in dict.fromkeys(paths)}
        # Hand-ins that are named one by one are most often one download, spread out by the shell.
        named = [entry for entries in opened.values() for entry in entries if entry.is_named]
        senders_of_named = self._senders(named)
        for entries in opened.values():
            is_named = entries[0].is_named
            senders = senders_of_named if is_named else self._senders(entries)
            for entry in entries:
                self._add(entry, senders.get(entry.name))
            if not is_named:
                self._downloads += 1
        self.warnings += map(left_out_warning, self.left_out)
        return list(map(_with_a_known_order, self._found.values()))

    def passed_over(self) -> list[Json]:
        """Each path that is in no hand-in, with the reason."""
        return [
            *({"path": path, "reason": "no submission"} for path in self.left_out),
            *({"path": path, "reason": "litter"} for path in self.litter),
        ]

    def _open(self, path: Path) -> list[_Entry]:
        """The entries of `path` that are somebody's work. The others are noted."""
        whole = item_at(str(path), path.name or path.resolve().name, follow_links=True)
        is_a_students = path.stem in self.known_ids and path.suffix.lower() == ".zip"
        inside = None if is_a_students else entries_of(path, whole, self.lesson)
        if inside is None:
            return [_Entry(whole, str(path), is_named=True)]
        work = []
        has_an_index = any(_system_of(item.name) == "brightspace" for item in inside)
        for entry in (_Entry(item, os.path.join(path, item.name)) for item in inside):
            if self._is_litter(entry) or (has_an_index and entry.name == "index.html"):
                self.litter.append(entry.path)
            elif _is_work(entry):
                work.append(entry)
            else:
                self.left_out.append(entry.path)
        if not work:
            raise BugkataError(
                tr("{path} holds no submission. Each is a .py file or a subfolder.", path=path)
            )
        if len(work) > 1 and any(entry.name in self.lesson.starter for entry in work):
            warning = tr(
                "{path} is read as several students' work. If it is one student's, put it in a "
                "folder, and grade that.",
                path=path,
            )
            self.warnings.append(warning)
        return work

    def _is_litter(self, entry: _Entry) -> bool:
        if self.out and entry.item.is_folder and Path(entry.path).resolve() == self.out.resolve():
            return True
        if entry.top.startswith(("._", "__MACOSX")):
            return True
        may_be_work = entry.top.startswith("#") or entry.top.lower().endswith(_WORK)
        return is_litter(entry.top) and not may_be_work and not sender_of(entry.name)

    def _senders(self, entries: list[_Entry]) -> dict[str, Sender]:
        """Who sent each entry, by its name; nobody, unless they all fit one LMS."""
        senders = {entry.name: sender_of(entry.name, self.known_ids) for entry in entries}
        strays = {entry.name for entry in entries if entry.is_named and not _is_work(entry)}
        odd = misfit(
            {name: sender for name, sender in senders.items() if name not in strays},
            {entry.name for entry in entries if entry.is_folder},
        )
        if odd and any(senders.values()):
            warning = tr(
                "Some names look like those of an LMS, but {name} does not fit, so each "
                "is graded as a submission of its own. If this is such a download, grade that "
                "entry apart from it.",
                name=odd,
            )
            self.warnings.append(warning)
        found = {} if odd else {name: each for name, each in senders.items() if each}
        self._warn_of_a_lone_sender(list(found.values()))
        if any(each.system == "blackboard" for each in found.values()):
            return with_usernames(found, {e.name: e.item for e in entries}, self.known_ids)
        return found

    def _warn_of_a_lone_sender(self, senders: list[Sender]) -> None:
        """`lab_3_1001_al.py` and `lab_3_1002_bo.py` fit Canvas, as two uploads by one student."""
        is_alone = len(senders) > 1 and len({each.id for each in senders}) == 1
        if is_alone and senders[0].system == "canvas":
            warning = tr(
                "All {n} files are read as Canvas uploads by one student, {name} ({id}). If they "
                "are several students', put each in a folder of its own.",
                n=len(senders),
                name=senders[0].name,
                id=senders[0].id,
            )
            self.warnings.append(warning)

    def _add(self, entry: _Entry, sender: Sender | None) -> None:
        item, top, path = entry.item, entry.top, entry.path
        rest = entry.name.partition("/")[2]
        doubt = self._doubt(entry) if sender else ""
        if sender and not doubt:
            key: object = sender.key
            handin = Handin(top, path, sender.name, [], sender.system, sender.id)
            # In Moodle, only the order of the downloads tells which upload is the later.
            attempt = sender.attempt or self._downloads * _LATER_DOWNLOAD
            inner = replace(
                item, name=sender.file, attempt=attempt, late=sender.late, time=sender.time
            )
        else:
            path = path.removesuffix(f"/{rest}") if "/" in entry.name else path
            key = os.path.abspath(path)
            handin = Handin(
                top, path, top if entry.is_folder else _without_suffix(top), doubt=doubt
            )
            inner = replace(item, name=rest if entry.is_folder else top)
        handin = self._found.setdefault(key, handin)
        if handin.items and inner.attempt > max(each.attempt for each in handin.items):
            handin.submission, handin.path = top, path
        name = item.name if leads_out(item.name) else inner.name
        handin.items.append(replace(inner, name=name, download=self._downloads))
        if top not in handin.entries:
            handin.entries.append(top)

    def _doubt(self, entry: _Entry) -> str:
        ids = sorted({each.id for each in readings_of(entry.name) if each.id in self.known_ids})
        if len(ids) < 2:
            return ""
        return tr(
            "Its name can be read as that of several students: {ids}. Rename it to the right id.",
            ids=", ".join(ids),
        )


def _with_a_known_order(handin: Handin) -> Handin:
    """Where one attempt's time cannot be read, no other may pass for the last."""
    if len({bool(item.time) for item in handin.items}) > 1:
        handin.items = [replace(item, attempt=0) for item in handin.items]
    return handin


def _system_of(name: str) -> str:
    sender = sender_of(name)
    return sender.system if sender else ""


def _is_work(entry: _Entry) -> bool:
    if sender_of(entry.name):
        return True
    return entry.is_folder or entry.item.is_link or entry.top.lower().endswith(_WORK)


def left_out_warning(path: str) -> str:
    return tr("{path} was not graded: it is no submission.", path=path)


def _without_suffix(name: str) -> str:
    suffix = max((each for each in _WORK if name.lower().endswith(each)), key=len, default="")
    return name[: len(name) - len(suffix)]
