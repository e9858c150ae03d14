"""The terms on which a track is set as one assignment: its `assignment.toml`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.core.errors import Problem
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.settings import Settings, toml_text
from grader.core.text.language import tr

ASSIGNMENT = "assignment.toml"

_KNOWN = ("format", "release", "due", "late_per_day", "weights", "bug_weights", "extensions")
_TIME = "2027-02-08T23:59:00-05:00"


@dataclass(frozen=True)
class Terms:
    release: datetime | None = None
    due: datetime | None = None
    late_per_day: float = 0
    weights: Mapping[str, float] = field(default_factory=dict)
    bug_weights: Mapping[str, Mapping[int, float]] = field(default_factory=dict)
    extensions: Mapping[str, datetime] = field(default_factory=dict)
    """Other deadlines, by a student's id or login, or a team's name."""

    def weight_of(self, lesson: str) -> float:
        return self.weights.get(lesson, 1)

    def weight_of_bug(self, lesson: str, number: int) -> float:
        return self.bug_weights.get(lesson, {}).get(number, 1)

    def is_released(self, now: datetime) -> bool:
        return self.release is None or self.release <= now

    def for_students(self) -> bytes:
        """As a file, without the extensions and comments: those may name students."""
        times = {"release": self.release, "due": self.due}
        lines = [f"{key} = {time.isoformat()}" for key, time in times.items() if time]
        lines += [f"late_per_day = {self.late_per_day}"] if self.late_per_day else []
        lines += ["[weights]", *(f"{toml_text(id)} = {n}" for id, n in self.weights.items())]
        for id, weights in self.bug_weights.items():
            lines += [f"[bug_weights.{toml_text(id)}]", *(f"{k} = {n}" for k, n in weights.items())]
        return "\n".join([*lines, ""]).encode()


def read_terms(track: Path, problems: list[Problem]) -> Terms:
    """Every fault is an error, as a setting that is ignored would change marks."""
    if not (track / ASSIGNMENT).exists():
        return Terms()
    settings = Settings(track / ASSIGNMENT, problems)
    settings.check_format(1)
    for key in settings.values.keys() - set(_KNOWN):
        remedy = tr("The settings here are: {known}.", known=", ".join(_KNOWN))
        settings.complain(key, tr("The setting {key} is unknown.", key=key), remedy)
    bug_weights: dict[str, Any] = settings.get(
        "bug_weights", {}, _are_bug_weights, "{ scoreboard = { 1 = 3, 2 = 1 } }"
    )
    terms = Terms(
        settings.get("release", None, _is_time, _TIME),
        settings.get("due", None, _is_time, _TIME),
        settings.get("late_per_day", 0, lambda value: _is_weight(value) and value <= 1, "0.1"),
        settings.get("weights", {}, _are_weights, "{ scoreboard = 2 }"),
        {id: {int(n): each for n, each in bugs.items()} for id, bugs in bug_weights.items()},
        _read_extensions(settings),
    )
    for key in ("late_per_day", "extensions"):
        if settings.values.get(key) and "due" not in settings.values:
            remedy = tr("Add the line: due = {example}", example=_TIME)
            settings.complain(key, tr("{key} needs a deadline.", key=key), remedy)
    if terms.release and terms.due and terms.release > terms.due:
        cause = tr("The release comes after the deadline.")
        settings.complain("release", cause, tr("Correct one of the two."))
    for student, time in terms.extensions.items():
        if terms.due and time < terms.due:
            cause = tr("The extension for {student} ends before the deadline.", student=student)
            settings.complain("extensions", cause, tr("Correct one of the two."))
    return terms


def misfits(terms: Terms, track: Path, graded: Sequence[Lesson]) -> list[Problem]:
    """The weights that do not fit the track's `graded` lessons."""
    problems: list[Problem] = []
    if not (terms.weights or terms.bug_weights):
        return problems
    settings, by_id = Settings(track / ASSIGNMENT, problems), {each.id: each for each in graded}
    for key, ids in (("weights", terms.weights), ("bug_weights", terms.bug_weights)):
        for id in (each for each in ids if each not in by_id):
            cause = tr("{id} is not a graded lesson of this track.", id=id)
            settings.complain(key, cause, tr("Name one of: {ids}.", ids=", ".join(by_id)))
    nothing = tr("These weights add up to 0."), tr("Give one of them a weight above 0.")
    if graded and not any(map(terms.weight_of, by_id)):
        settings.complain("weights", *nothing)
    for id in (each for each in terms.bug_weights if each in by_id):
        numbers = [bug.number for bug in by_id[id].bugs]
        for number in sorted(terms.bug_weights[id].keys() - set(numbers)):
            cause = tr("{id} has no bug {n}.", id=id, n=number)
            remedy = tr("Name one of: {ids}.", ids=", ".join(map(str, numbers)))
            settings.complain("bug_weights", cause, remedy)
        if not any(terms.weight_of_bug(id, number) for number in numbers):
            settings.complain("bug_weights", *nothing)
    return problems


def _read_extensions(settings: Settings) -> dict[str, datetime]:
    def is_table(value: object) -> bool:
        return isinstance(value, dict)

    given: dict[str, Any] = settings.get("extensions", {}, is_table, f'{{ "3143" = {_TIME} }}')
    for student in (each for each in given if not _is_time(given[each])):
        settings.complain(
            "extensions",
            tr("The extension for {student} is not a time with its offset.", student=student),
            tr("Write it like this: {key} = {example}", key='"jane.doe"', example=_TIME),
        )
    return {student: time for student, time in given.items() if _is_time(time)}


def _is_time(value: object) -> bool:
    return isinstance(value, datetime) and value.tzinfo is not None


def _is_weight(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1_000_000 and math.isfinite(value)


def _are_weights(value: object) -> bool:
    return isinstance(value, dict) and all(map(_is_weight, value.values()))


def _are_bug_weights(value: object) -> bool:
    return isinstance(value, dict) and all(
        _are_weights(bugs) and all(map(str.isdecimal, bugs)) for bugs in value.values()
    )
