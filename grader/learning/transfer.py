"""Carries progress and drafts to and from another machine."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.core.decoding import decode, encode_source
from grader.core.errors import BugkataError
from grader.core.events import Drafts, export_text, parse_export
from grader.core.language import tr
from grader.learning.folder import LessonFolder
from grader.learning.game import Game
from grader.runner.storage import write_atomically


@dataclass
class Imported:
    events: int
    bad_entries: int
    drafts: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    """Lessons whose draft is in a snapshot, because there was other work here."""
    unknown: list[str] = field(default_factory=list)


def export_progress(game: Game, path: Path) -> int:
    """Returns the number of events written."""
    if path.resolve().is_relative_to(game.workspace.state) or _holds_something_else(path):
        raise BugkataError(
            tr("{path} is in use for something else. Choose another file name.", path=path)
        )
    events = game.log.events()
    write_atomically(path, export_text(events, collect_drafts(game)).encode())
    return len(events)


def collect_drafts(game: Game) -> Drafts:
    drafts: Drafts = {}
    for entry in game.playable:
        if (game.workspace.root / entry.id).is_dir():
            changed = LessonFolder(game.workspace, game.lesson(entry.id)).draft()
            if changed:
                drafts[entry.id] = {name: decode(data).text for name, data in changed.items()}
    return drafts


def import_progress(game: Game, path: Path) -> Imported:
    events, drafts, bad_entries = parse_export(decode(path.read_bytes()).text, path)
    imported = Imported(game.log.absorb(events), bad_entries)
    known = {entry.id for entry in game.playable}
    for lesson_id, texts in drafts.items():
        if lesson_id not in known:
            imported.unknown.append(lesson_id)
            continue
        lesson = game.lesson(lesson_id)
        # Only the lesson's own file names: the file may come from anywhere.
        files = {name: encode_source(texts[name]) for name in lesson.starter if name in texts}
        files = {name: data for name, data in files.items() if data != lesson.starter[name]}
        if files:
            folder = LessonFolder(game.workspace, lesson)
            folder.prepare()
            (imported.drafts if folder.receive(files) else imported.waiting).append(lesson_id)
    return imported


def _holds_something_else(path: Path) -> bool:
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        parse_export(decode(path.read_bytes()).text, path)
    except BugkataError:
        return True
    return False
