"""The verdict on a check, and what it earned."""

from collections.abc import Sequence
from datetime import date

from grader.cli.style import Lines, Style, spaced, width_of
from grader.cli.views import cases, failure_details
from grader.cli.views.failure_details import IN_FULL, Detail
from grader.core.checks.report import CheckResult, Report, bugs_fixed, headline
from grader.core.checks.values import shorten
from grader.core.game import drills
from grader.core.game.daily import share_line
from grader.core.game.prices import Reward
from grader.core.game.progress import level_name
from grader.core.text.language import plural, tr
from grader.learning.known_prose import known_prose
from grader.learning.play import Play

_MOST_LISTED = 40


def checked(style: Style, play: Play, report: Report, reward: Reward, every: bool = False) -> Lines:
    """All that `bugkata check` prints. The verdict comes last, where the eye is."""
    lines = [style.paint(play.lesson.title, "title"), ""]
    if report.checks and not report.reproduced:
        lines += [*check_list(style, report), ""]
    if detail := details(style, report, every):
        lines += [*detail, ""]
    if tests := cases.own_tests(style, report, every=True):
        lines += [*tests, ""]
    lines += [
        meter(style, report),
        *cases.steps(style, report),
        *fixed_bugs(style, play, report),
        *earnings(style, play, reward),
    ]
    if report.passed:
        if known_prose(play.lesson.prose).has_debrief:
            lines.append(style.paint(tr("For the Debrief, free now: bugkata solution"), "dim"))
        return lines + up_next(style, play)
    if report.reproduced and not report.shown_failures:
        advice = tr("Stuck? Try your own input with bugkata run, or bugkata hint.")
    else:
        advice = tr("Stuck? Try bugkata trace, bugkata debug or bugkata hint.")
    return [*lines, style.paint(advice, "dim")]


def meter(style: Style, report: Report) -> str:
    pips = "".join(style.emoji("🐛" if n in report.unfinished else "✅") for n in report.bugs)
    count = style.paint(bugs_fixed(len(report.fixed), len(report.bugs)), "title")
    if report.passed:
        return pips + style.joined(style.paint(tr("Solved!"), "great"), count)
    if report.error:
        return pips + style.joined(count, style.paint(tr("your code did not load"), "bad"))
    if report.reproduced:
        shown = tr("{n} reproduced", n=sum(report.reproduced.values()))
        parts = [count, style.paint(shown, "title")]
        # Or a fix that broke something else would end on a line that reads as a success.
        if not report.unfinished:
            parts.append(style.paint(tr("but something else broke"), "bad"))
        return pips + style.joined(*parts)
    failing = plural(len(report.shown_failures), "{n} check fails", "{n} checks fail")
    return pips + style.joined(count, style.paint(failing, "bad"))


def fixed_bugs(style: Style, play: Play, report: Report) -> Lines:
    lines = []
    for number in report.fixed:
        # A title would tell how to reproduce the bug.
        if number not in report.unfinished and (title := play.lesson.bug(number).title):
            first, *rest = style.wrap(tr("Bug {n}: {title}", n=number, title=title), "good", "   ")
            lines += [f"{style.symbol('passed', 'good')} {first[3:]}", *rest]
    return lines


def check_list(style: Style, report: Report) -> Lines:
    lines = []
    listed = report.shown_checks
    if len(listed) > _MOST_LISTED:
        listed = report.shown_failures[:_MOST_LISTED]
    for check in listed:
        name = report.name_of(check)
        role = {"passed": "good", "skipped": "dim"}.get(check.status, "bad")
        line = f"{style.symbol(check.status if check.ok else 'failed', role)} {style.paint(name)}"
        room = style.width - len(name) - 6 if style.is_terminal else 200
        if check.failure and room > 15:
            line += "  " + style.paint(shorten(headline(check.failure.message), room), "dim")
        lines.append(line)
    if len(listed) < len(shown := report.shown_checks):
        passed = sum(check.ok for check in shown)
        count = tr("{n} of {total} checks pass.", n=passed, total=len(shown))
        lines.append(style.paint(count, "dim"))
    if sealed := [check for check in report.checks if check.sealed]:
        passed = sum(check.ok for check in sealed)
        count = tr("Sealed checks: {n} of {total} pass.", n=passed, total=len(sealed))
        lines.append(style.paint(count, "dim"))
    return lines


def details(style: Style, report: Report, every: bool = False) -> Lines:
    """The first failure or all of them, with notes and whatever else the code printed."""
    shown = report.shown_failures if every else report.failures_by_urgency[:1]
    return spaced(notes(style, report), in_detail(style, report, shown))


def notes(style: Style, report: Report) -> Lines:
    return [line for note in report.notes for line in style.wrap(note, "note")]


def in_detail(
    style: Style, report: Report, checks: Sequence[CheckResult], detail: Detail = IN_FULL
) -> Lines:
    """What became of `checks`, or why the code did not load; and what else it printed."""
    if report.error:
        return failure_details.load_error(style, report, detail)

    def printed(output: str, heading: str) -> Lines:
        return failure_details.printed(style, output, heading, detail.printed_lines)[1:]

    blocks = [failure_details.failed_check(style, report.name_of(c), c, detail) for c in checks]
    blocks.append(printed(report.output, tr("Printed while loading:")))
    # A print that no check on show has reached would otherwise seem to be ignored.
    # Among a project's many tests, though, some always print.
    others = report.shown_failures if len(report.checks) > _MOST_LISTED else report.shown_checks
    talkative = [each for each in others if each.output]
    if talkative and not any(each.output for each in checks):
        heading = tr("Printed in {check}:", check=report.name_of(talkative[0]))
        blocks.append(printed(talkative[0].output, heading))
    return spaced(*blocks)


def earnings(style: Style, play: Play, reward: Reward) -> Lines:
    lines = []
    if reward.xp:
        total = tr("{xp} XP in all", xp=play.game.log.progress().xp)
        lines.append(style.emoji("⭐") + style.joined(style.paint(f"+{reward.xp} XP", "xp"), total))
    if level := reward.new_level:
        text = tr("Level {n}: {name}", n=level, name=level_name(level))
        lines.append(style.emoji("🎉") + style.paint(tr("Level up!") + f" {text}", "xp"))
    for badge in reward.badges:
        title = style.paint(tr("New badge: {title}", title=tr(badge.title)), "xp")
        line = style.emoji(badge.icon) + style.joined(title, tr(badge.description))
        if style.is_terminal and width_of(line) > style.width:
            lines += [
                style.emoji(badge.icon) + title,
                *style.wrap(tr(badge.description), "", "   "),
            ]
        else:
            lines.append(line)
    if reward.cards:
        from grader.cli.views.bestiary import new_cards

        lines += new_cards(style, list(reward.cards))
    return ["", *lines] if lines else []


def up_next(style: Style, play: Play) -> Lines:
    entry = play.game.next_after(play.lesson.id)
    advice = style.paint(tr("For a fresh bug to practise on: bugkata drill"), "accent")
    drill = [advice] if play.game.drill_sources else []
    if line := share_line(play.game.log.progress(), play.lesson.id):
        tomorrow = tr("To share, with no spoiler. There is a new case tomorrow.")
        return ["", style.paint(tomorrow, "dim"), style.paint(line, "great"), *drill]
    if play.lesson.pattern:
        earned = drills.earned_on(play.game.log.progress(), date.today())
        today = tr("Drills today: {xp} of at most {cap} XP.", xp=earned, cap=drills.DAILY_CAP)
        lines = ["", style.paint(today, "dim"), *drill]
        if play.state.review and play.state.review.may_be_pasted:
            why = tr(
                "This is the same code as in your solved lesson, so it does not show that you "
                "found the bug. To have a drill count in full, locate the bug before you fix it."
            )
            lines[1:1] = style.wrap(why, "note")
        return lines
    if entry is None:
        return ["", style.paint(tr("You have finished every lesson. Well done!"), "great"), *drill]
    return [
        "",
        style.paint(tr("Next: {title}", title=entry.title), "title"),
        style.paint(f"  bugkata start {entry.id}", "accent"),
    ]
