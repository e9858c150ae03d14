"""Reads a file of progress that the learner brings to the page."""

import base64
import json
import re
from itertools import accumulate

from grader.core.checks.report import Json
from grader.core.game import drafts, drills
from grader.core.game.daily_ids import day_of_daily
from grader.core.game.events import Event, merge, parse_export, parse_snapshots
from grader.core.text.charsets import decode

# Far beyond any export, and short of what overflows the browser's stack while it is parsed.
_DEEPEST_NESTING = 200


def receive(
    work: dict[str, str], snapshots: list[dict[str, str]], incoming: dict[str, str]
) -> Json:
    plan, is_in_place = drafts.receive(work, snapshots, incoming)
    return {"plan": vars(plan), "isInPlace": is_in_place}


def read_export(content: str, name: str, lessons: list[str]) -> Json:
    """What an imported file holds. `content` is its bytes as base64; `lessons` are the course's."""
    text = decode(base64.b64decode(content)).text
    events, texts, damaged = parse_export("" if _is_too_deep(text) else text, name)
    snapshots, damaged_snapshots = parse_snapshots(text)
    sound = list(filter(_is_strict_json, events))
    named = {str(event["lesson"]) for event in sound if "lesson" in event}
    return {
        "events": merge(sound),
        "drafts": texts,
        "snapshots": snapshots,
        "damaged": damaged + damaged_snapshots + len(events) - len(sound),
        "foreign": sorted(filter(_is_a_lesson, {*named, *texts, *snapshots} - set(lessons))),
    }


def _is_a_lesson(id: str) -> bool:
    return not (id.startswith(drills.PREFIX) or day_of_daily(id))


def _is_too_deep(text: str) -> bool:
    brackets = re.sub(r'"(?:[^"\\\n]++|\\.)*+"?|[^"\[\]{}]+', "", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    return any(depth > _DEEPEST_NESTING for depth in depths)


def _is_strict_json(event: Event) -> bool:
    """Whether a browser can store the event: Python reads NaN and Infinity, and it does not."""
    try:
        return bool(json.dumps(event, allow_nan=False))
    except ValueError:
        return False
