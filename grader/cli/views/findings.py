"""What `verify` found."""

from grader.authoring.soundness import FakeCount
from grader.authoring.verification import Findings, Verification
from grader.cli.style import Lines, Style
from grader.core.errors import Problem
from grader.core.text.language import plural, tr


def report(style: Style, verification: Verification, mutants: bool) -> Lines:
    found = verification.lessons
    lines = [line for problem in verification.course_problems for line in _problem(style, problem)]
    for each in found:
        lines += _lesson(style, each)
    severities = [problem.severity for problem in verification.problems]
    counts = [
        plural(len(found), "{n} lesson", "{n} lessons"),
        plural(sum(len(each.lesson.bugs) for each in found), "{n} bug", "{n} bugs"),
        plural(severities.count("error"), "{n} error", "{n} errors"),
        plural(severities.count("warning"), "{n} warning", "{n} warnings"),
    ]
    if mutants:
        caught = sum(each.strength.caught for each in found)
        total = sum(each.strength.total for each in found)
        equivalent = sum(each.strength.equivalent for each in found)
        counts.append(_caught(caught, total, equivalent))
    if any(each.fakes.total for each in found):
        counts.append(_refused([each.fakes for each in found]))
    return [*lines, "", style.paint(", ".join(counts), "great" if verification.ok else "alarm")]


def _lesson(style: Style, found: Findings) -> Lines:
    severities = {problem.severity for problem in found.problems}
    role = "bad" if "error" in severities else "note" if severities else "good"
    line = (
        f"{style.symbol('failed' if severities else 'passed', role)} {style.paint(found.lesson.id)}"
    )
    if found.strength.total:
        line += "  " + style.paint(_caught(**vars(found.strength)), "dim")
    if found.fakes.total:
        line += "  " + style.paint(_refused([found.fakes]), "dim")
    return [line, *(text for problem in found.problems for text in _problem(style, problem))]


def _caught(caught: int, total: int, equivalent: int) -> str:
    text = tr("{caught} of {total} mutants caught", caught=caught, total=total)
    return text + (tr(" ({n} more marked equivalent)", n=equivalent) if equivalent else "")


def _refused(counts: list[FakeCount]) -> str:
    return tr(
        "{refused} of {total} fakes refused ({sealed} by sealed checks alone)",
        refused=sum(each.refused for each in counts),
        total=sum(each.total for each in counts),
        sealed=sum(each.sealed for each in counts),
    )


def _problem(style: Style, problem: Problem) -> Lines:
    is_error = problem.severity == "error"
    label = style.paint(tr("error"), "alarm") if is_error else style.paint(tr("warning"), "note")
    cause, *diff = problem.cause.rstrip().split("\n")
    remedy, *snippet = problem.remedy.split("\n")
    return [
        f"  {style.paint(problem.place, 'accent')}: {label}",
        *style.wrap(cause, indent="    "),
        *(f"    {style.paint(line, {'-': 'bad', '+': 'good'}.get(line[:1], ''))}" for line in diff),
        *style.wrap(remedy, "dim", "    "),
        # Never folded, as it is there to be copied.
        *(f"      {style.paint(line, 'dim')}" for line in snippet),
    ]
