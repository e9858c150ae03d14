"""Carries progress and drafts to and from another machine."""

import contextlib
import os
from dataclasses import dataclass, field
from pathlib import Path

from grader.core.errors import BugkataError
from grader.core.files import Files, text_to_bytes
from grader.core.game.events import Drafts, Event, export_text, parse_export, serialise
from grader.core.lessons.reader import load_lesson
from grader.core.text.charsets import decode
from grader.core.text.language import tr
from grader.learning.folder import LessonFolder
from grader.learning.game import Game
from grader.learning.workspace import STATE_FOLDER
from grader.storage.atomic import write_atomically


@dataclass
class Imported:
    events: int
    bad_entries: int
    drafts: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    """Lessons whose draft is in a snapshot, because there was other work here."""
    unknown: list[str] = field(default_factory=list)


def export_progress(game: Game, path: Path) -> int:
    """Write the log and the drafts to a file. Returns the number of events."""
    events = game.log.events()
    drafts = _drafts_to_keep(game, path, events) | collect_drafts(game)
    write_atomically(Path(os.path.realpath(path)), export_text(events, drafts).encode())
    return len(events)


def collect_drafts(game: Game) -> Drafts:
    drafts: Drafts = {}
    for entry in game.playable:
        if (game.workspace.root / entry.id).is_dir():
            lesson = load_lesson(Path(entry.folder), entry.track)
            if texts := _as_text(LessonFolder(game.workspace, lesson).draft()):
                drafts[entry.id] = texts
    return drafts


def import_progress(game: Game, path: Path) -> Imported:
    events, drafts, bad_entries = parse_export(decode(path.read_bytes()).text, path)
    imported = Imported(game.log.absorb(events), bad_entries)
    known = {entry.id: entry for entry in game.playable}
    for lesson_id, texts in drafts.items():
        if lesson_id not in known:
            imported.unknown.append(lesson_id)
            continue
        lesson = load_lesson(Path(known[lesson_id].folder), known[lesson_id].track)
        # Only the lesson's own file names: the file may come from anywhere.
        files = {name: text_to_bytes(name, texts[name]) for name in lesson.starter if name in texts}
        files = {name: data for name, data in files.items() if data != lesson.starter[name]}
        if files:
            folder = LessonFolder(game.workspace, lesson)
            folder.prepare()
            (imported.drafts if folder.receive(files) else imported.waiting).append(lesson_id)
    return imported


def _drafts_to_keep(game: Game, path: Path, events: list[Event]) -> Drafts:
    """The drafts in an earlier export that could not be imported here.

    Refuses a file that we may not replace.
    """
    in_use = BugkataError(
        tr("{path} is in use for something else. Choose another file name.", path=path)
    )
    if STATE_FOLDER in Path(os.path.realpath(path)).parts or (path.exists() and not path.is_file()):
        raise in_use
    if not path.exists() or not path.stat().st_size:
        return {}
    try:
        theirs, drafts, damaged = parse_export(decode(path.read_bytes()).text, path)
    except BugkataError:
        raise in_use from None
    if damaged:
        raise in_use
    if not set(map(serialise, events)).issuperset(map(serialise, theirs)):
        raise BugkataError(
            tr(
                "{path} holds progress that this workspace lacks. Choose another file name, "
                "or first run: bugkata progress import {path}",
                path=path,
            )
        )
    known = {entry.id for entry in game.playable}
    return {lesson: files for lesson, files in drafts.items() if lesson not in known}


def _as_text(files: Files) -> dict[str, str]:
    """The files as text. Data must come back byte for byte, so what is not UTF-8 stays behind."""
    texts = {}
    for name, data in files.items():
        with contextlib.suppress(UnicodeDecodeError):
            texts[name] = decode(data).text if name.endswith(".py") else data.decode()
    return texts
