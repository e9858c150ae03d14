"""The results of grading a class."""

from collections import Counter
from collections.abc import Iterable

from grader.classroom.marking import Mark
from grader.cli.style import Lines, Style
from grader.cli.views.verdicts import bugs_fixed
from grader.core.language import plural
from grader.core.values import shorten


def table(style: Style, marks: Iterable[Mark]) -> Lines:
    marks, rows = list(marks), []
    uses = Counter(mark.submission for mark in marks)
    for mark in marks:
        report = mark.report
        detail = shorten(report.error.message, 90) if report.error else bugs_fixed(report)
        name = mark.submission if uses[mark.submission] == 1 else str(mark.path)
        rows.append((name, report.score, detail))
    width = min(40, max(len(name) for name, _, _ in rows))
    lines = [
        f"{style.symbol(*(('passed', 'good') if score == 1 else ('failed', 'bad')))} "
        f"{style.paint(name.ljust(width))} {style.paint(f'{score:5.0%}', 'title')}  "
        f"{style.paint(detail, 'dim')}"
        for name, score, detail in rows
    ]
    summary = plural(
        len(rows),
        "{passed} of {n} submission passed; mean score {mean}.",
        "{passed} of {n} submissions passed; mean score {mean}.",
        passed=sum(score == 1 for _, score, _ in rows),
        mean=f"{sum(score for _, score, _ in rows) / len(rows):.0%}",
    )
    return [*lines, "", style.paint(summary, "title")]
