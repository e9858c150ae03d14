"""The students whom an instructor should look at, each with the reason."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.classroom.class_grader import Result
from grader.classroom.result_fields import earned_by, has_mark, ids_in, lessons_of
from grader.classroom.wording import percent, place_of
from grader.core.checks.report import Json, headline
from grader.core.checks.values import shorten
from grader.core.text.language import tr

_STRUGGLING_BELOW = 0.5


class Mention(NamedTuple):
    student: str
    path: str
    id: str
    reason: str = ""


def count_of(mentions: list[Mention]) -> int:
    """How many hand-ins they are of."""
    return len({each.path for each in mentions})


@dataclass
class Attention:
    ungraded: list[Mention] = field(default_factory=list)
    on_zero: list[Mention] = field(default_factory=list)
    struggling: list[Mention] = field(default_factory=list)
    repeats: list[Mention] = field(default_factory=list)
    overridden: list[Mention] = field(default_factory=list)
    flagged: dict[str, list[Mention]] = field(default_factory=dict)
    """By the kind of flag."""
    flagged_students: list[str] = field(default_factory=list)
    flagged_with_full_marks: int = 0
    count: int = 0
    """How many hand-ins are here, for a reason other than an override."""

    def add(self, result: Result) -> None:
        def mention(reason: str = "") -> Mention:
            return Mention(result["student"], result["path"], ids_in(result), reason)

        earned = earned_by(result)
        lists = []
        if result.get("is_repeat"):
            lists.append((self.repeats, mention(result["submission"])))
        if not has_mark(result):
            lists.append((self.ungraded, mention(result["error"]["message"])))
        elif result["graded"] and earned == 0:
            lists.append((self.on_zero, mention(_why_nothing(result))))
        elif result["graded"] and earned * (1 - result.get("penalty", 0)) < _STRUGGLING_BELOW:
            lists.append((self.struggling, mention(_why_little(result))))
        flags = result.get("flags", [])
        lists += [(self.flagged.setdefault(f["kind"], []), mention(_in_brief(f))) for f in flags]
        for mentions, each in lists:
            mentions.append(each)
        self.count += bool(lists)
        self.flagged_students += [result["student"]] * bool(flags)
        self.flagged_with_full_marks += bool(flags) and result["graded"] and earned == 1
        self.overridden += map(mention, _overrides_in(result))


def _why_nothing(result: Result) -> str:
    lessons = [each for each in lessons_of(result) if not each.get("missing")]
    if error := next((each["error"] for each in lessons if each["error"]), None):
        reason = " ".join(filter(None, [place_of(error), shorten(headline(error["message"]), 100)]))
        return tr("does not load: {reason}", reason=reason)
    if not any(each.get("change") for each in lessons):
        return tr("handed in the starter unchanged")
    return tr("changed the code, but fixed no bug")


def _why_little(result: Result) -> str:
    earned, penalty = earned_by(result), result.get("penalty", 0)
    reasons = [tr("{mark} before the late penalty", mark=percent(earned))] if penalty else []
    for id, lesson in result.get("lessons", {}).items():
        if lesson["missing"]:
            reasons.append(tr("without {lessons}", lessons=id))
        elif lesson["error"]:
            reasons.append(f"{id} {_why_nothing(lesson)}")
    return "; ".join([percent(earned * (1 - penalty)), *reasons])


def _in_brief(flag: Json) -> str:
    """With some of its evidence, so that those who share that are listed together."""
    text = f"{flag['lesson']}: {flag['message']}" if "lesson" in flag else str(flag["message"])
    return " ".join([text, *(f"“{shorten(e['text'].strip(), 80)}”" for e in flag["evidence"][:1])])


def _overrides_in(result: Result) -> list[str]:
    """Each beside what the checks give now, which a new hand-in may have changed."""
    by_the_checks = tr("no mark")
    if result["graded"]:
        by_the_checks = percent(earned_by(result) * (1 - result.get("penalty", 0)))
    return [
        (f"{each['name']}: " if "name" in each else "")
        + tr("{mark} in place of {other}", mark=percent(override["score"]), other=by_the_checks)
        for each in (result, *result.get("members", ()))
        if (override := each.get("override")) and override["score"] is not None
    ]
