"""The events of the progress log, and the file that carries them between machines."""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from grader.core.errors import BugkataError
from grader.core.text.language import tr

FORMAT = 1
HANDED_IN_PROGRESS = "bugkata-progress.json"

Event = dict[str, Any]
Drafts = dict[str, dict[str, str]]
"""The text of the learner's files, by lesson and file name."""
Snapshots = dict[str, list[dict[str, str]]]
"""By lesson, the versions that undo brings back, oldest first."""

# Python also reads "20250301T09" and "2025-W09-6", but the first ten characters must be the day.
_DAY_FIRST = re.compile(r"\d{4}-\d\d-\d\dT")
# With room to work out a streak before an event, and a drill's next date after it.
_YEARS = range(2, 9000)
# The counts that each type of event must carry. Other types are kept and ignored.
_COUNTS = {
    "started": (),
    "checked": ("fixed", "bugs"),
    "hint": ("bug", "index", "cost"),
    "solution": ("cost",),
    "located": ("bug",),
    "missed": ("cost",),
    "solved": ("xp", "hints", "bugs", "track_size"),
}


class NewerFormatError(BugkataError):
    def __init__(self, source: object) -> None:
        super().__init__(
            tr(
                "{source} was written by a newer bugkata, and is left untouched. "
                "Upgrade bugkata to use it.",
                source=source,
            )
        )


def new_event(event_id: str, moment: datetime, facts: Mapping[str, Any]) -> Event:
    """An event of the log, from what a move of the game decided.

    `moment` is the learner's local time, with its offset: streaks go by their calendar.
    """
    return {"format": FORMAT, "id": event_id, "at": moment.isoformat(timespec="seconds"), **facts}


def is_newer(candidate: object) -> bool:
    version = candidate.get("format") if isinstance(candidate, dict) else None
    return isinstance(version, int | float) and version > FORMAT


def is_event(candidate: Any) -> bool:
    try:
        moment = datetime.fromisoformat(candidate["at"])
        kind = candidate["type"]
        if kind in _COUNTS and type(candidate["lesson"]) is not str:
            return False
        for name in _COUNTS.get(kind, ()):
            if type(candidate[name]) is not int or not 0 <= candidate[name] <= 1_000_000:
                return False
        return (
            candidate["format"] == FORMAT
            and type(candidate["id"]) is str
            and type(kind) is str
            and moment.year in _YEARS
            and moment.tzinfo is not None
            and bool(_DAY_FIRST.match(candidate["at"]))
        )
    except (KeyError, TypeError, ValueError):
        return False


def serialise(event: Event) -> str:
    return json.dumps(event, sort_keys=True, separators=(",", ":"))


def merge(*logs: Iterable[Event]) -> list[Event]:
    """The union of the logs, in an order that does not depend on theirs."""
    unique = {serialise(event): event for log in logs for event in log}
    return [unique[text] for text in sorted(unique, key=lambda text: (unique[text]["at"], text))]


def parse_log(text: str, source: object) -> tuple[list[Event], list[int]]:
    """The events in a log, and the numbers of the lines that hold none."""
    events, bad = [], []
    scan = json.JSONDecoder().raw_decode
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip(" \t\r\ufeff\0")
        # Joining two logs can put two events on one line.
        while line:
            try:
                candidate, end = scan(line)
            except (ValueError, RecursionError):
                candidate, end = None, 0
            if not is_event(candidate):
                if is_newer(candidate):
                    raise NewerFormatError(source)
                bad.append(number)
                break
            events.append(candidate)
            line = line[end:].lstrip(" \t,\ufeff")
    return events, bad


def export_text(
    events: Iterable[Event],
    drafts: Drafts,
    snapshots: Snapshots | None = None,
    damaged: Mapping[str, object] | None = None,
) -> str:
    document: dict[str, object] = {"format": FORMAT, "events": merge(events), "drafts": drafts}
    if snapshots:
        document["snapshots"] = snapshots
    if damaged:
        document["damaged"] = damaged
    return json.dumps(document, indent=1) + "\n"


def parse_export(text: str, source: object) -> tuple[list[Event], Drafts, int]:
    """Read an export or a bare log: its events, its drafts, and how many entries were bad."""
    document = _json_or_none(text)
    if is_newer(document):
        raise NewerFormatError(source)
    if _is_export(document):
        if any(map(is_newer, document["events"])):
            raise NewerFormatError(source)
        events = list(filter(is_event, document["events"]))
        offered = document.get("drafts")
        offered = offered if isinstance(offered, dict) else {}
        drafts = {lesson: files for lesson, files in offered.items() if _is_texts(files)}
        return events, drafts, len(document["events"]) - len(events) + len(offered) - len(drafts)
    events, bad = parse_log(text, source)
    if not events:
        raise BugkataError(
            tr(
                "{source} holds no bugkata progress, or was cut short; nothing was imported. "
                "Make the file again with: bugkata progress export FILE",
                source=source,
            )
        )
    return events, {}, len(bad)


def parse_snapshots(text: str) -> tuple[Snapshots, int]:
    """The sound snapshots of an export, and how many entries were bad. A bare log has none."""
    offered = _optional_part(text, "snapshots")
    if not isinstance(offered, dict):
        return {}, 1
    snapshots, bad = {}, 0
    for lesson, pile in offered.items():
        if not isinstance(pile, list):
            bad += 1
            continue
        sound = list(filter(_is_texts, pile))
        bad += len(pile) - len(sound)
        if versions := [files for files in sound if files]:
            snapshots[lesson] = versions
    return snapshots, bad


def parse_damaged(text: str) -> tuple[dict[str, object], int]:
    """What a browser had stored but could not read, by key; and 1 if that part is itself bad."""
    offered = _optional_part(text, "damaged")
    return (offered, 0) if isinstance(offered, dict) else ({}, 1)


def _optional_part(text: str, key: str) -> object:
    document = _json_or_none(text)
    part = document.get(key) if _is_export(document) else None
    return {} if part is None else part


def _json_or_none(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_export(document: object) -> bool:
    return isinstance(document, dict) and isinstance(document.get("events"), list)


def _is_texts(files: object) -> bool:
    return isinstance(files, dict) and all(isinstance(each, str) for each in files.values())
