"""The results of grading a class."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.class_grader import Result, confinement_warning
from grader.classroom.gradebook import Gradebook
from grader.classroom.handins import Handin
from grader.classroom.insights import Insights
from grader.classroom.results import CANVAS_UPLOAD
from grader.cli.style import Lines, Style
from grader.core.checks.report import bugs_fixed
from grader.core.checks.values import shorten
from grader.core.text.language import plural, tr
from grader.runner.sandbox_probe import PROTECTIONS


class Table:
    def __init__(self, style: Style, handins: Sequence[Handin]) -> None:
        self._style = style
        names = Counter(handin.submission for handin in handins)
        self._namesakes = {name for name, uses in names.items() if uses > 1}
        self._width = min(40, max(map(len, names)))

    def row(self, result: Result) -> str:
        style, score = self._style, result["score"]
        name = result["path"] if result["submission"] in self._namesakes else result["submission"]
        fixed = bugs_fixed(sum(bug["fixed"] for bug in result["bugs"]), len(result["bugs"]))
        if result["tests"]:
            fixed += ", " + tr("{n} reproduced", n=sum(bug["reproduced"] for bug in result["bugs"]))
        detail = shorten(result["error"]["message"], 140) if result["error"] else fixed
        mark = ("passed", "good") if score == 1 else ("failed", "bad")
        return (
            f"{style.symbol(*(mark if result['graded'] else ('started', 'note')))} "
            f"{style.paint(name.ljust(self._width))} "
            + style.paint(f"{score:5.0%}" if result["graded"] else "    ?", "title")
            + "  "
            + style.paint(detail + (f" ({tr('late')})" if result["late"] else ""), "dim")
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
    style: Style, insights: Insights, gradebook: Gradebook | None, out: Path | None, reused: int
) -> Lines:
    passed = plural(
        insights.graded,
        "{passed} of {n} submission passed; mean score {mean}.",
        "{passed} of {n} submissions passed; mean score {mean}.",
        passed=insights.scores[1],
        mean=f"{insights.mean:.0%}",
    )
    lines = ["", style.paint(passed, "title")]
    if reused:
        lines += style.wrap(tr("Verdicts reused from identical code: {n}.", n=reused), "dim")
    lists = {tr("Not graded, for you to look at"): [name for name, _ in insights.to_review]}
    lists[tr("Hold another answer, which was not graded")] = insights.with_other_answers
    if gradebook:
        lists |= gradebook.loose_ends()
    for heading, names in lists.items():
        if names:
            lines += style.wrap(f"{heading} ({len(names)}): {'; '.join(names)}", "note")
    if gradebook and out and gradebook.system == "canvas":
        lines.append(style.paint(tr("To upload: {path}", path=out / CANVAS_UPLOAD), "good"))
        advice = tr(
            "It holds only these marks. {path} has every column of your export, and so would undo "
            "marks that were entered in Canvas since.",
            path=out / "gradebook.csv",
        )
        lines += style.wrap(advice, "dim")
    elif gradebook and out:
        lines.append(style.paint(tr("To upload: {path}", path=out / "gradebook.csv"), "good"))
        advice = tr(
            "Moodle skips each row that was graded since this worksheet was downloaded. For a "
            "regrade, download it again, or allow updating such records when you upload."
        )
        lines += style.wrap(advice, "note")
    if out:
        lines.append(style.paint(tr("To read: {path}", path=out / "report.html"), "good"))
    return lines
