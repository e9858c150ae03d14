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
    logs, stated = _logs_among(items), lessons_by_log(items)
    set_aside = dict.fromkeys(logs, tr("the student's own log"))
    progress, refusal = None, ""
    for log in logs:
        if stated.get(log, lesson.id) == lesson.id:
            progress = _progress_in(log, lesson)
    for item, handed_in_for in stated.items():
        if handed_in_for != lesson.id:
            refusal = tr("This was handed in for another lesson: {id}.", id=handed_in_for[:80])
            set_aside[item] = refusal
    kept = [item for item in items if item not in set_aside]
    if refusal and not kept:
        raise RefusedError("OtherLesson", refusal)
    return Sorting(kept, set_aside, progress)


def lessons_by_log(items: list[Item]) -> dict[Item, str]:
    """The id of the lesson that the nearest log above each item names, where it names one."""
    by_folder = {
        (log.download, log.name.removesuffix(log.base_name)): _lesson_named_by(log)
        for log in _logs_among(items)
    }
    found = {}
    for item in items if by_folder else ():
        around = [
            (len(folder), lesson)
            for (download, folder), lesson in by_folder.items()
            if download == item.download and item.name.startswith(folder)
        ]
        if around and (nearest := max(around)[1]):
            found[item] = nearest
    return found


def _logs_among(items: list[Item]) -> list[Item]:
    logs = [item for item in items if plain(item.base_name) == HANDED_IN_PROGRESS]
    return sorted(logs, key=lambda item: item.attempt)


def _text_of(log: Item) -> str:
    return decode(log.read(5 * MOST_FILE_BYTES)).text


def _lesson_named_by(log: Item) -> str:
    try:
        return str(json.loads(_text_of(log)).get("lesson", ""))
    except (ValueError, AttributeError, RecursionError):
        return ""


def _progress_in(log: Item, lesson: Lesson) -> Json | None:
    try:
        state = tally(parse_export(_text_of(log), log.name)[0]).of(lesson.id)
    except (BugkataError, ValueError, AttributeError):
        return None
    opened = state.solution_cost is not None
    return {"xp": state.xp, "hints": sorted(state.hints), "solution": opened}
