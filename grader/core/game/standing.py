"""A learner's XP, level, streak and badges, as the site shows them."""

from datetime import datetime

from grader.core.checks.report import Json
from grader.core.game.badges import BADGES, Badge
from grader.core.game.bestiary import CoursePatterns, catches
from grader.core.game.daily_ids import day_of_daily
from grader.core.game.events import (
    Event,
    NewerFormatError,
    is_event,
    is_newer,
)
from grader.core.game.progress import Progress, level_name, tally, xp_for_level
from grader.core.text.language import tr


def standing(events: list[Event], now: str, patterns: CoursePatterns | None = None) -> Json:
    progress = progress_from(events)
    level = progress.level
    return {
        "xp": progress.xp,
        "level": level,
        "levelName": level_name(level),
        "levelFrom": xp_for_level(level),
        "levelTo": xp_for_level(level + 1),
        "streak": progress.streak(datetime.fromisoformat(now).date()),
        "longestStreak": progress.longest_streak,
        "activity": progress.activity,
        "badges": [{**badge_json(badge), "earned": badge.is_earned(progress)} for badge in BADGES],
        "lessons": {
            name: {"state": progress.state(name), "xp": lesson.xp}
            for name, lesson in progress.lessons.items()
            if not lesson.pattern
        },
        "dailies": [
            day
            for name, lesson in progress.lessons.items()
            if lesson.solved and (day := day_of_daily(name))
        ],
        "cards": catches(progress, patterns or {}),
        "damaged": [index for index, event in enumerate(events) if not is_event(event)],
    }


def progress_from(events: list[Event]) -> Progress:
    if any(map(is_newer, events)):
        raise NewerFormatError(tr("The progress in this browser"))
    return tally(filter(is_event, events))


def badge_json(badge: Badge) -> Json:
    title, description = tr(badge.title), tr(badge.description)
    return {"id": badge.id, "icon": badge.icon, "title": title, "description": description}
