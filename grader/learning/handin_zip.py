"""The zip that a learner hands in: their code, and their progress in that lesson or track alone."""

import json
from collections.abc import Sequence
from pathlib import Path

from grader.core.checks.submission import is_required
from grader.core.errors import BugkataError
from grader.core.files import Files
from grader.core.game.events import HANDED_IN_PROGRESS, export_text
from grader.core.lessons.assignment import Assignment
from grader.core.text.language import tr
from grader.learning.game import Game
from grader.learning.play import Play
from grader.runner.runner import Runner
from grader.storage.zips import write_zip


def write_submission(play: Play, out: Path) -> None:
    write_zip(out, _handed_in(play), HANDED_IN_PROGRESS)


def begun_lessons(game: Game, track: Assignment, runner: Runner) -> list[Play]:
    """As the workspace has them, which may be another edition than `track`."""
    begun = game.log.progress().lessons
    ids = [lesson.id for lesson in track.lessons if lesson.id in begun]
    if not ids:
        raise BugkataError(
            tr(
                "You have begun no lesson of {track} in this workspace. Go to the one that has "
                "your work, or begin with: bugkata start {lesson}",
                track=track.id,
                lesson=track.lessons[0].id,
            )
        )
    return [Play(game, game.lesson(id), runner) for id in ids]


def write_track_submission(track: str, plays: Sequence[Play], out: Path) -> None:
    files = {
        f"{play.lesson.id}/{name}": data
        for play in plays
        for name, data in _handed_in(play).items()
    }
    files[HANDED_IN_PROGRESS] = _progress_in(plays, assignment=track)
    write_zip(out, files, HANDED_IN_PROGRESS)


def _handed_in(play: Play) -> Files:
    lesson, files = play.lesson, play.answer()
    required = [name for name, original in lesson.starter.items() if is_required(name, original)]
    if missing := [name for name in required if name not in files]:
        message = tr("{file} is missing.", file=play.folder.path / missing[0])
        raise BugkataError(f"{message} {tr('Put it back before you hand in.')}")
    return files | {HANDED_IN_PROGRESS: _progress_in([play], lesson=lesson.id)}


def _progress_in(plays: Sequence[Play], **handed_in_for: str) -> bytes:
    ids = [play.lesson.id for play in plays]
    events = [event for event in plays[0].game.log.events() if event.get("lesson") in ids]
    return json.dumps(json.loads(export_text(events, {})) | handed_in_for, indent=1).encode()
