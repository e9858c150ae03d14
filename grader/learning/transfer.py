"""Carries progress, drafts and snapshots to and from another machine."""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.core.checks.check_files import is_check_file
from grader.core.checks.new_files import MOST_NEW_FILES, is_plain_path, new_files
from grader.core.checks.own_tests import is_blank, own_test_names
from grader.core.errors import BugkataError
from grader.core.files import Files, fingerprint, from_texts
from grader.core.game.drafts import missing_from
from grader.core.game.events import (
    Drafts,
    Event,
    Snapshots,
    export_text,
    parse_damaged,
    parse_export,
    parse_snapshots,
    serialise,
)
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reader import load_lesson
from grader.core.text.charsets import decode
from grader.core.text.language import tr
from grader.learning.folder import LessonFolder
from grader.learning.game import Game
from grader.learning.workspace import STATE_FOLDER
from grader.storage.atomic import write_atomically

_STAMPS_KEPT = 50
# Not settings or scripts, which other programs might act on.
_SPARE_ENDINGS = (".py", ".txt", ".csv", ".json", ".md")


@dataclass
class Imported:
    events: int
    bad_entries: int
    drafts: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    """Lessons whose draft is in a snapshot, because there was other work here."""
    unknown: list[str] = field(default_factory=list)
    snapshots: dict[str, int] = field(default_factory=dict)
    """By lesson, how many versions undo can now bring back that it could not before."""
    spare: list[str] = field(default_factory=list)
    """The new files that were written although no code uses them, each after its lesson's id."""
    left_out: list[str] = field(default_factory=list)
    """The files that were not written, named likewise."""
    unreadable: int = 0
    """How many entries the browser that made the export had found damaged in its storage."""


@dataclass
class _Export:
    events: list[Event] = field(default_factory=list)
    drafts: Drafts = field(default_factory=dict)
    snapshots: Snapshots = field(default_factory=dict)
    damaged: dict[str, object] = field(default_factory=dict)
    bad_entries: int = 0


def _read_export(path: Path) -> _Export:
    text = decode(path.read_bytes()).text
    events, drafts, bad_entries = parse_export(text, path)
    snapshots, bad_snapshots = parse_snapshots(text)
    damaged, bad_part = parse_damaged(text)
    return _Export(events, drafts, snapshots, damaged, bad_entries + bad_snapshots + bad_part)


def export_progress(game: Game, path: Path) -> int:
    """Write the log, the drafts and the snapshots to a file. Returns the number of events."""
    events = game.log.events()
    ours = collect_drafts(game)
    earlier = _export_to_replace(path)
    drafts = _drafts_to_keep(game, path, earlier, events, ours) | ours
    snapshots = dict(earlier.snapshots)
    for id, pile in _collect_snapshots(game).items():
        theirs = snapshots.get(id, [])
        snapshots[id] = theirs + missing_from(theirs, pile)
    text = export_text(events, drafts, snapshots, earlier.damaged)
    write_atomically(Path(os.path.realpath(path)), text.encode())
    _note_as_seen(game, ours)
    return len(events)


def collect_drafts(game: Game) -> Drafts:
    return {id: texts for id, files in _draft_files(game) if (texts := _as_text(files))}


def _collect_snapshots(game: Game) -> Snapshots:
    snapshots = {}
    for entry in game.playable:
        if (game.workspace.state / "snapshots" / entry.id).is_dir():
            lesson = load_lesson(Path(entry.folder), entry.track)
            pile = LessonFolder(game.workspace, lesson).snapshots()
            if versions := [texts for each in pile if (texts := _as_text(_work_in(lesson, each)))]:
                snapshots[entry.id] = versions
    return snapshots


def left_behind(game: Game) -> list[str]:
    """The files of the drafts that an export cannot carry."""
    return [
        f"{lesson_id}/{name}"
        for lesson_id, files in _draft_files(game)
        for name in sorted(files.keys() - _as_text(files))
    ]


def at_old_commits(game: Game) -> list[str]:
    """The lessons whose code an export leaves out, as it is git's and not the learner's."""
    return [id for id, folder in _folders(game) if folder.is_in_the_past]


def _draft_files(game: Game) -> Iterator[tuple[str, Files]]:
    return ((id, folder.draft()) for id, folder in _folders(game))


def _folders(game: Game) -> Iterator[tuple[str, LessonFolder]]:
    for entry in game.playable:
        if (game.workspace.root / entry.id).is_dir():
            lesson = load_lesson(Path(entry.folder), entry.track)
            yield entry.id, LessonFolder(game.workspace, lesson)


def import_progress(game: Game, path: Path) -> Imported:
    export = _read_export(path)
    events = game.log.absorb(export.events)
    imported = Imported(events, export.bad_entries, unreadable=len(export.damaged))
    known = {entry.id: entry for entry in game.playable}
    for id in dict.fromkeys([*export.drafts, *export.snapshots]):
        if id not in known:
            imported.unknown.append(id)
            continue
        lesson = load_lesson(Path(known[id].folder), known[id].track)
        offered = from_texts(export.drafts.get(id, {}))
        older = [from_texts(each) for each in export.snapshots.get(id, [])]
        draft, pile = _work_in(lesson, offered), [_work_in(lesson, each) for each in older]
        unused = _beyond(lesson, offered, draft)
        spare = [name for name in unused if _is_harmless(lesson, name, unused[name])]
        folder = LessonFolder(game.workspace, lesson)
        if draft or spare or any(pile):
            folder.prepare()
        if draft:
            (imported.drafts if folder.receive(draft) else imported.waiting).append(id)
        if count := folder.receive_snapshots(pile):
            imported.snapshots[id] = count
        written = [name for name in spare[:MOST_NEW_FILES] if folder.add(name, unused[name])]
        imported.spare += [f"{id}/{name}" for name in written]
        rest = [unused, *(_beyond(lesson, *each) for each in zip(older, pile, strict=True))]
        lacking = {name for files in rest for name in files if not folder.holds(name, files[name])}
        imported.left_out += [f"{id}/{name}" for name in sorted(lacking)]
    _note_as_seen(game, {id: texts for id, texts in export.drafts.items() if id in known})
    return imported


def _work_in(lesson: Lesson, offered: Files) -> dict[str, bytes]:
    """Only the lesson's files and those that they use: an export may come from anywhere."""
    own = {name: offered[name] for name in lesson.starter if name in offered}
    files = {name: data for name, data in own.items() if data != lesson.starter[name]}
    files |= new_files(lesson.starter, lesson.checks, files, offered, offered.__getitem__)
    if kind_of(lesson).allows("reproduce"):
        files |= {name: offered[name] for name in own_test_names(offered)}
    return {name: data for name, data in files.items() if not is_blank(name, data)}


def _beyond(lesson: Lesson, offered: Files, work: Files) -> dict[str, bytes]:
    """What the learner wrote in `offered` that is no part of `work`."""
    return {
        name: data
        for name, data in offered.items()
        if name not in work and name not in lesson.starter and not is_blank(name, data)
    }


def _is_harmless(lesson: Lesson, name: str, data: bytes) -> bool:
    """Whether this is a test, or a file that the answer could take in by using it."""
    if not (is_plain_path(name) and name.endswith(_SPARE_ENDINGS)):
        return False
    if is_check_file(name):
        return name not in lesson.checks and not name.casefold().startswith("checks/")
    words = ", ".join(re.findall(r"\w+", name))
    user = {"<user>.py": f'import {words}\n"{name}"\n'.encode()}
    return bool(new_files(lesson.starter, lesson.checks, user, [name], lambda _: data))


def _stamp(texts: dict[str, str]) -> str:
    return fingerprint(json.dumps(texts, sort_keys=True))


def _seen(game: Game) -> dict[str, str]:
    """By lesson, the stamps of the drafts that this workspace has exported or imported."""
    return dict(game.workspace.read_or_rebuild("exchanged").get("drafts", {}))


def _note_as_seen(game: Game, drafts: Drafts) -> None:
    if drafts:
        with game.workspace.locked():
            seen = _seen(game)
            for lesson, texts in drafts.items():
                stamps = dict.fromkeys([_stamp(texts), *seen.get(lesson, "").split()])
                seen[lesson] = " ".join(list(stamps)[:_STAMPS_KEPT])
            game.workspace.write("exchanged", {"drafts": seen})


def _export_to_replace(path: Path) -> _Export:
    """Refuses a file that is something else, or that holds what could still be mended."""
    in_use = BugkataError(
        tr("{path} is in use for something else. Choose another file name.", path=path)
    )
    if STATE_FOLDER in Path(os.path.realpath(path)).parts or (path.exists() and not path.is_file()):
        raise in_use
    if not path.exists() or not path.stat().st_size:
        return _Export()
    try:
        export = _read_export(path)
    except BugkataError:
        raise in_use from None
    if export.bad_entries:
        raise in_use
    return export


def _drafts_to_keep(
    game: Game, path: Path, earlier: _Export, events: list[Event], ours: Drafts
) -> Drafts:
    """The drafts in an earlier export that have never been in this workspace.

    Refuses one whose progress would be lost.
    """
    theirs, drafts = earlier.events, earlier.drafts
    seen = _seen(game)
    unseen = {id: texts for id, texts in drafts.items() if _stamp(texts) not in seen.get(id, "")}
    would_replace = any(ours.get(id, texts) != texts for id, texts in unseen.items())
    if would_replace or not set(map(serialise, events)).issuperset(map(serialise, theirs)):
        raise BugkataError(
            tr(
                "{path} holds progress that this workspace lacks. Choose another file name, "
                "or first run: bugkata progress import {path}",
                path=path,
            )
        )
    known = {entry.id for entry in game.playable}
    return {id: texts for id, texts in drafts.items() if id in unseen or id not in known}


def _as_text(files: Files) -> dict[str, str]:
    """The files as text. Data must come back byte for byte, so what is not UTF-8 stays behind."""
    texts = {}
    for name, data in files.items():
        with contextlib.suppress(UnicodeDecodeError):
            texts[name] = decode(data).text if name.endswith(".py") else data.decode()
    return texts
