"""How far the learner is with each bug, and what their own tests show."""

from grader.cli.style import Lines, Style
from grader.core.checks.own_tests import FIRST_TEST
from grader.core.checks.report import Report
from grader.core.text.language import plural, tr
from grader.learning.locating import Guess
from grader.learning.play import Play

_MOST_TESTS_SHOWN = 4


def steps(style: Style, report: Report) -> Lines:
    """For a case, a line for each bug. Elsewhere, only the bugs that are located but not fixed."""
    if not report.reproduced:
        found = [str(number) for number in report.located if report.bugs.get(number) is False]
        text = plural(
            len(found), "Located: bug {bugs}", "Located: bugs {bugs}", bugs=", ".join(found)
        )
        return [style.paint(text, "good")] if found else []

    def step(done: str, not_done: str, is_done: bool) -> str:
        symbol = style.symbol("passed", "good") if is_done else style.symbol("skipped", "dim")
        text = (done if is_done else not_done).ljust(len(not_done))
        return f"{symbol} {style.paint(text, 'good' if is_done else 'dim')}"

    return [
        "  ".join(
            [
                style.paint(tr("Bug {n}", n=number), "title"),
                step(tr("reproduced"), tr("not reproduced"), report.reproduced[number]),
                step(tr("located"), tr("not located"), number in report.located),
                step(tr("fixed"), tr("not fixed"), is_fixed),
            ]
        )
        for number, is_fixed in report.bugs.items()
    ]


def own_tests(style: Style, report: Report, every: bool = False) -> Lines:
    """What each test counts for, those that count for nothing first."""
    if not report.reproduced:
        return []
    if not report.tests:
        advice = tr("First make a bug happen: write a test in {file}", file=FIRST_TEST)
        if any(report.bugs.values()):
            advice += "\n" + tr(
                "Keep your fix: a test still counts, as it is also tried on the code with the bug."
            )
        return style.wrap(advice, "note")
    tests = sorted(report.tests, key=lambda test: not test.reason)
    shown, lines = tests if every else tests[:_MOST_TESTS_SHOWN], []
    for test in shown:
        name, bugs = report.name_of(test.result), ", ".join(map(str, test.reproduces))
        if test.reason:
            text = tr("{test} does not count: {reason}.", test=name, reason=test.reason)
        else:
            text = plural(
                len(test.reproduces),
                "{test} reproduces bug {bugs}.",
                "{test} reproduces bugs {bugs}.",
                test=name,
                bugs=bugs,
            )
        lines += style.wrap(text, "note" if test.reason else "good")
    if more := len(tests) - len(shown):
        lines.append(style.paint(plural(more, "... {n} more test", "... {n} more tests"), "dim"))
    return lines


def guess_outcome(play: Play, guess: Guess) -> str:
    place = f"{guess.file}:{guess.line}"
    if guess.bug is not None:
        return tr("Yes: bug {n} is at {place}, or right beside it.", n=guess.bug, place=place)
    if not guess.cost:
        return tr("No bug is at {place}. That was free.", place=place)
    return tr(
        "No bug is at {place}. That cost {cost} XP; the lesson now pays {left} XP.",
        place=place,
        cost=guess.cost,
        left=play.payout,
    )
