"""Reads the log that `bugkata submit` puts in a zip, which says what lesson the zip is for."""

import json
from typing import NamedTuple

from grader.classroom.copies import plain
from grader.classroom.items import Item, RefusedError
from grader.core.checks.report import Json
from grader.core.checks.submission import MOST_FILE_BYTES
from grader.core.errors import BugkataError
from grader.core.game.events import HANDED_IN_PROGRESS, parse_export
from grader.core.game.progress import tally
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode
from grader.core.text.language import tr


class Sorting(NamedTuple):
    items: list[Item]
    """The files that may be for this lesson."""
    set_aside: dict[Item, str]
    """The others, each with the reason."""
    progress: Json | None


def sort_by_lesson(lesson: Lesson, items: list[Item]) -> Sorting:
    """Set aside what was handed in for other lessons. If that is everything, refuse it."""
    logs = [item for item in items if plain(item.base_name) == HANDED_IN_PROGRESS]
    set_aside = dict.fromkeys(logs, tr("the student's own log"))
    progress, refusal = None, ""
    lessons_by_folder: dict[tuple[int, str], str] = {}
    for log in sorted(logs, key=lambda item: item.attempt):
        handed_in_for, its_progress = _read_log(log, lesson)
        lessons_by_folder[log.download, log.name.removesuffix(log.base_name)] = handed_in_for
        if handed_in_for == lesson.id:
            progress = its_progress
    for item in items:
        around = [
            (len(folder), handed_in_for)
            for (download, folder), handed_in_for in lessons_by_folder.items()
            if download == item.download and item.name.startswith(folder)
        ]
        if around and (nearest := max(around)[1]) != lesson.id:
            refusal = tr("This was handed in for another lesson: {id}.", id=nearest[:80])
            set_aside[item] = refusal
    kept = [item for item in items if item not in set_aside]
    if refusal and not kept:
        raise RefusedError("OtherLesson", refusal)
    return Sorting(kept, set_aside, progress)


def _read_log(log: Item, lesson: Lesson) -> tuple[str, Json | None]:
    """The id of the lesson that it was handed in for, and what it says of `lesson`."""
    text = decode(log.read(5 * MOST_FILE_BYTES)).text
    try:
        state = tally(parse_export(text, log.name)[0]).of(lesson.id)
        handed_in_for = str(json.loads(text).get("lesson", lesson.id))
    except (BugkataError, ValueError, AttributeError):
        return lesson.id, None
    opened = state.solution_cost is not None
    return handed_in_for, {"xp": state.xp, "hints": sorted(state.hints), "solution": opened}
