"""The results of grading a class."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.classroom.attention import count_of
from grader.classroom.class_grader import Result, confinement_warning
from grader.classroom.gradebook import Gradebook
from grader.classroom.handins import Handin
from grader.classroom.insights import Insights
from grader.classroom.result_fields import has_mark, lessons_of
from grader.classroom.wording import percent
from grader.cli.style import Lines, Style
from grader.core.checks.report import bugs_fixed
from grader.core.checks.values import shorten
from grader.core.text.language import plural, tr
from grader.runner.sandbox_probe import PROTECTIONS

_NAME_WIDTH = 24


class Table:
    def __init__(self, style: Style, handins: Sequence[Handin]) -> None:
        self._style = style
        names = Counter(handin.submission for handin in handins)
        self._namesakes = {name for name, uses in names.items() if uses > 1}
        self._width = min(40, max(map(len, names)))

    def row(self, result: Result) -> str:
        style, score, width = self._style, result["score"], self._width
        name = result["path"] if result["submission"] in self._namesakes else result["submission"]
        if "lessons" in result and result["system"]:
            # An LMS names each of the files, and none of them is the whole hand-in.
            name, width = f"{result['student']} {result['student_id']}", _NAME_WIDTH
        lessons = lessons_of(result)
        bugs = [bug for lesson in lessons for bug in lesson["bugs"]]
        detail = bugs_fixed(sum(bug["fixed"] for bug in bugs), len(bugs))
        if any(lesson["tests"] for lesson in lessons):
            detail += ", " + tr("{n} reproduced", n=sum(bug["reproduced"] for bug in bugs))
        if missing := [lesson["lesson"] for lesson in lessons if lesson.get("missing")]:
            detail += "; " + tr("without {lessons}", lessons=", ".join(missing))
        if result["error"]:
            detail = shorten(result["error"]["message"], 140)
        if result.get("penalty"):
            detail += f" ({tr('late')}, -{result['penalty'] * 100:g}%)"
        elif result["late"]:
            detail += f" ({tr('late')})"
        kinds = ", ".join(dict.fromkeys(flag["kind"] for flag in result.get("flags", ())))
        mark = ("passed", "good") if score == 1 else ("failed", "bad")
        return (
            f"{style.symbol(*(mark if has_mark(result) else ('started', 'note')))} "
            f"{style.paint(name.ljust(width))} "
            + style.paint((percent(score) if has_mark(result) else "?").rjust(5), "title")
            + "  "
            + style.paint(detail, "dim")
            + ("\n    " + style.paint(f"[{kinds}]", "note") if kinds else "")
        )


def confinement(style: Style, protections: dict[str, bool]) -> Lines:
    stopped = [tr(PROTECTIONS[name]) for name, holds in protections.items() if holds]
    lines = []
    if stopped:
        text = tr(
            "Confined, as tested just now. A submission cannot: {things}.",
            things="; ".join(stopped),
        )
        lines += style.wrap(text, "dim")
    if warning := confinement_warning(protections):
        lines += style.wrap(warning, "alarm")
    return lines


def summary(
    style: Style,
    insights: Insights,
    gradebook: Gradebook | None,
    out: Path | None,
    reused: int,
    loose_ends: Mapping[str, list[str]] | None = None,
    notes: Sequence[str] = (),
    to_return: Mapping[str, str] | None = None,
) -> Lines:
    passed = plural(
        insights.graded,
        "{passed} of {n} submission passed; mean score {mean}.",
        "{passed} of {n} submissions passed; mean score {mean}.",
        passed=insights.scores[1],
        mean=percent(insights.mean),
    )
    lines = ["", style.paint(passed, "title")]
    if reused:
        lines += style.wrap(tr("Verdicts reused from identical code: {n}.", n=reused), "dim")
    attention = insights.attention
    if attention.flagged:
        flagged = tr(
            "Flagged: {n}, of whom {full} earned full marks.",
            n=len(attention.flagged_students),
            full=attention.flagged_with_full_marks,
        )
        kinds = ", ".join(f"{kind} {count_of(each)}" for kind, each in attention.flagged.items())
        where = "" if out else tr("For the evidence, grade with --out or --json.")
        lines += style.wrap(f"{flagged} ({kinds}) {where}".strip(), "alarm")
    lists = {
        tr("Not graded, for you to look at"): [name for name, _ in insights.to_review],
        tr("Hold another answer, which was not graded"): insights.with_other_answers,
        tr("Handed in again; the figures count only the first"): [
            each.reason for each in attention.repeats
        ],
        tr("Marks that you set"): [f"{m.student} ({m.reason})" for m in attention.overridden],
        **(gradebook.loose_ends() if gradebook else {}),
        **(loose_ends or {}),
    }
    for heading, names in lists.items():
        if names:
            lines += style.wrap(f"{heading} ({len(names)}): {'; '.join(names)}", "note")
    for note in notes:
        lines += style.wrap(note, "note")
    if out:
        for name, advice in [
            *([gradebook.upload()] if gradebook else []),
            *(to_return or {}).items(),
        ]:
            lines.append(style.paint(tr("To upload: {path}", path=out / name), "good"))
            lines += style.wrap(advice, "dim")
        lines.append(style.paint(tr("To read: {path}", path=out / "report.html"), "good"))
    return lines
