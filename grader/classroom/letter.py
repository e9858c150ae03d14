"""All that one student is told: their mark, how it came about, and each lesson's feedback."""

import shlex
from dataclasses import dataclass
from typing import NamedTuple

from grader.classroom.class_grader import Result
from grader.classroom.feedback import Feedback, feedback_on
from grader.classroom.overrides import Override
from grader.classroom.result_fields import earned_by, has_mark, lessons_of
from grader.classroom.wording import clock_time, percent, place_of
from grader.core.checks.report import Json, bugs_fixed, headline
from grader.core.checks.values import shorten
from grader.core.lessons.assignment import Assignment
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import later, plural, tr

_MOST_FAILURES_IN_TEXT = 3


class Part(NamedTuple):
    lesson: Lesson
    result: Result
    feedback: Feedback


@dataclass(frozen=True)
class Letter:
    mark: str
    """Empty where there is none."""
    reckoning: list[str]
    """How the mark came about, step by step."""
    next_step: str
    parts: list[Part]
    is_a_teams: bool = False

    def as_text(self) -> str:
        """For where no page can go, such as an LMS's comments."""
        heading = later("The team's mark: {mark}") if self.is_a_teams else later("Mark: {mark}")
        lines = [tr(heading, mark=self.mark)] if self.mark else []
        lines += self.reckoning
        for lesson, result, feedback in self.parts:
            lines += ["", lesson.title] if len(self.parts) > 1 else [""]
            lines += [f"- {text}" for _, text in feedback.about_bugs]
            failures = [(c["name"], c["detail"]) for c in feedback.checks if c["detail"]]
            lines += [_in_a_line(*each) for each in failures[:_MOST_FAILURES_IN_TEXT]]
            lines += [_in_a_line("", feedback.error)] if feedback.error else []
            lines += filter(None, [feedback.about_score, feedback.about_hidden])
            lines += [*feedback.about_tests, *result["notes"]]
        lines += ["", tr("Next: {step}", step=self.next_step)] if self.next_step else []
        return "\n".join(lines).strip()


def letter_for(assignment: Assignment, result: Result) -> Letter:
    parts = [
        Part(lesson, its_own, feedback_on(lesson, its_own))
        for lesson, its_own in zip(assignment.lessons, lessons_of(result), strict=True)
    ]
    is_refused = not result["graded"] and not any(part.result["graded"] for part in parts)
    if is_refused and _share_one_error(parts):
        parts = parts[:1]
    reckoning = _earning(assignment, result, parts) if result["graded"] else []
    if not has_mark(result):
        reckoning.append(tr("This has no mark yet: your instructor has to look at it."))
    reckoning += _lateness(result)
    reckoning += Override(**result["override"]).in_words() if result.get("override") else []
    # What stops the mark comes first, and then what has been begun.
    first = min(
        parts,
        key=lambda part: (
            part.result["graded"],
            part.result["status"] == "passed",
            part.result.get("missing", False),
        ),
    )
    mark = percent(result["score"]) if has_mark(result) else ""
    step = first.feedback.next_step
    if not first.result["graded"] and not result.get("override"):
        command = f"bugkata submit {shlex.quote(assignment.id)}"
        step = tr("If you may still hand it in, make the zip with: {command}", command=command)
    return Letter(mark, reckoning, step, parts, "members" in result)


def _share_one_error(parts: list[Part]) -> bool:
    return len({part.result["error"]["message"] for part in parts}) == 1


def _earning(assignment: Assignment, result: Result, parts: list[Part]) -> list[str]:
    if not assignment.is_track:
        return [f"{_tally(assignment, parts[0])}: {percent(earned_by(result))}"]
    is_weighted = len({part.result["weight"] for part in parts}) > 1
    lines = [
        f"{part.lesson.title}: {percent(part.result['score'])} ({_tally(assignment, part)})"
        + (", " + tr("weight {n}", n=f"{part.result['weight']:g}")) * is_weighted
        for part in parts
    ]
    mean = percent(earned_by(result))
    if is_weighted:
        return [*lines, tr("The weighted mean is {mark}.", mark=mean)]
    return [*lines, tr("The mean is {mark}.", mark=mean)]


def _tally(assignment: Assignment, part: Part) -> str:
    lesson, result, _ = part
    if result.get("missing"):
        return tr("not handed in")
    if not result["graded"]:
        return tr("could not be graded")
    bugs = result["bugs"]
    text = bugs_fixed(sum(bug["fixed"] for bug in bugs), len(bugs))
    if kind_of(lesson).allows("reproduce"):
        text += ", " + tr("{n} reproduced", n=sum(bug["reproduced"] for bug in bugs))
    weights = [assignment.terms.weight_of_bug(lesson.id, bug["number"]) for bug in bugs]
    if len(set(weights)) > 1:
        text += "; " + tr("the bugs weigh {weights}", weights=", ".join(f"{n:g}" for n in weights))
    if result["status"] != "passed" and all(done for done, _ in part.feedback.about_bugs):
        text += ", " + tr("but a check still fails")
    return text


def _lateness(result: Result) -> list[str]:
    days = result.get("days_late")
    if days is None:
        return [tr("It was handed in late. No penalty is taken here.")] if result["late"] else []
    times = {"time": clock_time(result["handed_in"]), "due": clock_time(result["due"])}
    if result["extended"]:
        lines = [tr("Handed in {time}; with your extension, it was due {due}.", **times)]
    else:
        lines = [tr("Handed in {time}; it was due {due}.", **times)]
    if result["penalty"] and result["graded"]:
        cost = plural(
            days,
            "{n} day begun after the deadline costs {share} of the mark, which leaves {mark}.",
            "{n} days begun after the deadline cost {share} of the mark, which leaves {mark}.",
            share=f"{result['penalty'] * 100:g}%",
            mark=percent(result["earned"] * (1 - result["penalty"])),
        )
        lines.append(cost)
    return lines


def _in_a_line(check: str, failure: Json) -> str:
    rows = (failure.get("comparison") or {}).get("rows", ())
    sides = "; ".join(f"{label} {shorten(headline(value), 80)}" for label, value, _ in rows)
    how = sides or shorten(headline(failure["message"]), 300)
    return ": ".join(filter(None, [check, place_of(failure), how]))
