"""The zip that a learner hands in: their code, and their progress in that lesson alone."""

import json
from pathlib import Path

from grader.core.checks.submission import is_required
from grader.core.errors import BugkataError
from grader.core.game.events import HANDED_IN_PROGRESS, export_text
from grader.core.text.language import tr
from grader.learning.play import Play
from grader.storage.zips import write_zip


def write_submission(play: Play, out: Path) -> None:
    lesson, files = play.lesson, play.answer()
    required = [name for name, original in lesson.starter.items() if is_required(name, original)]
    if missing := [name for name in required if name not in files]:
        message = tr("{file} is missing.", file=play.folder.path / missing[0])
        raise BugkataError(f"{message} {tr('Put it back before you hand in.')}")
    events = [event for event in play.game.log.events() if event.get("lesson") == lesson.id]
    progress = {**json.loads(export_text(events, {})), "lesson": lesson.id}
    files[HANDED_IN_PROGRESS] = json.dumps(progress, indent=1).encode()
    write_zip(out, files, HANDED_IN_PROGRESS)
