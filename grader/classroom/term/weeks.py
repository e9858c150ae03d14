"""Reads a folder of results as one week of a term, keeping only what the term needs."""

import json
import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from grader.classroom.copies import student_behind
from grader.core.checks.report import Json
from grader.core.errors import BugkataError
from grader.core.text.language import tr

RESULTS = "results.json"

Status = Literal["marked", "missing", "excused", "not graded", "not listed"]

_BULKY = ("checks", "tests", "change", "output", "notes", "unused", "entries", "files")


class BugKind(NamedTuple):
    """A pattern; or, for a bug that has none, that one bug."""

    pattern: str
    lesson: str = ""
    number: int = 0


class Attempt(NamedTuple):
    kind: BugKind
    is_fixed: bool
    is_untouched: bool


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """One student in one week."""

    name: str = ""
    id: str = ""
    other_ids: tuple[str, ...] = ()
    status: Status = "not listed"
    score: float | None = None
    is_overridden: bool = False
    is_late: bool = False
    flags: int = 0
    attempts: tuple[Attempt, ...] = ()


@dataclass
class Week:
    path: Path
    title: str
    due: datetime | None = None
    system: str = ""
    has_roster: bool = False
    """Whether a gradebook said who was in the class."""
    names_its_bugs: bool = False
    entries: list[Entry] = field(default_factory=list)
    bug_titles: dict[BugKind, str] = field(default_factory=dict)


def read_weeks(paths: Sequence[Path]) -> list[Week]:
    """By deadline if each has one, else as given."""
    weeks = [
        read_week(path) for path in {_file_in(each).resolve(): each for each in paths}.values()
    ]
    uses = Counter(week.title for week in weeks)
    for week in (each for each in weeks if uses[each.title] > 1):
        week.title += f" ({_name_of(week.path)})"
    if all(week.due for week in weeks):
        weeks.sort(key=lambda week: week.due.timestamp() if week.due else 0)
    return weeks


def read_week(path: Path) -> Week:
    file = _file_in(path)
    if not file.is_file():
        inside = sorted(each.parent for each in path.glob(f"*/{RESULTS}"))
        remedy = (
            tr("Name the folders inside it, such as {path}.", path=inside[0])
            if inside
            else tr("Name the --out folder of a bugkata grade that ran to its end.")
        )
        raise BugkataError(f"{tr('{path} holds no results.json.', path=path)} {remedy}")
    try:
        document = json.loads(file.read_bytes(), object_hook=_slimmed)
        if document.get("format", 1) > 1:
            cause = tr(
                "Format {version} is newer than this bugkata can read.", version=document["format"]
            )
            raise BugkataError(f"{file}: {cause} {tr('Upgrade bugkata.')}")
        return _week_of(document, path)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as e:
        message = tr(
            "{path} is not as bugkata grade writes it ({reason}). Grade that assignment again.",
            path=file,
            reason=tr("it has no {key}", key=e) if isinstance(e, KeyError) else e,
        )
        raise BugkataError(message) from None


def _file_in(path: Path) -> Path:
    return path / RESULTS if path.is_dir() else path


def _name_of(path: Path) -> str:
    whole = Path(os.path.abspath(path))
    return whole.parent.name if whole.name == RESULTS else whole.name.removesuffix(".json")


def _slimmed(found: Json) -> Json:
    """Drops most of a result as soon as it is parsed, so a class's checks are never all held."""
    if isinstance(found.get("graded"), bool):
        for key in _BULKY:
            found.pop(key, None)
    return found


def _week_of(document: Json, path: Path) -> Week:
    about, results = document.get("about") or {}, document["results"]
    absent = document.get("without_submission") or []
    systems = Counter(str(each["system"]) for each in results if each.get("system"))
    week = Week(
        path,
        _text(about.get("title")) or _name_of(path),
        datetime.fromisoformat(about["due"]) if about.get("due") else None,
        next((system for system, _ in systems.most_common(1)), ""),
        bool(absent)
        or any(each.get("in_gradebook") for each in results)
        or (_file_in(path).parent / "gradebook.csv").is_file(),
        bool(about),
    )
    kinds = _read_bugs(about, week.bug_titles)
    claimed: dict[tuple[str, str], int] = {}
    for result in results:
        for entry in _entries_of(result, kinds):
            whose = entry.id, student_behind(entry.name).casefold()
            # Results from before `is_repeat` show a second claim by its id alone.
            if whose in claimed and (entry.id or result.get("is_repeat")):
                week.entries[claimed[whose]] = _claimed_twice(week.entries[claimed[whose]], entry)
            else:
                claimed[whose] = len(week.entries)
                week.entries.append(entry)
    week.entries += map(_without_submission, absent)
    return week


def _read_bugs(about: Json, titles: dict[BugKind, str]) -> dict[tuple[str, int], BugKind]:
    """By lesson and number. Adds to `titles` those of the bugs that have no pattern."""
    kinds = {}
    for lesson in about.get("lessons", ()):
        for bug in lesson["bugs"]:
            place, pattern = (_text(lesson["id"]), int(bug["number"])), _text(bug.get("pattern"))
            kinds[place] = BugKind(pattern) if pattern else BugKind("", *place)
            if bug.get("title") and not pattern:
                titles[kinds[place]] = f"{bug['title']} ({lesson['title']})"
    return kinds


def _entries_of(result: Json, kinds: dict[tuple[str, int], BugKind]) -> Iterator[Entry]:
    days_late = result.get("days_late")
    shared = Entry(
        is_late=bool(result.get("late") if days_late is None else days_late),
        flags=len(result.get("flags") or ()),
        attempts=tuple(_attempts(result, kinds)),
    )
    alone = {**result, "name": result["student"], "id": result.get("student_id")}
    for person in result.get("members") or [alone]:
        is_overridden = _is_overridden(result) or _is_overridden(person)
        is_mark = is_overridden or result["graded"]
        score = _share(person.get("score", result["score"])) if is_mark else None
        status: Status = "not graded" if score is None else "marked"
        if person.get("excused"):
            status, score = "excused", None
        entry = _identified(shared, person)
        yield replace(entry, status=status, score=score, is_overridden=is_overridden)


def _is_overridden(marked: Json) -> bool:
    """An override may be a comment alone."""
    return (marked.get("override") or {}).get("score") is not None


def _attempts(result: Json, kinds: dict[tuple[str, int], BugKind]) -> Iterator[Attempt]:
    lessons = result["lessons"] if "lessons" in result else {_text(result["lesson"]): result}
    for id, lesson in lessons.items():
        if lesson.get("missing") or not lesson["graded"]:
            continue
        for bug in lesson["bugs"]:
            place, is_untouched = (id, int(bug["number"])), bool(bug.get("untouched"))
            # Code that does not load fails every check, which says nothing of a bug it changed.
            if is_untouched or not lesson.get("error"):
                yield Attempt(
                    kinds.get(place, BugKind("", *place)), bool(bug["fixed"]), is_untouched
                )


def _claimed_twice(first: Entry, second: Entry) -> Entry:
    """Neither hand-in is a mark, unless the instructor has given one."""
    kept = next((e for e in (second, first) if e.is_overridden or e.status == "excused"), None)
    kept = kept or replace(first, status="not graded", score=None)
    return replace(kept, name=min(first.name, second.name, key=len), attempts=())


def _without_submission(person: Json) -> Entry:
    entry, score = _identified(Entry(status="missing"), person), _share(person.get("score"))
    if person.get("excused"):
        return replace(entry, status="excused")
    if score is None:
        return entry
    return replace(entry, status="marked", score=score, is_overridden=True)


def _identified(entry: Entry, person: Json) -> Entry:
    others = tuple(filter(None, map(_text, person.get("other_ids") or ())))
    return replace(entry, name=_text(person["name"]), id=_text(person["id"]), other_ids=others)


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()


def _share(score: Any) -> float | None:
    if score is None:
        return None
    if type(score) not in (int, float) or not math.isfinite(score) or not 0 <= score <= 10:
        raise ValueError(tr("{key} cannot be {value}.", key="score", value=repr(score)).rstrip("."))
    return float(score)
