"""What watch mode shows, and how that fits on the screen."""

from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile

import click

from grader.cli.style import Lines, Style, folded, spaced, width_of
from grader.cli.views import aids, cases, failure_details, lessons, verdicts
from grader.cli.views.failure_details import LESS_AND_LESS, OUTCOME_FIRST, Detail
from grader.core.checks.report import CheckResult, Report, Run
from grader.core.checks.sealed import is_sealed
from grader.core.game.prices import Reward
from grader.core.text.language import tr
from grader.learning.play import Play


@dataclass
class Scene:
    play: Play
    report: Report | None = None
    reward: Reward | None = None
    running: Run | None = None
    """The results so far, once a run has lasted long enough to be seen."""
    rechecked: Run | None = None
    """What has become of the last verdict's failures, which are run ahead of the rest."""
    trouble: str = ""
    """Why the lesson cannot be checked."""
    notes: list[str] = field(default_factory=list)
    has_saved: bool = False
    chosen: str = ""
    """The id of the check that the learner has chosen to look at."""

    @property
    def check_on_show(self) -> CheckResult | None:
        """The one that is shown, traced and debugged."""
        if not self.report or self.report.error:
            return None
        chosen = [check for check in self.report.shown_checks if check.id == self.chosen]
        return next(iter(chosen or self.report.failures_by_urgency), None)


def header(style: Style, scene: Scene, checking: bool) -> Lines:
    play = scene.play
    progress = play.game.log.progress()
    standing = style.joined(
        style.paint(tr("Level {n}", n=progress.level)), style.paint(f"{progress.xp} XP", "xp")
    )
    if play.kind.allows("complete") and play.state.solved:
        verdict = style.paint(tr("Chapter complete"), "great")
    elif play.kind.allows("complete"):
        verdict = style.paint(play.kind.size(len(play.lesson.bugs)).capitalize())
    elif checking or not scene.report:
        verdict = "" if scene.trouble else style.paint(tr("Checking..."), "note")
    else:
        verdict = verdicts.meter(style, scene.report)
    return [
        _spread(style, style.paint(play.lesson.title, "title"), standing),
        _spread(style, verdict, style.paint(lessons.worth(play), "dim")),
        rule(style),
    ]


def main_page(style: Style, scene: Scene, height: int) -> Lines:
    """The failure first, cut down until it fits; last the lesson's text, where there is room."""
    play, report = scene.play, scene.report
    earned = verdicts.earnings(style, play, scene.reward)[1:] if scene.reward else []
    notes = [line for note in scene.notes for line in style.wrap(note, "note")]
    teaching = style.markdown(play.lesson.prose.brief)
    if not play.kind.allows("edit"):
        return spaced(notes, earned, teaching)
    if report and report.passed:
        fixed = verdicts.fixed_bugs(style, play, report)
        chosen = [scene.check_on_show] if scene.check_on_show else []
        rest = spaced(verdicts.notes(style, report), verdicts.in_detail(style, report, chosen))
        return spaced(notes, fixed, earned, _next(style, play), rest, aids.debrief(style, play)[1:])

    files = [*lessons.files_to_edit(style, play), *lessons.forbidden(style, play)]
    if not scene.has_saved:
        files.append(style.paint(tr("Open it in your editor: each save is checked here."), "dim"))
    if not report:
        return spaced(_instead_of_a_verdict(style, scene), notes, files, teaching)
    above = verdicts.notes(style, report)
    steps = [*cases.steps(style, report), *cases.own_tests(style, report)]
    progress = [*verdicts.fixed_bugs(style, play, report), *files]
    # The hint that was bought last is the one that is wanted now.
    hints = aids.hints(style, play, report.unfinished, newest_first=True)
    if report.reproduced:
        above = [*above, *steps]
    else:
        progress[:0] = steps
    below = [earned, hints, notes, progress]
    story = [] if scene.has_saved else style.markdown(play.lesson.prose.story)
    if story and play.lesson.is_checked_by_dialogue:
        # A script is for running: the story says how, and the failure is what will be seen.
        failure = _fitted_failure(style, scene, report, height, [[]])
        # The story's footnotes follow it here, but stand last in the whole text.
        told = len(list(takewhile(bool, map(str.__eq__, story, teaching))))
        return spaced(above, notes, story, progress, hints, failure, teaching[told:])
    opening = list(takewhile(bool, story))
    newest_hint = aids.hints(style, play, report.unfinished, newest_first=True, most=1)
    wishes = [*(spaced(*below, text) for text in (story, opening, [])), newest_hint, []]
    room = height - len(above) - bool(above)
    return spaced(above, _fitted_failure(style, scene, report, room, wishes), *below, teaching)


def _fitted_failure(
    style: Style, scene: Scene, report: Report, room: int, wishes: list[Lines]
) -> Lines:
    """In the most detail that leaves room for the first of the `wishes` that can be met."""
    checks = [scene.check_on_show] if scene.check_on_show else []

    @cache
    def failure(detail: Detail) -> Lines:
        return folded(verdicts.in_detail(style, report, checks, detail), style.columns)

    for number, wish in enumerate(wishes):
        # The calls that led to an error are given up only for the error itself, or a new hint.
        details = LESS_AND_LESS if number >= len(wishes) - 2 else LESS_AND_LESS[:-1]
        for detail in details:
            if len(spaced(failure(detail), folded(wish, style.columns))) <= room:
                return failure(detail)
    return failure(OUTCOME_FIRST)


def _instead_of_a_verdict(style: Style, scene: Scene) -> Lines:
    if scene.trouble:
        return style.wrap(scene.trouble, "bad")
    prefix = scene.play.lesson.sealed_prefix
    first, so_far = (scene.rechecked or Run()).checks, (scene.running or Run()).checks
    shown = [*first, *(check for check in so_far if not is_sealed(check.id, prefix))]
    failed = next((check for check in shown if not check.ok), None)
    details = (
        failure_details.failed_check(style, failed.name, failed, OUTCOME_FIRST) if failed else []
    )
    if not first:
        return details
    passed = [
        f"{style.symbol('passed', 'good')} "
        + style.paint(tr("{check} passes now.", check=check.name), "good")
        for check in first
        if check.ok
    ]
    count = style.paint(tr("Running all the checks: {n} so far.", n=len(so_far)), "dim")
    return spaced(passed, details, [count])


def main_keys(scene: Scene) -> dict[str, str]:
    leaving = {"n": tr("next"), "l": tr("list"), "q": tr("quit")}
    if scene.play.kind.allows("complete"):
        complete = tr("mark complete, +{xp} XP", xp=scene.play.payout)
        return leaving if scene.play.state.solved else {"c": complete, **leaving}
    reading = {"s": tr("story"), "v": tr("solution"), "e": tr("edit"), "r": tr("reset")}
    if scene.report and scene.report.passed:
        return {"n": tr("next"), **reading, **leaving}
    helping = {"h": tr("hint"), "t": tr("trace"), "d": tr("debug"), "p": tr("try input")}
    helping |= {"w": tr("where"), "c": tr("choose check"), "a": tr("all failures")}
    return helping | reading | leaving


def key_lines(style: Style, keys: dict[str, str]) -> Lines:
    lines = [""]
    for key, meaning in keys.items():
        item = f"{style.paint(key, 'accent') if style.fancy else f'[{key}]'} {meaning}"
        if lines[-1] and width_of(lines[-1]) + width_of(item) + 2 > style.width:
            lines.append("")
        lines[-1] = f"{lines[-1]}  {item}" if lines[-1] else item
    return lines


def rule(style: Style, label: str = "") -> str:
    dash = click.unstyle(style.symbol("rule"))
    label = f" {label} {dash * 2}" if label else ""
    return style.paint(dash * (style.width - len(label)), "dim") + style.paint(label, "note")


def _next(style: Style, play: Play) -> Lines:
    entry = play.next_lesson
    said = verdicts.up_next(style, play)[1:-1] if entry is None or play.lesson.pattern else []
    if entry is None:
        return [*said, style.paint(tr("Press n for a drill."), "title")]
    return said + style.wrap(tr("Press n for the next lesson: {title}", title=entry.title), "title")


def _spread(style: Style, left: str, right: str) -> str:
    gap = style.width - width_of(left) - width_of(right)
    return left + " " * gap + right if gap > 1 else left
